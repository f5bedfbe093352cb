// The copies of the registry that a home has gathered, and what each new one is held to.

/** @import { Home, Schemas } from "../types.js" */
import { quotaNote } from "../allowance.js";
import { asTyped } from "../ask/answers.js";
import { badge, button, buttonRow, card, confirmDialog, iconButton, loaded, openDialog, prose } from "../controls.js";
import { h } from "../dom.js";
import { dotted, today } from "../format.js";
import { t } from "../language.js";
import { jobAddress } from "../routes.js";
import { confirmDelete, copyName } from "../views/delete.js";
import { uploader } from "../views/uploader.js";
import { getHome } from "./api.js";
import { openComparison } from "./compare.js";

/** @typedef {(body: (home: Home) => Schemas["HomeChange"]) => void} Change */

/** @type {(home: Home, change: Change, signal: AbortSignal) => HTMLElement} */
export function papersCard(home, change, signal) {
  const { homeId, address, uniqueNumber, leaseId, standing } = home;
  const copies = [...home.copies].reverse();
  const whole = { homeId, address, leased: Boolean(leaseId) };
  const rows = copies.map((copy) => {
    const name = dotted(copyName(copy), copy.uniqueNumber !== uniqueNumber && t("property.토지"));
    return h(
      "li",
      {},
      h("a", { href: jobAddress(copy.jobId) }, prose(name), !copy.safetyLevel && badge("waiting", t("home.noReport"))),
      iconButton("trash", t("history.delete", { name }), () => confirmDelete({ ...whole, ...copy })),
    );
  });
  const comparable = copies.filter((copy) => copy.safetyLevel && copy.uniqueNumber === uniqueNumber);
  /** @type {(title: string, label: string, onclick: () => void) => HTMLElement} */
  const held = (title, label, onclick) =>
    h("li", { class: "spread" }, prose(title), button(label, onclick, { look: "link" }));
  const promises = standing.promises.map(({ title, entry }) =>
    held(title, t("home.withdraw"), () =>
      confirmDialog(t("home.withdraw"), t("home.withdraw.body", { entry }), () => change(withdrawing(entry))),
    ),
  );
  const accepted = standing.accepted.map(({ title, id }) =>
    held(title, t("home.unaccept"), () =>
      change(({ answers }) => ({ accepted: answers.accepted?.filter((other) => other !== id) })),
    ),
  );
  return card(
    t("home.copies"),
    h("ul", { class: "records" }, rows),
    buttonRow(
      button(t("home.addCopy"), () => openNewCopy(homeId, signal), { icon: "upload" }),
      comparable.length > 1 && button(t("compare.title"), () => openComparison(comparable)),
    ),
    promises.length > 0 && [h("h3", {}, t("home.promises")), h("ul", {}, promises)],
    accepted.length > 0 && [h("h3", {}, t("home.accepted")), h("ul", {}, accepted)],
    button(t("history.deleteHome"), () => confirmDelete(whole), { look: "link", icon: "trash" }),
  );
}

/** @type {(withdrawn: string) => Parameters<Change>[0]} */
const withdrawing =
  (withdrawn) =>
  ({ answers: { conditions = [] } }) => {
    const left = conditions.filter(({ entry }) => entry !== withdrawn);
    return { conditions: asTyped({ conditions: left }).conditions };
  };

/**
 * Takes a new copy on the home's answers. Once the contract is signed it is judged at once, unless only the tenant
 * knows whether they have moved in by now.
 * @type {(homeId: string, signal: AbortSignal) => void}
 */
export function openNewCopy(homeId, signal) {
  const form = loaded(
    () => getHome(homeId, signal),
    ({ standing: { stage }, answers: { moveInDate = today() }, leaseId }) => {
      const review = stage === "before_contract" || (stage === "before_balance" && !leaseId && moveInDate < today());
      return uploader(signal, { options: { homeId, review } });
    },
  );
  openDialog(t("home.addCopy"), "small", h("p", {}, t("home.addCopy.lede")), quotaNote(), form);
}

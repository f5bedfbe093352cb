// How a tenant keeps hold of their records, takes them along, or erases them.

/** @import { Account } from "../types.js" */
import { forgetOldDrafts } from "../ask/draft.js";
import { newLink } from "../clipboard.js";
import { button, buttonRow, card, confirmDialog, errorSlot, folded, notice, prose, spread } from "../controls.js";
import { fill, h } from "../dom.js";
import { fieldForm } from "../fields.js";
import { moment } from "../format.js";
import { t } from "../language.js";
import { accountAddress, go, startAddress, recoveryAddress } from "../routes.js";
import * as api from "./api.js";
import { channelControls } from "./channels.js";
import { signInCard } from "./sign-in.js";

/** @param {string} [outcome] of a sign-in that has just been tried */
export async function accountView(outcome) {
  const account = await api.getAccount();
  const signIn = account.signInWith && signInCard(account, outcome);
  if (account.signedOut) return signedOutView(signIn);
  const channels = channelControls(account);
  const erase = () => confirmDialog(t("data.delete"), t("data.delete.body"), leave(api.deleteAccount));
  return h(
    "div",
    { class: "narrow stack", "data-view": "account" },
    h("h1", {}, t("account.title")),
    h("p", { class: "lede" }, t("account.lede")),
    signIn,
    recoveryCard(account),
    browsersCard(account),
    channels && card(t("reminders.title"), channels),
    card(
      t("data.title"),
      h("p", { class: "hint" }, t("data.lede")),
      buttonRow(
        h("a", { class: "button", href: api.exportAddress }, t("data.export")),
        button(t("data.delete"), erase, { icon: "trash" }),
      ),
    ),
  );
}

/** @param {import("../dom.js").Child} signIn */
const signedOutView = (signIn) =>
  h(
    "div",
    { class: "narrow stack", "data-view": "signed-out" },
    h("h1", {}, t("signedOut.title")),
    notice("warn", t("signedOut.lede")),
    signIn,
    card(t("recovery.have"), pasteForm()),
    errorSlot().form(h("button", { type: "submit", class: "button" }, t("signedOut.afresh")), leave(api.signOut)),
  );

/** An installed page has no address bar to paste a link into. */
const pasteForm = () =>
  fieldForm(t("recovery.link"), { name: "link" }, t("recover.action"), (link) =>
    go(recoveryAddress(link.replace(/^.*\/|\W/gs, "") || "none")),
  );

/**
 * Unsent answers would stay for the browser's next user.
 * @param {() => Promise<unknown>} request
 */
const leave = (request) => async () => {
  await request();
  forgetOldDrafts(-1);
  await go(startAddress, { replace: true });
};

/** @param {Account} account */
function recoveryCard({ recoveryLinkAt }) {
  const errors = errorSlot();
  const state = h("div", { class: "stack", role: "status" });
  const revoke = errors.button(t("link.revoke"), () => api.deleteRecoveryLink().then(() => go(accountAddress)), {
    look: "link",
  });
  const create = errors.button(
    t(recoveryLinkAt ? "recovery.replace" : "recovery.create"),
    async () => {
      fill(state, newLink((await api.createRecoveryLink()).url, revoke));
      create.hidden = true;
    },
    { look: recoveryLinkAt ? undefined : "primary" },
  );
  if (recoveryLinkAt) {
    const made = t("recovery.made", { time: moment(recoveryLinkAt) });
    fill(state, spread(h("p", {}, prose(made)), revoke));
  }
  return card(
    t("recovery.title"),
    h("p", { class: "hint" }, t("recovery.lede")),
    [state, create, errors.element],
    folded(t("recovery.have"), pasteForm()),
  );
}

/** @param {Account} account */
function browsersCard({ signedIn, recoveryLinkAt, otherBrowsers }) {
  // With no way back, signing out would lose the records and leave them stored.
  const wayBack = signedIn || recoveryLinkAt !== null;
  if (!wayBack && otherBrowsers === 0) return false;
  const errors = errorSlot();
  const signOut = () =>
    confirmDialog(t("signOut.here"), t(signedIn ? "signOut.signedIn" : "signOut.byLink"), leave(api.signOut));
  return card(
    t("signOut.title"),
    h("p", {}, t("signOut.count", { count: otherBrowsers })),
    buttonRow(
      wayBack && button(t("signOut.here"), signOut),
      otherBrowsers > 0 && errors.button(t("signOut.others"), () => api.signOutOthers().then(() => go(accountAddress))),
    ),
    errors.element,
  );
}

// A lease's page: where the tenant stands, what comes next, and the rest of the calendar.

/** @import { Lease, Schemas } from "../types.js" */
import { getAccount } from "../account/api.js";
import { button, buttonRow, card, confirmDialog, errorSlot, notice, prose } from "../controls.js";
import { announce, fill, h } from "../dom.js";
import { day } from "../format.js";
import { t } from "../language.js";
import { accountAddress, go, historyAddress } from "../routes.js";
import { changeLease, deleteLease, getLease } from "./api.js";
import { copiesCard, latestCopyNotice, openNewCopy } from "./copies.js";
import { openDates, openRenewal } from "./dates.js";
import { remindersCard } from "./reminders.js";
import { calendarCard, nextStepCard } from "./steps.js";

/** @typedef {(event: Event, body: Schemas["LeaseChange"]) => Promise<void>} Change */

/** @type {(leaseId: string, signal: AbortSignal) => Promise<HTMLElement>} */
export async function leaseView(leaseId, signal) {
  const [first, account] = await Promise.all([getLease(leaseId, signal), getAccount()]);
  const view = h("div", { class: "narrow stack", "data-view": "lease" });
  const errors = errorSlot();
  errors.element.classList.add("floating");
  // It may be showing a link that cannot be shown again.
  const reminders = remindersCard(first, account);
  const unprotected =
    !account.signedIn &&
    !account.recoveryLinkAt &&
    notice("warn", h("p", {}, t("lease.keepAccess")), h("a", { href: accountAddress }, t("account.title")));

  /** @type {Change} */
  const change = (event, body) =>
    errors.attempt(event.currentTarget, async () => redraw(await changeLease(leaseId, body)));

  /** @param {Lease} lease */
  function draw(lease) {
    const addCopy = () => openNewCopy(lease, signal);
    /** @type {import("./steps.js").Tick} */
    const tick = (event, { id }, done) => change(event, { steps: [{ id, done }] });
    /** @type {(event: Event, withdrawn: string) => void} */
    const withdraw = (event, withdrawn) => {
      const left = lease.conditions.filter(({ entry }) => entry !== withdrawn);
      const typed = left.map(({ entry, reduceTo }) => ({ entry, reduceTo: reduceTo && `${reduceTo}원` }));
      change(event, { conditions: JSON.stringify(typed) });
    };
    const managing = manageCard(lease, change, redraw);
    // Once the lease has ended, the first question is what became of it.
    const ended = lease.stage === "overdue";
    fill(
      view,
      [heading(lease), latestCopyNotice(lease), ended && managing, nextStepCard(lease, tick, addCopy), unprotected],
      [!lease.depositReturned && reminders, calendarCard(lease, tick), copiesCard(lease, addCopy, withdraw)],
      [!ended && managing, errors.element],
    );
  }

  /** @param {Lease} lease */
  function redraw(lease) {
    const step = document.activeElement?.closest("[data-step]")?.getAttribute("data-step");
    draw(lease);
    announce(t("lease.saved"));
    const focused = view.querySelector(step ? `[data-step="${step}"] input` : "h1");
    if (focused instanceof HTMLElement) focused.focus();
  }

  draw(first);
  return view;
}

/** @param {Lease} lease */
const heading = ({ stage, address, balanceDate, endDate }) =>
  h(
    "header",
    { class: "lease-heading", "data-stage": stage },
    h("p", { class: "eyebrow", lang: "ko" }, address),
    h("h1", { tabindex: -1 }, t(`lease.stage.${stage}`)),
    h("p", { class: "hint" }, prose(`${day(balanceDate)} ~ ${day(endDate)}`)),
  );

/** @type {(lease: Lease, change: Change, onChange: (lease: Lease) => void) => HTMLElement} */
function manageCard(lease, change, onChange) {
  const { leaseId, stage, depositReturned, erasedOn } = lease;
  const ended = stage === "overdue";
  const erase = async () => {
    await deleteLease(leaseId);
    await go(historyAddress, { replace: true });
  };
  return card(
    t(ended ? "lease.whatHappened" : "lease.manage"),
    buttonRow(
      button(t(depositReturned ? "lease.notReturned" : "lease.returned"), (event) =>
        change(event, { depositReturned: !depositReturned }),
      ),
      button(t("lease.renew"), () => openRenewal(lease, onChange)),
      button(t("lease.dates"), () => openDates(lease, onChange)),
      ended && button(t("lease.keepLonger"), (event) => change(event, {})),
    ),
    h("p", { class: "hint" }, prose(t("lease.erasedOn", { date: day(erasedOn) }))),
    button(t("lease.delete"), () => confirmDialog(t("lease.delete"), t("lease.delete.body"), erase), {
      look: "link",
      icon: "trash",
    }),
  );
}

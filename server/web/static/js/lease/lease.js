// A lease's dates, and what can become of it.

/** @import { Home, Lease, Schemas } from "../types.js" */
import { button, buttonRow, confirmDialog, prose, tellDone } from "../controls.js";
import { h } from "../dom.js";
import { day, dotted } from "../format.js";
import { t } from "../language.js";
import { go, historyAddress } from "../routes.js";
import { deleteLease } from "./api.js";
import { openDates, openRenewal } from "./dates.js";

/** @typedef {(body: Schemas["LeaseChange"]) => void} Change */

/** @type {(lease: Lease, home: Home, change: Change, onChange: () => void) => HTMLElement} */
export function leaseCard(lease, home, change, onChange) {
  const { leaseId, stage, balanceDate, endDate, mayStayUntil, depositReturned, unpaid, renewals, erasedOn } = lease;
  const [ended, latest] = [stage === "overdue", renewals.at(-1)];
  const erase = async () => {
    await deleteLease(leaseId);
    tellDone(t("lease.deleted"));
    await go(historyAddress, { replace: true });
  };
  const [returned, close] = [t("lease.returned"), () => change({ depositReturned: true })];
  const confirmReturned = () => confirmDialog(returned, t("lease.returned.body"), close, returned, t("action.cancel"));
  return h(
    "section",
    { class: "card", "data-stage": stage },
    h("h2", {}, t(ended && !unpaid ? "lease.whatHappened" : "lease.manage")),
    h("p", { class: "hint" }, prose(dotted(t(`lease.stage.${stage}`), `${day(balanceDate)} ~ ${day(endDate)}`))),
    mayStayUntil && !depositReturned && h("p", {}, prose(t("lease.mayStay", { date: day(mayStayUntil) }))),
    buttonRow(
      ended && !unpaid && button(t("lease.unpaid"), () => change({ depositReturned: false })),
      depositReturned
        ? button(t("lease.notReturned"), () => change({ depositReturned: false }))
        : button(returned, confirmReturned),
      button(t("lease.renew"), () => openRenewal(lease, home, onChange)),
      latest && button(t("lease.correctRenewal"), () => openRenewal(lease, home, onChange, latest)),
      button(t("lease.dates"), () => openDates(lease, onChange)),
      unpaid && button(t("lease.keepLonger"), () => change({})),
    ),
    h("p", { class: "hint" }, prose(t("lease.erasedOn", { date: day(erasedOn) }))),
    button(t("lease.delete"), () => confirmDialog(t("lease.delete"), t("lease.delete.body"), erase), {
      look: "link",
      icon: "trash",
    }),
  );
}

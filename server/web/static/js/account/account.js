// How a tenant keeps hold of their records, takes them along, or erases them.

/** @import { Account } from "../types.js" */
import { forgetOldDrafts } from "../ask/draft.js";
import { newLink } from "../clipboard.js";
import { button, buttonRow, card, confirmDialog, errorSlot, folded, notice } from "../controls.js";
import { prose, spread, tellDone } from "../controls.js";
import { fill, h } from "../dom.js";
import { moment } from "../format.js";
import { t } from "../language.js";
import { ApiError, isPassing } from "../request.js";
import { accountAddress, go, startAddress } from "../routes.js";
import * as api from "./api.js";
import { channelControls } from "./channels.js";
import { signInCard } from "./sign-in.js";
import { pasteForm, waysIn } from "./ways-in.js";

/** @param {string} [outcome] of a sign-in that has just been tried */
export async function accountView(outcome) {
  const account = await api.getAccount();
  if (account.signedOut) return signedOutView(waysIn(account, outcome));
  const channels = channelControls(account);
  return h(
    "div",
    { class: "narrow stack", "data-view": "account" },
    h("h1", {}, t("account.title")),
    h("p", { class: "lede" }, t("account.lede")),
    account.signInWith && signInCard(account, outcome),
    recoveryCard(account),
    browsersCard(account),
    channels && card(t("reminders.title"), channels),
    card(
      t("data.title"),
      h("p", { class: "hint" }, t("data.lede")),
      buttonRow(
        h("a", { class: "button", href: api.exportAddress }, t("data.export")),
        button(t("data.delete"), confirmErasing, { icon: "trash" }),
      ),
    ),
  );
}

function confirmErasing() {
  let unanswered = false;
  const erase = async () => {
    try {
      await api.deleteAccount();
    } catch (error) {
      // The try that got no answer worked, and left this browser with the cookie of no account.
      const worked = unanswered && error instanceof ApiError && error.code === "SIGNED_OUT";
      unanswered ||= isPassing(error);
      if (!worked) throw error;
      await api.signOut();
    }
    tellDone(t("data.deleted"));
  };
  confirmDialog(t("data.delete"), t("data.delete.body"), leave(erase));
}

/** @param {import("../dom.js").Child} ways */
const signedOutView = (ways) =>
  h(
    "div",
    { class: "narrow stack", "data-view": "signed-out" },
    h("h1", {}, t("signedOut.title")),
    notice("warn", t("signedOut.lede")),
    ways,
    errorSlot().form(h("button", { type: "submit", class: "button" }, t("signedOut.afresh")), leave(api.signOut)),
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
  /** @type {(label: string, request: () => Promise<unknown>, look?: "link") => HTMLElement} */
  const ending = (label, request, look) =>
    button(label, () => confirmDialog(label, t("recovery.ends"), request), { look });
  const revoke = ending(t("link.revoke"), () => api.deleteRecoveryLink().then(() => go(accountAddress)), "link");
  const make = async () => {
    fill(state, newLink((await api.createRecoveryLink()).url, revoke));
    create.hidden = true;
  };
  const create = recoveryLinkAt
    ? ending(t("recovery.replace"), make)
    : errors.button(t("recovery.create"), make, { look: "primary" });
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

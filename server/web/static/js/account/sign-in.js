/** @import { Account } from "../types.js" */
import { button, buttonRow, card, confirmDialog, errorSlot, notice } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { accountAddress, go } from "../routes.js";
import { createHandover, signInAddress, unlinkSignIn } from "./api.js";

/** @type {(account: Account, outcome?: string) => HTMLElement} */
export function signInCard(account, outcome) {
  const failed = outcome === "sign-in-failed" && notice("stop", t("signIn.failed"));
  return card(t("signIn.title"), failed, choices(account, outcome === "has-records"));
}

/** @type {(account: Account, hasRecords: boolean) => import("../dom.js").Child} */
function choices({ signedIn, signedOut, signInWith: name }, hasRecords) {
  if (signedIn) {
    const unlink = () => unlinkSignIn().then(() => go(accountAddress));
    const ask = () => confirmDialog(t("signIn.unlink"), t("signIn.unlink.body", { name }), unlink);
    return [notice("good", t("signIn.done", { name })), button(t("signIn.unlink"), ask, { look: "link" })];
  }
  if (hasRecords) {
    return [
      notice("warn", t("signIn.hasRecords")),
      buttonRow(
        h("a", { class: "button", href: signInAddress(true) }, t("signIn.merge")),
        h("a", { class: "button", href: signInAddress(false) }, t("signIn.leave")),
      ),
    ];
  }
  // Google refuses to sign anyone in there.
  if (/KAKAOTALK/i.test(navigator.userAgent)) {
    const errors = errorSlot();
    const handOver = async () => {
      const url = signedOut ? location.href : (await createHandover()).url;
      location.assign(`kakaotalk://web/openExternal?url=${encodeURIComponent(url)}`);
    };
    const open = errors.button(t("signIn.outside"), handOver, { look: "primary" });
    return [h("p", { class: "hint" }, t("signIn.outside.lede")), open, errors.element];
  }
  return [
    h("p", { class: "hint" }, t("signIn.lede")),
    h("a", { class: "button primary", href: signInAddress() }, t("signIn.with", { name })),
  ];
}

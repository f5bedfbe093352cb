// The views that a link with a token opens. Each waits for a tap, since scanners and previews open links too.

import { cardView, errorSlot, notice } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { ApiError } from "../request.js";
import { go } from "../routes.js";
import { recover, useMailToken } from "./api.js";

/** @type {(token: string, next: string) => HTMLElement} */
export function recoveryView(token, next) {
  const errors = errorSlot();
  const choice = h("div", { class: "stack", role: "status" });
  /** @param {boolean} merge */
  const enter = async (merge) => {
    try {
      await recover({ token, merge });
      // Replacing the address takes the token out of Back's reach.
      await go(next, { replace: true });
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "BROWSER_HAS_RECORDS") throw error;
      fill(choice, notice("warn", error.message), errors.button(t("recover.merge"), () => enter(true)));
    }
  };
  fill(choice, errors.button(t("recover.action"), () => enter(false), { look: "primary wide" }));
  return cardView("recover", t("recover.title"), h("p", {}, t("recover.lede")), choice, errors.element);
}

/** @type {(action: "confirm" | "unsubscribe", token: string) => HTMLElement} */
export function mailTokenView(action, token) {
  const errors = errorSlot();
  const outcome = h("div", { role: "status" });
  const use = async () => {
    await useMailToken(action, token);
    fill(outcome, notice("good", t(`token.${action}.done`)));
  };
  fill(outcome, errors.button(t(`token.${action}.action`), use, { look: "primary wide" }));
  return cardView(action, t(`token.${action}.title`), outcome, errors.element);
}

import { bullets, folded, notice } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../language.js";

/** A scan can raise dozens of doubts, which must not push the verdict off a phone's screen. */
const shownAtFirst = 1;

/** @type {(messages: string[], remedy?: HTMLElement) => HTMLElement | null} */
export function doubtsNotice(messages, remedy) {
  if (!messages.length) return null;
  const rest = messages.slice(shownAtFirst);
  const element = notice(
    "unknown",
    h("strong", {}, t("doubts.title")),
    bullets(messages.slice(0, shownAtFirst)),
    rest.length > 0 && folded(t("doubts.more", { count: rest.length }), bullets(rest)),
    remedy,
  );
  element.dataset.section = "doubts";
  return element;
}

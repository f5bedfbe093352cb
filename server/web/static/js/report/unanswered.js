/** @import { Report } from "../types.js" */
import { button, prose, spread } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { section } from "./section.js";

/**
 * What the tenant did not know, and what knowing would change.
 * @type {(report: Report, answer?: (id: string) => void) => HTMLElement | false}
 */
export function unansweredSection({ unanswered = [] }, answer) {
  const rows = unanswered.map(({ id, title, text }) => {
    // The tenants are better listed than added up.
    const question = id === "seniorDeposits" ? "otherTenants" : id;
    const control = answer && button(t("unanswered.answer"), () => answer(question));
    control?.setAttribute("aria-label", `${t("unanswered.answer")}: ${title}`);
    return h(
      "li",
      { "data-unanswered": id },
      spread(h("h3", {}, title), control),
      h("p", {}, prose(text)),
    );
  });
  return rows.length > 0 && section("unanswered", h("ul", { class: "rows" }, rows));
}

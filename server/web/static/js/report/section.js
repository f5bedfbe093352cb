/** @import { Child } from "../dom.js" */
import { h } from "../dom.js";
import { t } from "../language.js";

/**
 * One titled card of the report. The table of contents is made from these.
 * @param {"changes" | "unanswered" | "explanation" | "findings" | "market" | "money" | "payout" | "scenarios"
 *   | "timeline" | "guarantee" | "steps" | "overview" | "questions" | "clauses" | "contract" | "hidden" | "ifMet"
 *   | "ifBroken"} name
 * @param {Child[]} content
 */
export function section(name, ...content) {
  return h("section", { class: "card", "data-section": name }, h("h2", {}, t(`section.${name}`)), ...content);
}

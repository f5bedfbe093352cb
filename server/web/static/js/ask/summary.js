/** @import { Question } from "./questions.js" */
import { folded, prose } from "../controls.js";
import { h } from "../dom.js";
import { day, won } from "../format.js";
import { icon } from "../icons.js";
import { t } from "../language.js";
import { tenantsIn } from "./tenants.js";

/**
 * Every answer that will count, each a way back to its question. Only what is unanswered is folded away.
 * @type {(questions: Question[], open: (name: string) => void) => HTMLElement[]}
 */
export function answerList(questions, open) {
  /** @param {Question} question */
  const row = (question) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", name: question.name, onclick: () => open(question.name) },
        h(
          "span",
          { class: "spread" },
          h("span", { class: "hint" }, question.label),
          h("span", { class: question.answer ? "given" : "hint" }, prose(inWords(question))),
        ),
        icon("next"),
      ),
    );
  /** @param {Question} question */
  const counts = ({ optional, answer, fallback }) => !optional || answer !== "" || fallback !== undefined;
  const rest = questions.filter((question) => !counts(question));
  return [
    h("ul", { class: "answers" }, questions.filter(counts).map(row)),
    ...(rest.length ? [folded(t("ask.more"), h("ul", { class: "answers" }, rest.map(row)))] : []),
  ];
}

/** @param {Question} question */
function inWords({ answer, input, choices, fallback, optional }) {
  if (!answer) return fallback ?? t(input === "file" || optional ? "ask.notGiven" : "ask.notKnown");
  const chosen = choices?.find(([value]) => value === answer);
  if (chosen) return chosen[1];
  if (input === "tenants") {
    const tenants = tenantsIn(answer);
    const total = tenants.reduce((sum, { deposit }) => sum + deposit, 0);
    return t("tenants.sum", { count: tenants.length, sum: won(total) });
  }
  if (input === "amount") return won(Number(answer));
  return input === "date" ? day(answer) : answer;
}

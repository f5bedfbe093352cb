/** @import { Child } from "../dom.js" */
/** @import { Question } from "./questions.js" */
import { errorSlot, notice, prose } from "../controls.js";
import { fill, h, newId } from "../dom.js";
import { amountField, field } from "../fields.js";
import { typedWon } from "../format.js";
import { icon } from "../icons.js";
import { t } from "../language.js";
import { amountOption, refusalOf } from "./state.js";
import { tenantList } from "./tenants.js";

/**
 * @typedef {object} Asking
 * @property {"h1" | "h3"} level of the heading
 * @property {boolean} asked says that an empty answer was given, not merely left out
 * @property {string} [typed] what was left in the field
 * @property {string} [refusal] why the server would not take the answer
 * @property {Child} extra stands between the question and the answers
 * @property {(text: string) => void} onType
 * @property {(answer: string) => void} onAnswer
 */

/**
 * One question, with a field, some choices or both, and always a way to say "I don't know".
 * @type {(question: Question, asking: Asking) => Child[]}
 */
export function questionCard(question, asking) {
  const { input, choices = [], fallback, subject, warning } = question;
  const about = subject && h("span", { class: "subject" }, prose(subject), " ");
  const heading = h(asking.level, { id: newId() }, about, question.title);
  const hint = h("p", { id: newId(), class: "lede" }, prose(question.hint));
  /** @param {[answer: string, label: string]} choice */
  const choice = ([answer, label]) => {
    const chosen = answer === question.answer && (asking.asked || answer !== "");
    return h(
      "button",
      { type: "button", value: answer, "aria-current": chosen && "true", onclick: () => asking.onAnswer(answer) },
      prose(label),
      icon(chosen ? "check" : "next"),
    );
  };
  const unknown = input === "file" ? t("ask.noFile") : fallback ? t("ask.fallback", { fallback }) : t("ask.unknown");
  const buttons = [...choices.map(choice), choice(["", unknown])];
  return [
    heading,
    hint,
    warning && notice("warn", warning),
    asking.extra,
    input === "tenants"
      ? [asking.refusal && notice("stop", asking.refusal), tenantList(question, asking)]
      : input && input !== "file" && answerForm(question, asking, { label: heading.id, hint: hint.id }),
    h("div", { class: "choices", role: "group", "aria-labelledby": heading.id }, ...buttons),
  ];
}

/** @type {(question: Question, asking: Asking, ids: {label: string, hint: string}) => HTMLElement} */
function answerForm(question, { typed, refusal, onType, onAnswer }, ids) {
  const { name, input, limits, answer } = question;
  const attributes = { name, "aria-labelledby": ids.label, "aria-describedby": ids.hint, enterkeyhint: "next" };
  const entry =
    input === "amount"
      ? amountField(amountOption(question), {
          ...attributes,
          placeholder: t(name === "rent" ? "ask.rent.example" : "ask.amount.example"),
          value: typed ?? (answer && typedWon(Number(answer))),
        })
      : field({ ...attributes, ...limits, type: input, value: typed ?? (answer === "none" ? "" : answer) });
  const errors = errorSlot();
  if (refusal) fill(errors.element, notice("stop", refusal));
  const next = h("button", { type: "submit", class: "button primary wide" }, t("ask.next"));
  const send = async () => {
    const value = await entry.read();
    const fault = entry.input.value.trim() ? refusalOf({ ...question, answer: value ?? "" }) : t("ask.empty");
    if (fault) entry.say(fault, true);
    if (value === undefined || fault) entry.input.focus();
    else if (next.isConnected) onAnswer(value);
  };
  entry.input.addEventListener("input", () => {
    fill(errors.element);
    onType(entry.input.value);
  });
  return errors.form(next, send, entry.element);
}

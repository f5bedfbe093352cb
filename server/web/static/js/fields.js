/** @import { Attributes } from "./dom.js" */
import { readAmount } from "./api.js";
import { button, errorSlot, prose } from "./controls.js";
import { fill, h, newId } from "./dom.js";
import { typedWon } from "./format.js";
import { t } from "./language.js";
import { ApiError } from "./request.js";

const typingPauseMilliseconds = 150;

/**
 * @typedef {object} Field
 * @property {HTMLElement} element
 * @property {HTMLInputElement} input
 * @property {(text: string, invalid?: boolean) => void} say puts an echo or an error under the input
 * @property {() => Promise<string | undefined>} read returns the value, or says why there is none
 */

/**
 * @param {Attributes} attributes of the input, which need to give it a label
 * @returns {Field}
 */
export function field(attributes) {
  const answer = h("p", { id: newId(), class: "answer", "aria-live": "polite" });
  const described = [attributes["aria-describedby"], answer.id].filter(Boolean).join(" ");
  const input = h("input", { autocomplete: "off", ...attributes, "aria-describedby": described });
  /** @type {Field["say"]} */
  const say = (text, invalid = false) => {
    fill(answer, prose(text));
    input.setAttribute("aria-invalid", String(invalid));
  };
  input.addEventListener("input", () => say(""));
  const read = async () => {
    if (!input.value.trim()) say(t(input.type === "date" ? "field.noDate" : "field.empty"), true);
    return input.value.trim() || undefined;
  };
  return { element: h("div", { class: "field" }, input, answer), input, say, read };
}

/** @type {(label: string, attributes: Attributes, make?: typeof field) => Field} */
export function labelledField(label, attributes, make = field) {
  const labelled = make({ ...attributes, id: newId() });
  labelled.element.prepend(h("label", { for: labelled.input.id }, label));
  return labelled;
}

/**
 * A form with one field of text.
 * @type {(label: string, attributes: Attributes, action: string, send: (text: string) => Promise<unknown>) => Element}
 */
export function fieldForm(label, attributes, action, send) {
  const entry = labelledField(label, attributes);
  const submit = h("button", { type: "submit", class: "button" }, action);
  const request = async () => {
    const text = await entry.read();
    if (text) await send(text).catch((error) => blame([entry], error));
  };
  return errorSlot().form(submit, request, entry.element);
}

/**
 * Puts a refusal under the field that it names, and throws any other error on.
 * @type {(fields: Field[], error: unknown) => void}
 */
export function blame(fields, error) {
  const wrong = error instanceof ApiError && fields.find(({ input }) => input.name === error.details.field);
  if (!wrong) throw error;
  wrong.say(error.message.replace(`${wrong.input.name}: `, ""), true);
  wrong.input.focus();
}

/**
 * A field for a sum of money, whose value is its digits. The server reads what is typed, so the echo is the very sum
 * that will be judged.
 * @param {string} option whose rules the sum must meet
 * @param {Attributes} attributes
 * @returns {Field}
 */
export function amountField(option, attributes) {
  const plain = field({ type: "text", ...attributes });
  const { input, say } = plain;
  const meanings = h("div", { class: "meanings" });
  plain.element.append(meanings);

  /** @param {number} amount */
  const meaning = (amount) =>
    button(typedWon(amount), () => {
      input.value = typedWon(amount);
      input.dispatchEvent(new Event("input", { bubbles: true }));
      input.focus();
    });

  /** @param {boolean} finished is false while the sum may be half typed, when it is too early to call it unreadable */
  async function check(finished) {
    const text = input.value;
    try {
      const amount = await readAmount(text, option);
      if (input.value !== text) return undefined;
      say(`= ${amount.text}`);
      return String(amount.won);
    } catch (error) {
      if (!(error instanceof ApiError) || error.passing) throw error;
      if (input.value !== text) return undefined;
      // Nobody means a sum that ends in a few won.
      const meant = (error.details.meanings?.split(",") ?? []).map(Number).filter((amount) => amount % 1000 === 0);
      fill(meanings, meant.map(meaning));
      if (meant.length) say(t("ask.meanings"), finished);
      else if (finished || error.code !== "AMOUNT_UNREADABLE") say(error.message, true);
      return undefined;
    }
  }

  let pause = 0;
  const echoSoon = () => {
    fill(meanings);
    clearTimeout(pause);
    // An echo that fails costs nothing: the sum is read again when it is sent.
    if (input.value.trim()) pause = setTimeout(() => check(false).catch(() => {}), typingPauseMilliseconds);
  };
  input.addEventListener("input", echoSoon);
  echoSoon();
  const read = async () => {
    clearTimeout(pause);
    return (await plain.read()) && check(true);
  };
  return { ...plain, read };
}

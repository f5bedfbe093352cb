/** @import { Attributes, Child } from "./dom.js" */
/** @import { Schemas } from "./types.js" */
import { readAmount } from "./api.js";
import { button, errorSlot, prose } from "./controls.js";
import { fill, h, newId } from "./dom.js";
import { dotted, typedWon, won } from "./format.js";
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

/** @type {(name: string, label: string, value?: string) => Field} */
export const dateField = (name, label, value) => labelledField(label, { name, type: "date", value });

/** @type {(entry: Field) => Field} One that may be left empty. */
export const optional = (entry) => ({ ...entry, read: async () => (entry.input.value.trim() ? entry.read() : "") });

/**
 * A form that reads its fields in turn, and sends their values by name.
 * @param {Field[]} fields
 * @param {string} action
 * @param {(values: Record<string, string>) => Promise<unknown>} send
 * @param {Child} [more] stands above the button
 */
export function fieldsForm(fields, action, send, more, look = "primary wide") {
  const submit = h("button", { type: "submit", class: `button ${look}` }, action);
  const request = async () => {
    /** @type {Record<string, string>} */
    const values = {};
    let wrong;
    for (const { input, read } of fields) {
      const value = await read();
      if (value === undefined) wrong ??= input;
      else values[input.name] = value;
    }
    return wrong ? wrong.focus() : send(values).catch((error) => blame(fields, error));
  };
  return errorSlot().form(submit, request, fields.map(({ element }) => element), more);
}

/**
 * A form with one field of text.
 * @type {(label: string, attributes: Attributes, action: string, send: (text: string) => Promise<unknown>) => Element}
 */
export const fieldForm = (label, attributes, action, send) =>
  fieldsForm([labelledField(label, attributes)], action, (values) => send(Object.values(values).join()), null, "");

/**
 * The fields of a deposit and a rent. A rent that is typed with the deposit moves to its own.
 * @type {(sums: {deposit?: number, rent?: number}, label: string) => Field[]}
 */
export function sumsFields(sums, label) {
  /** @type {(name: "deposit" | "rent", text: string) => Field} */
  const sum = (name, text) =>
    labelledField(text, { name, value: sums[name] && typedWon(sums[name]) }, (all) => amountField(name, all));
  const [deposit, rent] = [sum("deposit", label), sum("rent", t("field.rent"))];
  const read = async () => {
    const [own, monthly] = (await deposit.read())?.split("/") ?? [];
    if (monthly) [deposit.input.value, rent.input.value] = [typedWon(Number(own)), typedWon(Number(monthly))];
    return own;
  };
  return [{ ...deposit, read }, optional(rent)];
}

/** @param {Schemas["Amount"]} amount */
export const digitsOf = ({ won: sum, rent }) => (rent === undefined ? String(sum) : `${sum}/${rent}`);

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
 * A field for a sum of money, whose value is its digits, with those of any rent after a slash. The server reads what is
 * typed, so the echo is the very sum that will be judged.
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
      say(dotted(`= ${amount.text}`, amount.rent !== undefined && t("market.rent", { rent: won(amount.rent) })));
      return digitsOf(amount);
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

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { describe } from "./api.js";
import { fill, h, newId } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./language.js";

/** @typedef {"stop" | "warn" | "info" | "good" | "unknown" | "waiting"} Tone Names both a colour and a shape. */

/** The tone of each verdict. */
export const verdictTones = /** @type {const} */ ({
  SAFE: "good",
  CAUTION: "warn",
  DANGER: "stop",
  UNKNOWN: "unknown",
});

/** @type {(tone: Tone, label: string) => HTMLElement} */
export const badge = (tone, label) => h("span", { class: `badge ${tone}` }, icon(tone), label);

/** @type {(tone: Tone, ...content: Child[]) => HTMLElement} */
export const notice = (tone, ...content) => h("div", { class: `notice ${tone}` }, icon(tone), h("div", {}, ...content));

/** A Korean sum of several words, a percentage with its ending, or a date. */
const sumOrDate = /((?:[\d,]+[조억만] )+[\d,]+[억만]?원|[\d.]+%[가-힣]{1,3}|\d{4}\. \d+\. \d+\.(?: 오[전후] \d+:\d+)?)/;

/**
 * Text whose sums and dates do not wrap: 1억 at the end of one line and 5,000만원 on the next read as two sums.
 * @param {string} text
 */
export const prose = (text) =>
  h(
    "span",
    {},
    text.split(sumOrDate).map((part, index) => (index % 2 ? h("span", { class: "whole" }, part) : part)),
  );

/** @type {(texts: string[]) => HTMLElement} */
export const bullets = (texts) =>
  h(
    "ul",
    { class: "bullets" },
    texts.map((text) => h("li", {}, prose(text))),
  );

/** @type {(summary: string, ...content: Child[]) => HTMLDetailsElement} */
export const folded = (summary, ...content) => h("details", {}, h("summary", {}, summary), ...content);

/**
 * @param {string} label
 * @param {(event: Event) => unknown} onclick
 * @param {{icon?: IconName, look?: "primary" | "quiet" | "destructive"}} [style]
 */
export function button(label, onclick, style = {}) {
  return h(
    "button",
    { type: "button", class: `button ${style.look ?? ""}`, onclick },
    style.icon && icon(style.icon),
    label,
  );
}

/** @type {(name: IconName, label: string, onclick: () => unknown) => HTMLButtonElement} */
export const iconButton = (name, label, onclick) =>
  h("button", { type: "button", class: "icon-button", "aria-label": label, title: label, onclick }, icon(name));

/**
 * Makes a place for a request's error. Its `attempt` runs one request at a time, so a second tap
 * sends nothing, and marks the control as busy without disabling it, which would drop the focus.
 */
export function errorSlot() {
  const element = h("div", { role: "alert", class: "error-slot" });
  let running = false;
  /** @type {(control: EventTarget | null, request: () => Promise<unknown>) => Promise<void>} */
  const attempt = async (control, request) => {
    if (running || !(control instanceof Element)) return;
    running = true;
    control.setAttribute("aria-busy", "true");
    fill(element);
    try {
      await request();
    } catch (error) {
      fill(element, notice("stop", describe(error)));
      element.scrollIntoView({ block: "nearest" });
    } finally {
      running = false;
      control.removeAttribute("aria-busy");
    }
  };
  return { element, attempt };
}

/**
 * Opens a modal dialog, which goes when it is closed or the user leaves the view.
 * @param {string} title
 * @param {string} className
 * @param {Child[]} content
 */
export function openDialog(title, className, ...content) {
  const titleId = newId();
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: className, "aria-labelledby": titleId, onclose: () => dialog.remove() },
    h("header", {}, h("h2", { id: titleId }, title), iconButton("close", t("action.close"), close)),
    h("div", { class: "dialog-body" }, ...content),
  );
  window.addEventListener("hashchange", close, { once: true });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { announce, fill, h, newId, showWithNextView } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./language.js";
import { dropLayers, layerDepth, pushLayer } from "./layers.js";
import { describe, isPassing } from "./request.js";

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

/** @param {keyof typeof verdictTones} level */
export const levelBadge = (level) => badge(verdictTones[level], t(`level.${level}`));

/** @type {(tone: Tone, ...content: Child[]) => HTMLElement} */
export const notice = (tone, ...content) => h("div", { class: `notice ${tone}` }, icon(tone), h("div", {}, ...content));

/**
 * Says what has been done, at the top of the view that comes next.
 * @param {string} text
 */
export function tellDone(text) {
  showWithNextView(h("div", { class: "news" }, notice("good", text)));
  announce(text);
}

/** A sum, a percentage with its ending, or a date, each with the rest of the word that it is in. */
const sumOrDate =
  /([(금]?(?:(?:[\d,]+[조억만] )*[\d,]+[억만]?원|₩[\d,]+|[\d.]+%|\d{4}\. \d+\. \d+\.)[가-힣]{0,3}[.,)]{0,2})/;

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

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const card = (title, ...content) => h("section", { class: "card" }, h("h2", {}, title), ...content);

/** @type {(view: string, title: string, ...content: Child[]) => HTMLElement} A view that is a single card. */
export const cardView = (view, title, ...content) =>
  h("div", { class: "narrow card", "data-view": view }, h("h1", {}, title), ...content);

/** @type {(...parts: Child[]) => HTMLElement} A row with its parts at either end. */
export const spread = (...parts) => h("div", { class: "spread" }, ...parts);

/** @type {(...controls: Child[]) => HTMLElement} */
export const buttonRow = (...controls) => h("div", { class: "buttons" }, ...controls);

/** @type {(summary: string, ...content: Child[]) => HTMLDetailsElement} */
export const folded = (summary, ...content) => h("details", {}, h("summary", {}, summary), ...content);

/**
 * @param {string} label
 * @param {(event: Event) => unknown} onclick
 * @param {{icon?: IconName, look?: "primary" | "primary wide" | "quiet" | "link" | "title" | "destructive"}} [style]
 */
export function button(label, onclick, style = {}) {
  return h(
    "button",
    { type: "button", class: `button ${style.look ?? ""}`, onclick },
    style.icon && icon(style.icon),
    prose(label),
  );
}

/** @type {(name: IconName, label: string, onclick: () => unknown) => HTMLButtonElement} */
export const iconButton = (name, label, onclick) =>
  h("button", { type: "button", class: "icon-button", "aria-label": label, title: label, onclick }, icon(name));

const doubleTapMilliseconds = 500;

/** Covers the screen for a moment, so that the second tap of two does not land on what the first has put there. */
export function ignoreSecondTap() {
  const shield = h("div", { class: "shield", onmousedown: (event) => event.preventDefault() });
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(shield);
  setTimeout(() => shield.remove(), doubleTapMilliseconds);
}

/**
 * Makes a place for a request's error. Its `attempt` runs one request at a time, so a second tap
 * sends nothing, and marks the control as busy without disabling it, which would drop the focus.
 * Its `button` is one that does so, and its `form` one that does so when it is submitted.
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
      fill(element, errorNotice(error, () => attempt(control, request)));
      element.scrollIntoView({ block: "nearest" });
    } finally {
      running = false;
      control.removeAttribute("aria-busy");
    }
  };
  /** @type {(label: string, request: () => Promise<unknown>, style?: Parameters<typeof button>[2]) => HTMLElement} */
  const requestButton = (label, request, style) =>
    button(label, (event) => attempt(event.currentTarget, request), style);
  /** @type {(submit: HTMLElement, request: () => Promise<unknown>, ...fields: Child[]) => HTMLFormElement} */
  const form = (submit, request, ...fields) => {
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      attempt(submit, request);
    };
    return h("form", { onsubmit }, ...fields, element, submit);
  };
  return { element, attempt, button: requestButton, form };
}

/**
 * Says what went wrong, with a way to try again if that could help.
 * @type {(error: unknown, retry: () => unknown) => HTMLElement}
 */
export const errorNotice = (error, retry) =>
  notice("stop", h("p", {}, prose(describe(error))), isPassing(error) && button(t("action.retry"), retry));

/**
 * Makes a place that fills itself in with what a request brings.
 * @template Data
 * @param {() => Promise<Data>} request
 * @param {(data: Data) => Child} draw
 */
export function loaded(request, draw) {
  const place = h("div", { class: "stack" });
  const load = async () => {
    fill(place, h("p", { class: "loading" }, t("loading")));
    fill(place, await request().then(draw).catch((error) => errorNotice(error, load)));
  };
  load();
  return place;
}

/**
 * Opens a modal dialog, which goes when it is closed, on Back, or when the user leaves the view.
 * @param {string} title
 * @param {string} className
 * @param {Child[]} content
 */
export function openDialog(title, className, ...content) {
  const titleId = newId();
  const close = () => dialog.close();
  const beneath = pushLayer();
  const closeIfLeft = () => beneath.then((depth) => layerDepth() <= depth && close());
  const onclose = async () => {
    window.removeEventListener("popstate", closeIfLeft);
    dialog.remove();
    dropLayers(await beneath);
  };
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: className, "aria-labelledby": titleId, onclose },
    h("header", {}, h("h2", { id: titleId }, title), iconButton("close", t("action.close"), close)),
    h("div", { class: "dialog-body" }, ...content),
  );
  window.addEventListener("popstate", closeIfLeft);
  document.body.append(dialog);
  dialog.showModal();
  ignoreSecondTap();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 * @type {(title: string, consequence: string, request: () => unknown, yes?: string, no?: string) => void}
 */
export function confirmDialog(title, consequence, request, yes = title, no = t("delete.keep")) {
  const errors = errorSlot();
  const proceed = async () => {
    await request();
    dialog.close();
  };
  const choices = h(
    "div",
    { class: "actions" },
    errors.button(yes, proceed, { look: "destructive" }),
    button(no, () => dialog.close()),
  );
  const dialog = openDialog(title, "small", h("p", {}, consequence), errors.element, choices);
}

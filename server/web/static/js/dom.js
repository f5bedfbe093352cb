// Every node on the page is built here. Strings become text nodes, so nothing read from a PDF,
// a file name or a model can become markup.

/** @typedef {Node | string | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * Builds an element. A function under `onclick` and the like is added as a listener;
 * a false or undefined attribute, and a false or empty child, are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).flatMap((child) => (child ? [child] : [])));
}

/**
 * Places an element by fractions of its parent. The policy forbids style attributes, but not the CSSOM.
 * @param {HTMLElement} element
 * @param {Partial<Record<"left" | "top" | "width" | "height", number>>} fractions
 */
export function place(element, fractions) {
  for (const [property, fraction] of Object.entries(fractions)) {
    element.style.setProperty(property, `${Math.min(Math.max(fraction, 0), 1) * 100}%`);
  }
  return element;
}

/**
 * Returns an element of index.html.
 * @param {"view" | "site-links" | "announcer"} id
 */
export function landmark(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {HTMLElement | undefined} */
let news;

/** @param {HTMLElement} element */
export const showWithNextView = (element) => void (news = element);

/**
 * Shows a view, unless the user has left it, and moves focus to its heading so that a screen reader starts there.
 * @param {HTMLElement} view
 * @param {AbortSignal} signal
 */
export function show(view, signal) {
  if (signal.aborted) return;
  fill(landmark("view"), news, view);
  news = undefined;
  const heading = view.querySelector("h1");
  document.title = heading ? `${heading.textContent} · deedcheck` : "deedcheck";
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

/**
 * Scrolls to a part of the view, and moves focus to its field for typing, or else its heading.
 * @param {Element | null} part
 * @param {ScrollLogicalPosition} [block]
 */
export function jumpTo(part, block = "start") {
  const heading = part?.querySelector("h1, h2, h3");
  if (!(heading instanceof HTMLElement)) return;
  heading.tabIndex = -1;
  const input = part?.querySelector('input[type="text"]');
  (input instanceof HTMLElement ? input : heading).focus({ preventScroll: true });
  (block === "start" ? part : heading)?.scrollIntoView({ block });
}

/**
 * Has a screen reader say text without moving focus.
 * @param {string} text
 */
export function announce(text) {
  landmark("announcer").textContent = text;
}

let lastId = 0;

/** Returns an id for tying a label or a description to its control. */
export function newId() {
  return `field-${++lastId}`;
}

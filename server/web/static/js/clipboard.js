// Putting text on the clipboard.

import { button, buttonRow } from "./controls.js";
import { announce, h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./language.js";

/**
 * Browsers give the clipboard only to HTTPS and localhost. Elsewhere source, which holds the text and nothing
 * else, is selected instead.
 * @type {(label: string, text: string, source: HTMLElement) => HTMLElement}
 */
export function copyButton(label, text, source) {
  const control = button(
    label,
    async () => {
      let outcome = t("clauses.copied");
      try {
        await navigator.clipboard.writeText(text);
      } catch {
        source.hidden = false;
        getSelection()?.selectAllChildren(source);
        outcome = t("clauses.selected");
      }
      announce(outcome);
      control.replaceChildren(icon("check"), outcome);
      control.addEventListener("blur", () => control.replaceChildren(icon("copy"), label), { once: true });
    },
    { icon: "copy" },
  );
  control.classList.add("copy");
  return control;
}

/**
 * A link that the server will not show again.
 * @param {string} url
 * @param {import("./dom.js").Child[]} more what else can be done with it
 */
export function newLink(url, ...more) {
  const text = h("blockquote", { class: "new-link" }, url);
  return h(
    "div",
    { class: "stack" },
    text,
    buttonRow(copyButton(t("link.copy"), url, text), ...more),
    h("p", { class: "hint" }, t("link.once")),
  );
}

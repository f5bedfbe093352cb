/** @typedef {"ko" | "en"} Language */
/** @typedef {keyof typeof import("../messages/ko.json")} MessageKey */

/**
 * The page's language: Korean unless the address says `?lang=en`. Keeping the choice in the
 * address lets it survive a reload and be bookmarked.
 * @type {Language}
 */
export const language = new URLSearchParams(location.search).get("lang") === "en" ? "en" : "ko";

/** Ends an address that is to open in the page's language. */
export const languageQuery = language === "en" ? "?lang=en" : "";

/** @type {Record<string, string>} */
const messages = await (await fetch(new URL(`../messages/${language}.json`, import.meta.url))).json();

/**
 * Returns a message. Arguments are put in once, so braces inside them stay text.
 * @param {MessageKey} key
 * @param {Record<string, string | number>} [args]
 */
export function t(key, args = {}) {
  return (messages[key] ?? key).replace(/\{(\w+)\}/g, (placeholder, name) => String(args[name] ?? placeholder));
}

/** Returns the address of the current view in the other language. */
export function otherLanguageAddress() {
  return `${location.pathname}${language === "ko" ? "?lang=en" : ""}${location.hash}`;
}

// As much of a browser as the page's state needs. It must be imported before any of the page's modules.

import { readFile } from "node:fs/promises";

/** Stands in for the server. A test sets `answer` to a function from a URL and a method to a Response. */
export const server = { answer: undefined };

globalThis.location = new URL("http://deedcheck.test/?lang=en");
globalThis.localStorage = Object.create({
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  },
  setItem(key, value) {
    this[key] = value;
  },
  removeItem(key) {
    delete this[key];
  },
});
globalThis.fetch = async (address, { method } = {}) => {
  const url = new URL(address, globalThis.location);
  return url.protocol === "file:" ? new Response(await readFile(url)) : server.answer(url, method);
};

export const success = (data) => Response.json({ type: "success", data });

export const refusal = (status, code) => Response.json({ type: "error", code, message: code }, { status });

// Answers that the server has yet to accept. They are kept in the browser, so that closing the tab loses nothing.

/** @import { Answers } from "./answers.js" */

/**
 * @typedef {object} Draft
 * @property {Answers} answers
 * @property {Answers} typed what stands in a field that has not been confirmed
 * @property {string[]} asked the names of the questions that need not be put again
 * @property {string} [uniqueNumber] of the registry that they are about
 */

const prefix = "draft:";
/** A draft can hold the landlord's name, so one that was abandoned goes. */
const keptMilliseconds = 7 * 24 * 3600 * 1000;

/** @type {(key: string) => (Draft & {savedAt: number}) | null} */
const load = (key) => JSON.parse(localStorage.getItem(key) ?? "null");

/** @param {string} jobId */
export const loadDraft = (jobId) => load(prefix + jobId);

/** @type {(jobId: string, draft: Draft) => void} */
export const saveDraft = (jobId, draft) =>
  localStorage.setItem(prefix + jobId, JSON.stringify({ ...draft, savedAt: Date.now() }));

/** @param {string} jobId */
export const forgetDraft = (jobId) => localStorage.removeItem(prefix + jobId);

/** @type {(fromId: string, toId: string) => void} */
export function moveDraft(fromId, toId) {
  const draft = loadDraft(fromId);
  forgetDraft(fromId);
  if (draft) saveDraft(toId, draft);
}

export function forgetOldDrafts(milliseconds = keptMilliseconds) {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(prefix))) {
    if (Date.now() - (load(key)?.savedAt ?? 0) > milliseconds) localStorage.removeItem(key);
  }
}

// One request to the server, and what can go wrong with it.

import { language, t } from "./language.js";

/** A request that takes longer has stalled, as they do when a phone changes networks. */
export const stallMilliseconds = 20_000;

/** A refusal or a failure, with a message that can be shown as it is. */
export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {{passing?: boolean, details?: Record<string, string>}} [more] passing says that a second try may work
   */
  constructor(code, message, { passing = false, details = {} } = {}) {
    super(message);
    this.code = code;
    this.passing = passing;
    this.details = details;
  }
}

/**
 * Returns what to tell the user about an error. Anything but an ApiError is a fault in the page.
 * @param {unknown} error
 */
export function describe(error) {
  if (error instanceof ApiError) return error.code === "JOB_NOT_FOUND" ? t("error.gone") : error.message;
  reportError(error);
  return t("error.unexpected");
}

/** @param {unknown} error */
export const isPassing = (error) => error instanceof ApiError && error.passing;

/** @param {boolean} stalled */
export const unanswered = (stalled) =>
  new ApiError("OFFLINE", t(stalled ? "error.stalled" : "error.offline"), { passing: true });

const passingCodes = ["RATE_LIMITED", "UPLOAD_TOO_SLOW", "NOT_READY", "APPROVAL_IN_PROGRESS", "STALE_OPTIONS"];

/**
 * Takes the data out of an answer. A proxy's error page is not JSON, and arrives as null.
 * @param {number} status
 * @param {any} body
 * @returns {any}
 */
export function unwrap(status, body) {
  if (body?.type === "error") {
    const passing = status >= 500 || passingCodes.includes(body.code);
    throw new ApiError(body.code, body.message, { passing, details: body.details });
  }
  if (status >= 300 || !body) throw new ApiError("OFFLINE", t("error.status", { status }), { passing: true });
  return body.type === "success" ? body.data : body;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{body?: object, signal?: AbortSignal}} [request]
 */
export async function call(method, path, { body, signal } = {}) {
  const headers = { "Accept-Language": language, ...(body && { "Content-Type": "application/json" }) };
  const stop = new AbortController();
  signal?.addEventListener("abort", () => stop.abort(), { signal: stop.signal });
  const deadline = setTimeout(() => stop.abort(), stallMilliseconds);
  let response, answer;
  try {
    signal?.throwIfAborted();
    response = await fetch(path, { method, headers, signal: stop.signal, body: JSON.stringify(body) });
    const type = response.headers.get("Content-Type");
    if (type === "application/pdf") return await response.blob();
    answer = type?.includes("json") ? await response.json() : null;
  } catch {
    throw unanswered(stop.signal.aborted);
  } finally {
    clearTimeout(deadline);
    // This takes the listener off the view's signal.
    stop.abort();
  }
  // What is already gone needs no deleting. An earlier try may have worked, and its answer been lost.
  if (method === "DELETE" && response.status === 404 && answer?.type === "error") return undefined;
  return unwrap(response.status, answer);
}

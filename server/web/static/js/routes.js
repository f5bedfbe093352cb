// The part of the address after # names the view, so the server has one page to serve.

import { languageQuery } from "./language.js";
import { dropLayers } from "./layers.js";

export const startAddress = "#/";
export const historyAddress = "#/history";
export const accountAddress = "#/account";

/** @param {string} homeId */
export const homeAddress = (homeId) => `#/homes/${homeId}`;

/** @param {string} token */
export const recoveryAddress = (token) => `#/recover/${token}`;

/** A shared report alone has a path of its own, so that the server can keep it out of search engines. */
export const shareToken = /^\/share\/([^/]+)$/.exec(location.pathname)?.[1];

/** The start page, from any path. */
export const siteAddress = shareToken ? `/${languageQuery}` : startAddress;

/**
 * @param {string} jobId
 * @param {string} [since] the job of an earlier copy to compare with
 */
export function jobAddress(jobId, since) {
  return `#/jobs/${jobId}${since ? `/since/${since}` : ""}`;
}

/** Returns the job that the address names, if it names one. */
export function jobInAddress() {
  const [, jobId, since] = /^#\/jobs\/([\w-]+)(?:\/since\/([\w-]+))?$/.exec(location.hash) ?? [];
  return jobId ? { jobId, since } : undefined;
}

/**
 * Opens a view, drawing it afresh even if it is the current one.
 * @param {string} address
 * @param {{replace?: boolean}} [how] replace is for a view that Back should not return to
 */
export async function go(address, { replace } = {}) {
  await dropLayers();
  if (location.hash === address) window.dispatchEvent(new HashChangeEvent("hashchange", { oldURL: location.href }));
  else if (replace) location.replace(address);
  else location.assign(address);
}

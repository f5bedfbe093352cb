/** @import { Changes, Fields, Job, JobEvent, JobPage, Sample } from "./types.js" */
import { language, t } from "./language.js";

const jobs = "/api/deed/jobs";
const reconnectMilliseconds = 2000;

/** A refusal or a failure, with a message that can be shown as it is. */
export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {string} [field] the option that was refused
   */
  constructor(code, message, field) {
    super(message);
    this.code = code;
    this.field = field;
  }
}

/**
 * Returns what to tell the user about an error. Anything but an ApiError is a fault in the page.
 * @param {unknown} error
 */
export function describe(error) {
  if (error instanceof ApiError) return error.message;
  reportError(error);
  return t("error.unexpected");
}

const offline = () => new ApiError("OFFLINE", t("error.offline"));

/**
 * Takes the data out of an answer. A proxy's error page is not JSON, and arrives as null.
 * @param {number} status
 * @param {{type?: string, data?: unknown, code: string, message: string, details?: {field?: string}} | null} body
 * @returns {any}
 */
function unwrap(status, body) {
  if (body?.type === "error") throw new ApiError(body.code, body.message, body.details?.field);
  if (body?.type === "success" || status === 204) return body?.data;
  throw new ApiError("OFFLINE", t("error.status", { status }));
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{body?: Fields, signal?: AbortSignal}} [request]
 */
async function call(method, path, { body, signal } = {}) {
  const headers = { "Accept-Language": language, ...(body && { "Content-Type": "application/json" }) };
  const response = await fetch(path, { method, headers, signal, body: JSON.stringify(body) }).catch(() => {
    throw offline();
  });
  return unwrap(response.status, await response.json().catch(() => null));
}

/** @type {(jobId: string, signal: AbortSignal) => Promise<Job>} */
export const getJob = (jobId, signal) => call("GET", `${jobs}/${jobId}`, { signal });

/** @type {(page: number, signal: AbortSignal) => Promise<JobPage>} */
export const listJobs = (page, signal) => call("GET", `${jobs}?page=${page}`, { signal });

/** @type {(jobId: string, body: Fields) => Promise<{optionsVersion: number}>} */
export const setOptions = (jobId, body) => call("PATCH", `${jobs}/${jobId}/options`, { body });

/** @type {(jobId: string, body: {optionsVersion: number, landlordName: string}) => Promise<unknown>} */
export const approve = (jobId, body) => call("POST", `${jobs}/${jobId}/approve`, { body });

/** @type {(jobId: string) => Promise<unknown>} */
export const cancel = (jobId) => call("POST", `${jobs}/${jobId}/cancel`);

/** @type {(jobId: string, body: Fields) => Promise<{jobId: string}>} */
export const reanalyze = (jobId, body) => call("POST", `${jobs}/${jobId}/reanalyze`, { body });

/** @type {(jobId: string) => Promise<unknown>} */
export const deleteJob = (jobId) => call("DELETE", `${jobs}/${jobId}`);

/** @type {(jobId: string, since: string) => Promise<Changes>} */
export const getChanges = (jobId, since) => call("GET", `${jobs}/${jobId}/changes?since=${since}`);

/** @type {(text: string, signal: AbortSignal) => Promise<{won: number, text: string}>} */
export const readAmount = (text, signal) =>
  call("GET", `/api/deed/amount?${new URLSearchParams({ text })}`, { signal });

/** @type {(jobId: string, reading: number, page: number) => string} */
export const pageImageAddress = (jobId, reading, page) =>
  `${jobs}/${jobId}/readings/${reading}/pages/${page}?width=1600`;

/** @param {string} name */
async function sampleFolderFile(name) {
  const response = await fetch(`/samples/${encodeURIComponent(name)}`).catch(() => undefined);
  if (!response?.ok) throw offline();
  return response;
}

/** @type {() => Promise<Sample[]>} */
export const listSamples = async () => (await sampleFolderFile("samples.json")).json();

/** @type {(sample: Sample) => Promise<File>} */
export const sampleFile = async ({ file }) => new File([await (await sampleFolderFile(file)).blob()], file);

/**
 * Starts a job that waits for review. It uses XMLHttpRequest because fetch reports no upload progress.
 * @param {File[]} files
 * @param {Fields} fields
 * @param {{signal: AbortSignal, onProgress?: (fraction: number) => void}} watch
 * @returns {Promise<{jobId: string}>}
 */
export async function upload(files, fields, { signal, onProgress }) {
  const form = new FormData();
  for (const [name, value] of Object.entries({ ...fields, review: true, language })) {
    if (value != null) form.append(name, typeof value === "object" ? JSON.stringify(value) : String(value));
  }
  for (const file of files) form.append("file", file);

  const request = new XMLHttpRequest();
  request.open("POST", "/api/deed/upload");
  request.setRequestHeader("Accept-Language", language);
  request.responseType = "json";
  request.upload.addEventListener("progress", ({ loaded, total }) => onProgress?.(loaded / total));
  signal.addEventListener("abort", () => request.abort());
  await new Promise((resolve) => {
    request.addEventListener("loadend", resolve);
    request.send(form);
  });
  if (request.status === 0) throw offline();
  return unwrap(request.status, request.response);
}

/**
 * Passes on a job's events until signal is aborted. The browser resumes a dropped stream by itself,
 * but gives up on an HTTP error, such as a proxy's while the server restarts; then a new stream is
 * opened, whose events so far are skipped by their ids.
 * @param {string} jobId
 * @param {AbortSignal} signal
 * @param {{onEvent: (event: JobEvent) => void, onConnection: (connected: boolean) => void}} listeners
 */
export function streamEvents(jobId, signal, { onEvent, onConnection }) {
  let lastId = -1;
  const connect = () => {
    if (signal.aborted) return;
    const source = new EventSource(`${jobs}/${jobId}/stream`);
    signal.addEventListener("abort", () => source.close());
    source.addEventListener("open", () => onConnection(true));
    source.addEventListener("message", ({ data, lastEventId }) => {
      if (Number(lastEventId) <= lastId) return;
      lastId = Number(lastEventId);
      onEvent(JSON.parse(data));
    });
    source.addEventListener("error", () => {
      onConnection(false);
      if (source.readyState === EventSource.CLOSED) setTimeout(connect, reconnectMilliseconds);
    });
  };
  connect();
}

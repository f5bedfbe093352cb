/** @import { Accepted, Allowance, Changes, Job, JobEvent, JobRequest, JobSummary } from "./types.js" */
/** @import { Raised, Sample, Schemas } from "./types.js" */
import { language } from "./language.js";
import { call } from "./request.js";

const jobs = "/api/deed/jobs";
const reconnectMilliseconds = 2000;

/** @type {(jobId: string, signal: AbortSignal) => Promise<Job>} */
export const getJob = (jobId, signal) => call("GET", `${jobs}/${jobId}?language=${language}`, { signal });

/** @type {(jobId: string) => Promise<Raised>} */
export const getQuestions = (jobId) => call("GET", `${jobs}/${jobId}/questions`);

/** @type {() => Promise<Allowance>} */
export const getAllowance = () => call("GET", "/api/deed/allowance");

/**
 * Returns every item of a list, newest first.
 * @template Item
 * @param {string} address with its query
 */
export async function listAll(address) {
  /** @type {Item[]} */
  const all = [];
  for (let cursor = ""; ; ) {
    /** @type {{items: Item[], nextCursor?: string}} */
    const { items, nextCursor } = await call("GET", `${address}&size=100&cursor=${cursor}`);
    all.push(...items);
    if (!nextCursor) return all;
    cursor = nextCursor;
  }
}

/** @type {(status?: Job["status"]) => Promise<JobSummary[]>} */
export const listJobs = (status) => listAll(`${jobs}?status=${status ?? ""}`);

/** @type {(jobId: string, body: Schemas["TypedOptions"]) => Promise<Schemas["JobState"]>} */
export const setOptions = (jobId, body) => call("PATCH", `${jobs}/${jobId}/options`, { body });

/** @type {(jobId: string, body: Schemas["Approval"]) => Promise<unknown>} */
export const approve = (jobId, body) => call("POST", `${jobs}/${jobId}/approve`, { body });

/** @type {(jobId: string) => Promise<unknown>} */
export const cancel = (jobId) => call("POST", `${jobs}/${jobId}/cancel`);

/** @type {(jobId: string, body: JobRequest) => Promise<Accepted>} */
export const reanalyze = (jobId, body) => call("POST", `${jobs}/${jobId}/reanalyze`, { body });

/** @type {(jobId: string, scope?: "job" | "copy") => Promise<Schemas["Deleted"] | undefined>} */
export const deleteJob = (jobId, scope = "job") => call("DELETE", `${jobs}/${jobId}?scope=${scope}`);

/** @type {(jobId: string, since: string) => Promise<Changes>} */
export const getChanges = (jobId, since) => call("GET", `${jobs}/${jobId}/changes?since=${since}&language=${language}`);

/** @type {(jobId: string) => Promise<Schemas["Share"]>} */
export const createShare = (jobId) => call("POST", `${jobs}/${jobId}/shares`);

/** @type {(jobId: string) => Promise<Schemas["Share"][]>} */
export const listShares = (jobId) => call("GET", `${jobs}/${jobId}/shares`);

/** @type {(jobId: string, shareId: string) => Promise<unknown>} */
export const revokeShare = (jobId, shareId) => call("DELETE", `${jobs}/${jobId}/shares/${shareId}`);

/** @type {(token: string) => Promise<Schemas["Shared"]>} */
export const getShared = (token) => call("GET", `/api/deed/shared/${token}?language=${language}`);

/** @type {(jobId: string, mask: boolean, office: string) => string} */
export const pdfAddress = (jobId, mask, office) =>
  `${jobs}/${jobId}/report.pdf?${new URLSearchParams({ language, mask: String(mask), office })}`;

/** @param {string} token */
export const sharedPdfAddress = (token) => `/api/deed/shared/${token}/report.pdf?language=${language}`;

/** @type {(jobId: string) => Promise<Schemas["Statement"]>} */
export const getStatement = (jobId) => call("GET", `${jobs}/${jobId}/broker-statement`);

/** @type {(text: string, option: string) => Promise<Schemas["Amount"]>} */
export const readAmount = (text, option) => call("GET", `/api/deed/amount?${new URLSearchParams({ text, option })}`);

/** @type {(jobId: string, reading: number, page: number) => string} */
export const pageImageAddress = (jobId, reading, page) =>
  `${jobs}/${jobId}/readings/${reading}/pages/${page}?width=1600`;

/** @type {(jobId: string, file: number) => string} */
export const thumbnailAddress = (jobId, file) => `${jobs}/${jobId}/files/${file}/thumbnail`;

/** @type {() => Promise<Sample[]>} */
export const listSamples = () => call("GET", "/samples/samples.json");

/** @type {(sample: Sample) => Promise<Accepted>} */
export const trySample = ({ file, options }) =>
  call("POST", `/api/deed/samples/${file}`, { body: { ...options, review: true, language } });

/**
 * Passes on a job's events until signal is aborted. The browser resumes a dropped stream by itself,
 * but gives up on an HTTP error, such as a proxy's while the server restarts; then a new stream is
 * opened, whose events so far are skipped by their ids.
 * @param {string} jobId
 * @param {AbortSignal} signal
 * @param {{onEvent: (event: JobEvent) => void, onConnection: () => void}} listeners the second is told when the
 *   connection is made or lost
 */
export function streamEvents(jobId, signal, { onEvent, onConnection }) {
  let lastId = -1;
  const connect = () => {
    if (signal.aborted) return;
    const source = new EventSource(`${jobs}/${jobId}/stream`);
    signal.addEventListener("abort", () => source.close());
    source.addEventListener("open", onConnection);
    source.addEventListener("message", ({ data, lastEventId }) => {
      if (Number(lastEventId) <= lastId) return;
      lastId = Number(lastEventId);
      onEvent(JSON.parse(data));
    });
    source.addEventListener("error", () => {
      onConnection();
      if (source.readyState === EventSource.CLOSED) setTimeout(connect, reconnectMilliseconds);
    });
  };
  connect();
}

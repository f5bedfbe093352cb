/** @import { Accepted, Schemas } from "./types.js" */
import { deleteJob } from "./api.js";
import { language } from "./language.js";
import { stallMilliseconds, unanswered, unwrap } from "./request.js";

/** With no more than this left to send, the rest may be on its way already. */
const bytesInFlight = 1_000_000;

/** Settles once a cancelled upload is gone. Until then the same files would be answered with its job. */
let takingBack = Promise.resolve();

/**
 * Starts a job that waits for review. It uses XMLHttpRequest because fetch reports no upload progress.
 * @param {File[]} files
 * @param {Omit<Schemas["FileChange"], "file">} fields
 * @param {{sourceId?: string, signal: AbortSignal, onProgress: (fraction: number) => void}} how sourceId names a
 *   job whose files these join
 * @returns {Promise<Accepted>}
 */
export async function upload(files, fields, { sourceId, signal, onProgress }) {
  const form = new FormData();
  for (const [name, value] of Object.entries({ ...fields, review: true, language })) {
    if (value != null) form.append(name, typeof value === "object" ? JSON.stringify(value) : String(value));
  }
  for (const file of files) form.append("file", file);
  await takingBack;
  signal.throwIfAborted();

  const request = new XMLHttpRequest();
  request.open("POST", sourceId ? `/api/deed/jobs/${sourceId}/files` : "/api/deed/upload");
  request.setRequestHeader("Accept-Language", language);
  request.responseType = "json";
  let unsent = files.reduce((sum, { size }) => sum + size, 0);
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    unsent = total - loaded;
    onProgress(loaded / total);
  });
  const answer = send(request, form);

  return new Promise((resolve, reject) => {
    const cancel = () => {
      reject(signal.reason);
      // The server may store what it has whether or not anyone waits for its answer, and only the answer names the job.
      if (unsent > bytesInFlight) request.abort();
      takingBack = answer.then(({ jobId, duplicate }) => (duplicate ? null : deleteJob(jobId))).then(ignore, ignore);
    };
    signal.addEventListener("abort", cancel);
    answer.finally(() => signal.removeEventListener("abort", cancel)).then(resolve, reject);
  });
}

const ignore = () => {};

/**
 * Gives up once nothing has moved for a while. It is longer than for other requests, since the server opens the
 * files before it answers.
 * @type {(request: XMLHttpRequest, form: FormData) => Promise<Accepted>}
 */
async function send(request, form) {
  let [deadline, stalled] = [0, false];
  const giveUp = () => {
    stalled = true;
    request.abort();
  };
  const wait = () => {
    clearTimeout(deadline);
    deadline = setTimeout(giveUp, 3 * stallMilliseconds);
  };
  request.upload.addEventListener("progress", wait);
  await new Promise((resolve) => {
    request.addEventListener("loadend", resolve);
    request.send(form);
    wait();
  });
  clearTimeout(deadline);
  if (request.status === 0) throw unanswered(stalled);
  return unwrap(request.status, request.response);
}

/** @import { Accepted, Schemas } from "./types.js" */
import { deleteJob } from "./api.js";
import { language } from "./language.js";
import { stallMilliseconds, unanswered, unwrap } from "./request.js";

/** With no more than this left to send, the rest may be on its way already. */
const bytesInFlight = 1_000_000;

/**
 * The latest upload. If it repeats one that was cancelled, it is answered with that one's job.
 * @type {Promise<Accepted> | undefined}
 */
let latest;

/**
 * Starts a job, which waits for review unless the fields say otherwise. It uses XMLHttpRequest because fetch reports no
 * upload progress.
 * @param {File[]} files
 * @param {Omit<Schemas["FileChange"], "file">} fields
 * @param {{sourceId?: string, signal: AbortSignal, onProgress: (fraction: number) => void}} how sourceId names a
 *   job whose files these join
 * @returns {Promise<Accepted>}
 */
export function upload(files, fields, { sourceId, signal, onProgress }) {
  const form = new FormData();
  for (const [name, value] of Object.entries({ review: true, ...fields, language })) {
    if (value != null) form.append(name, typeof value === "object" ? JSON.stringify(value) : String(value));
  }
  for (const file of files) form.append("file", file);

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

  latest = new Promise((resolve, reject) => {
    const cancel = () => {
      reject(signal.reason);
      if (unsent > bytesInFlight) request.abort();
      // If this fails, the job is one more line in the history.
      takeBack(answer).catch(() => {});
    };
    signal.addEventListener("abort", cancel);
    answer.finally(() => signal.removeEventListener("abort", cancel)).then(resolve, reject);
  });
  return latest;
}

/**
 * The server stores what it has whether or not anyone waits, and only its answer names the job to delete.
 * @param {Promise<Accepted>} answer
 */
async function takeBack(answer) {
  const { jobId, duplicate } = await answer;
  const wanted = await latest?.catch(() => undefined);
  if (!duplicate && wanted?.jobId !== jobId) await deleteJob(jobId);
}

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

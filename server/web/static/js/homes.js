// The caller's jobs, sorted into homes and the copies of each one's registry.

/** @import { JobSummary } from "./types.js" */
import { listJobs } from "./api.js";

/** @typedef {[JobSummary, ...JobSummary[]]} Copy The jobs on one copy, newest first. */
/** @typedef {[Copy, ...Copy[]]} Home Its copies, newest first. A job that was never read is a home of its own. */

/** Returns the homes, with the one checked last first. */
export async function listHomes() {
  const homes = groups(await listJobs(), (job) => job.uniqueNumber || job.jobId);
  return homes.map((jobs) => /** @type {Home} */ (groups(jobs, (job) => job.viewedAt).sort(newestFirst)));
}

/**
 * Returns the home that a job is about, and its copy there.
 * @param {string} jobId
 */
export async function findHome(jobId) {
  for (const home of await listHomes()) {
    const copy = home.find((jobs) => jobs.some((job) => job.jobId === jobId));
    if (copy) return { home, copy };
  }
  return undefined;
}

/** @type {(jobs: JobSummary[], keyOf: (job: JobSummary) => string | undefined) => Copy[]} */
function groups(jobs, keyOf) {
  /** @type {Map<string | undefined, Copy>} */
  const byKey = new Map();
  for (const job of jobs) if (!byKey.get(keyOf(job))?.push(job)) byKey.set(keyOf(job), [job]);
  return [...byKey.values()];
}

/**
 * An issued copy (발급용) prints only its day, so beside one of those the order of upload stands.
 * @type {(a: Copy, b: Copy) => number}
 */
function newestFirst([{ viewedAt: a = "" }], [{ viewedAt: b = "" }]) {
  const compared = [a, b].some((time) => time.includes("T00:00:00")) ? "YYYY-MM-DD".length : undefined;
  return b.slice(0, compared).localeCompare(a.slice(0, compared));
}

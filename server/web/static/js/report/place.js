// A report's place among the other copies of its home.

/** @import { Changes, Job, JobSummary, Lease, Report } from "../types.js" */
import { getChanges, getJob, keepChanges } from "../api.js";
import { findHome } from "../homes.js";
import { addCopy, listLeases } from "../lease/api.js";
import { isPassing } from "../request.js";

/**
 * @typedef {object} Place
 * @property {Job} job with the comparison that is now kept
 * @property {Lease} [lease] the one on this home
 * @property {JobSummary} [newer] a report on a newer copy
 * @property {string} [since] the job that it is shown against
 * @property {Changes} [changes] since that job, unless they could not be compared
 */

/**
 * Joins a new copy to its lease and keeps its comparison. This comes before the report is drawn, so that a mild
 * verdict never shows ahead of a grave change.
 * @type {(job: Job, report: Report, asked: string | undefined, signal: AbortSignal) => Promise<Place>}
 */
export async function placeReport(job, report, asked, signal) {
  const [found, leases] = await Promise.all([findHome(job.jobId), listLeases()]);
  const at = found?.home.indexOf(found.copy) ?? 0;
  /** @type {(from: number, to?: number) => JobSummary | undefined} */
  const reported = (from, to) => found?.home.slice(from, to).flat().find(({ safetyLevel }) => safetyLevel);

  const onHome = leases.filter(({ uniqueNumber }) => uniqueNumber && uniqueNumber === job.uniqueNumber);
  let lease = onHome.find(({ depositReturned }) => !depositReturned);
  if (lease && !job.leased && followsLatest(job, lease, asked)) {
    lease = (await addCopy(lease.leaseId, job.jobId).catch(unlessPassing)) ?? lease;
    job = await getJob(job.jobId, signal);
  }

  // Before a contract, what was filed since some older copy is simply part of the report.
  const since = asked ?? job.sinceJobId ?? (report.stage === "before_contract" ? undefined : reported(at + 1)?.jobId);
  let changes = since === job.sinceJobId ? job.changes : undefined;
  if (since && !changes) {
    changes = await getChanges(job.jobId, since).catch(unlessPassing);
    if (changes && !changes.swapped && !job.sinceJobId) await keepChanges(job.jobId, since);
  }
  return { job, lease, newer: reported(0, at), since, changes };
}

/**
 * Other sums tried on the same copy are not the lease's, unless the tenant says so.
 * @type {(job: Job, lease: Lease, asked: string | undefined) => boolean}
 */
function followsLatest({ viewedAt = "" }, { copies }, asked) {
  const latest = copies.at(-1);
  return !latest || asked === latest.jobId || viewedAt > (latest.viewedAt ?? "");
}

/**
 * A refusal leaves the report to be shown alone, but an outage must not.
 * @param {unknown} error
 */
function unlessPassing(error) {
  if (isPassing(error)) throw error;
  return undefined;
}

/** @import { Changes, Job, JobSummary } from "../types.js" */
import { getChanges } from "../api.js";
import { badge, loaded, notice, prose } from "../controls.js";
import { fill, h } from "../dom.js";
import { moment } from "../format.js";
import { t } from "../language.js";
import { go, jobAddress, jobInAddress } from "../routes.js";
import { doubtsNotice } from "./doubts.js";
import { citedTitle, evidenceList } from "./evidence.js";
import { section } from "./section.js";

/**
 * What changed since an earlier copy of the same registry, as a one-line alert and as a section.
 * Both fill themselves in. If the copy that came second is the older, the newer one's report opens instead.
 * @param {Job} job
 * @param {string} since the earlier copy's job
 * @param {Changes} [known] if they need not be fetched
 */
export function comparison(job, since, known) {
  // Job IDs sort by time.
  const cameSecond = job.jobId > since;
  const alert = h("div", { role: "status" });
  const heading = [h("strong", {}, t("section.changes")), !cameSecond && h("p", {}, t("changes.swapped"))];
  /** @type {(level: Changes["level"], text: string) => void} */
  const sumUp = (level, text) => fill(alert, notice(level, heading, h("p", {}, prose(text))));
  const compare = async () => {
    const changes = await Promise.resolve(known ?? getChanges(job.jobId, since)).catch((error) => {
      sumUp("warn", t("changes.failed"));
      throw error;
    });
    sumUp(changes.level, changes.summary);
    if (changes.swapped && cameSecond && jobInAddress()?.jobId === job.jobId) {
      await go(jobAddress(since, job.jobId), { replace: true });
    }
    return changes;
  };
  return { alert, section: section("changes", loaded(compare, (changes) => describeChanges(job, changes))) };
}

/** @type {(job: Job | undefined, changes: Changes) => (HTMLElement | null | false)[]} */
export function describeChanges(job, compared) {
  const { level, summary, olderViewedAt, newerViewedAt, swapped, changes, promises, doubts } = compared;
  const kept = promises.filter(({ outcome }) => outcome === "kept");
  /** @param {Changes["changes"][number]} change */
  const row = (change) => {
    const holders = [...new Set([change.previousHolder, change.holder])].filter(Boolean).join(" → ");
    // Evidence lies in the newer copy, which may not be this job's.
    const evidence = swapped ? [] : change.evidence;
    return h(
      "li",
      { class: "finding" },
      h("h3", {}, badge(change.level, t(`finding.${change.level}`)), citedTitle(job, change.title, evidence)),
      holders && h("p", { class: "hint", lang: "ko" }, holders),
      h("p", {}, prose(change.detail)),
      evidenceList(job, evidence),
    );
  };
  return [
    h("p", { class: "hint" }, prose(`${moment(olderViewedAt)} → ${moment(newerViewedAt)}`)),
    doubtsNotice(doubts.map(({ message }) => message)),
    notice(level, h("strong", {}, prose(summary))),
    changes.length > 0 && h("ul", { class: "rows" }, changes.map(row)),
    ...kept.map(({ title }) => notice("good", prose(title))),
  ];
}

/**
 * Warns that a report is not on the newest copy of its home.
 * @param {JobSummary} newer
 */
export const newerCopyAlert = ({ jobId, viewedAt }) =>
  notice(
    "warn",
    h("p", {}, prose(t("changes.newer", { time: moment(viewedAt) }))),
    h("a", { href: jobAddress(jobId) }, t("changes.openNewer")),
  );

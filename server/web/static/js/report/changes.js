/** @import { Changes, Job } from "../types.js" */
import { prose } from "../controls.js";
import { h } from "../dom.js";
import { moment } from "../format.js";
import { doubtsNotice } from "./doubts.js";
import { citedTitle, evidenceList } from "./evidence.js";

/**
 * How two copies differ. It gives no verdict: what counts for the tenant is among the standing's alarms.
 * @type {(job: Job | undefined, changes: Changes) => (HTMLElement | null | false)[]}
 */
export function describeChanges(job, { summary, olderViewedAt, newerViewedAt, swapped, changes, doubts }) {
  /** @param {Changes["changes"][number]} change */
  const row = (change) => {
    const holders = [...new Set([change.previousHolder, change.holder])].filter(Boolean).join(" → ");
    // Evidence lies in the newer copy, which may not be this job's.
    const evidence = swapped ? [] : change.evidence;
    return h(
      "li",
      { class: "finding" },
      h("h3", {}, citedTitle(job, change.title, evidence)),
      holders && h("p", { class: "hint", lang: "ko" }, holders),
      h("p", {}, prose(change.detail)),
      evidenceList(job, evidence),
    );
  };
  return [
    h("p", { class: "hint" }, prose(`${moment(olderViewedAt)} → ${moment(newerViewedAt)}`)),
    doubtsNotice(doubts.map(({ message }) => message)),
    changes.length > 0 ? h("ul", { class: "rows" }, changes.map(row)) : h("p", {}, prose(summary)),
  ];
}

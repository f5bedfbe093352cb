/** @import { Home, JobSummary } from "../types.js" */
import { retentionNote } from "../allowance.js";
import { listJobs } from "../api.js";
import { badge, card, iconButton, levelBadge, prose, spread } from "../controls.js";
import { h } from "../dom.js";
import { day, dotted, moment } from "../format.js";
import { listHomes } from "../home/api.js";
import { t } from "../language.js";
import { accountAddress, homeAddress, jobAddress, startAddress } from "../routes.js";
import { confirmDelete } from "./delete.js";

export async function historyView() {
  const [homes, jobs] = await Promise.all([listHomes(), listJobs()]);
  const others = jobs.filter(({ homeId, safetyLevel }) => !homeId || !safetyLevel);
  return h(
    "div",
    { class: "narrow stack", "data-view": "history" },
    spread(h("h1", {}, t("site.history")), h("a", { class: "button primary", href: startAddress }, t("action.new"))),
    homes.map(homeCard),
    others.length > 0 && card(t("history.others"), jobList(others)),
    homes.length + others.length === 0 && h("p", { class: "card empty" }, t("history.empty")),
    h("p", { class: "hint" }, t("history.scope")),
    retentionNote(),
    h("a", { class: "button", href: accountAddress }, t("account.title")),
  );
}

/** @param {Home} home */
export function homeCard({ homeId, address, sample, standing: { level, stage, title, reason, copyDate } }) {
  const copy = copyDate && t("history.copy", { time: day(copyDate) });
  return h(
    "a",
    { class: "card home-card", href: homeAddress(homeId), "data-standing": level },
    h("p", { class: "eyebrow" }, prose(dotted(sample && t("history.sample"), t(`lease.stage.${stage}`), copy))),
    h("h2", { lang: "ko" }, address),
    h("p", {}, levelBadge(level), " ", h("strong", {}, title)),
    h("p", { class: "hint" }, prose(reason)),
  );
}

/**
 * Jobs that are no home's copy: those with no report, and trials.
 * @param {JobSummary[]} jobs
 */
export function jobList(jobs) {
  /** @param {JobSummary} job */
  const row = (job) => {
    const name = job.address || job.fileName;
    const when = h("span", { class: "hint" }, prose(moment(job.createdAt)));
    return h(
      "li",
      {},
      h("a", { href: jobAddress(job.jobId) }, statusBadge(job), h("strong", { lang: "ko" }, name), when),
      iconButton("trash", t("history.delete", { name }), () => confirmDelete({ ...job, homeId: undefined })),
    );
  };
  return h("ul", { class: "records" }, jobs.map(row));
}

/** @param {JobSummary} job */
function statusBadge({ status, phase }) {
  if (status !== "PENDING" && status !== "IN_PROGRESS") return badge("info", t(`status.${status}`));
  return badge("waiting", t(phase === "awaiting_approval" ? "status.review" : "status.running"));
}

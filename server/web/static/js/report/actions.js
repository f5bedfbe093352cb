// What a tenant can do from a report.

/** @import { Job } from "../types.js" */
/** @import { Place } from "./place.js" */
import { quotaNote, requireQuota } from "../allowance.js";
import { getQuestions, reanalyze } from "../api.js";
import { optionsForNewerCopy } from "../ask/answers.js";
import { interview } from "../ask/interview.js";
import { button, errorSlot, loaded, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../language.js";
import { addCopy } from "../lease/api.js";
import { openNewLease } from "../lease/dates.js";
import { go, jobAddress, leaseAddress } from "../routes.js";
import { confirmDelete } from "../views/delete.js";
import { uploader } from "../views/uploader.js";
import { openPapers } from "./papers.js";
import { openSharing } from "./share.js";

/** @type {(place: Place, signal: AbortSignal) => HTMLElement} */
export function reportActions(place, signal) {
  const { job, since } = place;
  return h(
    "div",
    { class: "report-actions", role: "group", "aria-label": t("report.actions") },
    leaseActions(place),
    button(t("report.otherTerms"), () => openOtherTerms(job, since, signal), { icon: "adjust" }),
    button(t("report.newerCopy"), () => openNewerCopy(job, signal), { icon: "upload" }),
    button(t("share.title"), () => openSharing(job), { icon: "share" }),
    button(t("papers.title"), () => openPapers(job), { icon: "file" }),
    button(t("report.print"), () => window.print(), { icon: "print" }),
    button(t("action.delete"), () => confirmDelete(job.jobId, "copy"), { icon: "trash" }),
  );
}

/** @param {Place} place */
function leaseActions({ job, lease, newer }) {
  // Planning the signing is not what to do next while the decision says to hold back.
  const look = job.outcome === "do_not_pay" || job.outcome === "find_out" ? undefined : "primary";
  if (!lease) return button(t("lease.start"), () => openNewLease(job), { look, icon: "calendar" });
  const errors = errorSlot();
  const adopt = () => addCopy(lease.leaseId, job.jobId).then(() => go(leaseAddress(lease.leaseId)));
  return [
    h("a", { class: "button primary", href: leaseAddress(lease.leaseId) }, icon("calendar"), t("lease.open")),
    !job.leased && !newer && [errors.button(t("lease.adopt"), adopt, { icon: "check" }), errors.element],
  ];
}

/** @type {(job: Job, since: string | undefined, signal: AbortSignal, startAt?: string) => void} */
export function openOtherTerms(job, since, signal, startAt) {
  /** @type {Parameters<typeof interview>[2]["onSubmit"]} */
  const onSubmit = async (options) => {
    await requireQuota(job);
    await go(jobAddress((await reanalyze(job.jobId, options)).jobId, since));
  };
  const use = { since, signal, startAt, onSubmit, submitLabel: t("report.recalculate") };
  const questions = loaded(
    () => getQuestions(job.jobId),
    (raised) => interview(job, raised, { ...use, level: "h3" }),
  );
  openDialog(t("report.otherTerms"), "small", quotaNote(job), questions);
}

/** @type {(job: Job, signal: AbortSignal) => void} */
function openNewerCopy(job, signal) {
  openDialog(
    t("report.newerCopy"),
    "small",
    h("p", {}, t("report.newerCopy.lede")),
    quotaNote(),
    uploader(signal, { options: optionsForNewerCopy(job), since: job.jobId }),
  );
}

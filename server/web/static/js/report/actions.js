// What a tenant can do from a report.

/** @import { Job } from "../types.js" */
import { quotaNote, requireQuota } from "../allowance.js";
import { getQuestions, reanalyze } from "../api.js";
import { optionsForNewerCopy } from "../ask/answers.js";
import { interview } from "../ask/interview.js";
import { button, loaded, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { go, jobAddress } from "../routes.js";
import { confirmDelete } from "../views/delete.js";
import { uploader } from "../views/uploader.js";

/** @type {(job: Job, since: string | undefined, signal: AbortSignal) => HTMLElement} */
export function reportActions(job, since, signal) {
  return h(
    "div",
    { class: "report-actions", role: "group", "aria-label": t("report.actions") },
    button(t("report.otherTerms"), () => openOtherTerms(job, since, signal), { icon: "adjust" }),
    button(t("report.newerCopy"), () => openNewerCopy(job, signal), { icon: "upload" }),
    button(t("report.print"), () => window.print(), { icon: "print" }),
    button(t("action.delete"), () => confirmDelete(job.jobId, "copy"), { icon: "trash" }),
  );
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

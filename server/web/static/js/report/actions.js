// What a tenant can do from a report.

/** @import { Job } from "../types.js" */
import { reanalyze } from "../api.js";
import { button, errorSlot, notice, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { language, t } from "../language.js";
import { go, jobAddress } from "../routes.js";
import { confirmDelete } from "../views/delete.js";
import { termsForm, termsForNewerCopy } from "../views/terms.js";
import { uploader } from "../views/uploader.js";

/** @type {(job: Job, since: string | undefined, signal: AbortSignal) => HTMLElement} */
export function reportActions(job, since, signal) {
  return h(
    "div",
    { class: "report-actions", role: "group", "aria-label": t("report.actions") },
    button(t("report.otherTerms"), () => openOtherTerms(job, since), { icon: "adjust" }),
    button(t("report.newerCopy"), () => openNewerCopy(job, signal), { icon: "upload" }),
    button(t("report.print"), () => window.print(), { icon: "print" }),
    button(t("action.delete"), () => confirmDelete(job), { icon: "trash" }),
  );
}

/** @type {(job: Job, since: string | undefined) => void} */
export function openOtherTerms(job, since) {
  const form = termsForm(job, {
    submitLabel: t("report.recalculate"),
    async onSubmit(options, landlordName) {
      const { jobId } = await reanalyze(job.jobId, { ...options, landlordName });
      go(jobAddress(jobId, since));
    },
  });
  openDialog(t("report.otherTerms"), "small", form);
}

/** @type {(job: Job, signal: AbortSignal) => void} */
function openNewerCopy(job, signal) {
  const options = termsForNewerCopy(job);
  openDialog(
    t("report.newerCopy"),
    "small",
    h("p", {}, t("report.newerCopy.lede")),
    uploader(signal, { options, since: job.jobId }),
  );
}

/**
 * A report is written in one language, so showing it in the other is a new job.
 * @type {(job: Job, since: string | undefined) => HTMLElement}
 */
export function translationOffer(job, since) {
  const errors = errorSlot();
  const translate = async () => go(jobAddress((await reanalyze(job.jobId, { language })).jobId, since));
  const control = button(t("report.translate"), () => errors.attempt(control, translate));
  return h(
    "div",
    { class: "screen-only" },
    notice("info", h("p", {}, t("report.otherLanguage")), control, errors.element),
  );
}

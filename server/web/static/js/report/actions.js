// What a tenant can do from a report.

/** @import { Job } from "../types.js" */
import { quotaNote, requireQuota } from "../allowance.js";
import { getJob, getQuestions, reanalyze } from "../api.js";
import { interview } from "../ask/interview.js";
import { button, errorSlot, loaded, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { getHome } from "../home/api.js";
import { openNewCopy } from "../home/papers.js";
import { icon } from "../icons.js";
import { t } from "../language.js";
import { go, homeAddress, jobAddress } from "../routes.js";
import { confirmDelete } from "../views/delete.js";
import { openPapers } from "./papers.js";
import { openSharing } from "./share.js";

/** @type {(job: Job, signal: AbortSignal) => HTMLElement} */
export function reportActions(job, signal) {
  const { jobId, homeId, standing } = job;
  return h(
    "div",
    { class: "report-actions", role: "group", "aria-label": t("report.actions") },
    homeId
      ? h("a", { class: "button primary", href: homeAddress(homeId) }, icon("calendar"), t("home.open"))
      : adopt(job),
    button(t("report.otherTerms"), () => openAnswers((homeId && standing?.jobId) || jobId, signal), { icon: "adjust" }),
    homeId && button(t("home.addCopy"), () => openNewCopy(homeId, signal), { icon: "upload" }),
    button(t("share.title"), () => openSharing(job), { icon: "share" }),
    button(t("papers.title"), () => openPapers(job), { icon: "file" }),
    button(t("report.print"), () => window.print(), { icon: "print" }),
    button(t("action.delete"), () => confirmDelete(job), { icon: "trash" }),
  );
}

/**
 * Makes a trial's answers the home's.
 * @param {Job} job
 */
function adopt(job) {
  const errors = errorSlot();
  const send = async () => {
    await requireQuota(job);
    await go(jobAddress((await reanalyze(job.jobId, {})).jobId));
  };
  return [errors.button(t("report.adopt"), send, { look: "primary", icon: "check" }), errors.element];
}

/**
 * Lets the tenant change the answers of a job's home, or only try others.
 * @type {(jobId: string, signal: AbortSignal, startAt?: string) => void}
 */
export function openAnswers(jobId, signal, startAt) {
  const load = async () => {
    const [job, raised] = await Promise.all([getJob(jobId, signal), getQuestions(jobId)]);
    return { job, raised, home: job.homeId ? await getHome(job.homeId, signal) : undefined };
  };
  const content = loaded(load, ({ job, raised, home }) => {
    const trial = h("input", { type: "checkbox", name: "trial", checked: job.trial });
    /** @type {Parameters<typeof interview>[2]["onSubmit"]} */
    const onSubmit = async (options) => {
      await requireQuota(job);
      await go(jobAddress((await reanalyze(jobId, { ...options, homeId: job.homeId, trial: trial.checked })).jobId));
    };
    const beforeSubmit = h("label", { class: "checkbox" }, trial, t("report.onlyTry"));
    const use = { home, signal, startAt, onSubmit, beforeSubmit, submitLabel: t("report.recalculate") };
    return [quotaNote(job), interview(job, raised, { ...use, level: "h3" })];
  });
  openDialog(t("report.otherTerms"), "small", content);
}

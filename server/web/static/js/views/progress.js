/** @import { Job, JobEvent, Phase } from "../types.js" */
import { cancel } from "../api.js";
import { button, cardView, confirmDialog, notice, spread } from "../controls.js";
import { announce, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { language, t } from "../language.js";

const allSteps = /** @type {const} */ (["upload", "read", "review", "analyze", "write"]);
/** @typedef {typeof allSteps[number]} Step */

/** @type {Partial<Record<Phase, Step>>} */
const stepOfPhase = {
  queued: "read",
  parsing: "read",
  awaiting_approval: "review",
  reserving: "analyze",
  analyzing: "analyze",
  post_processing: "write",
};

/**
 * The list of steps, ticked off as events arrive.
 * @param {Job} job
 */
export function progressView(job) {
  const steps = allSteps.filter((step) => step !== "review" || job.review);
  const list = h("ol", { class: "steps" });
  const connection = h("div", { role: "status" });
  const element = cardView(
    "progress",
    t("progress.title"),
    h("p", { class: "hint" }, job.fileName),
    list,
    connection,
    spread(h("p", { class: "hint" }, t("progress.safeToLeave")), cancelButton(job)),
  );

  /** @type {(current: Step, event?: JobEvent) => void} */
  const draw = (current, event) =>
    fill(
      list,
      steps.map((step, index) => stepRow(step, index - steps.indexOf(current), event)),
    );
  draw(stepOfPhase[job.phase] ?? "read");

  return {
    element,
    /** @param {JobEvent} event */
    add(event) {
      const step = stepOfPhase[event.phase];
      // Events are in the language that the job was started in.
      const message = job.options.language === language ? event.message : "";
      if (step) draw(step, { ...event, message });
      announce(message);
    },
    /** @param {boolean} connected */
    setConnected(connected) {
      fill(connection, !connected && notice("waiting", t("progress.reconnecting")));
    },
  };
}

/**
 * @param {Step} step
 * @param {number} ahead how many steps it lies after the current one
 * @param {JobEvent} [event] the latest
 */
function stepRow(step, ahead, event) {
  const state = ahead < 0 ? "done" : ahead === 0 ? "current" : "coming";
  const detail = state === "current" && event;
  return h(
    "li",
    { class: state, "aria-current": state === "current" && "step" },
    h("span", { class: "mark" }, state === "done" && icon("check")),
    h(
      "div",
      {},
      h("strong", {}, t(`progress.${step}`)),
      state === "done" && h("span", { class: "visually-hidden" }, ` ${t("progress.done")}`),
      detail && h("p", { class: "hint" }, detail.message),
      detail && detail.pages
        ? h("progress", { value: detail.page, max: detail.pages, "aria-label": t("progress.read") })
        : null,
    ),
  );
}

/**
 * Asks first. The stream tells the outcome.
 * @param {Job} job
 */
export function cancelButton(job) {
  const confirm = () =>
    confirmDialog(t("cancel.title"), t("cancel.body"), () => cancel(job.jobId), t("cancel.confirm"), t("cancel.keep"));
  return button(t("action.cancelJob"), confirm, { look: "quiet" });
}

// Puts the questions one at a time, and ends with a summary from which the answers are sent.

/** @import { Child } from "../dom.js" */
/** @import { Home, Job, Raised } from "../types.js" */
/** @import { Question } from "./questions.js" */
import { button, errorSlot, ignoreSecondTap, loaded, spread } from "../controls.js";
import { fill, h, jumpTo } from "../dom.js";
import { t } from "../language.js";
import { layerDepth, noteInLayer, pushLayer } from "../layers.js";
import { evidenceButton } from "../report/evidence.js";
import { ApiError } from "../request.js";
import { isUnsent, uploader } from "../views/uploader.js";
import { forgetDraft } from "./draft.js";
import { questionCard } from "./question.js";
import { Answering } from "./state.js";
import { answerList } from "./summary.js";

/** The name of the last step, which no question has. */
const summary = "summary";

/**
 * @typedef {object} Use
 * @property {Home | undefined} home whose answers stand until they are changed
 * @property {AbortSignal} signal
 * @property {"h1" | "h3"} level of the headings
 * @property {string} [startAt] the name of a question, or of the option that it sets
 * @property {Child} [beforeSubmit]
 * @property {string} submitLabel
 * @property {(options: ReturnType<Answering["options"]>) => Promise<void>} onSubmit
 */

/** @type {(job: Job, raised: Raised, use: Use) => HTMLElement} */
export function interview(job, raised, { home, signal, level, startAt, beforeSubmit, submitLabel, onSubmit }) {
  const state = new Answering(job, raised, home);
  const element = h("div", { class: "interview stack" });
  /**
   * The files that have been chosen, and the question that last showed them.
   * @type {{form: HTMLFormElement, name: string} | undefined}
   */
  let files;

  // A stage that has to be asked again comes before all else.
  const start = startAt === summary ? summary : state.find(startAt)?.name;
  let step = (state.draft.asked.includes("stage") && start) || (state.next() ?? summary);
  const firstDepth = noteInLayer({ step });

  /** @type {(name?: string, refusal?: string) => void} */
  function open(name = summary, refusal) {
    pushLayer({ step: name });
    draw(name, refusal);
  }

  /** @type {(name?: string, refusal?: string) => void} */
  function replace(name = summary, refusal) {
    noteInLayer({ step: name });
    draw(name, refusal);
  }

  /** @type {(name: string, refusal?: string) => void} */
  function draw(name, refusal) {
    const question = state.questions().find((candidate) => candidate.name === name);
    const unsent = files && isUnsent(files.form) && state.find(files.name) && files;
    if (!question && unsent) {
      state.skipTheRest();
      replace(unsent.name);
      unsent.form.requestSubmit();
      return;
    }
    const settling = !question && !state.isSettled();
    step = question ? name : summary;
    if (!settling) element.dataset.step = step;
    fill(element, ...(question ? ask(question, refusal) : settling ? settle() : sumUp()));
    if (!element.isConnected) return;
    jumpTo(element, "nearest");
    ignoreSecondTap();
  }

  /** @type {(question: Question, refusal?: string) => Child[]} */
  function ask(question, refusal) {
    const { name, debt, input } = question;
    const card = questionCard(question, {
      level,
      refusal,
      asked: state.draft.asked.includes(name),
      typed: state.draft.typed[name],
      extra: input === "file" ? filesFor(name) : debt && debtLine(job, debt),
      onType: (text) => state.type(name, text),
      onAnswer(answer) {
        if (input === "file") files = undefined;
        state.answer(name, answer);
        open(state.next());
      },
    });
    return [...card, footer(state.mainPath().findIndex((candidate) => candidate.name === name))];
  }

  /** @param {string} name */
  function filesFor(name) {
    const form = files?.form ?? uploader(signal, { source: state.job });
    // A file makes a new job, which takes over the draft, and asks again if it was not the right one.
    form.onsubmit = () => state.askAgain(name);
    files = { form, name };
    return form;
  }

  /** @param {number} place on the main path, or -1 */
  function footer(place) {
    const previous = state.mainPath()[place - 1]?.name;
    const back = async () => (layerDepth() > (await firstDepth) ? history.back() : replace(previous));
    return spread(
      previous ? button(t("ask.previous"), back, { look: "link", icon: "previous" }) : h("span"),
      button(t(state.next() ? "ask.skip" : "ask.toSummary"), () => open(), { look: "link" }),
    );
  }

  /** @returns {Child[]} */
  function settle() {
    const waiting = loaded(
      () => state.settle(),
      (unsettled) => void (element.contains(waiting) && replace(unsettled?.name, unsettled?.refusal)),
    );
    return [h(level, {}, t("ask.summary")), waiting];
  }

  /** @returns {Child[]} */
  function sumUp() {
    state.skipTheRest();
    const errors = errorSlot();
    const submit = errors.button(submitLabel, send, { look: "primary wide" });
    return [h(level, {}, t("ask.summary")), answerList(state.questions(), open), beforeSubmit, errors.element, submit];
  }

  async function send() {
    try {
      await onSubmit(state.options());
      forgetDraft(job.jobId);
    } catch (error) {
      const refused = error instanceof ApiError && state.find(error.details.field);
      if (!refused || !refused.input) throw error;
      // Under its own question, the message need not begin with the option's name.
      open(refused.name, error.message.replace(`${refused.option}: `, ""));
    }
  }

  const follow = () => {
    const wanted = history.state?.step;
    if (element.isConnected && wanted && wanted !== step) draw(wanted);
  };
  window.addEventListener("popstate", follow, { signal });
  draw(step);
  return element;
}

/** @type {(job: Job, debt: NonNullable<Question["debt"]>) => HTMLElement} */
const debtLine = (job, { holder, evidence: [evidence] }) =>
  h("div", { class: "debt spread" }, h("p", { lang: "ko" }, holder), evidence && evidenceButton(job, evidence));

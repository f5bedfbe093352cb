// Puts the questions one at a time, and ends with a summary from which the answers are sent.

/** @import { Child } from "../dom.js" */
/** @import { Home, Job, Raised } from "../types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Question } from "./questions.js" */
import { button, errorSlot, prose, spread } from "../controls.js";
import { fill, h, jumpTo } from "../dom.js";
import { won } from "../format.js";
import { t } from "../language.js";
import { layerDepth, noteInLayer, pushLayer } from "../layers.js";
import { evidenceButton } from "../report/evidence.js";
import { ApiError } from "../request.js";
import { uploader } from "../views/uploader.js";
import { answersOf, hasMovedIn, heldBy, judgedOn, optionsOf, withAnswersOf } from "./answers.js";
import { forgetDraft, loadDraft, saveDraft } from "./draft.js";
import { questionCard } from "./question.js";
import { questionsFor } from "./questions.js";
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
 * @property {(options: ReturnType<typeof optionsOf>) => Promise<void>} onSubmit
 */

/** @type {(job: Job, raised: Raised, use: Use) => HTMLElement} */
export function interview(own, raised, { home, signal, level, startAt, beforeSubmit, submitLabel, onSubmit }) {
  const job = home ? withAnswersOf(home, own) : own;
  const draft = openDraft(job, raised, home);
  const element = h("div", { class: "interview stack" });
  const questions = () => questionsFor(job, raised, draft.answers, home);
  const mainPath = () => questions().filter(({ optional }) => !optional);
  const nextStep = () => mainPath().find(({ name }) => !draft.asked.includes(name))?.name ?? summary;
  /** @param {string | undefined} wanted */
  const find = (wanted) =>
    questions().find(({ name }) => name === wanted) ?? questions().find(({ option }) => option === wanted);

  // A stage that has to be asked again comes before all else.
  const start = startAt === summary ? summary : find(startAt)?.name;
  let step = (draft.asked.includes("stage") && start) || nextStep();
  const firstDepth = noteInLayer({ step });

  /** @type {(name: string, refusal?: string) => void} */
  function open(name, refusal) {
    pushLayer({ step: name });
    draw(name, refusal);
  }

  /** @type {(name: string, refusal?: string) => void} */
  function draw(name, refusal) {
    const question = questions().find((candidate) => candidate.name === name);
    step = question ? name : summary;
    element.dataset.step = step;
    fill(element, ...(question ? ask(question, refusal) : sumUp()));
    if (element.isConnected) jumpTo(element, "nearest");
  }

  /** @type {(question: Question, refusal?: string) => Child[]} */
  function ask(question, refusal) {
    const { name, debt } = question;
    // A file makes a new job, which takes over the draft.
    if (question.input === "file") saveDraft(job.jobId, draft);
    const card = questionCard(question, {
      level,
      refusal,
      asked: draft.asked.includes(name),
      typed: draft.typed[name],
      extra: question.input === "file" ? uploader(signal, { source: job }) : debt && debtLine(job, debt),
      onType(text) {
        draft.typed[name] = text;
        saveDraft(job.jobId, draft);
      },
      onAnswer(answer) {
        [draft.answers[name], draft.typed[name]] = [answer, undefined];
        draft.asked = [...new Set([...draft.asked, name])];
        saveDraft(job.jobId, draft);
        open(nextStep());
      },
    });
    return [...card, footer(mainPath().findIndex((candidate) => candidate.name === name))];
  }

  /** @param {number} place on the main path, or -1 */
  function footer(place) {
    const previous = mainPath()[place - 1]?.name;
    const back = async () => {
      if (layerDepth() > (await firstDepth)) return history.back();
      noteInLayer({ step: previous });
      return draw(previous ?? summary);
    };
    const skip = nextStep() === summary ? t("ask.toSummary") : t("ask.skip");
    return spread(
      previous ? button(t("ask.previous"), back, { look: "link", icon: "previous" }) : h("span"),
      button(skip, () => open(summary), { look: "link" }),
    );
  }

  /** @returns {Child[]} */
  function sumUp() {
    draft.asked = mainPath().map(({ name }) => name);
    const errors = errorSlot();
    const submit = errors.button(submitLabel, send, { look: "primary wide" });
    return [h(level, {}, t("ask.summary")), answerList(questions(), open), beforeSubmit, errors.element, submit];
  }

  async function send() {
    try {
      await onSubmit(optionsOf(job, questions(), heldBy(home, own)));
      forgetDraft(job.jobId);
    } catch (error) {
      const refused = error instanceof ApiError && find(error.details.field);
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

/**
 * Whether a new copy raises a question that its home's answers have not settled.
 * @type {(question: Question, job: Job) => boolean}
 */
function isNew({ name, answer, debt }, { jobId, standing }) {
  if (name === "stage") return !answer || answer === "before_contract";
  if (!debt) return !answer && ["deposit", "taxArrears", "ownEntry"].includes(name);
  const cited = (standing?.alarms ?? []).flatMap((alarm) => (alarm.id && alarm.jobId === jobId ? alarm.evidence : []));
  const [{ section, rank } = {}] = debt.evidence;
  return cited.some((evidence) => evidence.section === section && evidence.rank === rank);
}

/** @type {(job: Job, raised: Raised, home: Home | undefined) => Draft} */
function openDraft(job, raised, home) {
  const given = answersOf(job);
  // Before signing every term is still open, so a new copy is asked about in full.
  const signed = home && home.standing.stage !== "before_contract";
  const settled = questionsFor(job, raised, given, home).filter((one) => job.result || (signed && !isNew(one, job)));
  const fresh = { answers: given, typed: {}, asked: settled.map(({ name }) => name) };
  // Answers never follow the files to another home.
  const saved = loadDraft(job.jobId);
  const isHere = job.readings.some(({ property }) => property.uniqueNumber === saved?.uniqueNumber);
  /** @type {Draft} */
  const draft = { ...(saved && (isHere || !saved.uniqueNumber) ? saved : fresh), uniqueNumber: job.uniqueNumber };
  const { stage, plannedMoveIn } = draft.answers;
  // Only the tenant knows whether a move that was planned for a day now past has happened.
  if (!hasMovedIn(stage) && plannedMoveIn && plannedMoveIn < judgedOn(draft.answers)) {
    Object.assign(draft.answers, { passedMoveIn: plannedMoveIn, plannedMoveIn: "", stage: "" });
    draft.asked = draft.asked.filter((name) => name !== "stage" && name !== "plannedMoveIn");
  }
  return draft;
}

/** @type {(job: Job, debt: NonNullable<Question["debt"]>) => HTMLElement} */
function debtLine(job, debt) {
  const [evidence] = debt.evidence;
  return h(
    "div",
    { class: "debt spread" },
    h(
      "div",
      {},
      h("strong", {}, t(`right.${debt.kind}`), " ", debt.amount !== null && prose(won(debt.amount))),
      h("p", { class: "hint", lang: "ko" }, debt.holder),
    ),
    evidence && evidenceButton(job, evidence),
  );
}

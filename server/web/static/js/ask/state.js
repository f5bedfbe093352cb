// What the tenant has answered and typed so far. It draws nothing, and saves every change as a draft.

/** @import { Home, Job, Raised } from "../types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Question } from "./questions.js" */
import { readAmount } from "../api.js";
import { digitsOf } from "../fields.js";
import { day } from "../format.js";
import { t } from "../language.js";
import { ApiError } from "../request.js";
import { answersOf, hasMovedIn, heldBy, judgedOn, optionsOf, withAnswersOf } from "./answers.js";
import { loadDraft, saveDraft } from "./draft.js";
import { questionsFor } from "./questions.js";

/** @typedef {{name: string, refusal?: string}} Unsettled A question that has to be put again. */

export class Answering {
  /**
   * @param {Job} own
   * @param {Raised} raised
   * @param {Home} [home] whose answers stand until they are changed
   */
  constructor(own, raised, home) {
    this.job = home ? withAnswersOf(home, own) : own;
    this.raised = raised;
    this.home = home;
    this.held = heldBy(home, own);
    this.draft = openDraft(this.job, raised, home);
  }

  questions() {
    return questionsFor(this.job, this.raised, this.draft.answers, this.home);
  }

  mainPath() {
    return this.questions().filter(({ optional }) => !optional);
  }

  /** Returns the name of the first question that is still to be put. */
  next() {
    return this.mainPath().find(({ name }) => !this.draft.asked.includes(name))?.name;
  }

  /** @param {string | undefined} wanted the name of a question, or of the option that it sets */
  find(wanted) {
    const questions = this.questions();
    return questions.find(({ name }) => name === wanted) ?? questions.find(({ option }) => option === wanted);
  }

  /** @type {(name: string, text: string) => void} */
  type(name, text) {
    this.draft.typed[name] = text;
    this.#save();
  }

  /** @type {(name: string, answer: string) => void} */
  answer(name, answer) {
    const { answers, typed } = this.draft;
    // Only the tenant knows whether the stamp was of the day that was wrong, or of the day that they moved in.
    if (name === "moveInDate" && answers.fixedDate && answers.fixedDate === answers[name] && answer !== answers[name]) {
      answers.fixedDate = "";
      this.askAgain("fixedDate");
    }
    const [deposit = "", rent] = answer.split("/");
    if (name === "deposit" && rent) {
      this.answer("rent", rent);
      answer = deposit;
    }
    [answers[name], typed[name]] = [answer, undefined];
    this.draft.asked = [...new Set([...this.draft.asked, name])];
    this.#save();
  }

  /** @param {string} name */
  askAgain(name) {
    this.draft.asked = this.draft.asked.filter((other) => other !== name);
    this.#save();
  }

  skipTheRest() {
    this.draft.asked = this.mainPath().map(({ name }) => name);
  }

  isSettled() {
    return this.questions().every((one) => this.draft.typed[one.name] === undefined && !refusalOf(one));
  }

  /**
   * Makes an answer of whatever was left in a field, so that what was shown is what is judged.
   * @returns {Promise<Unsettled | undefined>}
   */
  async settle() {
    // An answer can bring other questions, or take them away.
    for (let question; (question = this.questions().find(({ name }) => this.draft.typed[name] !== undefined)); ) {
      const [{ name }, stamp] = [question, this.draft.answers.fixedDate];
      try {
        this.answer(name, await readTyped(question, this.draft.typed[name] ?? ""));
      } catch (error) {
        if (!(error instanceof ApiError) || error.passing) throw error;
        // The field itself offers what an unclear sum could mean.
        return { name, refusal: error.details.meanings ? undefined : error.message };
      }
      if (name === "moveInDate" && stamp !== this.draft.answers.fixedDate) return { name: "fixedDate" };
    }
    const wrong = this.questions().find((one) => refusalOf(one));
    return wrong && { name: wrong.name, refusal: refusalOf(wrong) };
  }

  options() {
    return optionsOf(this.job, this.questions(), this.held);
  }

  #save() {
    saveDraft(this.job.jobId, this.draft);
  }
}

/** @param {Question} question */
export const refusalOf = ({ below, answer }) =>
  below && answer && Number(answer) >= below.sum ? below.refusal : undefined;

/**
 * Returns the option whose rules a question's sum must meet. One in a list is held to those of a plain sum.
 * @param {Question} question
 */
export const amountOption = ({ name, option }) => (name === "raises" || option === "conditions" ? "taxArrears" : name);

/** @type {(question: Question, typed: string) => Promise<string>} */
async function readTyped(question, typed) {
  const [text, { input, answer, limits: { min, max } = {} }] = [typed.trim(), question];
  // A field is empty while the answer is "none".
  if (!text) return answer === "none" ? answer : "";
  if (input === "amount") return digitsOf(await readAmount(text, amountOption(question)));
  if (input === "date" && min && text < min) throw new ApiError("EARLY", t("ask.early", { date: day(String(min)) }));
  if (input === "date" && max && text > max) throw new ApiError("LATE", t("ask.late", { date: day(String(max)) }));
  return text;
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
  // What the contract settles is not asked, only shown in the summary.
  const { landlordName, ...agreed } = raised.agreed ?? {};
  for (const [name, answer] of Object.entries(answersOf({ ...job, landlordName, givenOptions: agreed }))) {
    if (answer && !draft.answers[name] && draft.typed[name] === undefined) draft.answers[name] = answer;
    if (answer && answer === draft.answers[name] && !draft.asked.includes(name)) draft.asked.push(name);
  }
  const { stage, plannedMoveIn } = draft.answers;
  // Only the tenant knows whether a move that was planned for a day now past has happened.
  if (!hasMovedIn(stage) && plannedMoveIn && plannedMoveIn < judgedOn(draft.answers)) {
    Object.assign(draft.answers, { passedMoveIn: plannedMoveIn, plannedMoveIn: "", stage: "" });
    draft.asked = draft.asked.filter((name) => name !== "stage" && name !== "plannedMoveIn");
  }
  return draft;
}

// The tenant's answers, and how they become a job's options.

/** @import { Job, JobRequest } from "../types.js" */
/** @import { Question } from "./questions.js" */
import { today } from "../format.js";
import { language } from "../language.js";

/**
 * Each answer by its question's name. An empty one is "I don't know", a sum is its digits, and a date is YYYY-MM-DD.
 * @typedef {Record<string, string | undefined>} Answers
 */

/** @param {string | undefined} stage */
export const hasMovedIn = (stage) => stage === "living" || stage === "overdue";

/** @param {Answers} answers */
export const judgedOn = (answers) => answers.asOf || today();

/** @type {(amounts: number[] | undefined) => number | undefined} */
const total = (amounts) => amounts?.reduce((sum, amount) => sum + amount, 0);

/**
 * Returns the answers that a job's options amount to.
 * @param {Job} job
 * @returns {Answers}
 */
export function answersOf({ givenOptions, landlordName }) {
  const { moveInDate, auctionRate, raises, conditions, otherTenants, taxes, ...plain } = givenOptions;
  const promises = (conditions ?? []).flatMap(({ entry, reduceTo }) => [
    [`promise ${entry}`, reduceTo ? "reduce" : "strike"],
    [`reduceTo ${entry}`, reduceTo],
  ]);
  const answers = {
    ...plain,
    landlordName,
    // A plan and a fact are two answers, so that one never turns into the other unasked.
    [hasMovedIn(plain.stage) ? "moveInDate" : "plannedMoveIn"]: moveInDate,
    auctionRate: auctionRate && Number((auctionRate * 100).toFixed(2)),
    raises: total(raises?.map(({ amount }) => amount)),
    // Of several raises the one that ranks last counts, and "none" sorts after every date.
    raiseFixedDate: raises?.map(({ fixedDate = "none" }) => fixedDate).sort().at(-1),
    seniorDeposits: total(otherTenants?.map(({ deposit }) => deposit)) ?? plain.seniorDeposits,
    taxArrears: total(taxes?.map(({ amount }) => amount)) ?? plain.taxArrears,
    nothingPromised: conditions?.length === 0 ? "stay" : undefined,
    ...Object.fromEntries(promises),
  };
  return Object.fromEntries(Object.entries(answers).map(([name, value]) => [name, String(value ?? "")]));
}

/**
 * Returns the options for the answers to these questions, and clears every other: what is not shown does not apply.
 * @type {(job: Job, questions: Question[]) => JobRequest & {landlordName: string}}
 */
export function optionsOf(job, questions) {
  /** @param {string} name */
  const answer = (name) => questions.find((question) => question.name === name)?.answer || null;
  /** @param {string} name */
  const sum = (name) => answer(name) && `${answer(name)}원`;
  const before = answersOf(job);
  // A list that came through the API says more than its total, and stays until that is changed.
  /** @param {string[]} names */
  const unchanged = (...names) => names.every((name) => before[name] && answer(name) === before[name]);
  const given = asTyped(job.givenOptions);
  const raises = answer("raises") === "0" ? [] : [{ amount: sum("raises"), fixedDate: answer("raiseFixedDate") }];
  return {
    language,
    stage: answer("stage"),
    leaseType: answer("leaseType"),
    deposit: sum("deposit"),
    price: sum("price"),
    officialPrice: sum("officialPrice"),
    seniorDeposits: sum("seniorDeposits"),
    taxArrears: sum("taxArrears"),
    auctionRate: answer("auctionRate") && `${answer("auctionRate")}%`,
    asOf: answer("asOf"),
    moveInDate: answer("moveInDate") ?? answer("plannedMoveIn"),
    fixedDate: answer("fixedDate"),
    movedOutDate: answer("movedOutDate"),
    wasOwner: answer("wasOwner"),
    ownEntry: answer("ownEntry"),
    tenantKind: answer("tenantKind"),
    signedBy: answer("signedBy"),
    landlordName: answer("landlordName") ?? "",
    conditions: conditionsOf(questions, sum),
    otherTenants: (unchanged("seniorDeposits") && given.otherTenants) || null,
    taxes: (unchanged("taxArrears") && given.taxes) || null,
    raises: unchanged("raises", "raiseFixedDate") ? given.raises : answer("raises") && JSON.stringify(raises),
  };
}

/** @type {(questions: Question[], sum: (name: string) => string | null) => string | null} */
function conditionsOf(questions, sum) {
  const promises = questions.filter(({ name }) => name.startsWith("promise "));
  const conditions = promises.flatMap(({ debt, answer }) => {
    const reduceTo = sum(`reduceTo ${debt?.entry}`);
    // A cut to an unknown sum cannot be counted on.
    return answer === "strike" || reduceTo ? [{ entry: debt?.entry, reduceTo }] : [];
  });
  const allStay = promises.length > 0 && promises.every(({ answer }) => answer === "stay");
  return conditions.length || allStay ? JSON.stringify(conditions) : null;
}

/**
 * Returns what carries over to a newer copy of the registry, which is judged today. The stage is spelt out, or a
 * planned move-in day that has passed would pass for a fact.
 * @type {(job: Job) => JobRequest}
 */
export const optionsForNewerCopy = ({ givenOptions, landlordName, result }) => ({
  ...asTyped(givenOptions),
  landlordName,
  asOf: null,
  stage: result?.stage ?? "before_contract",
});

/**
 * Gives each sum its unit, since the server asks what a small bare number means.
 * @type {(options: Job["givenOptions"]) => JobRequest}
 */
const asTyped = (options) =>
  JSON.parse(JSON.stringify(options), (name, value) =>
    typeof value === "number" && name !== "auctionRate" ? `${value}원` : value,
  );

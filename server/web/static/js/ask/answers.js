// The tenant's answers, and how they become a job's options.

/** @import { Home, Job, JobRequest } from "../types.js" */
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
    otherTenants: otherTenants && JSON.stringify(otherTenants),
    taxArrears: total(taxes?.map(({ amount }) => amount)) ?? plain.taxArrears,
    nothingPromised: conditions?.length === 0 ? "stay" : undefined,
    ...Object.fromEntries(promises),
  };
  return Object.fromEntries(Object.entries(answers).map(([name, value]) => [name, String(value ?? "")]));
}

/**
 * Returns a job as if it had been given its home's answers. One that has no report yet keeps any of its own.
 * @type {(home: Home, job: Job) => Job}
 */
export function withAnswersOf({ answers }, job) {
  const { landlordName, ...options } = { ...answers, accepted: undefined };
  if (job.result) return { ...job, landlordName, givenOptions: { ...options, asOf: job.givenOptions.asOf } };
  return { ...job, landlordName: job.landlordName ?? landlordName, givenOptions: { ...options, ...job.givenOptions } };
}

/**
 * Returns the answers that a home holds to, whether or not a question shows them: its promises and its lease's dates.
 * @type {(home: Home | undefined, job: Job) => Job["givenOptions"]}
 */
export function heldBy(home, job) {
  const { conditions, contractDate, moveInDate, stage } = home?.answers ?? {};
  // A job that did not name the home cannot withdraw a promise, and may be on a copy that leaves out its entry.
  const inherited = job.givenOptions.conditions?.map(({ entry }) => entry) ?? [];
  const promises = conditions?.filter(({ entry }) => job.result || inherited.includes(entry));
  return { conditions: promises, ...(home?.leaseId && { contractDate, ...(!hasMovedIn(stage) && { moveInDate }) }) };
}

/**
 * Returns the options for the answers to these questions, and clears every other: what is not shown does not apply,
 * unless it is held.
 * @type {(job: Job, questions: Question[], held: Job["givenOptions"]) => JobRequest & {landlordName: string}}
 */
export function optionsOf(job, questions, held) {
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
  const stage = answer("stage") ?? undefined;
  return {
    language,
    stage: stage ?? null,
    // A rent says more than the kind of lease does.
    leaseType: answer("rent") ? null : (given.leaseType ?? null),
    deposit: sum("deposit"),
    rent: sum("rent"),
    price: sum("price"),
    officialPrice: sum("officialPrice"),
    seniorDeposits: sum("seniorDeposits"),
    taxArrears: sum("taxArrears"),
    auctionRate: answer("auctionRate") && `${answer("auctionRate")}%`,
    asOf: answer("asOf"),
    moveInDate: answer("moveInDate") ?? answer("plannedMoveIn") ?? ((!hasMovedIn(stage) && held.moveInDate) || null),
    contractDate: held.contractDate ?? answer("contractDate"),
    fixedDate: answer("fixedDate"),
    movedOutDate: answer("movedOutDate"),
    wasOwner: answer("wasOwner"),
    ownEntry: answer("ownEntry"),
    tenantKind: answer("tenantKind"),
    signedBy: answer("signedBy"),
    landlordName: answer("landlordName") ?? "",
    conditions: conditionsOf(questions, sum, held),
    otherTenants: asTyped({ otherTenants: JSON.parse(answer("otherTenants") ?? "null") }).otherTenants,
    taxes: (unchanged("taxArrears") && given.taxes) || null,
    raises: unchanged("raises", "raiseFixedDate") ? given.raises : answer("raises") && JSON.stringify(raises),
  };
}

/**
 * @param {Question[]} questions
 * @param {(name: string) => string | null} sum
 * @param {Job["givenOptions"]} held
 */
function conditionsOf(questions, sum, held) {
  const promises = questions.filter(({ name }) => name.startsWith("promise "));
  const conditions = promises.flatMap(({ debt, answer }) => {
    const reduceTo = sum(`reduceTo ${debt?.entry}`);
    // A cut to an unknown sum cannot be counted on.
    return answer === "strike" || reduceTo ? [{ entry: debt?.entry, reduceTo }] : [];
  });
  for (const { entry, reduceTo } of held.conditions ?? []) {
    const asked = promises.some(({ debt, answer }) => debt?.entry === entry && answer);
    if (!asked) conditions.push({ entry, reduceTo: reduceTo ? `${reduceTo}원` : null });
  }
  const allStay = promises.length > 0 && promises.every(({ answer }) => answer === "stay");
  return conditions.length || allStay ? JSON.stringify(conditions) : null;
}

/**
 * Gives each sum its unit, since the server asks what a small bare number means.
 * @type {(options: Job["givenOptions"]) => JobRequest}
 */
export const asTyped = (options) =>
  JSON.parse(JSON.stringify(options), (name, value) =>
    typeof value === "number" && name !== "auctionRate" ? `${value}원` : value,
  );

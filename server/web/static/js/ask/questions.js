// What to ask, given the home and the answers so far.

/** @import { Attributes } from "../dom.js" */
/** @import { Debt, Home, Job, Raised } from "../types.js" */
/** @import { Answers } from "./answers.js" */
import { day, dotted, won } from "../format.js";
import { language, t } from "../language.js";
import { answersOf, hasMovedIn, judgedOn } from "./answers.js";

/**
 * @typedef {"stage" | "deposit" | "price" | "ownEntry" | "moveInDate" | "plannedMoveIn" | "fixedDate" | "raises"
 *   | "raiseFixedDate" | "promise" | "reduceTo" | "struck" | "seniorDeposits" | "taxArrears" | "land" | "ledger"
 *   | "landlordName" | "tenantKind" | "signedBy" | "rent" | "officialPrice" | "auctionRate" | "asOf"
 *   | "wasOwner" | "movedOutDate" | "contractDate" | "contract" | "otherTenants"} Topic
 */

/**
 * @typedef {object} Question
 * @property {string} name
 * @property {string} option the one that it sets, by which a refusal and a report point at it
 * @property {string} answer
 * @property {string} label names it in the summary
 * @property {string} [subject] tells it from the same question about another entry
 * @property {string} title
 * @property {string} hint
 * @property {string} [warning] says why it is put again
 * @property {"amount" | "date" | "text" | "number" | "file" | "tenants"} [input]
 * @property {Attributes} [limits] of the input
 * @property {{sum: number, refusal: string}} [below] what a sum must be less than
 * @property {[answer: string, label: string][]} [choices]
 * @property {string} [fallback] what stands in for an answer that is not known
 * @property {boolean} [optional] keeps it off the main path
 * @property {Debt} [debt] the one that it is about
 * @property {number} [homes] how many the building has
 */

/** @param {Debt} debt */
const debtName = ({ entry, kind }) => t("ask.debt", { entry, kind: t(`right.${kind}`) });

/** @type {(debt: Debt, raised: Raised) => string} */
function debtSubject(debt, { debts, struck }) {
  const all = struck.includes(debt) ? struck : debts;
  const name = dotted(debtName(debt), debt.amount !== null && won(debt.amount));
  return all.length > 1 ? t("ask.nthDebt", { name, place: all.indexOf(debt) + 1, count: all.length }) : name;
}

/**
 * Returns, in order, the questions that apply.
 * @type {(job: Job, raised: Raised, answers: Answers, home?: Home) => Question[]}
 */
export function questionsFor(job, raised, answers, home) {
  /** @type {Ask} */
  const ask = (topic, more) => {
    const name = more.debt ? `${topic} ${more.debt.entry}` : topic;
    const [label, title, hint] = [t(`ask.${topic}`), t(`ask.${topic}.title`), t(`ask.${topic}.hint`)];
    const subject = more.debt && debtSubject(more.debt, raised);
    return { name, option: topic, answer: answers[name] ?? "", label, subject, title, hint, ...more };
  };
  const leases = answers.stage === "before_contract" ? [] : raised.debts.filter(({ kind }) => kind !== "mortgage");
  const own = leases.find(({ entry }) => entry === answers.ownEntry);
  const others = raised.debts.filter((debt) => debt !== own);
  const rivals = job.readings.flatMap(({ rights }) => rights).length > (own ? 1 : 0);
  const unbacked = raised.officialPriceOver !== null && Number(answers.deposit) > raised.officialPriceOver;
  /** @type {Question["choices"]} */
  const none = [["0", t("ask.none")]];
  // A lease has the dates, and a tenant can only be further on than those say.
  const leased = Boolean(home?.leaseId) && home?.standing.stage !== "returned";
  const earliest = leased ? Math.min(stages.findIndex((stage) => stage === home?.answers.stage), 1) : 0;
  const all = [
    ask("stage", {
      choices: stages.slice(earliest).map((stage) => [stage, t(`ask.stage.${stage}`)]),
      ...(answers.passedMoveIn && { hint: t("ask.stage.passed", { date: day(answers.passedMoveIn) }) }),
    }),
    ...(answers.stage && answers.stage !== "before_contract" ? [signing(ask, job, answers)] : []),
    ask("deposit", { input: "amount" }),
    ask("rent", { input: "amount", choices: [["0", t("ask.rent.none")]], optional: !mayHaveRent(answers) }),
    ask("price", { input: "amount", ...priceHelp(job) }),
    ask("officialPrice", { input: "amount", optional: !unbacked, ...officialPriceHelp(job) }),
    ...(leases.length ? [ask("ownEntry", ownEntryChoices(leases, answers))] : []),
    ...(hasMovedIn(answers.stage)
      ? [...sinceMovingIn(ask, answers, own, rivals), ...aboutStaying(ask, answers, raised)]
      : beforeMovingIn(ask, answers, others, answersOf(job))),
    ...raised.struck.map((debt) => promiseAbout(ask, "struck", debt, answers)),
    ...aboutOthers(ask, answers, raised),
    ask("taxArrears", { input: "amount", choices: none, optional: !raised.taxArrears }),
    ...(raised.land ? [ask("land", { input: "file" })] : []),
    ...(raised.ledger ? [ask("ledger", { input: "file", warning: strayNote(raised.setAside) })] : []),
    ...(raised.agreed || hasMovedIn(answers.stage) ? [] : [ask("contract", { input: "file", optional: true })]),
    ask("landlordName", { input: "text" }),
    ask("tenantKind", {
      choices: tenantKinds.map((kind) => [kind, t(`ask.tenantKind.${kind}`)]),
      optional: language === "ko",
    }),
    ask("signedBy", { choices: signers.map((who) => [who, t(`ask.signedBy.${who}`)]), optional: true }),
    ask("auctionRate", { input: "number", limits: { min: 1, max: 100, step: "any" }, optional: true }),
    ask("asOf", { input: "date", optional: true }),
  ];
  return all.filter(({ name }) => !leased || (name !== "contractDate" && name !== "plannedMoveIn"));
}

/**
 * Says why the last ledger among some that were set aside is not this home's.
 * @param {Raised["setAside"]} setAside
 */
export function strayNote(setAside) {
  const why = setAside.flatMap((one) => (one.why === "replaced" ? [] : [one.why])).at(-1);
  return why && t(`ledger.stray.${why}`);
}

/** What was filed this long before the balance may have come after the signing. */
const signingMilliseconds = 180 * 86_400_000;

/** @type {(ask: Ask, job: Job, answers: Answers) => Question} */
function signing(ask, { readings }, answers) {
  const since = Date.parse(judgedOn(answers)) - signingMilliseconds;
  const entries = readings.flatMap((reading) => reading.entries);
  const lately = entries.some(({ cancelled, receivedOn = "" }) => !cancelled && Date.parse(receivedOn) > since);
  const optional = answers.stage !== "before_balance" || !lately;
  return ask("contractDate", { input: "date", limits: { max: judgedOn(answers) }, optional });
}

/** @typedef {(topic: Topic, more: Partial<Question>) => Question} Ask */

const stages = /** @type {const} */ (["before_contract", "before_balance", "living", "overdue"]);
const tenantKinds = /** @type {const} */ (["citizen", "foreigner", "company"]);
const signers = /** @type {const} */ (["owner", "agent", "buyer"]);

/** Most deposits up to this come with a rent. */
const smallDeposit = 60_000_000;

/** @param {Answers} answers */
const mayHaveRent = ({ deposit, leaseType }) => leaseType === "월세" || (!!deposit && Number(deposit) <= smallDeposit);

/**
 * The landlord's total is asked for only of a tenant who cannot list the others.
 * @type {(ask: Ask, answers: Answers, raised: Raised) => Question[]}
 */
function aboutOthers(ask, answers, { seniorDeposits: house, homes }) {
  const listed = ask("otherTenants", {
    input: "tenants",
    homes,
    choices: [["[]", t("ask.none")]],
    optional: !house,
    ...(!house && { hint: t("ask.otherTenants.unit") }),
  });
  const total = ask("seniorDeposits", { input: "amount", choices: [["0", t("ask.none")]], optional: !house });
  return answers.otherTenants ? [listed] : [listed, total];
}

/**
 * A promise that has been kept is the same answer as before, about an entry that is now struck.
 * @type {(ask: Ask, topic: "promise" | "struck", debt: Debt, answers: Answers) => Question}
 */
function promiseAbout(ask, topic, debt, answers) {
  const name = `promise ${debt.entry}`;
  /** @type {[string, string][]} */
  const choices = [
    ["strike", t(`ask.${topic}.strike`)],
    ["stay", t(`ask.${topic}.stay`)],
  ];
  if (topic === "promise") choices.splice(1, 0, ["reduce", t("ask.promise.reduce")]);
  const answer = choices.find(([choice]) => choice === (answers[name] ?? answers.nothingPromised))?.[0] ?? "";
  return ask(topic, { name, debt, choices, answer, option: "conditions", label: debtName(debt) });
}

/** @type {(ask: Ask, answers: Answers, debts: Debt[], given: Answers) => Question[]} */
function beforeMovingIn(ask, answers, debts, given) {
  /** @param {Debt} debt */
  const about = (debt) => {
    const promise = promiseAbout(ask, "promise", debt, answers);
    // Nobody repays a larger loan for a small 월세 deposit.
    const small = Number(answers.rent) > 0 && mayHaveRent(answers);
    promise.optional = small && debt.kind === "mortgage" && Number(debt.amount) > Number(answers.deposit);
    const cut = ask("reduceTo", { debt, option: "conditions", input: "amount" });
    if (debt.amount !== null) {
      // A later copy may show the very sum that was promised.
      const sum = Math.max(debt.amount, Number(given[cut.name] ?? 0) + 1);
      cut.below = { sum, refusal: t("ask.reduceTo.tooLarge", { sum: won(debt.amount) }) };
    }
    return promise.answer === "reduce" ? [promise, cut] : [promise];
  };
  const planned = ask("plannedMoveIn", {
    option: "moveInDate",
    input: "date",
    limits: { min: judgedOn(answers) },
    optional: answers.stage !== "before_balance",
  });
  return [planned, ...debts.flatMap(about)];
}

/** @type {(ask: Ask, answers: Answers, own: Debt | undefined, rivals: boolean) => Question[]} */
function sinceMovingIn(ask, answers, own, rivals) {
  const { moveInDate, raises } = answers;
  const deposit = Number(answers.deposit);
  const below = deposit ? { sum: deposit, refusal: t("ask.raises.tooLarge", { sum: won(deposit) }) } : undefined;
  const planned = answers.passedMoveIn;
  // A 임차권등기 prints the tenant's dates.
  const optional = own?.kind === "lease_registration";
  const past = { input: /** @type {const} */ ("date"), limits: { max: judgedOn(answers) } };
  /** @type {[string, string]} */
  const never = ["none", t("ask.fixedDate.none")];
  return [
    ask("moveInDate", {
      ...past,
      optional,
      choices: planned ? [[planned, t("ask.moveInDate.asPlanned", { date: day(planned) })]] : [],
    }),
    ask("fixedDate", {
      ...past,
      optional,
      choices: moveInDate ? [[moveInDate, t("ask.fixedDate.same", { date: day(moveInDate) })], never] : [never],
    }),
    ask("raises", { input: "amount", below, choices: [["0", t("ask.raises.never")]], optional: !rivals }),
    ...(Number(raises) > 0 ? [ask("raiseFixedDate", { ...past, option: "raises", choices: [never] })] : []),
  ];
}

/**
 * The two ways in which a true move-in date can give no rank.
 * @type {(ask: Ask, answers: Answers, raised: Raised) => Question[]}
 */
function aboutStaying(ask, answers, { wasOwnerBefore = "" }) {
  const { moveInDate, stage } = answers;
  return [
    ask("wasOwner", {
      choices: [
        ["false", t("ask.wasOwner.no")],
        ["true", t("ask.wasOwner.yes")],
      ],
      optional: !moveInDate || moveInDate >= wasOwnerBefore,
    }),
    ask("movedOutDate", {
      input: "date",
      limits: { min: moveInDate, max: judgedOn(answers) },
      choices: [["none", t("ask.movedOutDate.none")]],
      optional: stage !== "overdue",
    }),
  ];
}

/** @type {(leases: Debt[], answers: Answers) => Partial<Question>} */
function ownEntryChoices(leases, { ownEntry }) {
  /** @type {[string, string][]} */
  const choices = leases.map((debt) => [
    debt.entry,
    t("ask.ownEntry.mine", { entry: dotted(debtName(debt), debt.holder, debt.amount !== null && won(debt.amount)) }),
  ]);
  choices.push(["none", t("ask.ownEntry.none")]);
  // An entry that carried over from another copy may have been struck since.
  return { choices, answer: choices.find(([entry]) => entry === ownEntry)?.[0] ?? "" };
}

/** @type {(job: Job) => Partial<Question>} */
function priceHelp({ market, readings }) {
  const sale = readings[0]?.entries.filter(({ price, cancelled }) => price && !cancelled).at(-1);
  const lastSale = sale?.price && t("ask.price.lastSale", { price: won(sale.price), date: day(sale.receivedOn) });
  const estimate = market?.estimate;
  const basis = market?.sources.some(({ origin }) => origin === "made_up") ? "madeUp" : "sales";
  const range = estimate && t(`ask.price.${basis}`, { low: won(estimate.low), high: won(estimate.high) });
  return {
    hint: [t("ask.price.hint"), range, lastSale].filter(Boolean).join(" "),
    fallback: estimate ? t("ask.price.estimate", { price: won(estimate.price) }) : undefined,
  };
}

/** @type {(job: Job) => Partial<Question>} */
const officialPriceHelp = ({ market }) =>
  market?.officialPrice ? { fallback: t("ask.officialPrice.found", { price: won(market.officialPrice.price) }) } : {};

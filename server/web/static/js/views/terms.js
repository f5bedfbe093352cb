/** @import { Child } from "../dom.js" */
/** @import { Field } from "../fields.js" */
/** @import { AmountName, Fields, Job } from "../types.js" */
import { ApiError } from "../api.js";
import { errorSlot, folded } from "../controls.js";
import { h } from "../dom.js";
import { amountField, field } from "../fields.js";
import { day, won } from "../format.js";
import { language, t } from "../language.js";

/** @type {AmountName[]} */
const amountNames = ["deposit", "price", "officialPrice", "seniorDeposits", "taxArrears"];

/** @typedef {Record<string, string>} Typed The form's values by name. */

/** @param {string} jobId */
const draftKey = (jobId) => `terms:${jobId}`;

/** @param {string} jobId */
export const forgetDraft = (jobId) => sessionStorage.removeItem(draftKey(jobId));

/**
 * The form of what the tenant knows and the registry does not. What is typed is kept in the tab
 * until it has been accepted, so that a reload does not lose it.
 * @param {Job} job
 * @param {{submitLabel: string, beside?: Child,
 *   onSubmit: (options: Fields, landlordName: string) => Promise<void>}} use
 */
export function termsForm(job, { submitLabel, beside, onSubmit }) {
  const found = lookedUp(job);
  /** @type {Typed} */
  const values = { ...asTyped(job), ...found, ...JSON.parse(sessionStorage.getItem(draftKey(job.jobId)) ?? "{}") };
  const fields = termFields(job, values);
  const asked = askedFirst(job);
  /** @type {(first: boolean) => HTMLElement[]} */
  const group = (first) =>
    Object.entries(fields).flatMap(([name, { element }]) => (asked.includes(name) === first ? [element] : []));
  const more = folded(t("terms.more"), group(false));
  const submit = h("button", { type: "submit", class: "button primary wide" }, submitLabel);
  const errors = errorSlot();
  const form = h(
    "form",
    { class: "terms" },
    leaseTypeChoice(values.leaseType || "전세"),
    group(true),
    more,
    errors.element,
    h("div", { class: "actions" }, submit, beside),
  );
  const typed = () => /** @type {Typed} */ (Object.fromEntries(new FormData(form)));

  const send = async () => {
    const { landlordName = "", auctionRate, ...rest } = typed();
    // A figure left as it was found is not the tenant's own, and the report should say where it came from.
    for (const [name, value] of Object.entries(found)) if (rest[name] === value) rest[name] = "";
    try {
      await onSubmit({ ...rest, auctionRate: auctionRate && `${auctionRate}%`, language }, landlordName);
      forgetDraft(job.jobId);
    } catch (error) {
      const refused = error instanceof ApiError && fields[error.field ?? ""];
      if (!refused) throw error;
      more.open ||= more.contains(refused.element);
      // Under its own field, the message need not begin with the field's name.
      refused.say(error.message.replace(`${error.field}: `, ""), true);
      refused.input.focus();
    }
  };
  form.addEventListener("input", () => sessionStorage.setItem(draftKey(job.jobId), JSON.stringify(typed())));
  // The browser cannot point at an invalid field while it is folded away.
  more.addEventListener("invalid", () => (more.open = true), { capture: true });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    errors.attempt(submit, send);
  });
  return form;
}

/**
 * Names the fields that this home calls for; the rest are folded away.
 * @param {Job} job
 */
function askedFirst(job) {
  const seized = job.readings?.some(({ rights }) => rights.some(({ kind }) => kind === "seizure"));
  const raised = [
    job.multiTenant && "seniorDeposits",
    seized && "taxArrears",
    job.market?.officialPrice && "officialPrice",
  ];
  return ["deposit", "price", "landlordName", ...raised];
}

/**
 * @param {Job} job
 * @param {Typed} values
 * @returns {Record<string, Field>}
 */
function termFields(job, values) {
  /** @type {(name: AmountName, hint?: string) => Field} */
  const amount = (name, hint = t(`terms.${name}.hint`)) =>
    amountField(t(`terms.${name}`), hint, { name, value: values[name], placeholder: t(`terms.${name}.example`) });
  /** @type {(name: "moveInDate" | "asOf") => Field} */
  const date = (name) =>
    field(t(`terms.${name}`), t(`terms.${name}.hint`), { name, type: "date", value: values[name] });
  return {
    deposit: amount("deposit"),
    price: amount("price", `${estimateHint(job)} ${lastSaleHint(job)}`),
    seniorDeposits: amount("seniorDeposits", job.multiTenant ? t("terms.seniorDeposits.needed") : undefined),
    taxArrears: amount("taxArrears"),
    landlordName: field(t("terms.landlordName"), t("terms.landlordName.hint"), {
      name: "landlordName",
      type: "text",
      value: values.landlordName,
    }),
    officialPrice: amount("officialPrice", officialPriceHint(job)),
    moveInDate: date("moveInDate"),
    auctionRate: field(t("terms.auctionRate"), t("terms.auctionRate.hint"), {
      name: "auctionRate",
      type: "number",
      min: 1,
      max: 100,
      step: "any",
      value: values.auctionRate,
    }),
    asOf: date("asOf"),
  };
}

/**
 * The figures that were looked up, for the fields that the tenant has not filled in.
 * @param {Job} job
 * @returns {Typed}
 */
function lookedUp({ options, market }) {
  return {
    ...(market?.estimate && options.price == null && { price: won(market.estimate.price) }),
    ...(market?.officialPrice && options.officialPrice == null && { officialPrice: won(market.officialPrice.price) }),
  };
}

/** @param {Job} job */
const estimateHint = ({ market }) =>
  market?.estimate ? `${market.summary} ${t("terms.price.estimated")}` : t("terms.price.hint");

/** @param {Job} job */
const officialPriceHint = ({ market }) =>
  market?.officialPrice && t("terms.officialPrice.found", { date: day(market.officialPrice.date) });

/** @param {Job} job */
function lastSaleHint(job) {
  const sale = job.readings?.[0]?.entries.filter(({ price, cancelled }) => price && !cancelled).at(-1);
  return sale?.price ? t("terms.price.lastSale", { price: won(sale.price), date: day(sale.receivedOn) }) : "";
}

/** @param {string} chosen */
function leaseTypeChoice(chosen) {
  const choices = /** @type {const} */ (["전세", "월세"]).map((value) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: "leaseType", value, checked: value === chosen }),
      t(`leaseType.${value}`),
    ),
  );
  return h("fieldset", { class: "choice" }, h("legend", {}, t("terms.leaseType")), h("div", {}, choices));
}

/**
 * A job's terms less the dates that the server filled in, which must follow the calendar.
 * @param {Job} job
 */
function givenTerms({ options, landlordName, createdAt }) {
  const { asOf, moveInDate } = options;
  return {
    ...options,
    landlordName,
    asOf: asOf && createdAt.startsWith(asOf) ? "" : asOf,
    moveInDate: moveInDate === asOf ? "" : moveInDate,
  };
}

/**
 * The terms that carry over to a newer copy of the registry, which is judged today.
 * @param {Job} job
 */
export const termsForNewerCopy = (job) => ({ ...givenTerms(job), asOf: "" });

/**
 * @param {Job} job
 * @returns {Typed}
 */
function asTyped(job) {
  const options = givenTerms(job);
  const { auctionRate } = options;
  const amounts = amountNames.map((name) => [name, options[name] == null ? "" : won(options[name])]);
  return {
    ...options,
    ...Object.fromEntries(amounts),
    auctionRate: auctionRate ? String(Number((auctionRate * 100).toFixed(2))) : "",
  };
}

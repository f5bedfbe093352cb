// The dialogs that ask for a lease's dates.

/** @import { Field } from "../fields.js" */
/** @import { Home, Lease, Schemas } from "../types.js" */
import { openDialog } from "../controls.js";
import { h } from "../dom.js";
import { dateField, fieldsForm, optional, sumsFields } from "../fields.js";
import { t } from "../language.js";
import { go } from "../routes.js";
import { changeLease, createLease, renewLease } from "./api.js";

/** @typedef {"contractDate" | "balanceDate" | "endDate"} DateName */
/** @typedef {Record<DateName, string> & { deposit?: string, rent?: string, fixedDate?: string }} Values */

/** @type {(fields: Field[], onSubmit: (values: Values) => Promise<unknown>) => HTMLElement} */
const datesForm = (fields, onSubmit) =>
  fieldsForm(fields, t("lease.save"), (values) => onSubmit(/** @type {Values} */ (values)));

/** @type {(values: Partial<Record<DateName, string>>) => Field[]} */
const threeDates = (values) =>
  /** @type {const} */ (["contractDate", "balanceDate", "endDate"]).map((name) =>
    dateField(name, t(`lease.${name}`), values[name]),
  );

/** @type {(home: Home, jobId: string) => void} */
export function openNewLease({ answers, standing: { contractDates: agreed = {} } }, jobId) {
  const known = {
    contractDate: answers.contractDate ?? agreed.contractDate,
    balanceDate: answers.moveInDate ?? agreed.balanceDate,
    endDate: answers.endDate ?? agreed.endDate,
  };
  const form = datesForm(threeDates(known), async (dates) => {
    await createLease({ jobId, ...dates });
    await go(location.hash);
  });
  openDialog(t("lease.start"), "small", h("p", {}, t("lease.start.lede")), form);
}

/** @type {(lease: Lease, onChange: () => void) => void} */
export function openDates(lease, onChange) {
  const form = datesForm(threeDates(lease), async (dates) => {
    await changeLease(lease.leaseId, dates);
    dialog.close();
    onChange();
  });
  const dialog = openDialog(t("lease.dates"), "small", h("p", {}, t("lease.dates.lede")), form);
}

/**
 * @param {Lease} lease
 * @param {Home} home
 * @param {() => void} onChange
 * @param {Schemas["Renewal"]} [latest] to correct, whose end is changed with the lease's dates
 */
export function openRenewal(lease, { answers }, onChange, latest) {
  const fields = [
    dateField("contractDate", t("lease.renewedOn"), latest?.contractDate ?? lease.today),
    ...(latest ? [] : [dateField("endDate", t("lease.newEnd"), lease.renewsUntil)]),
    ...sumsFields(answers, t("lease.newDeposit")),
    optional(dateField("fixedDate", t("lease.raiseFixedDate"), latest?.fixedDate?.replace("none", ""))),
  ];
  /** @param {Values} values */
  const renew = async (values) => {
    const sums = { deposit: `${values.deposit}원`, rent: values.rent || answers.rent ? `${values.rent || 0}원` : null };
    await renewLease(lease.leaseId, { ...values, ...sums, endDate: latest ? lease.endDate : values.endDate });
    dialog.close();
    onChange();
  };
  const form = datesForm(fields, renew);
  const title = t(latest ? "lease.correctRenewal" : "lease.renew");
  const dialog = openDialog(title, "small", h("p", {}, t("lease.renew.lede")), form);
}

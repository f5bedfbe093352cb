// The dialogs that ask for a lease's dates.

/** @import { Child } from "../dom.js" */
/** @import { Field } from "../fields.js" */
/** @import { Home, Lease, Schemas } from "../types.js" */
import { errorSlot, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { amountField, blame, labelledField } from "../fields.js";
import { typedWon } from "../format.js";
import { t } from "../language.js";
import { go } from "../routes.js";
import { changeLease, createLease, renewLease } from "./api.js";

/** @typedef {"contractDate" | "balanceDate" | "endDate"} DateName */
/** @typedef {Record<DateName, string> & { deposit?: string, fixedDate?: string }} Values */

/**
 * @param {Field[]} fields
 * @param {(values: Values) => Promise<unknown>} onSubmit
 * @param {Child} [more] stands above the button
 */
function datesForm(fields, onSubmit, more) {
  const submit = h("button", { type: "submit", class: "button primary wide" }, t("lease.save"));
  const send = async () => {
    const values = await Promise.all(fields.map(({ read }) => read()));
    if (values.includes(undefined)) return fields[values.indexOf(undefined)]?.input.focus();
    const byName = Object.fromEntries(fields.map(({ input }, index) => [input.name, values[index]]));
    return onSubmit(/** @type {Values} */ (byName)).catch((error) => blame(fields, error));
  };
  return errorSlot().form(submit, send, fields.map(({ element }) => element), more);
}

/** @type {(name: string, label: string, value: string | undefined) => Field} */
const dateField = (name, label, value) => labelledField(label, { name, type: "date", value });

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
    endDate: agreed.endDate,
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
  const priceChanged = h("input", { type: "checkbox", name: "priceChanged", checked: latest?.priceChanged });
  const current = { name: "deposit", value: answers.deposit && typedWon(answers.deposit) };
  const deposit = labelledField(t("lease.newDeposit"), current, (all) => amountField("deposit", all));
  const fixed = dateField("fixedDate", t("lease.raiseFixedDate"), latest?.fixedDate?.replace("none", ""));
  const fields = [
    dateField("contractDate", t("lease.renewedOn"), latest?.contractDate ?? lease.today),
    ...(latest ? [] : [dateField("endDate", t("lease.newEnd"), lease.renewsUntil)]),
    deposit,
    { ...fixed, read: async () => fixed.input.value },
  ];
  /** @param {Values} values */
  const renew = async (values) => {
    const sums = { deposit: `${values.deposit}원`, priceChanged: priceChanged.checked };
    await renewLease(lease.leaseId, { ...values, ...sums, endDate: latest ? lease.endDate : values.endDate });
    dialog.close();
    onChange();
  };
  const form = datesForm(fields, renew, h("label", { class: "checkbox" }, priceChanged, t("lease.priceChanged")));
  const title = t(latest ? "lease.correctRenewal" : "lease.renew");
  const dialog = openDialog(title, "small", h("p", {}, t("lease.renew.lede")), form);
}

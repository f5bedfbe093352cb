// The dialogs that ask for a lease's dates.

/** @import { Child } from "../dom.js" */
/** @import { Job, Lease } from "../types.js" */
import { errorSlot, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { blame, labelledField } from "../fields.js";
import { t } from "../language.js";
import { go, leaseAddress } from "../routes.js";
import { changeLease, createLease, renewLease } from "./api.js";

/** @typedef {"contractDate" | "balanceDate" | "endDate"} DateName */

/**
 * @template {DateName} Name
 * @param {[name: Name, label: string, value: string | undefined][]} dates
 * @param {(dates: Record<Name, string>) => Promise<unknown>} onSubmit
 * @param {Child} [more] stands above the button
 */
function datesForm(dates, onSubmit, more) {
  const fields = dates.map(([name, label, value]) => labelledField(label, { name, type: "date", value }));
  const submit = h("button", { type: "submit", class: "button primary wide" }, t("lease.save"));
  const send = async () => {
    const values = await Promise.all(fields.map(({ read }) => read()));
    if (values.includes(undefined)) return fields[values.indexOf(undefined)]?.input.focus();
    const byName = Object.fromEntries(fields.map(({ input }) => [input.name, input.value]));
    return onSubmit(/** @type {Record<Name, string>} */ (byName)).catch((error) => blame(fields, error));
  };
  return errorSlot().form(submit, send, fields.map(({ element }) => element), more);
}

/** @type {(values: Partial<Record<DateName, string>>) => [DateName, string, string | undefined][]} */
const threeDates = (values) =>
  /** @type {const} */ (["contractDate", "balanceDate", "endDate"]).map((name) => [
    name,
    t(`lease.${name}`),
    values[name],
  ]);

/** @param {Job} job */
export function openNewLease({ jobId, givenOptions }) {
  const form = datesForm(threeDates({ balanceDate: givenOptions.moveInDate }), async (dates) =>
    go(leaseAddress((await createLease({ jobId, ...dates })).leaseId)),
  );
  openDialog(t("lease.start"), "small", h("p", {}, t("lease.start.lede")), form);
}

/** @type {(lease: Lease, onChange: (lease: Lease) => void) => void} */
export function openDates(lease, onChange) {
  const form = datesForm(threeDates(lease), async (dates) => {
    const changed = await changeLease(lease.leaseId, dates);
    dialog.close();
    onChange(changed);
  });
  const dialog = openDialog(t("lease.dates"), "small", h("p", {}, t("lease.dates.lede")), form);
}

/** @type {(lease: Lease, onChange: (lease: Lease) => void) => void} */
export function openRenewal(lease, onChange) {
  const priceChanged = h("input", { type: "checkbox", name: "priceChanged" });
  const form = datesForm(
    [
      ["contractDate", t("lease.renewedOn"), lease.today],
      ["endDate", t("lease.newEnd"), lease.renewsUntil],
    ],
    async (dates) => {
      const renewed = await renewLease(lease.leaseId, { ...dates, priceChanged: priceChanged.checked });
      dialog.close();
      onChange(renewed);
    },
    h("label", { class: "tick" }, priceChanged, t("lease.priceChanged")),
  );
  const dialog = openDialog(t("lease.renew"), "small", h("p", {}, t("lease.renew.lede")), form);
}

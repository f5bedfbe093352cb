// Figures that may be estimates or bounds, written alike wherever the report shows them.

/** @import { Contract, Deposit } from "../types.js" */
import { prose } from "../controls.js";
import { h } from "../dom.js";
import { estimate, won } from "../format.js";
import { t } from "../language.js";

/**
 * Never writes "at least 0", which would read as nothing.
 * @type {(amount: number, lowerBound: boolean | undefined) => string}
 */
export function atLeast(amount, lowerBound) {
  if (!lowerBound) return won(amount);
  return amount > 0 ? t("money.atLeast", { amount: won(amount) }) : t("money.unknown");
}

/**
 * The largest deposit that is safe at the low end of the estimate too, as the verdict requires.
 * @param {Deposit} deposit
 */
export function largestSafe({ maxSafeDeposit, atLow }) {
  const amount = Math.min(maxSafeDeposit, atLow?.maxSafeDeposit ?? Infinity);
  return amount > 0 ? won(estimate(amount)) : t("money.none");
}

/**
 * How much of a deposit comes back, and how much does not. The two add up to it.
 * @param {number} deposit
 * @param {{expectedRecovery: number, upperBound?: boolean}} sale
 */
export function outcome(deposit, { expectedRecovery, upperBound }) {
  const paid = expectedRecovery < deposit ? estimate(expectedRecovery) : deposit;
  const bounded = upperBound && paid > 0;
  return {
    recovery: bounded ? t("money.atMost", { amount: won(paid) }) : won(paid),
    shortfall: atLeast(deposit - paid, bounded),
  };
}

/**
 * An item of a list of facts.
 * @type {(label: string, value: string, hint: string) => HTMLElement}
 */
export const fact = (label, value, hint) =>
  h("div", {}, h("dt", {}, label), h("dd", {}, prose(value)), h("dd", { class: "hint" }, prose(hint)));

/**
 * An item of a drawing's legend.
 * @type {(className: string, label: string, value?: string) => HTMLElement}
 */
export const legendKey = (className, label, value) =>
  h(
    "li",
    {},
    h("span", { class: `swatch ${className}` }),
    h("span", {}, label),
    value !== undefined && h("strong", { class: "sum" }, prose(value)),
  );

/**
 * Whether a deal was in the home's own building.
 * @param {Contract["match"]} match
 */
export const inBuilding = (match) => match === "same_size" || match === "same_building";

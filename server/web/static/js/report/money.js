// What an auction would pay. Every figure comes from the server as it is to be shown.

/** @import { Deposit, Report } from "../types.js" */
import { bullets, folded, notice, prose, spread } from "../controls.js";
import { h, place } from "../dom.js";
import { percent } from "../format.js";
import { t } from "../language.js";
import { fact, legendKey } from "./figures.js";
import { section } from "./section.js";

/** @type {(report: Report, deposit: Deposit) => (HTMLElement | false)[]} */
export const moneySections = (report, deposit) =>
  report.short
    ? [shortSection(deposit)]
    : [moneySection(deposit), payoutSection(report, deposit), scenariosSection(deposit.shown)];

/** @param {Deposit} deposit */
const shortSection = ({ summary, smallDeposit, protection }) =>
  section("money", h("p", { class: "takeaway" }, prose(summary)), bullets([smallDeposit.note, protection.note]));

/** @param {Deposit} deposit */
function moneySection(deposit) {
  const { shown, upperBound } = deposit;
  return section(
    "money",
    h("p", { class: "takeaway" }, prose(deposit.summary)),
    // A bar cannot show what has no figure.
    upperBound ? notice("warn", bullets(deposit.upperBoundReasons)) : claimsBar(deposit),
    h(
      "dl",
      { class: "facts" },
      fact(t("money.debtRatio"), shown.debtRatio, t("money.debtRatio.hint")),
      shown.breakEven && fact(t("money.breakEven"), shown.breakEven, t("money.breakEven.hint")),
    ),
    folded(t("money.assumptions"), bullets(deposit.assumptions)),
  );
}

/**
 * The claims and the sale price on one scale. The bars are hidden from screen readers, because
 * their captions give every figure.
 * @param {Deposit} deposit
 */
function claimsBar({ price, salePrice, auctionRate, seniorClaims, amount, shown }) {
  const claims = seniorClaims + amount;
  const scale = Math.max(price, claims);
  /** @type {(className: string, from: number, to: number) => HTMLElement | false} */
  const span = (className, from, to) =>
    to > from && place(h("span", { class: className }), { left: from / scale, width: (to - from) / scale });
  return h(
    "figure",
    { class: "claims" },
    h(
      "ul",
      { class: "legend" },
      legendKey("sale", t("bar.sale", { rate: percent(auctionRate) }), shown.salePrice),
      legendKey("price", t("bar.price"), shown.price),
    ),
    h(
      "div",
      { class: "bars", "aria-hidden": "true" },
      h("div", { class: "bar" }, span("price", 0, price), span("sale", 0, salePrice)),
      h(
        "div",
        { class: "bar" },
        span("senior", 0, seniorClaims),
        span("mine", seniorClaims, claims),
        span("excess", salePrice, claims),
      ),
      place(h("span", { class: "limit" }), { left: salePrice / scale }),
    ),
    h(
      "ul",
      { class: "legend" },
      legendKey("senior", t("bar.senior"), shown.seniorClaims),
      legendKey("mine", t("money.deposit"), shown.deposit),
      // It has no figure, which would be taken for the shortfall: that also depends on costs and ranks.
      claims > salePrice && legendKey("excess", t("bar.excess")),
    ),
  );
}

/** @type {(report: Report, deposit: Deposit) => HTMLElement} */
function payoutSection(report, { shown, protection, smallDeposit }) {
  /** @param {Deposit["shown"]["payout"][number]} line */
  const row = ({ label, holder, tenant, claim, paid }) =>
    h(
      "li",
      { class: tenant && "tenant" },
      h("div", {}, h("strong", {}, label), holder && h("p", { class: "hint", lang: "ko" }, holder)),
      h("div", { class: "sum" }, h("strong", {}, paid), claim && h("p", { class: "hint" }, t("payout.of", { claim }))),
    );
  const lasting = report.rights.filter(({ fate }) => fate !== "ends");
  return section(
    "payout",
    shown.payout.length > 0 && [
      h("p", { class: "hint" }, prose(t("payout.lede", { price: shown.salePrice }))),
      h("ol", { class: "payout numbered" }, shown.payout.map(row)),
    ],
    lasting.length > 0 &&
      notice(
        "warn",
        h("strong", {}, t("payout.lasting")),
        bullets(lasting.map(({ label, fateNote }) => `${label}: ${fateNote}`)),
      ),
    h(
      "dl",
      { class: "notes" },
      h("dt", {}, t("payout.protection")),
      h("dd", {}, prose(protection.note)),
      h("dt", {}, t("payout.smallDeposit")),
      h("dd", {}, prose(smallDeposit.note)),
    ),
  );
}

/** @param {Deposit["shown"]} shown */
function scenariosSection({ scenarios }) {
  const rows = scenarios.map(({ label, recovery, verdict, share, sure }) =>
    h(
      "li",
      {},
      spread(h("strong", {}, prose(label)), h("strong", { class: "sum" }, recovery)),
      h(
        "div",
        { class: "bar thin", "aria-hidden": "true" },
        place(h("span", { class: sure ? "mine" : "unsure" }), { left: 0, width: share }),
        share < 1 && place(h("span", { class: "excess" }), { left: share, width: 1 - share }),
      ),
      h("p", { class: share < 1 ? "hint loss" : "hint" }, prose(verdict)),
    ),
  );
  const lede = h("p", { class: "hint" }, t("scenario.lede"));
  return rows.length > 0 && section("scenarios", lede, h("ul", { class: "scenarios" }, rows));
}

/** @import { Deposit, Report } from "../types.js" */
import { bullets, folded, notice, prose, spread } from "../controls.js";
import { h, place } from "../dom.js";
import { estimate, percent, won } from "../format.js";
import { t } from "../language.js";
import { atLeast, fact, largestSafe, legendKey, outcome } from "./figures.js";
import { section } from "./section.js";
import { movedIn } from "./stage.js";

/** @type {(report: Report, deposit: Deposit) => HTMLElement} */
export function moneySection(report, deposit) {
  const blocked = deposit.noSafeAmount;
  const ratio = percent(deposit.debtPercent === undefined ? deposit.debtRatio : deposit.debtPercent / 100);
  return section(
    "money",
    h("p", { class: "takeaway" }, prose(deposit.summary)),
    blocked && !movedIn(report) && notice("warn", t("money.blocked")),
    deposit.upperBound && notice("warn", h("strong", {}, t("money.upperBound")), bullets(deposit.upperBoundReasons)),
    claimsBar(deposit),
    h(
      "dl",
      { class: "facts" },
      fact(
        t("money.debtRatio"),
        deposit.seniorClaimsLowerBound ? t("money.atLeast", { amount: ratio }) : ratio,
        t("money.debtRatio.hint"),
      ),
      deposit.breakEvenPrice > 0 &&
        fact(
          t("money.breakEven"),
          atLeast(estimate(deposit.breakEvenPrice, Math.ceil), deposit.breakEvenLowerBound),
          t("money.breakEven.hint"),
        ),
      !blocked && fact(t("money.maxSafe"), largestSafe(deposit), deposit.maxSafeNote),
    ),
    folded(t("money.assumptions"), bullets(deposit.assumptions)),
  );
}

/**
 * The claims and the sale price on one scale. The bars are hidden from screen readers, because
 * their captions give every figure.
 * @param {Deposit} deposit
 */
function claimsBar({ price, salePrice, auctionRate, seniorClaims, seniorClaimsLowerBound, amount }) {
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
      legendKey("sale", t("bar.sale", { rate: percent(auctionRate) }), won(estimate(salePrice))),
      legendKey("price", t("bar.price"), won(price)),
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
      legendKey("senior", t("bar.senior"), atLeast(seniorClaims, seniorClaimsLowerBound)),
      legendKey("mine", t("money.deposit"), won(amount)),
      // It has no figure, which would be taken for the shortfall: that also depends on costs and ranks.
      claims > salePrice && legendKey("excess", t("bar.excess")),
    ),
  );
}

/** @type {(report: Report, deposit: Deposit) => HTMLElement} */
export function payoutSection(report, { payout, salePrice, protection, smallDeposit }) {
  /** @param {Deposit["payout"][number]} line */
  const row = ({ kind, label, holder, tenant, claim, paid }) =>
    h(
      "li",
      { class: tenant && "tenant" },
      h("div", {}, h("strong", {}, label), holder && h("p", { class: "hint", lang: "ko" }, holder)),
      h(
        "div",
        { class: "sum" },
        h("strong", {}, won(paid < claim || kind === "costs" || kind === "owner" ? estimate(paid) : paid)),
        paid < claim && h("p", { class: "hint" }, t("payout.of", { claim: won(claim) })),
      ),
    );
  const lasting = report.rights.filter(({ fate }) => fate !== "ends");
  return section(
    "payout",
    h("p", { class: "hint" }, prose(t("payout.lede", { price: won(estimate(salePrice)) }))),
    h("ol", { class: "payout" }, payout.map(row)),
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

/** @param {Deposit} deposit */
export function scenariosSection(deposit) {
  /** @param {Deposit["scenarios"][number]} scenario */
  const row = ({ priceDrop, price, expectedRecovery, shortfall, upperBound = deposit.upperBound }) => {
    const figures = outcome(deposit.amount, { expectedRecovery, upperBound });
    const whole = t(upperBound ? "scenario.unsure" : "scenario.whole");
    const share = deposit.amount > 0 ? expectedRecovery / deposit.amount : 1;
    return h(
      "li",
      {},
      spread(
        h("strong", {}, priceDrop ? t("scenario.drop", { drop: percent(priceDrop) }) : t("scenario.now")),
        h("strong", { class: "sum" }, figures.recovery),
      ),
      h(
        "div",
        { class: "bar thin", "aria-hidden": "true" },
        place(h("span", { class: upperBound ? "unsure" : "mine" }), { left: 0, width: share }),
        shortfall > 0 && place(h("span", { class: "excess" }), { left: share, width: 1 - share }),
      ),
      h(
        "div",
        { class: "spread hint" },
        h("span", {}, `${t("bar.price")} ${won(estimate(price))}`),
        h(
          "span",
          { class: shortfall > 0 ? "sum loss" : "sum" },
          shortfall > 0 ? t("scenario.loss", { amount: figures.shortfall }) : whole,
        ),
      ),
    );
  };
  return section(
    "scenarios",
    h("p", { class: "hint" }, t(deposit.upperBound ? "scenario.ledeUpperBound" : "scenario.lede")),
    h("ul", { class: "scenarios" }, [{ ...deposit, priceDrop: 0 }, ...deposit.scenarios].map(row)),
  );
}

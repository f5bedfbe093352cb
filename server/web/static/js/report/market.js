/** @import { Child } from "../dom.js" */
/** @import { Comparable, Contract, Estimate, Market } from "../types.js" */
import { badge, folded, notice, prose } from "../controls.js";
import { h } from "../dom.js";
import { day, dotted, percent, won } from "../format.js";
import { t } from "../language.js";
import { fact, inBuilding } from "./figures.js";
import { salesPlot } from "./plot.js";
import { section } from "./section.js";

const shownFirst = 5;

/**
 * What could not be looked up. It stands beside the verdict, which was reached without it.
 * @param {Market | null | undefined} market
 */
export const lookUpNotice = (market) =>
  !!market?.notices.length && notice("warn", ...market.notices.map(({ message }) => h("p", {}, message)));

/** @type {(market: Market, deposit: number | null | undefined) => HTMLElement} */
export function marketSection(market, deposit) {
  const { estimate, deposits, sources } = market;
  return section(
    "market",
    sources.some(({ origin }) => origin === "made_up") && h("p", {}, badge("info", t("market.madeUp"))),
    h("p", {}, prose(market.summary)),
    estimate && salesPlot(estimate, market.asOf, deposit),
    otherFacts(market),
    estimate && salesTable(estimate),
    deposits.length > 0 && table(t("market.deposits"), t("market.deposit"), deposits.map(depositRow)),
    sources.length > 0 && [
      h("h3", {}, t("market.sources")),
      h(
        "ul",
        { class: "hint" },
        sources.map(({ label }) => h("li", {}, label)),
      ),
    ],
  );
}

/** @param {Market} market */
function otherFacts({ officialPrice, building }) {
  return (
    (officialPrice || building?.use) &&
    h(
      "dl",
      { class: "facts" },
      officialPrice &&
        fact(t("ask.officialPrice"), won(officialPrice.price), t("market.asOf", { date: day(officialPrice.date) })),
      building?.use &&
        fact(
          t("ledger.use"),
          building.use,
          dotted(
            building.area ? `${building.area}㎡` : "",
            building.approvedOn && t("ledger.approvedOn", { date: day(building.approvedOn) }),
          ),
        ),
    )
  );
}

/** @param {Estimate} estimate */
function salesTable({ comparables }) {
  const header = t("market.price");
  const rest = comparables.slice(shownFirst);
  return [
    table(t("market.sales"), header, comparables.slice(0, shownFirst).map(saleRow)),
    rest.length > 0 && folded(t("market.more", { count: rest.length }), table("", header, rest.map(saleRow))),
  ];
}

/** @type {(caption: string, header: string, rows: HTMLElement[]) => HTMLElement} */
const table = (caption, header, rows) =>
  h(
    "table",
    { class: "deals" },
    caption && h("caption", {}, caption),
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("market.contract")), h("th", { scope: "col" }, header))),
    h("tbody", {}, rows),
  );

/** @param {Comparable} sale */
const saleRow = (sale) =>
  row(
    sale,
    dotted(
      t("market.weight", { share: percent(sale.weight) }),
      sale.direct && t("market.direct"),
      sale.firstSale && t("market.firstSale"),
    ),
    h("strong", {}, prose(won(sale.price))),
    h("p", { class: "hint" }, t("market.adjusted")),
    h("p", { class: "hint" }, prose(won(sale.adjusted))),
  );

/** @param {Market["deposits"][number]} lease */
const depositRow = (lease) =>
  row(
    lease,
    lease.renewal ? t("market.renewal") : "",
    h("strong", {}, prose(won(lease.deposit))),
    lease.rent > 0 && h("p", { class: "hint" }, prose(t("market.rent", { rent: won(lease.rent) }))),
  );

/** @type {(contract: Contract, note: string, ...sums: Child[]) => HTMLElement} */
function row(contract, note, ...sums) {
  const { date, town, lot, building, area, floor, match } = contract;
  const land = "landArea" in contract && t("market.land", { landArea: contract.landArea ?? 0 });
  const own = inBuilding(match);
  const level = floor ? t(floor < 0 ? "market.basement" : "market.floor", { floor: Math.abs(floor) }) : "";
  return h(
    "tr",
    {},
    h(
      "th",
      { scope: "row" },
      own ? h("strong", {}, t("market.own")) : h("span", { lang: "ko" }, dotted(`${town} ${lot}`, building)),
      h("p", { class: "hint" }, dotted(day(date), `${area}㎡`, level, land)),
      note && h("p", { class: "hint" }, note),
    ),
    h("td", {}, ...sums),
  );
}

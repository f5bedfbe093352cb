/** @import { Estimate } from "../types.js" */
import { h, place } from "../dom.js";
import { day, shortWon, won } from "../format.js";
import { t } from "../language.js";
import { inBuilding, legendKey } from "./figures.js";

/**
 * The sales over time, with the deposit drawn across them. Each is scaled to this home but left at its own day's
 * prices. The drawing is hidden from screen readers: its legend and the table give every figure.
 * @type {(estimate: Estimate, asOf: string, deposit: number | null | undefined) => HTMLElement}
 */
export function salesPlot({ comparables, low, high }, asOf, deposit) {
  const points = comparables.map(({ date, adjusted, adjustments, match }) => ({
    time: Date.parse(date),
    price: adjusted / adjustments.time,
    own: inBuilding(match),
  }));
  const first = comparables.map(({ date }) => date).reduce((a, b) => (a < b ? a : b));
  const [start, end] = [Date.parse(first), Date.parse(asOf)];
  const ticks = ticksAround([low, high, ...(deposit ? [deposit] : []), ...points.map(({ price }) => price)]);
  const [bottom, top] = [Math.min(...ticks), Math.max(...ticks)];
  /** @param {number} price */
  const down = (price) => (top - price) / (top - bottom);
  return h(
    "figure",
    { class: "sales-plot" },
    h("figcaption", { class: "hint" }, t("plot.caption")),
    h(
      "div",
      { class: "plot", "aria-hidden": "true" },
      place(h("span", { class: "range" }), { top: down(high), height: down(low) - down(high) }),
      ticks.map((price) => place(h("span", { class: "rule" }, h("span", {}, shortWon(price))), { top: down(price) })),
      points.map(({ time, price, own }) =>
        place(h("span", { class: own ? "dot own" : "dot" }), {
          left: (time - start) / (end - start),
          top: down(price),
        }),
      ),
      !!deposit && place(h("span", { class: "deposit-line" }), { top: down(deposit) }),
    ),
    h("div", { class: "spread hint axis", "aria-hidden": "true" }, h("span", {}, day(first)), h("span", {}, day(asOf))),
    h(
      "ul",
      { class: "legend" },
      points.some(({ own }) => own) && legendKey("dot own", t("market.own")),
      points.some(({ own }) => !own) && legendKey("dot", t("plot.nearby")),
      legendKey("range", t("plot.range"), `${shortWon(low)} – ${shortWon(high)}`),
      !!deposit && legendKey("deposit-line", t("money.deposit"), won(deposit)),
    ),
  );
}

/**
 * Returns a few round sums, from just under the least of some to just over the greatest.
 * @param {number[]} sums at least two that differ
 */
function ticksAround(sums) {
  const [least, most] = [Math.min(...sums), Math.max(...sums)];
  const rough = (most - least) / 4;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const [from, to] = [Math.ceil(least / step) - 1, Math.floor(most / step) + 1];
  return Array.from({ length: to - from + 1 }, (_, n) => (from + n) * step);
}

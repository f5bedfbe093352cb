/** @import { Job, Ledger } from "../types.js" */
import { notice, prose } from "../controls.js";
import { h } from "../dom.js";
import { day, dotted, won } from "../format.js";
import { t } from "../language.js";
import { evidenceButton } from "../report/evidence.js";

/**
 * What was read in a building ledger, and why it is not this home's if it is not.
 * @type {(job: Job, ledger: Ledger, reading: number, stray: string | undefined) => HTMLElement}
 */
export function ledgerCard(job, ledger, reading, stray) {
  /** @type {(label: string, value: string, cited: Ledger["cited"]["use"]) => HTMLElement} */
  const row = (label, value, cited) =>
    h(
      "li",
      { class: "spread" },
      h("div", {}, h("p", { class: "hint" }, label), h("strong", {}, prose(value))),
      cited && evidenceButton(job, { ...cited, reading }),
    );
  const [latest] = ledger.prices;
  return h(
    "section",
    { class: "card reading", "data-ledger": reading - job.readings.length },
    h("p", { class: "eyebrow" }, dotted(t("ledger.name"), ledger.form)),
    h("h2", { lang: "ko" }, [ledger.address, ledger.name, ledger.unit].join(" ").trim() || ledger.file),
    h("p", { class: "hint" }, t("review.viewedAt", { time: day(ledger.issuedOn), pages: ledger.pages })),
    stray ? notice("warn", stray) : ledger.violation && notice("warn", t("ledger.violation")),
    h(
      "ul",
      { class: "rows" },
      ledger.use && row(t("ledger.use"), dotted(ledger.use, ledger.area > 0 && `${ledger.area}㎡`), ledger.cited.use),
      latest && row(dotted(t("ask.officialPrice"), day(latest.date)), won(latest.price), latest.cited),
    ),
  );
}

/** @import { Deposit, Report } from "../types.js" */
import { badge, prose, verdictTones } from "../controls.js";
import { h, jumpTo } from "../dom.js";
import { dotted, won } from "../format.js";
import { icon } from "../icons.js";
import { t } from "../language.js";

/**
 * Whether to sign and why, on a phone's first screen.
 * @param {Report} report
 */
export function verdictCard(report) {
  const { safetyLevel, home, deposit } = report;
  const tone = verdictTones[safetyLevel];
  const notices = [report.copyNotice, report.landlordNotice, report.ocrNotice].filter(Boolean);
  return h(
    "section",
    { class: `card verdict ${tone}`, "data-verdict": safetyLevel },
    h(
      "div",
      { class: "banner" },
      badge(tone, report.safetyLabel),
      h("h1", {}, t(`verdict.${safetyLevel}`)),
      h("p", { class: "headline", lang: report.language }, prose(report.headline)),
    ),
    deposit && !deposit.noSafeAmount && keySums(deposit),
    gravestFindings(report),
    h(
      "div",
      { class: "basis" },
      h(
        "p",
        {},
        h("strong", { lang: "ko" }, home.address),
        " ",
        h("span", { class: "hint" }, dotted(home.label, home.floorArea ? `${home.floorArea}㎡` : "")),
      ),
      h(
        "ul",
        { class: "hint", lang: report.language },
        notices.map((text) => h("li", {}, text)),
      ),
    ),
  );
}

/** @param {Deposit} deposit */
function keySums({ amount, expectedRecovery, shortfall, maxSafeDeposit, upperBound }) {
  /** @type {(label: string, value: string, className?: string) => HTMLElement} */
  const sum = (label, value, className) => h("div", { class: className }, h("dt", {}, label), h("dd", {}, value));
  /** @type {(value: number, bound: "atMost" | "atLeast") => string} */
  const bounded = (value, bound) =>
    upperBound && value > 0 ? t(`money.${bound}`, { amount: won(value) }) : won(value);
  return h(
    "dl",
    { class: "key-sums" },
    sum(t("money.deposit"), won(amount)),
    sum(t("money.recovery"), bounded(expectedRecovery, "atMost")),
    shortfall > 0 && sum(t("money.shortfall"), bounded(shortfall, "atLeast"), "loss"),
    // With claims of unknown size ahead, no sum can be called safe without its caveat.
    !upperBound && sum(t("money.maxSafe"), maxSafeDeposit > 0 ? won(maxSafeDeposit) : t("money.none")),
  );
}

/**
 * The headline names one finding. Where there are more of its level, this lists them all.
 * @param {Report} report
 */
function gravestFindings({ findings, language }) {
  const gravest = findings.filter(({ level }) => level !== "info" && level === findings[0]?.level);
  const rows = gravest.map(({ id, level, title }) => {
    const onclick = () => jumpTo(document.querySelector(`[data-finding="${CSS.escape(id)}"]`));
    return h("li", { class: level }, h("button", { type: "button", onclick }, icon(level), prose(title), icon("next")));
  });
  return rows.length > 1 && h("ul", { class: "reasons", lang: language }, rows);
}

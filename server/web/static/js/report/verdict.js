/** @import { Changes, Deposit, Report, Verdict } from "../types.js" */
import { badge, levelBadge, notice, prose, verdictTones } from "../controls.js";
import { h, jumpTo } from "../dom.js";
import { dotted, won } from "../format.js";
import { icon } from "../icons.js";
import { t } from "../language.js";
import { largestSafe, outcome } from "./figures.js";
import { movedIn, verdictTitle } from "./stage.js";

/** @typedef {(Changes | null | undefined)[]} Comparisons */

/**
 * Returns the comparison that is graver than the report, if one is.
 * @type {(report: Report, comparisons: Comparisons) => Changes | undefined}
 */
export function graverChanges({ safetyLevel }, comparisons) {
  /** @param {Changes["level"]} level */
  const at = (level) => comparisons.find((changes) => changes?.level === level) ?? undefined;
  if (safetyLevel === "DANGER") return undefined;
  return at("stop") ?? (safetyLevel === "SAFE" ? at("warn") : undefined);
}

/**
 * Whether to sign and why, on a phone's first screen. The worse of the report and its comparisons leads.
 * @type {(report: Report, comparisons: Comparisons) => HTMLElement}
 */
export function verdictCard(report, comparisons) {
  const { home, deposit, ifConditionsMet: promised } = report;
  const graver = graverChanges(report, comparisons);
  const safetyLevel = graver ? (graver.level === "stop" ? "DANGER" : "CAUTION") : report.safetyLevel;
  // Beside "do not pay", a green verdict or a sum that would come back reads as a go-ahead.
  const showsFigures = graver?.level !== "stop";
  const promisesKept = JSON.stringify(promised?.findings) === JSON.stringify(report.findings);
  const tone = verdictTones[safetyLevel];
  const notices = [report.copyNotice, report.landlordNotice, report.ocrNotice].filter(Boolean);
  return h(
    "section",
    { class: `card verdict ${tone}`, "data-verdict": safetyLevel },
    h(
      "div",
      { class: "banner" },
      graver ? levelBadge(safetyLevel) : badge(tone, report.safetyLabel),
      h("h1", {}, verdictTitle(report, safetyLevel)),
      h("p", { class: "headline", lang: !graver && report.language }, prose(graver?.summary ?? report.headline)),
    ),
    showsFigures && promised && !promisesKept && bothVerdicts(report, promised),
    showsFigures && deposit && keySums(report, deposit),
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

/**
 * Stands before the report's own sections when a comparison leads, since they know nothing of it.
 * @type {(report: Report, comparisons: Comparisons) => HTMLElement | undefined}
 */
export const aloneNotice = (report, comparisons) =>
  graverChanges(report, comparisons) &&
  notice("warn", h("strong", {}, t("verdict.alone")), h("p", { lang: report.language }, prose(report.headline)));

/**
 * The verdict on the registry as it stands, beside the one on the registry as promised.
 * @type {(report: Report, promised: Verdict) => HTMLElement}
 */
function bothVerdicts(report, promised) {
  /** @type {(title: string, verdict: Verdict) => HTMLElement} */
  const side = (title, { safetyLevel, safetyLabel, deposit }) =>
    h(
      "div",
      { class: verdictTones[safetyLevel] },
      h("h2", {}, title),
      badge(verdictTones[safetyLevel], safetyLabel),
      deposit &&
        showsSums(report, safetyLevel, deposit) && [
          h("p", { class: "hint" }, t("money.recovery")),
          h("strong", {}, prose(outcome(deposit.amount, deposit).recovery)),
        ],
    );
  return h(
    "div",
    { "data-if-met": promised.safetyLevel },
    h("div", { class: "sides" }, side(t("verdict.asItStands"), report), side(t("verdict.ifMet"), promised)),
    h("p", { class: "hint" }, h("strong", {}, `${t("verdict.ifMet")}: `), prose(promised.headline)),
  );
}

/**
 * Beside "do not sign", a deposit that comes back on paper would read as a go-ahead.
 * @type {(report: Report, level: Verdict["safetyLevel"], deposit: Deposit) => boolean}
 */
const showsSums = (report, level, { noSafeAmount }) => !noSafeAmount || movedIn(report) || level === "CAUTION";

/** @type {(report: Report, deposit: Deposit) => HTMLElement | false} */
function keySums(report, deposit) {
  const { amount, noSafeAmount, upperBound } = deposit;
  if (!showsSums(report, report.safetyLevel, deposit)) return false;
  /** @type {(label: string, value: string, className?: string) => HTMLElement} */
  const sum = (label, value, className) =>
    h("div", { class: className }, h("dt", {}, label), h("dd", {}, prose(value)));
  const { recovery, shortfall } = outcome(amount, deposit);
  return h(
    "dl",
    { class: "key-sums" },
    sum(t("money.deposit"), won(amount)),
    sum(t("money.recovery"), recovery),
    deposit.shortfall > 0 && sum(t("money.shortfall"), shortfall, "loss"),
    // With claims of unknown size ahead, no sum can be called safe without its caveat.
    !(upperBound || noSafeAmount || movedIn(report)) && sum(t("money.maxSafe"), largestSafe(deposit)),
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

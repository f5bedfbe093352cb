/** @import { Changes, Report } from "../types.js" */
import { badge, button, levelBadge, notice, prose, verdictTones } from "../controls.js";
import { h } from "../dom.js";
import { dotted } from "../format.js";
import { t } from "../language.js";
import { section } from "./section.js";
import { verdictTitle } from "./stage.js";

/** @typedef {(Changes | null | undefined)[]} Comparisons */

/**
 * Returns the comparison that is graver than the report, if one is.
 * @type {(report: Report, comparisons: Comparisons) => Changes | undefined}
 */
export function graverChanges({ decision }, comparisons) {
  /** @param {Changes["level"]} level */
  const at = (level) => comparisons.find((changes) => changes?.level === level) ?? undefined;
  if (decision.level === "DANGER") return undefined;
  return at("stop") ?? (decision.level === "SAFE" ? at("warn") : undefined);
}

/** The question that settles a condition, by the condition's ID. */
const questionFor = new Map([
  ["official_price", "officialPrice"],
  ["deposit", "deposit"],
  ["other_tenants", "seniorDeposits"],
  ["land_registry", "land"],
  ["was_owner", "wasOwner"],
  ["has_left", "movedOutDate"],
]);

/**
 * The decision, which stands alone on a phone's first screen. A comparison that is graver takes its place.
 * @type {(report: Report, comparisons: Comparisons, answer?: (question: string) => void) => HTMLElement}
 */
export function verdictCard(report, comparisons, answer) {
  const { home, decision, language: lang } = report;
  const graver = graverChanges(report, comparisons);
  const worse = graver?.level === "stop" ? "DANGER" : "CAUTION";
  const level = graver ? worse : decision.level;
  const tone = verdictTones[level];
  const deposit = report.deposit && `${t("money.deposit")} ${report.deposit.shown.deposit}`;
  const notices = [report.copyNotice, report.landlordNotice, report.ocrNotice, report.lawNotice].filter(Boolean);
  return h(
    "section",
    { class: `card verdict ${tone}`, "data-verdict": level, "data-outcome": !graver && decision.outcome },
    h(
      "div",
      { class: "banner" },
      graver ? levelBadge(level) : badge(tone, decision.label),
      h("h1", { lang: !graver && lang }, graver ? verdictTitle(report, worse) : decision.title),
      h("p", { class: "headline", lang: !graver && lang }, prose(graver?.summary ?? decision.reason)),
    ),
    !graver && h("div", { class: "decision", lang }, conditions(decision, answer), facts(decision), steps(decision)),
    h(
      "div",
      { class: "basis" },
      h(
        "p",
        {},
        h("strong", { lang: "ko" }, home.address),
        " ",
        h("span", { class: "hint" }, prose(dotted(home.label, home.floorArea ? `${home.floorArea}㎡` : "", deposit))),
      ),
      h(
        "ul",
        { class: "hint", lang },
        notices.map((text) => h("li", {}, text)),
      ),
    ),
  );
}

/** @type {(decision: Report["decision"], answer?: (question: string) => void) => HTMLElement | false} */
function conditions({ conditionsTitle, conditions: all }, answer) {
  const rows = all.map(({ id, text }) => {
    const question = questionFor.get(id);
    const control = answer && question && button(t("unanswered.answer"), () => answer(question), { look: "link" });
    return h("li", { "data-condition": id }, prose(text), " ", control);
  });
  return rows.length > 0 && h("div", {}, h("h2", {}, conditionsTitle), h("ul", { class: "bullets" }, rows));
}

/** @param {Report["decision"]} decision */
function facts({ facts: all }) {
  const rows = all.map(({ id, label, text }) =>
    h("div", { "data-fact": id }, h("dt", {}, label), h("dd", {}, prose(text))),
  );
  return rows.length > 0 && h("dl", { class: "key-sums" }, rows);
}

/** @param {Report["decision"]} decision */
function steps({ nextSteps }) {
  const rows = nextSteps.map(({ id, text }) => h("li", { "data-next-step": id }, prose(text)));
  return h("div", {}, h("h2", {}, t("decision.next")), h("ol", { class: "next-steps" }, rows));
}

/**
 * Stands before the report's own sections when a comparison leads, since they know nothing of it.
 * @type {(report: Report, comparisons: Comparisons) => HTMLElement | undefined}
 */
export const aloneNotice = (report, comparisons) =>
  graverChanges(report, comparisons) &&
  notice("warn", h("strong", {}, t("verdict.alone")), h("p", { lang: report.language }, prose(report.decision.reason)));

/**
 * The verdict whose findings and figures go with the decision.
 * @param {Report} report
 */
export const deciding = (report) => (report.decision.asPromised && report.ifConditionsMet) || report;

/**
 * Of the registry as it stands and as promised, the one that the decision does not rest on.
 * @param {Report} report
 */
export function otherVerdictSection(report) {
  const { asPromised } = report.decision;
  const other = asPromised ? report : report.ifConditionsMet;
  if (!other) return null;
  const { safetyLevel, safetyLabel, deposit, headline } = other;
  return section(
    asPromised ? "ifBroken" : "ifMet",
    h("p", {}, badge(verdictTones[safetyLevel], safetyLabel), " ", prose(deposit?.summary ?? headline)),
  );
}

/** @import { Child } from "../dom.js" */
/** @import { Alarm, Job, Report, Standing } from "../types.js" */
import { hasMovedIn } from "../ask/answers.js";
import { badge, button, notice, prose, verdictTones } from "../controls.js";
import { h } from "../dom.js";
import { dotted, moment } from "../format.js";
import { draftButton } from "../home/drafts.js";
import { language, t } from "../language.js";
import { jobAddress } from "../routes.js";
import { evidenceList } from "./evidence.js";
import { section } from "./section.js";

/** @typedef {Report["decision"] & Partial<Standing>} Shown A standing, or the decision of a report that has no home. */

/** The question that settles a condition, by the condition's ID. */
const questionFor = new Map([
  ["official_price", "officialPrice"],
  ["deposit", "deposit"],
  ["other_tenants", "otherTenants"],
  ["land_registry", "land"],
  ["was_owner", "wasOwner"],
  ["has_left", "movedOutDate"],
]);

/**
 * @typedef {object} Around
 * @property {string} address
 * @property {string} [kind] of home, with its area
 * @property {string} [lang]
 * @property {string} [homeId] whose drafts a step can offer
 * @property {Job} [job] on screen, whose pages an alarm's evidence can open
 * @property {(question: string) => void} [answer]
 * @property {(alarm: Alarm) => Child} [control] stands under an alarm
 */

/**
 * Where the tenant stands, which stands alone on a phone's first screen.
 * @type {(shown: Shown, around: Around) => HTMLElement}
 */
export function verdictCard(shown, { address, kind, lang = language, homeId, job, answer, control }) {
  const tone = verdictTones[shown.level];
  const deposit = shown.deposit && `${t("money.deposit")} ${shown.deposit}`;
  return h(
    "section",
    { class: `card verdict ${tone}`, "data-verdict": shown.level, "data-outcome": shown.outcome },
    h(
      "div",
      { class: "banner", lang },
      badge(tone, shown.label),
      h("h1", { tabindex: -1 }, shown.title),
      h("p", { class: "headline" }, prose(shown.reason)),
    ),
    h(
      "div",
      { class: "decision", lang },
      shown.passed && h("div", { "data-passed": true }, notice("good", prose(shown.passed))),
      [waitingNotice(shown, job), alarms(shown, { homeId, job, control }), conditions(shown, answer)],
      [facts(shown), steps(shown, homeId)],
    ),
    h(
      "div",
      { class: "basis" },
      h("p", {}, h("strong", { lang: "ko" }, address), " ", h("span", { class: "hint" }, prose(dotted(kind, deposit)))),
      h("ul", { class: "hint", lang }, shown.notices?.map((text) => h("li", {}, text))),
    ),
  );
}

/** @type {(report: Report, standing: Standing | null | undefined, around?: Partial<Around>) => HTMLElement} */
export function reportCard(report, standing, around) {
  const { home, decision, deposit, copyNotice, landlordNotice, ocrNotice, lawNotice } = report;
  const notices = [copyNotice, landlordNotice, ocrNotice, lawNotice].flatMap((text) => (text ? [text] : []));
  const kind = dotted(home.label, home.floorArea ? `${home.floorArea}㎡` : "");
  return verdictCard(standing ?? { ...decision, notices, deposit: report.sums ?? deposit?.shown.deposit }, {
    ...around,
    address: home.address,
    kind,
    lang: standing ? language : report.language,
  });
}

/** @type {(shown: Shown, job?: Job) => HTMLElement | false} */
function waitingNotice({ waiting }, job) {
  if (!waiting || waiting.jobId === job?.jobId) return false;
  return notice(
    "waiting",
    h("p", {}, prose(t("standing.waiting", { time: moment(waiting.viewedAt) }))),
    waiting.jobId && h("a", { href: jobAddress(waiting.jobId) }, t("standing.waiting.open")),
  );
}

/** @type {(shown: Shown, around: Partial<Around>) => HTMLElement | false} */
function alarms({ alarms: all = [], stage }, { homeId, job, control }) {
  const rows = all.map((alarm) =>
    h(
      "li",
      { class: "finding", "data-alarm": alarm.type },
      // One alone is the headline already.
      all.length > 1 && h("h3", {}, badge(alarm.level, t(`finding.${alarm.level}`)), prose(alarm.title)),
      alarm.holder && h("p", { class: "hint", lang: "ko" }, alarm.holder),
      h("p", {}, prose(alarm.detail)),
      job && alarm.jobId === job.jobId && evidenceList(job, alarm.evidence),
      hasMovedIn(stage) && draftButton(homeId, alarm.type),
      control?.(alarm),
    ),
  );
  return rows.length > 0 && h("div", {}, h("h2", {}, t("standing.alarms")), h("ul", { class: "rows" }, rows));
}

/**
 * The alarms in short, for a job that has no report yet.
 * @param {Job} job
 */
export const alarmNotice = ({ standing }) =>
  standing?.alarms[0] &&
  notice(
    standing.alarms[0].level,
    h("strong", { "data-standing": standing.level }, standing.title),
    standing.alarms.map(({ title, detail }) => h("p", {}, prose(`${title}. ${detail}`))),
  );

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

/** @type {(decision: Report["decision"], homeId?: string) => HTMLElement | false} */
function steps({ nextSteps }, homeId) {
  const rows = nextSteps.map(({ id, text }) =>
    h("li", { "data-next-step": id }, prose(text), " ", draftButton(homeId, id)),
  );
  return rows.length > 0 && h("div", {}, h("h2", {}, t("decision.next")), h("ol", { class: "next-steps" }, rows));
}

/**
 * Stands before a report's own sections if its home has moved on, since they know nothing of that.
 * @type {(report: Report, standing: Standing | null | undefined) => HTMLElement | false}
 */
export function aloneNotice({ decision, headline }, standing) {
  /** @param {Shown} shown */
  const gist = (shown) => JSON.stringify([shown.outcome, shown.reason, shown.facts.map(({ text }) => text)]);
  const overtaken = !!standing && gist(standing) !== gist(decision);
  return overtaken && notice("info", h("p", {}, t("verdict.alone")), h("p", { class: "hint" }, prose(headline)));
}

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

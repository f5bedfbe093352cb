/** @import { Job, Report } from "../types.js" */
import { retentionNote } from "../allowance.js";
import { getChanges } from "../api.js";
import { hasMovedIn } from "../ask/answers.js";
import { button, loaded, notice, prose } from "../controls.js";
import { h, jumpTo } from "../dom.js";
import { day, dotted } from "../format.js";
import { language, t } from "../language.js";
import { jobAddress } from "../routes.js";
import { changeFilesButton } from "../views/files.js";
import { openAnswers, reportActions } from "./actions.js";
import {
  clausesSection,
  contractSection,
  explanationSection,
  findingsSection,
  guaranteeSection,
  hiddenRisksSection,
  overviewSection,
  questionsSection,
} from "./advice.js";
import { describeChanges } from "./changes.js";
import { doubtsNotice } from "./doubts.js";
import { lookUpNotice, marketSection } from "./market.js";
import { moneySections } from "./money.js";
import { section } from "./section.js";
import { stepsSection } from "./steps.js";
import { timelineSection } from "./timeline.js";
import { unansweredSection } from "./unanswered.js";
import { aloneNotice, deciding, otherVerdictSection, reportCard } from "./verdict.js";

/**
 * @param {Job} job
 * @param {Report} report
 * @param {string | undefined} since the job of another copy to compare with
 * @param {AbortSignal} signal
 */
export function reportView(job, report, since, signal) {
  const { standing, homeId } = job;
  const { deposit } = deciding(report);
  const newest = standing?.jobId !== job.jobId && standing?.jobId;
  /** @param {string} option */
  const answer = (option) => openAnswers(newest || job.jobId, signal, option);
  const missing = job.options.deposit === undefined ? "deposit" : "price";
  const enterTerms = button(t("report.enterTerms"), () => answer(missing), { look: "primary" });
  const sections = [
    since && section("changes", loaded(() => getChanges(job.jobId, since), (changes) => describeChanges(job, changes))),
    findingsSection(job, report),
    report.contract && !hasMovedIn(report.stage) && contractSection(job, report.contract, report.clauses),
    stepsSection(report, homeId),
    unansweredSection(report, answer),
    explanationSection(job, report.explanation),
    otherVerdictSection(report),
    report.market && !report.short && marketSection(report.market, job.options.deposit),
    ...(deposit ? moneySections(report, deposit) : [section("money", h("p", {}, report.depositNotice), enterTerms)]),
    !report.short && timelineSection(job, report),
    deposit && !report.short && guaranteeSection(deposit.guarantee),
    overviewSection(report.explanation),
    questionsSection(report.explanation.questions),
    !report.contract && report.clauses.length > 0 && clausesSection(report.clauses),
    hiddenRisksSection(report.notInDeed),
  ].flatMap((card) => (card ? [card] : []));
  const doubts = report.doubts.map(({ message }) => message);
  unfoldWhilePrinting(signal);
  return h(
    "div",
    { class: "report", "data-view": "report" },
    h(
      "div",
      { class: "stack summary" },
      job.trial && notice("info", t("report.trial")),
      newest && notice("info", h("a", { href: jobAddress(newest) }, t("report.openNewest"))),
      doubtsNotice(doubts, changeFilesButton(job, signal)),
      reportCard(report, standing, { homeId, job, answer }),
      lookUpNotice(report.market),
      report.language !== language && notice("info", t("report.otherLanguage")),
    ),
    h("aside", {}, reportActions(job, signal), contents(sections)),
    h("div", { class: "stack details" }, aloneNotice(report, standing), sections, smallPrint(report, job)),
  );
}

/**
 * Buttons rather than links, since the address's # part names the view.
 * @param {HTMLElement[]} sections
 */
function contents(sections) {
  const items = sections.map((card) =>
    h("li", {}, h("button", { type: "button", onclick: () => jumpTo(card) }, card.querySelector("h2")?.textContent)),
  );
  return h("nav", { class: "contents", "aria-label": t("report.contents") }, h("ul", {}, items));
}

/** @type {(report: Report, job?: Job) => HTMLElement} */
export function smallPrint({ disclaimer, asOf, rulesAsOf }, job) {
  return h(
    "footer",
    { class: "hint small-print" },
    h("p", {}, disclaimer),
    h(
      "p",
      {},
      prose(
        dotted(job?.fileName, t("report.asOf", { date: day(asOf) }), t("report.rulesAsOf", { date: day(rulesAsOf) })),
      ),
    ),
    job && h("div", { class: "screen-only" }, job.leased ? h("p", {}, t("retention.leased")) : retentionNote()),
  );
}

/**
 * Paper cannot be unfolded, and a style sheet cannot open a details element in every browser.
 * @param {AbortSignal} signal
 */
export function unfoldWhilePrinting(signal) {
  window.addEventListener(
    "beforeprint",
    () => {
      const closed = [...document.querySelectorAll("details")].filter(({ open }) => !open);
      for (const details of closed) details.open = true;
      window.addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
    },
    { signal },
  );
}

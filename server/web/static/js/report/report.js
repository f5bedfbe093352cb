/** @import { Job, Report } from "../types.js" */
import { button, prose } from "../controls.js";
import { h, jumpTo } from "../dom.js";
import { day, dotted } from "../format.js";
import { language, t } from "../language.js";
import { openOtherTerms, reportActions, translationOffer } from "./actions.js";
import {
  clausesSection,
  explanationSection,
  findingsSection,
  guaranteeSection,
  hiddenRisksSection,
  questionsSection,
} from "./advice.js";
import { comparison } from "./changes.js";
import { doubtsNotice } from "./doubts.js";
import { lookUpNotice, marketSection } from "./market.js";
import { moneySection, payoutSection, scenariosSection } from "./money.js";
import { section } from "./section.js";
import { movedIn, stepsSection } from "./stage.js";
import { timelineSection } from "./timeline.js";
import { ifConditionsMetCard, verdictCard } from "./verdict.js";

/** @type {(job: Job, report: Report, since: string | undefined, signal: AbortSignal) => HTMLElement} */
export function reportView(job, report, since, signal) {
  const { deposit } = report;
  const changes = since ? comparison(job, since) : undefined;
  const sections = [
    changes?.section,
    explanationSection(job, report.explanation),
    // For someone who has moved in, what to do is the answer.
    movedIn(report) && stepsSection(report),
    findingsSection(job, report),
    report.market && marketSection(report.market, job.options.deposit),
    deposit
      ? moneySection(report, deposit)
      : section("money", h("p", {}, report.depositNotice), enterTermsButton(job, since)),
    deposit && payoutSection(report, deposit),
    deposit && scenariosSection(deposit),
    timelineSection(job, report),
    deposit && guaranteeSection(deposit.guarantee),
    !movedIn(report) && stepsSection(report),
    questionsSection(report.explanation.questions),
    report.clauses.length > 0 && clausesSection(report.clauses),
    hiddenRisksSection(report.notInDeed),
  ].flatMap((card) => (card ? [card] : []));
  unfoldWhilePrinting(signal);
  return h(
    "div",
    { class: "report", "data-view": "report" },
    h(
      "div",
      { class: "stack summary" },
      doubtsNotice(report.doubts.map(({ message }) => message)),
      changes?.alert,
      verdictCard(report),
      lookUpNotice(report.market),
      report.ifConditionsMet && ifConditionsMetCard(report, report.ifConditionsMet),
      report.language !== language && translationOffer(job, since),
    ),
    h("aside", {}, reportActions(job, since, signal), contents(sections)),
    h("div", { class: "stack details" }, sections, smallPrint(job, report)),
  );
}

/** @type {(job: Job, since: string | undefined) => HTMLElement} */
const enterTermsButton = (job, since) =>
  button(t("report.enterTerms"), () => openOtherTerms(job, since), { look: "primary" });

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

/** @type {(job: Job, report: Report) => HTMLElement} */
function smallPrint(job, { disclaimer, asOf, rulesAsOf }) {
  return h(
    "footer",
    { class: "hint small-print" },
    h("p", {}, disclaimer),
    h(
      "p",
      {},
      prose(
        dotted(job.fileName, t("report.asOf", { date: day(asOf) }), t("report.rulesAsOf", { date: day(rulesAsOf) })),
      ),
    ),
  );
}

/**
 * Paper cannot be unfolded, and a style sheet cannot open a details element in every browser.
 * @param {AbortSignal} signal
 */
function unfoldWhilePrinting(signal) {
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

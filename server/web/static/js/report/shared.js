// A report as someone sees it who was sent a link. There is no job behind it, so nothing opens and nothing changes.

import { getShared, sharedPdfAddress } from "../api.js";
import { notice, prose } from "../controls.js";
import { h } from "../dom.js";
import { moment } from "../format.js";
import { t } from "../language.js";
import { clausesSection, findingsSection, guaranteeSection, hiddenRisksSection } from "./advice.js";
import { describeChanges } from "./changes.js";
import { doubtsNotice } from "./doubts.js";
import { lookUpNotice, marketSection } from "./market.js";
import { moneySections } from "./money.js";
import { pdfLink } from "./papers.js";
import { smallPrint, unfoldWhilePrinting } from "./report.js";
import { section } from "./section.js";
import { stepsSection } from "./steps.js";
import { timelineSection } from "./timeline.js";
import { unansweredSection } from "./unanswered.js";
import { aloneNotice, deciding, otherVerdictSection, reportCard } from "./verdict.js";

/** @type {(token: string, signal: AbortSignal) => Promise<HTMLElement>} */
export async function sharedView(token, signal) {
  const { report, standing, changes, expiresAt, makesPdf } = await getShared(token);
  const { market } = report;
  const { deposit } = deciding(report);
  unfoldWhilePrinting(signal);
  return h(
    "div",
    { class: "narrow stack", "data-view": "shared" },
    notice("info", prose(t("shared.notice", { time: moment(expiresAt) }))),
    doubtsNotice(report.doubts.map(({ message }) => message)),
    reportCard(report, standing),
    lookUpNotice(market),
    makesPdf && pdfLink(sharedPdfAddress(token), t("papers.pdf")),
    aloneNotice(report, standing),
    changes && section("changes", describeChanges(undefined, changes)),
    findingsSection(undefined, report),
    stepsSection(report),
    unansweredSection(report),
    otherVerdictSection(report),
    market && !report.short && marketSection(market, deposit?.amount),
    deposit && moneySections(report, deposit),
    !report.short && timelineSection(undefined, report),
    deposit && !report.short && guaranteeSection(deposit.guarantee),
    report.clauses.length > 0 && clausesSection(report.clauses),
    hiddenRisksSection(report.notInDeed),
    smallPrint(report),
  );
}

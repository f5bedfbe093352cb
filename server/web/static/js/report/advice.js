// The sections that say what is wrong and what to do about it.

/** @import { Clause, Deposit, Evidence, Explanation, Job, Outcome, Report } from "../types.js" */
import { badge, folded, notice, prose, spread } from "../controls.js";
import { copyButton } from "../clipboard.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { citedTitle, evidenceList } from "./evidence.js";
import { section } from "./section.js";
import { deciding } from "./verdict.js";

const outcomeTones = /** @type {const} */ ({ met: "good", not_met: "stop", unchecked: "unknown" });

/**
 * A passage, marked if it is a model's.
 * @param {{text: string, source: string}} passage
 */
const attributed = ({ text, source }) => [
  source === "model" && h("strong", { class: "by-model" }, t("explanation.mark")),
  source === "model" && " ",
  prose(text),
];

/** @type {(job: Job, explanation: Explanation) => HTMLElement} */
export function explanationSection(job, { label, summary, summarySource, story, concerns, notice: caveat }) {
  const episodes = story.map((episode) => h("li", {}, ...attributed(episode)));
  return section(
    "explanation",
    h("p", { class: "summary-text" }, ...attributed({ text: summary, source: summarySource })),
    concerns.map(({ text, evidence }) =>
      notice("warn", h("strong", {}, t("explanation.concern")), h("p", {}, prose(text)), evidenceList(job, [evidence])),
    ),
    story.length > 0 && folded(t("explanation.story"), h("ul", { class: "bullets" }, episodes)),
    h("p", { class: "hint" }, label),
    caveat && notice("info", caveat),
  );
}

/** @param {Explanation} explanation */
export function overviewSection({ overview }) {
  return overview ? section("overview", h("p", {}, ...attributed({ text: overview, source: "model" }))) : null;
}

/** @type {(job: Job | undefined, report: Report) => HTMLElement} */
export function findingsSection(job, report) {
  const { decision, explanation } = report;
  const said = new Set([...decision.conditions, ...decision.nextSteps].map(({ text }) => text));
  const rows = deciding(report).findings.map(({ id, level, title, why, action, evidence }) => {
    const isNew = !said.has(action);
    said.add(action);
    // The built-in meaning only repeats the finding.
    const meaning = explanation.findings.find((passage) => passage.id === id && passage.source === "model");
    return h(
      "li",
      { class: "finding", "data-finding": id },
      h("h3", {}, badge(level, t(`finding.${level}`)), citedTitle(job, title, evidence)),
      h("p", {}, prose(why)),
      isNew && h("p", { class: "action" }, h("strong", {}, t("finding.action")), " ", prose(action)),
      meaning && h("p", { class: "hint" }, ...attributed(meaning)),
      evidenceList(job, evidence),
    );
  });
  const none = t("finding.none");
  const glossary = h("p", { class: "hint" }, `${t("glossary.갑구")} ${t("glossary.을구")}`);
  return section("findings", rows.length ? [glossary, h("ul", { class: "rows" }, rows)] : notice("good", none));
}

/** @param {Explanation["questions"]} questions */
export function questionsSection(questions) {
  const groups = /** @type {const} */ (["landlord", "broker"]).map((whom) => {
    const asked = questions
      .filter(({ to }) => to === whom)
      .map((question) =>
        h("li", {}, ...attributed(question), question.korean && h("blockquote", { lang: "ko" }, question.korean)),
      );
    const list = h("ul", { class: "bullets" }, asked);
    return asked.length > 0 && h("div", { class: "questions" }, h("h3", {}, t(`questions.${whom}`)), list);
  });
  return questions.length ? section("questions", groups) : null;
}

/** @param {Deposit["guarantee"]} guarantee */
export function guaranteeSection({ outcome, summary, criteria, others = [] }) {
  /** @param {typeof criteria[number]} criterion */
  const row = (criterion) =>
    h(
      "li",
      {},
      spread(
        h("strong", {}, criterion.label),
        badge(outcomeTones[criterion.outcome], t(`guarantee.${criterion.outcome}`)),
      ),
      h("p", { class: "hint" }, prose(criterion.detail)),
    );
  /** @param {Outcome} wanted */
  const rows = (wanted) => criteria.filter((criterion) => criterion.outcome === wanted).map(row);
  const met = rows("met");
  return section(
    "guarantee",
    notice(outcome === "not_met" ? "warn" : "info", prose(summary)),
    h("ul", { class: "rows" }, rows("not_met"), rows("unchecked")),
    met.length > 0 && folded(t("guarantee.metCount", { count: met.length }), h("ul", { class: "rows" }, met)),
    others.map((other) =>
      folded(
        `${other.name}: ${t(`guarantee.${other.outcome}`)}`,
        h("p", {}, prose(other.summary)),
        h("ul", { class: "rows" }, other.criteria.map(row)),
      ),
    ),
  );
}

/**
 * What to have changed in the contract, with the wording to add, and the terms that nothing checked.
 * @type {(job: Job, contract: NonNullable<Report["contract"]>, lacking: Clause[]) => HTMLElement}
 */
export function contractSection(job, { changes, clauses }, lacking) {
  /** @param {Evidence} words */
  const quoted = (words) => [h("blockquote", { lang: "ko" }, prose(words.quote)), evidenceList(job, [words])];
  const faults = changes
    .filter(({ evidence }) => evidence.length > 0)
    .map(({ text, evidence }) => h("li", {}, h("h3", {}, prose(text)), evidence.flatMap(quoted)));
  const unchecked = clauses
    .filter(({ effect }) => effect === "unknown")
    .map(({ evidence }) => h("li", {}, h("h3", {}, badge("unknown", t("contract.unchecked"))), quoted(evidence)));
  return section(
    "contract",
    changes.length === 0 && notice(unchecked.length ? "info" : "good", t("contract.noChanges")),
    faults.length + unchecked.length > 0 && h("ul", { class: "clauses" }, faults, unchecked),
    ...(lacking.length > 0 ? wordingOf(lacking, t("contract.add")) : []),
  );
}

/** @param {Clause[]} clauses */
export const clausesSection = (clauses) => section("clauses", ...wordingOf(clauses, t("clauses.lede")));

/** @type {(clauses: Clause[], lede: string) => HTMLElement[]} */
function wordingOf(clauses, lede) {
  const rows = clauses.map(({ title, text, translation }) => {
    const wording = h("blockquote", { lang: "ko" }, prose(text));
    const copy = copyButton(t("clauses.copy"), text, wording);
    copy.setAttribute("aria-label", t("clauses.copyNamed", { title }));
    return h(
      "li",
      {},
      spread(h("h3", {}, title), copy),
      wording,
      translation && h("p", { class: "hint" }, translation),
    );
  });
  const all = clauses.map(({ text }, index) => `${index + 1}. ${text}`).join("\n");
  const together = h("blockquote", { lang: "ko", class: "together screen-only", hidden: true }, prose(all));
  return [
    h("p", { class: "hint" }, lede),
    h("ul", { class: "clauses" }, rows),
    copyButton(t("clauses.copyAll"), all, together),
    together,
  ];
}

/** @param {Report["notInDeed"]} risks */
export function hiddenRisksSection(risks) {
  const rows = risks.map((risk) =>
    h("li", {}, h("h3", {}, risk.document), h("p", {}, risk.risk), h("p", { class: "hint" }, risk.how)),
  );
  return section("hidden", h("p", { class: "hint" }, t("hidden.lede")), h("ul", { class: "rows" }, rows));
}

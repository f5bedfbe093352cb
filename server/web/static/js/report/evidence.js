// The ways in to the printed rows that a statement rests on. A shared report has no job, and so no way in.

/** @import { Evidence, Job } from "../types.js" */
import { button, notice, openDialog, prose } from "../controls.js";
import { fill, h } from "../dom.js";
import { day, dotted, won } from "../format.js";
import { icon } from "../icons.js";
import { t } from "../language.js";
import { entryOf, pageViewer } from "./viewer.js";

const mostListed = 3;

/**
 * Names a row as the registry does, with the kind of registry if there are several.
 * @type {(job: Job, evidence: Evidence) => string}
 */
function rowName(job, { reading, section, rank, page }) {
  if (section === "건축물대장") return t("evidence.ledger", { page });
  if (section === "계약서") return t("evidence.contract", { page });
  const kind = job.readings.length > 1 && job.readings[reading]?.property.kind;
  const row = rank ? t("evidence.row", { section, rank }) : section || t("evidence.page", { page });
  return dotted(kind && t(`property.${kind}`), row);
}

/**
 * Adds what the row says, for where nothing beside it does.
 * @type {(job: Job, evidence: Evidence) => string}
 */
function rowSummary(job, evidence) {
  const entry = entryOf(job, evidence);
  if (!entry) return rowName(job, evidence);
  const amount = entry.amount ?? entry.price;
  const what = entry.kind ? t(`right.${entry.kind}`) : t(`role.${entry.role}`, { purpose: entry.purpose });
  const struck = entry.cancelled && t("timeline.right.past");
  return dotted(rowName(job, evidence), what, amount ? won(amount) : entry.receivedOn && day(entry.receivedOn), struck);
}

/** @type {(label: string, onclick: () => void) => HTMLElement} */
const opener = (label, onclick) =>
  h("button", { type: "button", class: "evidence", "aria-haspopup": "dialog", onclick }, icon("file"), prose(label));

/** @type {(job: Job | undefined, evidence: Evidence) => HTMLElement | undefined} */
export const evidenceButton = (job, evidence) =>
  job && opener(rowName(job, evidence), () => openEvidence(job, [evidence]));

/** @type {(job: Job | undefined, rows: Evidence[]) => HTMLElement | false} */
export function evidenceList(job, rows) {
  if (!job) return false;
  const listed = rows.length > mostListed ? rows.slice(0, mostListed - 1) : rows;
  const rest = rows.length - listed.length;
  return (
    rows.length > 0 &&
    h(
      "div",
      { class: "evidence-list" },
      listed.map((row, index) => opener(rowSummary(job, row), () => openEvidence(job, rows, index))),
      rest > 0 && opener(t("evidence.more", { count: rest }), () => openEvidence(job, rows, listed.length)),
    )
  );
}

/**
 * A statement's title, which opens its evidence if it has any.
 * @type {(job: Job | undefined, title: string, rows: Evidence[]) => HTMLElement}
 */
export function citedTitle(job, title, rows) {
  if (!job || rows.length === 0) return prose(title);
  const control = button(title, () => openEvidence(job, rows), { look: "title" });
  control.setAttribute("aria-haspopup", "dialog");
  return control;
}

/** @type {(job: Job, rows: Evidence[], first?: number) => void} */
function openEvidence(job, rows, first = 0) {
  const shown = h("div", { class: "cited" });
  /** @type {HTMLSelectElement} */
  const choice = h(
    "select",
    { "aria-label": t("evidence.choose"), onchange: () => draw(choice.selectedIndex) },
    rows.map((row, index) => h("option", { selected: index === first }, rowSummary(job, row))),
  );
  const dialog = openDialog(t("evidence.title"), job.filesKept ? "viewer" : "small", rows.length > 1 && choice, shown);
  /** @param {number} index */
  function draw(index) {
    const evidence = rows[index];
    if (!evidence) return;
    const { section, quote } = evidence;
    dialog.querySelector("h2")?.replaceChildren(`${t("evidence.title")}: ${rowName(job, evidence)}`);
    fill(
      shown,
      (section === "갑구" || section === "을구") && h("p", { class: "hint" }, t(`glossary.${section}`)),
      quote && h("blockquote", { lang: "ko", tabindex: 0 }, prose(quote)),
      quote.includes("□") && h("p", { class: "hint" }, t("evidence.unread")),
      job.filesKept ? pageViewer(job, evidence) : notice("info", t("evidence.gone")),
    );
  }
  draw(first);
}

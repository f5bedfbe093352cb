/** @import { Evidence, Job } from "../types.js" */
import { pageImageAddress } from "../api.js";
import { button, iconButton, notice, openDialog } from "../controls.js";
import { fill, h, place } from "../dom.js";
import { dotted } from "../format.js";
import { icon } from "../icons.js";
import { t } from "../language.js";

/**
 * Names a row as the registry does, with the kind of registry if there are several.
 * @type {(job: Job, evidence: Evidence) => string}
 */
function rowName(job, { reading, section, rank, page }) {
  if (section === "건축물대장") return t("evidence.ledger", { page });
  const kind = job.readings && job.readings.length > 1 && job.readings[reading]?.property.kind;
  const row = rank ? t("evidence.row", { section, rank }) : section || t("evidence.page", { page });
  return dotted(kind && t(`property.${kind}`), row);
}

/**
 * A button that opens the registry's page with the row highlighted.
 * @type {(job: Job, evidence: Evidence) => HTMLElement}
 */
export function evidenceButton(job, evidence) {
  const name = rowName(job, evidence);
  const onclick = () => openEvidence(job, evidence);
  return h(
    "button",
    { type: "button", class: "evidence", "aria-label": t("evidence.open", { name }), onclick },
    icon("file"),
    name,
  );
}

/** @type {(job: Job, rows: Evidence[]) => HTMLElement | false} */
export const evidenceButtons = (job, rows) =>
  rows.length > 0 &&
  h(
    "div",
    { class: "evidence-list" },
    rows.map((evidence) => evidenceButton(job, evidence)),
  );

/** @type {(job: Job, evidence: Evidence) => void} */
function openEvidence(job, evidence) {
  const quote = evidence.quote && h("blockquote", { lang: "ko", tabindex: 0 }, evidence.quote);
  const title = t("evidence.title", { name: rowName(job, evidence) });
  if (job.filesKept) openDialog(title, "viewer", quote, pageViewer(job, evidence));
  else openDialog(title, "small", quote, notice("info", t("evidence.gone")));
}

/**
 * The registry's pages, starting at the cited one.
 * @type {(job: Job, evidence: Evidence) => HTMLElement[]}
 */
function pageViewer(job, evidence) {
  const reading = job.readings?.[evidence.reading];
  const ledger = job.ledgers[evidence.reading - (job.readings?.length ?? 0)];
  const pages = (reading ?? ledger)?.pages ?? evidence.page;
  const entry = reading?.entries.find(({ section, rank }) => section === evidence.section && rank === evidence.rank);
  const parts = [evidence, ...(entry?.continued ?? [])].filter(({ box }) => box.width > 0);
  let page = Math.max(evidence.page, 1);

  const frame = h("div", { class: "frame", tabindex: 0, role: "group", "aria-label": t("evidence.frame") });
  const position = h("span", { role: "status" });
  const previous = iconButton("previous", t("evidence.previous"), () => turnTo(page - 1));
  const next = iconButton("next", t("evidence.next"), () => turnTo(page + 1));
  const showRow = () => frame.querySelector(".highlight")?.scrollIntoView({ block: "center", inline: "start" });
  const zoom = button(
    t("evidence.zoom"),
    () => {
      zoom.setAttribute("aria-pressed", String(frame.classList.toggle("zoomed")));
      showRow();
    },
    { icon: "zoom", look: "quiet" },
  );
  zoom.setAttribute("aria-pressed", "false");

  /** @param {number} wanted */
  async function turnTo(wanted) {
    if (wanted < 1 || wanted > pages) return;
    page = wanted;
    position.textContent = t("evidence.position", { page, pages });
    previous.setAttribute("aria-disabled", String(page === 1));
    next.setAttribute("aria-disabled", String(page === pages));
    fill(frame, h("p", { class: "loading" }, t("evidence.loading")));
    const image = h("img", {
      src: pageImageAddress(job.jobId, evidence.reading, page),
      alt: t("evidence.image", { page }),
    });
    const loaded = await image.decode().then(
      () => true,
      () => false,
    );
    if (page !== wanted) return;
    const highlights = parts
      .filter((part) => part.page === page)
      .map(({ box }) =>
        place(h("div", { class: "highlight" }), { left: box.x, top: box.y, width: box.width, height: box.height }),
      );
    fill(
      frame,
      loaded
        ? h("div", { class: "sheet" }, image, highlights)
        : notice(
            "warn",
            h("p", {}, t("evidence.failed")),
            button(t("action.retry"), () => turnTo(page)),
          ),
    );
    showRow();
  }

  // Turning the phone must not lose the row.
  new ResizeObserver(showRow).observe(frame);
  turnTo(page);
  return [frame, h("div", { class: "spread" }, h("div", { class: "pager" }, previous, position, next), zoom)];
}

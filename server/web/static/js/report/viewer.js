/** @import { Evidence, Job } from "../types.js" */
import { pageImageAddress } from "../api.js";
import { button, iconButton, notice, spread } from "../controls.js";
import { fill, h, place } from "../dom.js";
import { t } from "../language.js";
import { stallMilliseconds } from "../request.js";

/** How far along a registry's row its last column begins, which has the sum and the names. */
const detailsFrom = 0.555;
const marginPixels = 8;

/** @type {(job: Job, evidence: Evidence) => Job["readings"][number]["entries"][number] | undefined} */
export function entryOf(job, { reading, section, rank, page, box }) {
  const ranked = job.readings[reading]?.entries.filter((entry) => entry.section === section && entry.rank === rank);
  // Rights that were filed together can share a rank.
  return ranked?.find((entry) => entry.page === page && entry.box.y === box.y) ?? ranked?.[0];
}

/**
 * A document's pages, opened at the cited row and large enough to read.
 * @type {(job: Job, evidence: Evidence) => HTMLElement[]}
 */
export function pageViewer(job, evidence) {
  const printed = [...job.readings, ...job.ledgers, ...job.contracts, ...job.unread][evidence.reading];
  const pages = printed?.pages ?? evidence.page;
  const entry = entryOf(job, evidence);
  const parts = [evidence, ...(entry?.continued ?? [])].filter(({ box }) => box.width > 0);
  let page = Math.max(evidence.page, 1);

  const frame = h("div", { class: "frame", tabindex: 0, role: "group", "aria-label": t("evidence.frame") });
  const continued = h("div", { role: "status" });
  const position = h("span", { role: "status" });
  const previous = iconButton("previous", t("evidence.previous"), () => turnTo(page - 1));
  const next = iconButton("next", t("evidence.next"), () => turnTo(page + 1));
  const showRow = () => scrollToRow(frame, wordsAlong(entry));
  const whole = button(
    t("evidence.whole"),
    () => {
      whole.setAttribute("aria-pressed", String(frame.classList.toggle("whole-page")));
      showRow();
    },
    { look: "quiet" },
  );
  whole.setAttribute("aria-pressed", "false");

  /** @param {number} wanted */
  async function turnTo(wanted) {
    if (wanted < 1 || wanted > pages) return;
    page = wanted;
    position.textContent = t("evidence.position", { page, pages });
    previous.setAttribute("aria-disabled", String(page === 1));
    next.setAttribute("aria-disabled", String(page === pages));
    const here = parts.filter((part) => part.page === page);
    const rest = here.length > 0 && parts.find((part) => part.page > page);
    fill(
      continued,
      rest && button(t("evidence.continues", { page: rest.page }), () => turnTo(rest.page), { look: "link" }),
    );

    fill(frame, h("p", { class: "loading" }, t("evidence.loading")));
    const image = h("img", {
      src: pageImageAddress(job.jobId, evidence.reading, page),
      alt: t("evidence.image", { page }),
    });
    const arrived = await arrives(image);
    if (page !== wanted) return;
    const highlights = here.map(({ box }) =>
      place(h("div", { class: "highlight" }), { left: box.x, top: box.y, width: box.width, height: box.height }),
    );
    const failure = [h("p", {}, t("evidence.failed")), button(t("action.retry"), () => turnTo(page))];
    const look = image.naturalWidth > image.naturalHeight ? "sheet sideways" : "sheet";
    fill(frame, arrived ? h("div", { class: look }, image, highlights) : notice("warn", failure));
    showRow();
  }

  // Turning the phone must not lose the row.
  new ResizeObserver(showRow).observe(frame);
  turnTo(page);
  const pager = h("div", { class: "pager" }, previous, position, next);
  return [frame, continued, spread(pager, whole)];
}

/**
 * Says how far along a row the words are that matter. An entry with no sum and no owner is told by its purpose.
 * @param {ReturnType<typeof entryOf>} entry
 */
function wordsAlong(entry) {
  if (!entry) return 1;
  return entry.amount != null || entry.role === "ownership" ? detailsFrom : 0;
}

/** @type {(image: HTMLImageElement) => Promise<boolean>} */
async function arrives(image) {
  const late = new Promise((resolve) => setTimeout(resolve, 2 * stallMilliseconds, false));
  const arrived = await Promise.race([image.decode().then(() => true), late]).catch(() => false);
  // A second try would otherwise wait on the same request.
  if (!arrived) image.src = "";
  return arrived;
}

/**
 * Centres the highlighted row. Of one too large for that it shows the top, from some way along.
 * @type {(frame: HTMLElement, along: number) => void}
 */
function scrollToRow(frame, along) {
  const row = frame.querySelector(".highlight");
  if (!(row instanceof HTMLElement)) return;
  const [spareWidth, spareHeight] = [frame.clientWidth - row.offsetWidth, frame.clientHeight - row.offsetHeight];
  frame.scrollTo(
    row.offsetLeft + (spareWidth >= 0 ? -spareWidth / 2 : Math.min(along * row.offsetWidth, -spareWidth)),
    row.offsetTop - Math.max(spareHeight / 2, marginPixels),
  );
}

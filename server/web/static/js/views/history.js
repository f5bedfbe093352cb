/** @import { JobSummary } from "../types.js" */
import { listJobs } from "../api.js";
import { badge, button, errorSlot, iconButton, prose, verdictTones } from "../controls.js";
import { h } from "../dom.js";
import { day, dotted, moment, won } from "../format.js";
import { t } from "../language.js";
import { homeAddress, jobAddress } from "../routes.js";
import { confirmDelete } from "./delete.js";

/** @param {AbortSignal} signal */
export async function historyView(signal) {
  const list = h("ul", { class: "card rows history" });
  const errors = errorSlot();
  const more = button(t("history.more"), () => errors.attempt(more, load));
  /** A job started meanwhile pushes the others down, so a page may repeat one. */
  const listed = new Set();
  let nextPage = 0;

  async function load() {
    const { items, pagination } = await listJobs(nextPage, signal);
    list.append(...items.filter(({ jobId }) => !listed.has(jobId)).map(jobRow));
    for (const { jobId } of items) listed.add(jobId);
    nextPage = pagination.page + 1;
    more.hidden = nextPage >= pagination.totalPages;
  }

  await load();
  return h(
    "div",
    { class: "narrow stack", "data-view": "history" },
    h(
      "div",
      { class: "spread" },
      h("h1", {}, t("site.history")),
      h("a", { class: "button primary", href: homeAddress }, t("action.new")),
    ),
    listed.size ? list : h("p", { class: "card empty" }, t("history.empty")),
    errors.element,
    more,
    h("p", { class: "hint" }, t("history.scope")),
  );
}

/** @param {JobSummary} job */
function jobRow(job) {
  const { deposit } = job.options;
  return h(
    "li",
    {},
    h(
      "a",
      { href: jobAddress(job.jobId) },
      outcomeBadge(job),
      h("strong", {}, job.address || job.fileName),
      h(
        "span",
        { class: "hint" },
        prose(dotted(deposit != null && `${t("terms.deposit")} ${won(deposit)}`, moment(job.createdAt))),
      ),
      job.safetyLevel && h("span", { class: "hint" }, t("history.copy", { date: day(job.copyDate) })),
    ),
    iconButton("trash", t("history.delete", { name: job.fileName }), () => confirmDelete(job)),
  );
}

/** @param {JobSummary} job */
function outcomeBadge({ safetyLevel, status, phase }) {
  if (safetyLevel) return badge(verdictTones[safetyLevel], t(`level.${safetyLevel}`));
  if (status === "FAILED" || status === "CANCELLED") return badge("info", t(`status.${status}`));
  return badge("waiting", t(phase === "awaiting_approval" ? "status.review" : "status.running"));
}

// The views of a job that ended without a report, each with a way on.

/** @import { Job } from "../types.js" */
import { getAccount } from "../account/api.js";
import { waysIn } from "../account/ways-in.js";
import { retentionNote } from "../allowance.js";
import { copyButton } from "../clipboard.js";
import { buttonRow, cardView, errorNotice, loaded, notice } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { alarmNotice } from "../report/verdict.js";
import { ApiError } from "../request.js";
import { go, siteAddress } from "../routes.js";
import { homesOf, isLocked, uploader } from "./uploader.js";

/** @param {Job} job */
function whyEnded(job) {
  const code = job.error?.code;
  if (job.status !== "FAILED") return job.phase === "expired" ? "expired" : "cancelled";
  if (code === "DAILY_LIMIT_EXCEEDED") return "quota";
  if (code === "INTERNAL_ERROR" || code === "TERMINATED") return "broke";
  return homesOf(job.files).length > 1 ? "homes" : isLocked(job) ? "locked" : "failed";
}

/** @type {(job: Job, signal: AbortSignal) => HTMLElement} */
export function endedView(job, signal) {
  const why = whyEnded(job);
  const said = why === "failed" || job.error?.code === "WRONG_PASSWORD";
  return cardView(
    job.status === "FAILED" ? "failed" : "cancelled",
    t(`ended.${why}`),
    alarmNotice(job),
    said && notice("stop", job.error?.message),
    why === "quota" && notice("warn", t("quota.spent")),
    h("p", {}, t(`ended.${why}.body`)),
    uploader(signal, { source: job }),
  );
}

/**
 * Stands in for a view that could not be loaded.
 * @param {unknown} error
 */
export function errorView(error) {
  const start = h("a", { class: "button", href: siteAddress }, t("action.home"));
  if (!(error instanceof ApiError) || !["JOB_NOT_FOUND", "HOME_NOT_FOUND", "LEASE_NOT_FOUND"].includes(error.code)) {
    return cardView("error", t("error.title"), errorNotice(error, () => go(location.hash)), buttonRow(start));
  }
  const link = h("blockquote", { class: "new-link", hidden: true }, location.href);
  const copy = copyButton(t("link.copy"), location.href, link);
  return h(
    "div",
    { class: "narrow stack", "data-view": "error" },
    h("h1", {}, t("error.gone.title")),
    h("div", { class: "card" }, h("p", {}, t("error.elsewhere")), link, copy),
    loaded(getAccount, waysIn),
    h("p", { class: "hint" }, t("error.orErased")),
    retentionNote(),
    start,
  );
}

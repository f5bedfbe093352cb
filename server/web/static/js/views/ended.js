// The views of a job that ended without a report, each with a way on.

/** @import { Job } from "../types.js" */
import { retentionNote } from "../allowance.js";
import { buttonRow, cardView, errorNotice, notice } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { alarmNotice } from "../report/verdict.js";
import { ApiError } from "../request.js";
import { accountAddress, go, startAddress, shareToken } from "../routes.js";
import { isLocked, uploader } from "./uploader.js";

/** @type {(job: Job, signal: AbortSignal) => HTMLElement} */
export function endedView(job, signal) {
  const failed = job.status === "FAILED";
  const why = failed ? (isLocked(job) ? "locked" : "failed") : job.phase === "expired" ? "expired" : "cancelled";
  return cardView(
    failed ? "failed" : "cancelled",
    t(`ended.${why}`),
    alarmNotice(job),
    failed && job.error?.code !== "PASSWORD_REQUIRED" && notice("stop", job.error?.message),
    h("p", {}, t(`ended.${why}.body`)),
    uploader(signal, { source: job }),
  );
}

/**
 * Stands in for a view that could not be loaded.
 * @param {unknown} error
 */
export function errorView(error) {
  const gone = error instanceof ApiError && error.code === "JOB_NOT_FOUND";
  const elsewhere = gone || (error instanceof ApiError && ["HOME_NOT_FOUND", "LEASE_NOT_FOUND"].includes(error.code));
  return cardView(
    "error",
    t(elsewhere ? "error.gone.title" : "error.title"),
    errorNotice(error, () => go(location.hash)),
    gone && retentionNote(),
    buttonRow(
      elsewhere && h("a", { class: "button", href: accountAddress }, t("recover.action")),
      h("a", { class: "button", href: shareToken ? "/" : startAddress }, t("action.home")),
    ),
  );
}

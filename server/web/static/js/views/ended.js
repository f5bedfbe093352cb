// The views of a job that ended without a report, each with a way on.

/** @import { Job } from "../types.js" */
import { retentionNote } from "../allowance.js";
import { buttonRow, cardView, errorNotice, notice } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { ApiError } from "../request.js";
import { accountAddress, go, homeAddress, shareToken } from "../routes.js";
import { isLocked, uploader } from "./uploader.js";

/** @type {(job: Job, since: string | undefined, signal: AbortSignal) => HTMLElement} */
export function endedView(job, since, signal) {
  const failed = job.status === "FAILED";
  const why = failed ? (isLocked(job) ? "locked" : "failed") : job.phase === "expired" ? "expired" : "cancelled";
  return cardView(
    failed ? "failed" : "cancelled",
    t(`ended.${why}`),
    failed && job.error?.code !== "PASSWORD_REQUIRED" && notice("stop", job.error?.message),
    h("p", {}, t(`ended.${why}.body`)),
    uploader(signal, { source: job, since }),
  );
}

/**
 * Stands in for a view that could not be loaded.
 * @param {unknown} error
 */
export function errorView(error) {
  const gone = error instanceof ApiError && error.code === "JOB_NOT_FOUND";
  const elsewhere = gone || (error instanceof ApiError && error.code === "LEASE_NOT_FOUND");
  return cardView(
    "error",
    t(elsewhere ? "error.gone.title" : "error.title"),
    errorNotice(error, () => go(location.hash)),
    gone && retentionNote(),
    buttonRow(
      elsewhere && h("a", { class: "button", href: accountAddress }, t("recover.action")),
      h("a", { class: "button", href: shareToken ? "/" : homeAddress }, t("action.home")),
    ),
  );
}

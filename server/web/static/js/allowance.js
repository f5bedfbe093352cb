// What the server allows: how many more reports today, and how long it keeps things.

/** @import { Allowance, JobSummary } from "./types.js" */
import { getAllowance } from "./api.js";
import { notice } from "./controls.js";
import { h } from "./dom.js";
import { duration } from "./format.js";
import { t } from "./language.js";
import { ApiError } from "./request.js";

/**
 * Makes a place for a note on the allowance. It stays empty if that cannot be had, since the server has the last word.
 * @param {(allowance: Allowance) => Node | string | false} note
 */
function noteOn(note) {
  const place = h("div", { role: "status" });
  getAllowance().then(
    (allowance) => place.append(note(allowance) || ""),
    () => {},
  );
  return place;
}

/** @param {JobSummary} [job] */
export const quotaNote = (job) =>
  !job?.sample &&
  noteOn(({ dailyQuota, left }) => {
    if (dailyQuota === null || left === null) return false;
    return left > 0
      ? h("p", { class: "hint" }, t("quota.left", { left, dailyQuota }))
      : notice("warn", t("quota.spent"));
  });

export const retentionNote = () =>
  noteOn(({ fileRetentionSeconds: files, reportRetentionSeconds: reports }) =>
    h("p", { class: "hint" }, t("retention", { files: duration(files), reports: duration(reports) })),
  );

/**
 * Refuses at once what would only become a failed job.
 * @param {JobSummary} job
 */
export async function requireQuota(job) {
  if (!job.sample && (await getAllowance()).left === 0) throw new ApiError("DAILY_LIMIT_EXCEEDED", t("quota.spent"));
}

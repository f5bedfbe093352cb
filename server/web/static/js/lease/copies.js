// The copies of the registry that a lease has gathered.

/** @import { JobRequest, Lease } from "../types.js" */
import { quotaNote } from "../allowance.js";
import { getJob } from "../api.js";
import { hasMovedIn, optionsForNewerCopy } from "../ask/answers.js";
import { button, decidedLevel, levelBadge, loaded, notice, openDialog, prose, verdictTones } from "../controls.js";
import { h } from "../dom.js";
import { moment, won } from "../format.js";
import { t } from "../language.js";
import { jobAddress } from "../routes.js";
import { uploader } from "../views/uploader.js";

/**
 * Says what the latest copy found, unless all was well.
 * @param {Lease} lease
 */
export function latestCopyNotice({ copies, depositReturned }) {
  const latest = copies.at(-1);
  if (!latest || latest.overallLevel === "SAFE" || depositReturned) return false;
  const { viewedAt, changes, jobId } = latest;
  const level = decidedLevel(latest);
  return notice(
    verdictTones[level],
    h("strong", {}, prose(t("lease.latest", { time: moment(viewedAt), level: t(`level.${level}`) }))),
    changes && changes.level !== "info" && h("p", {}, prose(changes.summary)),
    h("p", {}, h("a", { href: jobAddress(jobId) }, t("lease.openReport"))),
  );
}

/** @type {(lease: Lease, onCopy: () => void, onWithdraw: (event: Event, entry: string) => void) => HTMLElement} */
export function copiesCard({ copies, conditions }, onCopy, onWithdraw) {
  const rows = copies.map(({ jobId, viewedAt, overallLevel, outcome, changes }) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: jobAddress(jobId) },
        levelBadge(decidedLevel({ overallLevel, outcome })),
        h("strong", {}, prose(t("history.copy", { time: moment(viewedAt) }))),
        changes && h("span", { class: "hint" }, prose(changes.summary)),
      ),
    ),
  );
  const promises = conditions.map(({ entry, reduceTo }) =>
    h(
      "li",
      { class: "spread" },
      prose(reduceTo ? t("lease.promise.cut", { entry, sum: won(reduceTo) }) : t("lease.promise.strike", { entry })),
      button(t("lease.promise.withdraw"), (event) => onWithdraw(event, entry), { look: "link" }),
    ),
  );
  return h(
    "section",
    { class: "card history" },
    h("h2", {}, t("lease.copies")),
    h("ul", {}, rows.reverse()),
    button(t("lease.addCopy"), onCopy, { icon: "upload" }),
    promises.length > 0 && [h("h3", {}, t("lease.promises")), h("ul", {}, promises)],
  );
}

/**
 * Takes a new copy on the answers given with the latest. Its report then joins the lease.
 * @type {(lease: Lease, signal: AbortSignal) => void}
 */
export function openNewCopy({ copies, stage, balanceDate }, signal) {
  const since = copies.at(-1)?.jobId;
  const form = loaded(
    async () => (since ? optionsForNewerCopy(await getJob(since, signal)) : /** @type {JobRequest} */ ({})),
    (given) => {
      const options = { ...given, stage: stage === "returned" ? "living" : stage };
      // Once the tenant has said when they moved in, that stands. Until then the lease has the latest plan.
      if (!given.moveInDate || !hasMovedIn(given.stage ?? "")) options.moveInDate = balanceDate;
      return uploader(signal, { options, since });
    },
  );
  openDialog(t("lease.addCopy"), "small", h("p", {}, t("lease.addCopy.lede")), quotaNote(), form);
}

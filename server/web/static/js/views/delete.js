/** @import { JobSummary } from "../types.js" */
import { deleteJob } from "../api.js";
import { forgetDraft } from "../ask/draft.js";
import { button, errorSlot, openDialog, prose, tellDone } from "../controls.js";
import { h } from "../dom.js";
import { moment } from "../format.js";
import { deleteHome } from "../home/api.js";
import { t } from "../language.js";
import { go, historyAddress } from "../routes.js";

/**
 * Says what would go, and erases it if asked: a job with no home, every job on one copy of a home's registry, since
 * each holds the file, or the whole home. Then it shows the history.
 * @param {Partial<JobSummary>} subject with no jobId it is the whole home
 */
export function confirmDelete({ jobId, homeId, address, fileName, viewedAt, leased }) {
  const errors = errorSlot();
  /** @type {(label: string, request: () => Promise<{deleted: string[]} | undefined>, main: boolean) => HTMLElement} */
  const eraseButton = (label, request, main) => {
    const erase = async () => {
      ((await request())?.deleted ?? [jobId ?? ""]).forEach(forgetDraft);
      tellDone(t("delete.done"));
      await go(historyAddress);
    };
    return errors.button(label, erase, { look: main ? "destructive" : undefined });
  };
  const scope = homeId ? "copy" : "job";
  const dialog = openDialog(
    t("delete.title"),
    "small",
    h("p", {}, h("strong", { lang: "ko" }, address || fileName)),
    jobId && viewedAt && h("p", { class: "hint" }, prose(copyName({ viewedAt }))),
    h("p", {}, t("delete.body")),
    leased && h("p", {}, h("strong", {}, t("delete.leased"))),
    errors.element,
    h(
      "div",
      { class: "actions" },
      jobId && eraseButton(t(`delete.${scope}`), () => deleteJob(jobId, scope), true),
      homeId && eraseButton(t("delete.home"), () => deleteHome(homeId), !jobId),
      button(t("delete.keep"), () => dialog.close()),
    ),
  );
}

/**
 * Tells one copy of a registry from another, which their files' names do not.
 * @param {{viewedAt?: string}} copy
 */
export const copyName = ({ viewedAt }) => t("history.copy", { time: moment(viewedAt) });

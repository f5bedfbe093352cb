/** @import { Copy, Home } from "../homes.js" */
import { deleteJob } from "../api.js";
import { forgetDraft } from "../ask/draft.js";
import { button, errorSlot, loaded, openDialog, prose } from "../controls.js";
import { announce, h } from "../dom.js";
import { moment } from "../format.js";
import { findHome } from "../homes.js";
import { t } from "../language.js";
import { go, historyAddress } from "../routes.js";

/**
 * Says what would go, and erases it if asked: every job on one copy of a registry, since each holds the file, or on
 * the whole home. Then it shows the history.
 * @type {(jobId: string, scope: "copy" | "home") => void}
 */
export function confirmDelete(jobId, scope) {
  const errors = errorSlot();
  /** @type {(chosen: typeof scope, count: number) => HTMLElement} */
  const eraseButton = (chosen, count) => {
    const erase = async () => {
      (await deleteJob(jobId, chosen)).deleted.forEach(forgetDraft);
      announce(t("delete.done"));
      await go(historyAddress);
    };
    const look = chosen === scope ? "destructive" : undefined;
    return errors.button(t(`delete.${chosen}`, { count }), erase, { look });
  };
  /** @param {{home: Home, copy: Copy} | undefined} found */
  const describe = (found) => {
    if (!found) return h("p", {}, t("error.gone"));
    const { home, copy } = found;
    return [
      h("p", {}, h("strong", { lang: "ko" }, copy[0].address || copy[0].fileName)),
      h("ul", { class: "hint" }, (scope === "home" ? home : [copy]).map(copyLine)),
      h("p", {}, t("delete.body")),
      home.flat().some(({ leased }) => leased) && h("p", {}, h("strong", {}, t("delete.leased"))),
      errors.element,
      h(
        "div",
        { class: "actions" },
        scope === "copy" && eraseButton("copy", copy.length),
        (scope === "home" || home.length > 1) && eraseButton("home", home.flat().length),
        button(t("delete.keep"), () => dialog.close()),
      ),
    ];
  };
  const dialog = openDialog(t("delete.title"), "small", loaded(() => findHome(jobId), describe));
}

/**
 * Tells one copy of a registry from another, which their files' names do not.
 * @param {Copy} copy
 */
export const copyName = ([{ viewedAt, createdAt }]) =>
  viewedAt ? t("history.copy", { time: moment(viewedAt) }) : t("history.uploaded", { time: moment(createdAt) });

/** @param {Copy} copy */
const copyLine = (copy) => h("li", {}, prose(copyName(copy)));

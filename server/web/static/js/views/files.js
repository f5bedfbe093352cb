/** @import { Job } from "../types.js" */
import { button, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { uploader } from "./uploader.js";

/** @type {(job: Job, since: string | undefined, signal: AbortSignal) => HTMLElement} */
export function changeFilesButton(job, since, signal) {
  const open = () =>
    openDialog(t("files.change"), "small", h("p", {}, t("files.lede")), uploader(signal, { source: job, since }));
  return button(t("files.change"), open, { icon: "upload" });
}

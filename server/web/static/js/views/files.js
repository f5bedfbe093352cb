/** @import { Job } from "../types.js" */
import { button, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { uploader } from "./uploader.js";

/** @type {(job: Job, signal: AbortSignal) => HTMLElement} */
export function changeFilesButton(job, signal) {
  const open = () =>
    openDialog(t("files.change"), "small", h("p", {}, t("files.lede")), uploader(signal, { source: job }));
  return button(t("files.change"), open, { icon: "upload" });
}

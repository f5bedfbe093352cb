/** @import { Fields } from "../types.js" */
import { upload } from "../api.js";
import { button, errorSlot, iconButton } from "../controls.js";
import { announce, fill, h } from "../dom.js";
import { field } from "../fields.js";
import { fileSize, percent } from "../format.js";
import { icon } from "../icons.js";
import { t } from "../language.js";
import { go, jobAddress } from "../routes.js";

/**
 * The last upload, so that a file which turns out to need a password need not be chosen again.
 * @type {{jobId: string, files: File[]} | undefined}
 */
let lastUpload;

/** @param {string} jobId */
export const filesUploadedFor = (jobId) => (lastUpload?.jobId === jobId ? lastUpload.files : []);

/**
 * The form that takes a home's files and starts a job. Files gather in a list first, since a
 * phone picks the building and the land, or each scanned page, one at a time.
 * @param {AbortSignal} signal
 * @param {{options?: Fields, since?: string, files?: File[], askPassword?: boolean}} [start]
 */
export function uploader(signal, { options = {}, since, files = [], askPassword = false } = {}) {
  let chosen = files;
  const list = h("ul", { class: "files" });
  const password =
    askPassword &&
    field(t("upload.password"), t("upload.password.hint"), { name: "password", type: "password", required: true });
  const submit = h("button", { type: "submit", class: "button primary wide" }, t("upload.start"));
  const sending = h("div", { class: "sending" });
  const errors = errorSlot();
  const zone = dropZone((added) => {
    choose([...chosen, ...added.filter((file) => !chosen.some((other) => sameFile(file, other)))]);
    announce(t("upload.chosen", { count: chosen.length }));
    if (chosen.length) (password ? password.input : submit).focus();
  });
  const form = h(
    "form",
    { class: "uploader" },
    zone,
    list,
    password && password.element,
    errors.element,
    submit,
    sending,
  );

  /** @param {File[]} next */
  function choose(next) {
    chosen = next;
    form.classList.toggle("has-files", chosen.length > 0);
    fill(
      list,
      chosen.map((file) =>
        fileRow(file, () => {
          choose(chosen.filter((other) => other !== file));
          zone.querySelector("input")?.focus();
        }),
      ),
    );
  }

  async function send() {
    const stop = new AbortController();
    signal.addEventListener("abort", () => stop.abort());
    const bar = h("progress", { value: 0, "aria-label": t("upload.progress") });
    const label = h("span", {}, t("upload.sending", { percent: percent(0) }));
    fill(
      sending,
      bar,
      label,
      button(t("action.cancel"), () => stop.abort(), { look: "quiet" }),
    );
    /** @param {number} fraction */
    const onProgress = (fraction) => {
      bar.value = fraction;
      label.textContent = t("upload.sending", { percent: percent(Math.floor(fraction * 100) / 100) });
    };
    try {
      const fields = { ...options, password: password ? password.input.value : undefined };
      const { jobId } = await upload(chosen, fields, { signal: stop.signal, onProgress });
      lastUpload = { jobId, files: chosen };
      go(jobAddress(jobId, since));
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    } finally {
      fill(sending);
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (chosen.length) errors.attempt(submit, send);
  });
  choose(chosen);
  return form;
}

/** @param {(files: File[]) => void} onFiles */
function dropZone(onFiles) {
  const input = h("input", {
    type: "file",
    multiple: true,
    accept: ".pdf,application/pdf,image/jpeg,image/png,image/webp,image/heic,.heic,.heif",
    class: "visually-hidden",
  });
  input.addEventListener("change", () => {
    onFiles([...(input.files ?? [])]);
    input.value = ""; // so that a removed file can be chosen again
  });
  const zone = h(
    "label",
    { class: "drop-zone" },
    input,
    icon("upload"),
    h("strong", { class: "when-empty" }, t("upload.choose")),
    h("strong", { class: "when-chosen" }, t("upload.add")),
    h("span", { class: "hint" }, t("upload.hint")),
  );
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", ({ dataTransfer }) => {
    zone.classList.remove("over");
    onFiles([...(dataTransfer?.files ?? [])]);
  });
  return zone;
}

/** @type {(file: File, onRemove: () => void) => HTMLElement} */
const fileRow = (file, onRemove) =>
  h(
    "li",
    {},
    icon("file"),
    h("span", { class: "name" }, file.name),
    h("span", { class: "hint" }, fileSize(file.size)),
    iconButton("close", t("upload.remove", { name: file.name }), onRemove),
  );

/** @type {(a: File, b: File) => boolean} */
const sameFile = (a, b) => a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

/** @import { Job, JobRequest } from "../types.js" */
/** @import { StoredFile } from "./file-row.js" */
import { deleteJob } from "../api.js";
import { moveDraft } from "../ask/draft.js";
import { button, errorSlot, notice } from "../controls.js";
import { announce, fill, h, newId } from "../dom.js";
import { field } from "../fields.js";
import { percent } from "../format.js";
import { icon } from "../icons.js";
import { t } from "../language.js";
import { ApiError } from "../request.js";
import { go, jobAddress } from "../routes.js";
import { upload } from "../upload.js";
import { chosenRow, storedRow } from "./file-row.js";

/** @param {Job} [job] */
export const isLocked = (job) => job?.error?.code === "PASSWORD_REQUIRED" || job?.error?.code === "WRONG_PASSWORD";

/** @param {StoredFile[]} files */
export const homesOf = (files) => [...new Set(files.flatMap(({ home }) => home ?? []))];

/**
 * Whether an uploader shows other files than its job has.
 * @param {HTMLFormElement} form
 */
export const isUnsent = (form) => form.classList.contains("unsent");

/**
 * The form that takes a home's files and starts a job. Files gather in a list first, since a phone picks the building
 * and the land, or each scanned page, one at a time. With a source, the list starts with that job's files, and the new
 * job takes over its answers and, unless it has a report, its place.
 * @param {AbortSignal} signal
 * @param {{source?: Job, options?: JobRequest}} [start]
 */
export function uploader(signal, { source, options = {} } = {}) {
  const stored = source?.files ?? [];
  /** @type {Map<StoredFile, HTMLElement>} those that have not been removed, each with its row */
  const listed = new Map();
  /** @type {Map<File, HTMLElement>} */
  const chosen = new Map();
  /** @type {<Key>(rows: Map<Key, HTMLElement>, file: Key) => () => void} */
  const remover = (rows, file) => () => {
    rows.delete(file);
    draw();
    zone.querySelector("input")?.focus();
  };
  if (source?.filesKept) stored.forEach((file) => listed.set(file, storedRow(source, file, remover(listed, file))));

  const homes = h("div", { class: "actions", role: "group", "aria-label": t("ended.homes") });
  const list = h("ul", { class: "files" });
  const password = isLocked(source) && passwordField();
  const label = t(source ? "upload.again" : "upload.start");
  const submit = h("button", { type: "submit", class: "button primary wide" }, label);
  const sending = h("div", { class: "sending" });
  const errors = errorSlot();
  const zone = dropZone((added) => {
    const fresh = added.filter((file) => ![...chosen.keys()].some((other) => sameFile(file, other)));
    fresh.forEach((file) => chosen.set(file, chosenRow(file, remover(chosen, file))));
    draw();
    announce(t("upload.chosen", { count: chosen.size }));
    submit.focus();
  });
  const form = h(
    "form",
    { class: "uploader" },
    source && !source.filesKept && notice("info", t("upload.gone")),
    [homes, list, password && password.element, zone, errors.element, submit, sending],
  );

  /** A refused file is left out, unless a password may open it. */
  const kept = () => [...listed.keys()].filter(({ refused }) => !refused || (password && password.input.value));

  /** @param {string} home */
  function keepOnly(home) {
    stored.filter((file) => file.home && file.home !== home).forEach((file) => listed.delete(file));
    draw();
    form.requestSubmit();
  }

  function draw() {
    const rivals = homesOf(kept());
    homes.hidden = rivals.length < 2;
    fill(homes, rivals.map((home) => button(home, () => keepOnly(home))));
    fill(list, [...listed.values(), ...chosen.values()]);
    const changed = chosen.size > 0 || (listed.size > 0 && listed.size < stored.length);
    const ended = source?.status === "FAILED" || source?.status === "CANCELLED";
    form.classList.toggle("has-files", kept().length + chosen.size > 0);
    form.classList.toggle("unsent", changed);
    submit.hidden = !homes.hidden || !(chosen.size || password || (kept().length && (ended || changed)));
  }

  async function send() {
    if (kept().length + chosen.size === 0) throw new ApiError("FILE_REQUIRED", t("upload.nothing"));
    const stop = new AbortController();
    signal.addEventListener("abort", () => stop.abort());
    const fields = {
      ...options,
      password: password ? password.input.value : undefined,
      remove: source && stored.flatMap((file, index) => (kept().includes(file) ? [] : [index])).join(),
    };
    try {
      const onProgress = showProgress(sending, () => stop.abort());
      const how = { sourceId: source?.jobId, signal: stop.signal, onProgress };
      const { jobId } = await upload([...chosen.keys()], fields, how);
      await handOver(source, jobId);
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    } finally {
      fill(sending);
    }
  }

  form.addEventListener("input", () => fill(errors.element));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    errors.attempt(submit, send);
  });
  draw();
  return form;
}

/** @type {(source: Job | undefined, jobId: string) => Promise<void>} */
async function handOver(source, jobId) {
  if (source) moveDraft(source.jobId, jobId);
  const superseded = source && !source.result;
  await go(jobAddress(jobId), { replace: superseded });
  // If this fails, the old job is one more line in the history.
  if (superseded && source.jobId !== jobId) await deleteJob(source.jobId).catch(() => {});
}

/** @type {(place: HTMLElement, onCancel: () => void) => (fraction: number) => void} */
function showProgress(place, onCancel) {
  const bar = h("progress", { "aria-label": t("upload.progress") });
  const label = h("span");
  fill(place, bar, label, button(t("action.cancel"), onCancel, { look: "quiet" }));
  /** @param {number} fraction */
  const update = (fraction) => {
    bar.value = fraction;
    label.textContent = t("upload.sending", { percent: percent(Math.floor(fraction * 100) / 100) });
  };
  update(0);
  return update;
}

function passwordField() {
  const [id, hintId] = [newId(), newId()];
  const password = field({ id, name: "password", type: "password", "aria-describedby": hintId });
  password.element.prepend(
    h("label", { for: id }, t("upload.password")),
    h("p", { id: hintId, class: "hint" }, t("upload.password.hint")),
  );
  return password;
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

/** @type {(a: File, b: File) => boolean} */
const sameFile = (a, b) => a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

// One file in the upload form's list. Phones give every photo the same name, so a photo is shown by its looks.

/** @import { Job } from "../types.js" */
import { thumbnailAddress } from "../api.js";
import { iconButton } from "../controls.js";
import { h } from "../dom.js";
import { fileSize } from "../format.js";
import { icon } from "../icons.js";
import { t } from "../language.js";

/** @typedef {Job["files"][number]} StoredFile */

const faults = /** @type {const} */ ([
  "PASSWORD_REQUIRED",
  "WRONG_PASSWORD",
  "BROKEN_IMAGE",
  "IMAGE_TOO_LARGE",
  "IMAGE_TOO_SMALL",
  "PICTURE_TOO_FAR",
  "PICTURE_TOO_DARK",
  "PICTURE_BLURRED",
  "PICTURE_CUT_OFF",
]);

/** @type {(job: Job, file: StoredFile, onRemove: () => void) => HTMLElement} */
export function storedRow(job, file, onRemove) {
  const { name, refused, code, home } = file;
  const fault = refused ? t(`fault.${faults.find((known) => known === code) ?? "other"}`) : "";
  const address = /\.pdf$/i.test(name) ? undefined : thumbnailAddress(job.jobId, job.files.indexOf(file));
  return row(file, fault || home, address, onRemove);
}

/** @type {(file: File, onRemove: () => void) => HTMLElement} */
export const chosenRow = (file, onRemove) =>
  row(file, fileSize(file.size), file.type.startsWith("image/") ? URL.createObjectURL(file) : undefined, onRemove);

/**
 * @param {{name: string, refused?: boolean}} file
 * @param {string | undefined} note
 * @param {string | undefined} address of its picture
 * @param {() => void} onRemove
 */
function row({ name, refused }, note, address, onRemove) {
  const symbol = icon(refused ? "warn" : "file");
  if (address) {
    const image = h("img", { src: address, alt: "" });
    // The symbol stays if this browser cannot show it.
    image.decode().then(() => symbol.replaceWith(image), () => {}).finally(() => URL.revokeObjectURL(address));
  }
  return h(
    "li",
    { class: refused && "refused" },
    // Its place is kept, so that its coming moves no button under a finger.
    address ? h("span", { class: "thumbnail" }, symbol) : symbol,
    h("div", {}, h("strong", {}, name), h("p", { class: "hint" }, note)),
    iconButton("close", t("upload.remove", { name }), onRemove),
  );
}

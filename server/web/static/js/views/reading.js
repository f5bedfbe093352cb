/** @import { Job, Reading } from "../types.js" */
import { notice, prose, spread } from "../controls.js";
import { h } from "../dom.js";
import { day, dotted, moment, won } from "../format.js";
import { t } from "../language.js";
import { evidenceButton } from "../report/evidence.js";

/**
 * What was read in a registry.
 * @type {(job: Job, reading: Reading, index: number) => HTMLElement}
 */
export function readingCard(job, reading, index) {
  const { property, owners, rights } = reading;
  /** @param {Reading["owners"][number]} owner */
  const share = (owner) =>
    owner.joint ? t("review.joint") : owners.length > 1 && t("review.share", { share: owner.share });
  return h(
    "section",
    { class: "card reading" },
    h("p", { class: "eyebrow" }, dotted(property.kind && t(`property.${property.kind}`), property.uniqueNumber)),
    h("h2", { lang: "ko" }, property.address || reading.file),
    h("p", { class: "hint" }, prose(t("review.viewedAt", { time: moment(reading.viewedAt), pages: reading.pages }))),
    reading.ocr && notice("info", t("review.ocr")),
    h("h3", {}, t("review.owners")),
    owners.length
      ? h(
          "ul",
          { class: "owners" },
          owners.map((owner) =>
            h("li", {}, h("strong", { lang: "ko" }, owner.name), h("span", { class: "hint" }, share(owner))),
          ),
        )
      : h("p", { class: "hint" }, t("review.noOwners")),
    h("h3", {}, t("review.rights", { count: rights.length })),
    rights.length
      ? h(
          "ul",
          { class: "rows" },
          rights.map((right) => rightRow(job, reading, index, right)),
        )
      : h("p", { class: "hint" }, t("review.noRights")),
  );
}

/** @type {(job: Job, reading: Reading, index: number, right: Reading["rights"][number]) => HTMLElement} */
function rightRow(job, reading, index, right) {
  const entry = reading.entries.find(({ section, rank }) => section === right.section && rank === right.rank);
  return h(
    "li",
    {},
    spread(
      h("strong", {}, t(`right.${right.kind}`)),
      right.amount !== null && h("strong", { class: "sum" }, won(right.amount)),
    ),
    spread(
      h(
        "div",
        { class: "hint" },
        right.holder && h("p", { lang: "ko" }, right.holder),
        h("p", {}, day(right.receivedOn)),
      ),
      entry && evidenceButton(job, { ...entry, reading: index, quote: `${entry.purpose} ${entry.details}` }),
    ),
  );
}

/** @import { Job, Reading } from "../types.js" */
import { approve, setOptions } from "../api.js";
import { errorSlot, notice } from "../controls.js";
import { h } from "../dom.js";
import { day, dotted, moment, won } from "../format.js";
import { language, t } from "../language.js";
import { comparison } from "../report/changes.js";
import { doubtsNotice } from "../report/doubts.js";
import { evidenceButton } from "../report/evidence.js";
import { lookUpNotice } from "../report/market.js";
import { ledgerCard } from "./ledger.js";
import { cancelButton } from "./progress.js";
import { termsForm } from "./terms.js";

/**
 * Shows what was read, and takes the terms to judge it by.
 * @type {(job: Job, since: string | undefined) => HTMLElement}
 */
export function reviewView(job, since) {
  const readings = job.readings ?? [];
  const doubts = [...readings, ...job.ledgers]
    .flatMap((reading) => reading.doubts)
    .map((doubt) => (language === "en" ? doubt.messageEn : doubt.message));
  const errors = errorSlot();
  const form = termsForm(job, {
    submitLabel: t("review.approve"),
    beside: cancelButton(job, errors),
    async onSubmit(options, landlordName) {
      const { optionsVersion } = await setOptions(job.jobId, options);
      await approve(job.jobId, { optionsVersion, landlordName });
    },
  });
  return h(
    "div",
    { class: "review", "data-view": "review" },
    h("header", {}, h("h1", {}, t("review.title")), h("p", { class: "lede" }, t("review.lede"))),
    h(
      "div",
      { class: "stack" },
      doubtsNotice(doubts),
      since && comparison(job, since).section,
      readings.map((reading, index) => readingCard(job, reading, index)),
      job.ledgers.map((ledger, index) => ledgerCard(job, ledger, index)),
      lookUpNotice(job.market),
    ),
    h("section", { class: "card" }, h("h2", {}, t("review.terms")), form, errors.element),
  );
}

/** @type {(job: Job, reading: Reading, index: number) => HTMLElement} */
function readingCard(job, reading, index) {
  const { property, owners, rights } = reading;
  /** @param {Reading["owners"][number]} owner */
  const share = (owner) =>
    owner.joint ? t("review.joint") : owners.length > 1 && t("review.share", { share: owner.share });
  return h(
    "section",
    { class: "card reading" },
    h("p", { class: "eyebrow" }, dotted(t(`property.${property.kind}`), property.uniqueNumber)),
    h("h2", { lang: "ko" }, property.address),
    h("p", { class: "hint" }, t("review.viewedAt", { time: moment(reading.viewedAt), pages: reading.pages })),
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
    h(
      "div",
      { class: "spread" },
      h("strong", {}, t(`right.${right.kind}`)),
      right.amount !== null && h("strong", { class: "sum" }, won(right.amount)),
    ),
    h(
      "div",
      { class: "spread" },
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

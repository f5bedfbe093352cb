/** @import { Home, Job, Raised } from "../types.js" */
import { quotaNote } from "../allowance.js";
import { approve, setOptions } from "../api.js";
import { interview } from "../ask/interview.js";
import { strayNote } from "../ask/questions.js";
import { notice, prose, spread } from "../controls.js";
import { h } from "../dom.js";
import { language, t } from "../language.js";
import { doubtsNotice } from "../report/doubts.js";
import { lookUpNotice } from "../report/market.js";
import { alarmNotice } from "../report/verdict.js";
import { contractCard } from "./contract.js";
import { changeFilesButton } from "./files.js";
import { ledgerCard } from "./ledger.js";
import { cancelButton } from "./progress.js";
import { readingCard } from "./reading.js";

/**
 * Asks for the terms to judge a home by, beside what was read of it.
 * @type {(job: Job, raised: Raised, home: Home | undefined, signal: AbortSignal) => HTMLElement}
 */
export function reviewView(job, raised, home, signal) {
  /** @param {number} index among the registries, and then the other papers */
  const aside = (index) => raised.setAside.filter(({ reading }) => reading === index);
  /** @param {number} index */
  const isReplaced = (index) => aside(index).some(({ why }) => why === "replaced");
  const doubts = [...job.readings, ...job.ledgers]
    .filter((_, index) => aside(index).length === 0)
    .flatMap((reading) => reading.doubts)
    .map((doubt) => (language === "en" ? doubt.messageEn : doubt.message));
  const questions = interview(job, raised, {
    home,
    signal,
    level: "h1",
    startAt: history.state?.step,
    submitLabel: t("review.approve"),
    async onSubmit({ landlordName, ...options }) {
      const { optionsVersion } = await setOptions(job.jobId, options);
      await approve(job.jobId, { optionsVersion, landlordName });
    },
  });
  return h(
    "div",
    { class: "review", "data-view": "review" },
    h(
      "div",
      { class: "stack" },
      quotaNote(job),
      alarmNotice(job),
      doubtsNotice(doubts, changeFilesButton(job, signal)),
      job.unread.length > 0 &&
        notice(
          "unknown",
          h("p", {}, prose(t("review.unread", { files: job.unread.map(({ file }) => file).join(", ") }))),
          doubts.length === 0 && changeFilesButton(job, signal),
        ),
      h("section", { class: "card" }, h("p", { class: "eyebrow", lang: "ko" }, job.address), questions),
    ),
    h(
      "div",
      { class: "stack" },
      h("header", {}, h("h2", {}, t("review.title")), h("p", { class: "hint" }, t("review.lede"))),
      job.readings.map((reading, index) => !isReplaced(index) && readingCard(job, reading, index)),
      job.ledgers.map((ledger, place) => {
        const index = job.readings.length + place;
        return !isReplaced(index) && ledgerCard(job, ledger, index, strayNote(aside(index)));
      }),
      job.contracts.map((contract, place) => {
        const index = job.readings.length + job.ledgers.length + place;
        return !isReplaced(index) && contractCard(job, contract, index);
      }),
      lookUpNotice(job.market),
      spread(changeFilesButton(job, signal), cancelButton(job)),
    ),
  );
}

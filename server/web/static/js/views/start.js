/** @import { Home, JobSummary, Sample } from "../types.js" */
import { quotaNote, retentionNote } from "../allowance.js";
import { listJobs, listSamples, trySample } from "../api.js";
import { card, errorSlot, loaded } from "../controls.js";
import { h } from "../dom.js";
import { listHomes } from "../home/api.js";
import { homeView } from "../home/home.js";
import { icon } from "../icons.js";
import { language, t } from "../language.js";
import { ApiError } from "../request.js";
import { go, homeAddress, jobAddress } from "../routes.js";
import { homeCard, jobList } from "./history.js";
import { uploader } from "./uploader.js";

/** The start page has only the latest, and the history has them all. */
const homesAtStart = 2;

/** @param {unknown} error */
function unlessSignedOut(error) {
  if (error instanceof ApiError && error.code === "SIGNED_OUT") throw error;
  return undefined;
}

/** The upload form must not fail for want of these. */
const own = async () => {
  const lists = Promise.all([listHomes(), listJobs("PENDING"), listJobs("IN_PROGRESS")]);
  const [homes = [], pending = [], running = []] = (await lists.catch(unlessSignedOut)) ?? [];
  return { homes: homes.filter(({ sample }) => !sample), unfinished: [...pending, ...running] };
};

/**
 * A tenant who comes back to the site lands on the home that they have signed for, unless something is unfinished.
 * @param {AbortSignal} signal
 */
export async function landingView(signal) {
  const { homes, unfinished } = await own();
  const signed = homes.find(({ standing: { stage } }) => stage !== "before_contract" && stage !== "returned");
  if (!signed || unfinished.length > 0 || signal.aborted) return startPage(homes, unfinished, signal);
  history.replaceState(history.state, "", homeAddress(signed.homeId));
  return homeView(signed.homeId, signal);
}

/** @param {AbortSignal} signal */
export const startView = (signal) => own().then(({ homes, unfinished }) => startPage(homes, unfinished, signal));

/** @type {(homes: Home[], unfinished: JobSummary[], signal: AbortSignal) => HTMLElement} */
function startPage(homes, unfinished, signal) {
  const promises = /** @type {const} */ (["verdict", "recovery", "clauses"]);
  const steps = /** @type {const} */ (["site", "kind", "save", "ledger", "contract"]);
  return h(
    "div",
    { class: "start-page", "data-view": "start" },
    h(
      "header",
      { class: "hero" },
      h("h1", {}, t("start.title")),
      h("p", { class: "lede" }, t("start.lede")),
      h(
        "ul",
        { class: "promises" },
        promises.map((key) => h("li", {}, icon("check"), t(`start.promise.${key}`))),
      ),
    ),
    unfinished.length > 0 && h("div", { class: "recent" }, card(t("start.unfinished"), jobList(unfinished))),
    h("div", { class: "card start" }, quotaNote(), uploader(signal), retentionNote()),
    homes.length > 0 && h("div", { class: "recent stack" }, homes.slice(0, homesAtStart).map(homeCard)),
    h(
      "section",
      { class: "how" },
      h("h2", {}, t("start.how")),
      h(
        "ol",
        { class: "numbered" },
        steps.map((key) => h("li", {}, t(`start.how.${key}`))),
      ),
    ),
    samples(),
  );
}

function samples() {
  const errors = errorSlot();
  /** @param {Sample} sample */
  const row = (sample) => {
    const start = async () => go(jobAddress((await trySample(sample)).jobId));
    /** @param {Event} event */
    const onclick = (event) => errors.attempt(event.currentTarget, start);
    return h(
      "li",
      {},
      h("button", { type: "button", onclick }, icon("file"), h("span", {}, sample.title[language]), icon("next")),
    );
  };
  return h(
    "section",
    { class: "samples" },
    h("h2", {}, t("start.samples")),
    h("p", { class: "hint" }, t("start.samples.hint")),
    loaded(listSamples, (all) => h("ul", { class: "sample-list" }, all.map(row))),
    errors.element,
  );
}

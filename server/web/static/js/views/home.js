/** @import { Sample } from "../types.js" */
import { quotaNote, retentionNote } from "../allowance.js";
import { listSamples, trySample } from "../api.js";
import { errorSlot, loaded } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { language, t } from "../language.js";
import { go, jobAddress } from "../routes.js";
import { uploader } from "./uploader.js";

/** @param {AbortSignal} signal */
export function homeView(signal) {
  const promises = /** @type {const} */ (["verdict", "recovery", "clauses"]);
  const steps = /** @type {const} */ (["site", "kind", "save", "ledger"]);
  return h(
    "div",
    { class: "home", "data-view": "home" },
    h(
      "header",
      { class: "hero" },
      h("h1", {}, t("home.title")),
      h("p", { class: "lede" }, t("home.lede")),
      h(
        "ul",
        { class: "promises" },
        promises.map((key) => h("li", {}, icon("check"), t(`home.promise.${key}`))),
      ),
    ),
    h("div", { class: "card start" }, quotaNote(), uploader(signal), retentionNote()),
    h(
      "section",
      { class: "how" },
      h("h2", {}, t("home.how")),
      h(
        "ol",
        { class: "numbered" },
        steps.map((key) => h("li", {}, t(`home.how.${key}`))),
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
    h("h2", {}, t("home.samples")),
    h("p", { class: "hint" }, t("home.samples.hint")),
    loaded(listSamples, (all) => h("ul", { class: "sample-list" }, all.map(row))),
    errors.element,
  );
}

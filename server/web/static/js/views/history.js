/** @import { Copy, Home } from "../homes.js" */
/** @import { JobSummary } from "../types.js" */
import { retentionNote } from "../allowance.js";
import { badge, button, iconButton, prose, verdictTones } from "../controls.js";
import { h } from "../dom.js";
import { dotted, moment, won } from "../format.js";
import { listHomes } from "../homes.js";
import { t } from "../language.js";
import { homeAddress, jobAddress } from "../routes.js";
import { confirmDelete, copyName } from "./delete.js";

export async function historyView() {
  const homes = await listHomes();
  return h(
    "div",
    { class: "narrow stack", "data-view": "history" },
    h(
      "div",
      { class: "spread" },
      h("h1", {}, t("site.history")),
      h("a", { class: "button primary", href: homeAddress }, t("action.new")),
    ),
    homes.length ? homes.map(homeCard) : h("p", { class: "card empty" }, t("history.empty")),
    h("p", { class: "hint" }, t("history.scope")),
    retentionNote(),
  );
}

/** @param {Home} home */
function homeCard(home) {
  const [[latest]] = home;
  return h(
    "section",
    { class: "card history" },
    latest.sample && h("p", { class: "eyebrow" }, t("history.sample")),
    h("h2", { lang: "ko" }, latest.address || latest.fileName),
    home.map((copy, index) => copyRows(copy, index > 0)),
    home.length > 1 &&
      button(t("history.deleteHome"), () => confirmDelete(latest.jobId, "home"), { look: "link", icon: "trash" }),
  );
}

/** @type {(copy: Copy, older: boolean) => HTMLElement} */
function copyRows(copy, older) {
  const name = copyName(copy);
  return h(
    "div",
    { class: "copy-rows" },
    h(
      "div",
      { class: "copy-name" },
      h("h3", {}, prose(dotted(name, older && t("history.older")))),
      iconButton("trash", t("history.delete", { name }), () => confirmDelete(copy[0].jobId, "copy")),
    ),
    h("ul", {}, copy.map(jobRow)),
  );
}

/** @param {JobSummary} job */
function jobRow(job) {
  const { deposit, price, stage } = job.options;
  const terms = dotted(
    deposit !== undefined && `${t("ask.deposit")} ${won(deposit)}`,
    price !== undefined && `${t("bar.price")} ${won(price)}`,
  );
  return h(
    "li",
    {},
    h(
      "a",
      { href: jobAddress(job.jobId) },
      outcomeBadge(job),
      terms && h("strong", {}, prose(terms)),
      h("span", { class: "hint" }, prose(dotted(stage && t(`ask.stage.${stage}`), moment(job.createdAt)))),
    ),
  );
}

/** @param {JobSummary} job */
function outcomeBadge({ safetyLevel, status, phase }) {
  if (safetyLevel) return badge(verdictTones[safetyLevel], t(`level.${safetyLevel}`));
  if (status === "FAILED" || status === "CANCELLED") return badge("info", t(`status.${status}`));
  return badge("waiting", t(phase === "awaiting_approval" ? "status.review" : "status.running"));
}

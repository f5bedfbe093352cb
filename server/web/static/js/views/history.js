/** @import { Copy, Home } from "../homes.js" */
/** @import { JobSummary, Lease } from "../types.js" */
import { retentionNote } from "../allowance.js";
import { badge, button, decidedLevel, iconButton, levelBadge, prose, spread } from "../controls.js";
import { h } from "../dom.js";
import { day, dotted, moment, won } from "../format.js";
import { listHomes } from "../homes.js";
import { t } from "../language.js";
import { listLeases } from "../lease/api.js";
import { nextStep } from "../lease/steps.js";
import { accountAddress, homeAddress, jobAddress, leaseAddress } from "../routes.js";
import { openComparison } from "./compare.js";
import { confirmDelete, copyName } from "./delete.js";

export async function historyView() {
  const [homes, leases] = await Promise.all([listHomes(), listLeases()]);
  return h(
    "div",
    { class: "narrow stack", "data-view": "history" },
    spread(h("h1", {}, t("site.history")), h("a", { class: "button primary", href: homeAddress }, t("action.new"))),
    leases.map(leaseCard),
    homes.length ? homes.map(homeCard) : h("p", { class: "card empty" }, t("history.empty")),
    h("p", { class: "hint" }, t("history.scope")),
    retentionNote(),
    h("a", { class: "button", href: accountAddress }, t("account.title")),
  );
}

/** @param {Lease} lease */
function leaseCard(lease) {
  const [step, latest] = [nextStep(lease), lease.copies.at(-1)];
  return h(
    "a",
    { class: "card lease-card", href: leaseAddress(lease.leaseId) },
    h("p", { class: "eyebrow" }, dotted(t("lease.open"), t(`lease.stage.${lease.stage}`))),
    h("h2", { lang: "ko" }, lease.address),
    latest && !lease.depositReturned && levelBadge(decidedLevel(latest)),
    step && h("p", {}, h("strong", {}, `${t("lease.next")}: `), prose(dotted(step.title, day(step.due)))),
  );
}

/** @param {Home} home */
function homeCard(home) {
  const [[latest]] = home;
  const reported = home.filter((copy) => copy.some(({ safetyLevel }) => safetyLevel));
  return h(
    "section",
    { class: "card history" },
    latest.sample && h("p", { class: "eyebrow" }, t("history.sample")),
    h("h2", { lang: "ko" }, latest.address || latest.fileName),
    home.map((copy, index) => copyRows(copy, index > 0)),
    home.length > 1 &&
      spread(
        reported.length > 1 && button(t("compare.title"), () => openComparison(reported), { look: "link" }),
        button(t("history.deleteHome"), () => confirmDelete(latest.jobId, "home"), { look: "link", icon: "trash" }),
      ),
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
function outcomeBadge({ overallLevel, outcome, status, phase }) {
  if (overallLevel) return levelBadge(decidedLevel({ overallLevel, outcome }));
  if (status === "FAILED" || status === "CANCELLED") return badge("info", t(`status.${status}`));
  return badge("waiting", t(phase === "awaiting_approval" ? "status.review" : "status.running"));
}

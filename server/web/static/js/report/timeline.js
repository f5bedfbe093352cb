/** @import { Job, Report, TimelineEvent } from "../types.js" */
import { button, prose, spread } from "../controls.js";
import { h } from "../dom.js";
import { day, dotted, won } from "../format.js";
import { t } from "../language.js";
import { evidenceButton } from "./evidence.js";
import { section } from "./section.js";

/** An old building has dozens of dead entries; past this many they wait behind a button. */
const mostPastShown = 5;

/** @type {(job: Job | undefined, report: Report) => HTMLElement} */
export function timelineSection(job, report) {
  const past = report.timeline.filter(({ live }) => !live).length;
  const list = h(
    "ol",
    { class: "timeline" },
    report.timeline.map((event) => eventRow(job, report, event)),
  );
  const long = past > mostPastShown;
  list.classList.toggle("live-only", long);
  const toggle = button(t("timeline.showPast", { count: past }), () => {
    const hidden = list.classList.toggle("live-only");
    toggle.textContent = hidden ? t("timeline.showPast", { count: past }) : t("timeline.hidePast");
  });
  return section("timeline", h("p", { class: "hint" }, t("timeline.lede")), long && toggle, list);
}

/** @type {(job: Job | undefined, report: Report, event: TimelineEvent) => HTMLElement} */
function eventRow(job, report, { kind, label, holder, amount, note, date, live, evidence }) {
  const role = kind === "ownership" ? "owner" : "right";
  const state = live ? "live" : "past";
  const cancellation = report.cancelled.find(
    (entry) =>
      !live &&
      // A trust shares its row with a transfer.
      (role === "right" || !entry.kind) &&
      entry.evidence.reading === evidence.reading &&
      entry.evidence.section === evidence.section &&
      entry.evidence.rank === evidence.rank,
  );
  return h(
    "li",
    { class: `${role} ${state}` },
    spread(
      h("span", { class: "hint" }, prose(dotted(day(date), t(`timeline.${role}.${state}`)))),
      evidenceButton(job, evidence),
    ),
    spread(h("strong", {}, label), amount != null && h("strong", { class: "sum" }, won(amount))),
    h("p", { class: "hint" }, dotted(holder, note, cancellation?.note)),
  );
}

// A lease's next step, and its whole calendar.

/** @import { Lease, Step } from "../types.js" */
import { badge, button, buttonRow, card, folded, ignoreSecondTap, prose } from "../controls.js";
import { h } from "../dom.js";
import { day, dotted } from "../format.js";
import { draftButton } from "../home/drafts.js";
import { language, t } from "../language.js";

/** @typedef {(step: Step, done: boolean) => unknown} Tick */

const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });

/** @type {(lease: Lease, step: Step) => string} */
const when = ({ today }, { due }) =>
  dotted(day(due), relative.format((Date.parse(due) - Date.parse(today)) / 86_400_000, "day"));

/** @type {(lease: Lease, tick: Tick, onCopy: () => void) => HTMLElement | undefined} */
export function nextStepCard(lease, tick, onCopy) {
  const step = lease.steps.find(({ id }) => id === lease.nextStep);
  // On balance day several fall together, and none can wait.
  const others = lease.steps.filter((other) => other !== step && other.due === step?.due && !other.done);
  const finish = () => {
    // The step after it takes its place.
    ignoreSecondTap();
    if (step) tick(step, true);
  };
  return (
    step &&
    h(
      "section",
      { class: "card next-step", "data-next": step.id },
      h("p", { class: "eyebrow" }, t("lease.next")),
      h("h2", {}, step.title),
      h("p", { class: step.due < lease.today ? "loss" : "hint" }, prose(when(lease, step))),
      h("p", {}, step.why),
      others.length > 0 &&
        h("p", {}, h("strong", {}, t("lease.sameDay")), " ", others.map(({ title }) => title).join(", ")),
      buttonRow(
        step.needsCopy && button(t("home.addCopy"), onCopy, { look: "primary", icon: "upload" }),
        draftButton(lease.homeId, step.id),
        button(t("lease.done"), finish, { icon: "check" }),
      ),
    )
  );
}

/** @type {(lease: Lease, tick: Tick) => HTMLElement} */
export function calendarCard(lease, tick) {
  /** @param {Step} step */
  const row = (step) => {
    const box = h("input", { type: "checkbox", checked: step.done });
    box.addEventListener("change", () => tick(step, box.checked));
    const passed = !step.done && !step.ifUnpaid && step.until < lease.today;
    return h(
      "li",
      { "data-step": step.id, "aria-current": step.id === lease.nextStep && "step" },
      h("label", { class: "checkbox" }, box, step.title),
      h("p", { class: "hint" }, prose(day(step.due)), " ", passed && badge("info", t("lease.passed"))),
      folded(t("lease.why"), h("p", {}, step.why), !step.done && draftButton(lease.homeId, step.id)),
    );
  };
  /** @param {boolean} late */
  const list = (late) => h("ol", { class: "calendar" }, lease.steps.filter((step) => step.ifUnpaid === late).map(row));
  return card(
    t("lease.calendar"),
    list(false),
    !lease.depositReturned && [h("h3", {}, t("lease.ifUnpaid")), list(true)],
  );
}

/** @import { Report } from "../types.js" */
import { prose } from "../controls.js";
import { h } from "../dom.js";
import { day } from "../format.js";
import { draftButton } from "../home/drafts.js";
import { t } from "../language.js";
import { section } from "./section.js";

/** @type {(report: Report, homeId?: string) => HTMLElement | null} */
export function stepsSection({ actions = [], contacts = [] }, homeId) {
  const steps = actions.map(({ id, title, text, due }) =>
    h(
      "li",
      { "data-action": id },
      h("h3", {}, prose(title)),
      due && h("p", { class: "hint" }, t("steps.due", { date: day(due) })),
      h("p", {}, prose(text)),
      draftButton(homeId, id),
    ),
  );
  const calls = contacts.map(({ name, phone }) =>
    h("li", { class: "spread" }, h("span", {}, name), h("a", { class: "phone", href: `tel:${phone}` }, phone)),
  );
  if (steps.length === 0) return null;
  return section(
    "steps",
    h("ol", { class: "rows" }, steps),
    h("h3", {}, t("steps.contacts")),
    h("ul", { class: "contacts" }, calls),
  );
}

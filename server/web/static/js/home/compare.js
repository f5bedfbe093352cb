/** @import { Home } from "../types.js" */
import { button, openDialog } from "../controls.js";
import { h, newId } from "../dom.js";
import { t } from "../language.js";
import { go, jobAddress } from "../routes.js";
import { copyName } from "../views/delete.js";

/**
 * Asks which two of a home's copies to compare.
 * @param {Home["copies"]} copies newest first, each with a report
 */
export function openComparison(copies) {
  /** @type {(label: string, chosen: number) => [HTMLElement, HTMLSelectElement]} */
  const choice = (label, chosen) => {
    const options = copies.map((copy, index) => h("option", { selected: index === chosen }, copyName(copy)));
    const select = h("select", { id: newId(), onchange: () => (compare.disabled = same()) }, options);
    return [h("div", { class: "field" }, h("label", { for: select.id }, label), select), select];
  };
  const [firstField, first] = choice(t("compare.first"), 1);
  const [secondField, second] = choice(t("compare.second"), 0);
  const same = () => first.selectedIndex === second.selectedIndex;
  const open = () => {
    const [newer, older] = [first.selectedIndex, second.selectedIndex]
      .sort((a, b) => a - b)
      .map((index) => copies[index]?.jobId);
    if (newer) go(jobAddress(newer, older));
  };
  const compare = button(t("compare.action"), open, { look: "primary wide" });
  openDialog(t("compare.title"), "small", firstField, secondField, compare);
}

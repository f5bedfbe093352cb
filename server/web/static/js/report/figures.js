// The parts that the report's figures and drawings share.

/** @import { Contract } from "../types.js" */
import { prose } from "../controls.js";
import { h } from "../dom.js";

/**
 * An item of a list of facts.
 * @type {(label: string, value: string, hint: string) => HTMLElement}
 */
export const fact = (label, value, hint) =>
  h("div", {}, h("dt", {}, label), h("dd", {}, prose(value)), h("dd", { class: "hint" }, prose(hint)));

/**
 * An item of a drawing's legend.
 * @type {(className: string, label: string, value?: string) => HTMLElement}
 */
export const legendKey = (className, label, value) =>
  h(
    "li",
    {},
    h("span", { class: `swatch ${className}` }),
    h("span", {}, label),
    value !== undefined && h("strong", { class: "sum" }, prose(value)),
  );

/**
 * Whether a deal was in the home's own building.
 * @param {Contract["match"]} match
 */
export const inBuilding = (match) => match === "same_size" || match === "same_building";

// The two questions that come with a renewal: the landlord wants more, or prices have fallen.

/** @import { Home, Schemas } from "../types.js" */
import { button, buttonRow, card, notice, openDialog, prose, verdictTones } from "../controls.js";
import { fill, h, jumpTo } from "../dom.js";
import { amountField, fieldsForm, labelledField, optional, sumsFields } from "../fields.js";
import { t } from "../language.js";
import { checkRenewal } from "./api.js";

/** @param {Home} home */
export const renewalCard = (home) =>
  card(
    t("renewal.title"),
    buttonRow(
      button(t("renewal.more"), () => openCheck(home, "more", sumsFields(home.answers, t("renewal.deposit")))),
      button(t("renewal.fallen"), () => openCheck(home, "fallen", priceFields())),
    ),
  );

const priceFields = () =>
  /** @type {const} */ (["price", "officialPrice"]).map((name) => {
    const entry = labelledField(t(`renewal.${name}`), { name }, (all) => amountField(name, all));
    return name === "price" ? entry : optional(entry);
  });

/** @type {(home: Home, topic: "more" | "fallen", fields: import("../fields.js").Field[]) => void} */
function openCheck({ homeId, answers }, topic, fields) {
  const result = h("div", { class: "stack", "data-renewal": true });
  /** @param {Record<string, string>} values */
  const check = async (values) => {
    // A rent that was rubbed out is asked for no more.
    const all = values.rent === "" && answers.rent ? { ...values, rent: "0" } : values;
    const sums = Object.entries(all).map(([name, digits]) => [name, digits && `${digits}원`]);
    fill(result, describe(await checkRenewal(homeId, Object.fromEntries(sums))));
    jumpTo(result);
  };
  const form = fieldsForm(fields, t("renewal.check"), check);
  // An answer must not stand beside sums that it is not about.
  form.addEventListener("input", () => fill(result));
  openDialog(t(`renewal.${topic}`), "small", h("p", {}, t(`renewal.${topic}.lede`)), form, result);
}

/** @param {Schemas["RenewalCheck"]} check */
function describe({ level, withinCap, headline, answers }) {
  const tone = level === "SAFE" && !withinCap ? "warn" : verdictTones[level];
  const rows = answers.map(({ id, label, text }) =>
    h("li", { "data-answer": id }, h("h3", {}, label), h("p", {}, prose(text))),
  );
  return [notice(tone, h("strong", {}, prose(headline))), h("ul", { class: "rows" }, rows)];
}

/** @import { Job } from "../types.js" */
import { notice, prose } from "../controls.js";
import { h } from "../dom.js";
import { day, won } from "../format.js";
import { t } from "../language.js";
import { evidenceButton } from "../report/evidence.js";

const fields = /** @type {const} */ ([
  "address", "unit", "landlords", "agent", "deposit", "rent", "contractDate", "balanceDate", "endDate", "clauses",
]);

/**
 * What was read in a contract. A value that may have been misread is named as open, and not shown.
 * @type {(job: Job, contract: Job["contracts"][number], reading: number) => HTMLElement}
 */
export function contractCard(job, contract, reading) {
  const { landlords, deposit, rent, cited, unsure } = contract;
  /** @type {Partial<Record<(typeof fields)[number], string | false>>} */
  const values = {
    landlords: landlords.join(", "),
    agent: contract.agent,
    deposit: deposit === null ? t("contract.sumsDiffer") : won(deposit),
    rent: rent !== null && won(rent),
    contractDate: day(contract.contractDate),
    balanceDate: day(contract.balanceDate),
    endDate: day(contract.endDate),
  };
  const rows = fields.map((name) => {
    const [at, value] = [cited[name], values[name]];
    return (
      at &&
      value &&
      !unsure.includes(name) &&
      h(
        "li",
        { class: "spread" },
        h("div", {}, h("p", { class: "hint" }, t(`contract.field.${name}`)), h("strong", {}, prose(value))),
        evidenceButton(job, { ...at, reading }),
      )
    );
  });
  const open = fields.filter((name) => contract.open.includes(name) || unsure.includes(name));
  return h(
    "section",
    { class: "card reading", "data-contract": true },
    h("p", { class: "eyebrow" }, t("contract.name")),
    h("h2", { lang: "ko" }, `${contract.address} ${contract.unit}`.trim() || contract.file),
    open.length > 0 &&
      notice("info", t("contract.open", { fields: open.map((name) => t(`contract.field.${name}`)).join(", ") })),
    h("ul", { class: "rows" }, rows),
  );
}

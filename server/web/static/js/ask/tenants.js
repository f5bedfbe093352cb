// The other tenants of a building, taken one by one from its papers.

/** @import { Schemas } from "../types.js" */
/** @import { Question } from "./questions.js" */
import { button, folded, iconButton, openDialog, prose } from "../controls.js";
import { fill, h } from "../dom.js";
import { amountField, dateField, fieldsForm, labelledField, optional } from "../fields.js";
import { day, dotted, won } from "../format.js";
import { t } from "../language.js";

/** @typedef {Schemas["OtherTenant"]} Tenant */

/** @type {(answer: string | undefined) => Tenant[]} */
export const tenantsIn = (answer) => JSON.parse(answer || "[]");

/**
 * The list so far, with a way to add to it. Its answer is the list's JSON.
 * @param {Question} question
 * @param {{typed?: string, onType: (text: string) => void, onAnswer: (answer: string) => void}} asking
 */
export function tenantList({ answer, homes }, { typed, onType, onAnswer }) {
  const element = h("div", { class: "stack", "data-tenants": true });
  /** @param {Tenant[]} tenants */
  function change(tenants) {
    onType(tenants.length ? JSON.stringify(tenants) : "");
    draw(tenants);
  }
  /** @param {Tenant[]} tenants */
  function draw(tenants) {
    const rows = tenants.map((tenant) => {
      const name = describe(tenant);
      const remove = () => change(tenants.filter((other) => other !== tenant));
      return h("li", { class: "tenant-row" }, prose(name), iconButton("trash", t("history.delete", { name }), remove));
    });
    const accounted = 1 + tenants.filter(({ leaving }) => !leaving).length;
    fill(
      element,
      folded(t("tenants.how"), h("p", {}, t("tenants.how.where")), h("p", {}, t("tenants.how.read"))),
      rows.length > 0 && h("ul", {}, rows),
      !!homes && h("p", { class: "hint", role: "status" }, t("tenants.accounted", { accounted, homes })),
      button(t("tenants.add"), () => openTenant((tenant) => change([...tenants, tenant]))),
      rows.length > 0 && button(t("ask.next"), () => onAnswer(JSON.stringify(tenants)), { look: "primary wide" }),
    );
  }
  draw(tenantsIn(typed ?? answer));
  return element;
}

/** @param {Tenant} tenant */
const describe = ({ deposit, moveInDate, fixedDate, leaving }) =>
  dotted(
    won(deposit),
    moveInDate && t("tenants.movedIn", { date: day(moveInDate) }),
    fixedDate === "none" ? t("tenants.noFixedDate") : fixedDate && t("tenants.fixed", { date: day(fixedDate) }),
    leaving && t("tenants.leaving"),
  );

/** @param {(tenant: Tenant) => void} onAdd */
function openTenant(onAdd) {
  const [unfixed, leaving] = ["unfixed", "leaving"].map((name) => h("input", { type: "checkbox", name }));
  const fields = [
    labelledField(t("tenants.deposit"), { name: "tenantDeposit" }, (all) => amountField("seniorDeposits", all)),
    optional(dateField("tenantMoveIn", t("tenants.moveInDate"))),
    optional(dateField("tenantFixed", t("tenants.fixedDate"))),
  ];
  /** @param {Record<string, string>} values */
  const add = async ({ tenantDeposit, tenantMoveIn, tenantFixed }) => {
    onAdd({
      deposit: Number(tenantDeposit),
      moveInDate: tenantMoveIn || undefined,
      fixedDate: tenantFixed || (unfixed?.checked ? "none" : undefined),
      leaving: leaving?.checked || undefined,
    });
    dialog.close();
  };
  const boxes = [
    h("label", { class: "checkbox" }, unfixed, t("tenants.noFixedDate")),
    h("label", { class: "checkbox" }, leaving, t("tenants.isLeaving")),
  ];
  const dialog = openDialog(t("tenants.add"), "small", fieldsForm(fields, t("tenants.save"), add, boxes));
}

// The letters and filings that the server drafts. What is typed for one stays in its dialog.

/** @import { Draft } from "../types.js" */
import { getAllowance } from "../api.js";
import { copyButton } from "../clipboard.js";
import { bullets, button, buttonRow, card, errorSlot, folded, loaded, notice, openDialog, prose } from "../controls.js";
import { fill, h, jumpTo } from "../dom.js";
import { blame, fieldsForm, labelledField, optional } from "../fields.js";
import { t } from "../language.js";
import { draftPdf, writeDraft } from "./api.js";

/** @typedef {Draft["kind"]} Kind */

/** @type {[Kind, string[]][]} Each draft, with the IDs of the steps, actions and alarms that need it. */
const needs = [
  ["non_renewal", ["notice_opens", "notice_deadline"]],
  ["objection", ["object_to_sale", "new_owner"]],
  ["demand", ["demand_in_writing", "lease_end"]],
  ["registration_order", ["registration_order", "lease_registration_order", "register_now"]],
  ["distribution_claim", ["claim_at_auction"]],
  ["payment_order", ["sue"]],
];

/** @type {(homeId: string | undefined, step: string) => HTMLElement | undefined} */
export function draftButton(homeId, step) {
  const [kind] = needs.find(([, steps]) => steps.includes(step)) ?? [];
  if (!homeId || !kind) return undefined;
  const label = t("draft.open", { name: t(`draft.${kind}`) });
  return button(label, () => openDraft(homeId, kind), { look: "link", icon: "file" });
}

/** @param {string} homeId */
export const draftsCard = (homeId) =>
  card(
    t("draft.title"),
    h("p", { class: "hint" }, t("draft.lede")),
    buttonRow(needs.map(([kind]) => button(t(`draft.${kind}`), () => openDraft(homeId, kind)))),
  );

/** @type {(homeId: string, kind: Kind) => void} */
function openDraft(homeId, kind) {
  const first = () => Promise.all([writeDraft(homeId, kind, {}), getAllowance()]);
  const body = loaded(first, ([draft, { makesPdf }]) => editor(homeId, draft, Boolean(makesPdf)));
  openDialog(t(`draft.${kind}`), "small", body);
}

/** @type {(homeId: string, first: Draft, makesPdf: boolean) => HTMLElement} */
function editor(homeId, first, makesPdf) {
  const [guide, paper] = [h("div", { class: "stack" }), h("div", { class: "stack", "data-draft": first.kind })];
  const fields = first.inputs.map(({ id, label, type }) =>
    optional(labelledField(label, { name: id, type: type === "date" ? type : "text" })),
  );
  const typed = () => Object.fromEntries(fields.map(({ input }) => [input.name, input.value]));

  /** @param {Draft} draft */
  function draw(draft) {
    const text = h("blockquote", { class: "paper", lang: "ko" }, prose(draft.text));
    const errors = errorSlot();
    const download = () => draftPdf(homeId, draft.kind, typed()).then(save, (error) => blame(fields, error));
    fill(guide, h("p", {}, draft.about), notice("warn", h("strong", {}, draft.notice), bullets(draft.warnings)));
    fill(
      paper,
      h("h3", {}, t("draft.text")),
      draft.blanks.length > 0 &&
        h("p", { class: "hint" }, t("draft.blanks", { blanks: draft.blanks.map(({ label }) => label).join(" · ") })),
      text,
      errors.element,
      buttonRow(
        copyButton(t("clauses.copy"), draft.text, text),
        makesPdf && errors.button(t("draft.pdf"), download, { icon: "file" }),
      ),
      h("h3", {}, t("draft.attachments")),
      bullets(draft.attachments),
      h("h3", {}, t("draft.where")),
      bullets([draft.where, draft.feeNote]),
    );
  }

  const refill = async () => {
    draw(await writeDraft(homeId, first.kind, typed()));
    jumpTo(paper);
  };
  const form = fieldsForm(fields, t("draft.fill"), refill);
  const known = fields.filter(({ input }) => !first.blanks.some(({ id }) => id === input.name));
  const rest = folded(t("draft.more"), known.map(({ element }) => element));
  form.querySelector(".error-slot")?.before(rest);
  // A refusal may be about a field that is folded away.
  form.addEventListener("submit", () => (rest.open ||= known.some(({ input }) => input.value)));
  draw(first);
  return h("div", { class: "stack" }, guide, h("p", { class: "hint" }, t("draft.private")), form, paper);
}

/** @param {Blob} pdf */
function save(pdf) {
  const link = h("a", { href: URL.createObjectURL(pdf), download: "deedcheck.pdf" });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

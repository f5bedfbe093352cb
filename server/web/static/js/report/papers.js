// What can be taken away from a report: its PDF, and a draft for a broker's statement.

/** @import { Job, Schemas } from "../types.js" */
import { getAllowance, getStatement, pdfAddress } from "../api.js";
import { copyButton } from "../clipboard.js";
import { bullets, buttonRow, folded, loaded, notice, openDialog, spread } from "../controls.js";
import { fill, h } from "../dom.js";
import { labelledField } from "../fields.js";
import { icon } from "../icons.js";
import { t } from "../language.js";

/**
 * A plain link, since an in-app browser cannot save a file that a script has made.
 * @type {(href: string, label: string, look?: string) => HTMLElement}
 */
export const pdfLink = (href, label, look = "") =>
  h("a", { class: `button screen-only ${look}`, href, download: "" }, icon("file"), label);

/** @param {Job} job */
export function openPapers({ jobId }) {
  const links = loaded(getAllowance, ({ makesPdf }) =>
    makesPdf ? pdfLinks(jobId) : notice("info", t("papers.noPdf")),
  );
  const draft = h("div", {});
  const statement = folded(t("statement.title"), h("p", { class: "hint" }, t("statement.lede")), draft);
  const load = () => fill(draft, loaded(() => getStatement(jobId), describeStatement));
  statement.addEventListener("toggle", load, { once: true });
  openDialog(t("papers.title"), "small", h("p", {}, t("papers.lede")), links, statement);
}

/** @param {string} jobId */
function pdfLinks(jobId) {
  const row = h("div", {});
  const { element, input: office } = labelledField(t("papers.office.hint"), { name: "office", maxlength: 100 });
  const draw = () =>
    fill(
      row,
      buttonRow(
        pdfLink(pdfAddress(jobId, false, office.value), t("papers.pdf"), "primary"),
        pdfLink(pdfAddress(jobId, true, office.value), t("papers.masked")),
      ),
    );
  office.addEventListener("input", draw);
  draw();
  return h("div", { class: "stack" }, row, folded(t("papers.office"), element));
}

/** @param {Schemas["Statement"]} statement */
function describeStatement({ notices, boxes }) {
  /** @param {Schemas["StatementBox"]} box */
  const row = ({ title, text, fields }) => {
    const draft = h("blockquote", { class: "draft", lang: "ko" }, text);
    const copy = copyButton(t("clauses.copy"), text, draft);
    copy.setAttribute("aria-label", t("clauses.copyNamed", { title }));
    const sources = bullets(fields.filter(({ note }) => note).map(({ label, note }) => `${label}: ${note}`));
    sources.lang = "ko";
    return h(
      "li",
      { class: "stack" },
      spread(h("h3", { lang: "ko" }, title), copy),
      draft,
      folded(t("statement.sources"), sources),
    );
  };
  const untouched = boxes.filter(({ fields }) => fields.length === 0).map(({ title }) => title);
  return [
    notice("warn", h("div", { lang: "ko" }, bullets(notices))),
    h("ul", { class: "rows" }, boxes.filter(({ fields }) => fields.length > 0).map(row)),
    folded(t("statement.rest"), h("div", { lang: "ko" }, bullets(untouched))),
  ];
}

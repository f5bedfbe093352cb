// The links by which others can read a report.

/** @import { Job, Schemas } from "../types.js" */
import { createShare, listShares, revokeShare } from "../api.js";
import { newLink } from "../clipboard.js";
import { errorSlot, loaded, openDialog, prose } from "../controls.js";
import { fill, h } from "../dom.js";
import { moment } from "../format.js";
import { languageQuery, t } from "../language.js";

/** @param {Job} job */
export function openSharing({ jobId }) {
  const errors = errorSlot();
  const link = h("div", { role: "status" });
  const list = h("ul", { class: "rows" });
  /** @param {Schemas["Share"]} share */
  const row = ({ shareId, url, expiresAt }) => {
    const revoke = async () => {
      await revokeShare(jobId, shareId);
      if (url && link.textContent?.includes(url)) fill(link);
      item.remove();
      create.focus();
    };
    const item = h(
      "li",
      { class: "spread" },
      prose(t("share.until", { time: moment(expiresAt) })),
      errors.button(t("link.revoke"), revoke, { look: "link" }),
    );
    return item;
  };
  const make = async () => {
    const share = await createShare(jobId);
    fill(link, newLink(share.url + languageQuery));
    list.append(row(share));
  };
  const create = errors.button(t("share.create"), make, { look: "primary wide" });
  const existing = loaded(
    () => listShares(jobId),
    (shares) => {
      fill(list, shares.map(row));
      return [create, errors.element, link, list];
    },
  );
  openDialog(t("share.title"), "small", h("p", {}, t("share.lede")), existing);
}

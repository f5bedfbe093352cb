/** @import { Account, Lease } from "../types.js" */
import { channelControls } from "../account/channels.js";
import { newLink } from "../clipboard.js";
import { buttonRow, errorSlot } from "../controls.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../language.js";
import { calendarAddress, createFeed, deleteFeed } from "./api.js";

/** @type {(lease: Lease, account: Account) => HTMLElement} */
export function remindersCard({ leaseId, hasFeed }, account) {
  const errors = errorSlot();
  const link = h("div", { role: "status" });
  const subscribe = errors.button(t("feed.create"), async () => {
    const { url } = await createFeed(leaseId);
    fill(link, newLink(url, h("a", { class: "button", href: url.replace(/^https?/, "webcal") }, t("feed.open"))));
    feedState.hidden = false;
  });
  const revoke = async () => {
    await deleteFeed(leaseId);
    fill(link);
    feedState.hidden = true;
    subscribe.focus();
  };
  const feedState = h(
    "div",
    { class: "spread", hidden: !hasFeed },
    h("p", { class: "hint" }, t("feed.exists")),
    errors.button(t("link.revoke"), revoke, { look: "link" }),
  );
  return h(
    "section",
    { class: "card", "data-section": "reminders" },
    h("h2", {}, t("reminders.title")),
    h("p", { class: "hint" }, t("reminders.lede")),
    buttonRow(
      h("a", { class: "button primary", href: calendarAddress(leaseId) }, icon("calendar"), t("reminders.file")),
      subscribe,
    ),
    h("p", { class: "hint" }, t("feed.hint")),
    link,
    feedState,
    errors.element,
    channelControls(account),
  );
}

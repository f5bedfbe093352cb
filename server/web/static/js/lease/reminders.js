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
    const webcal = url.replace(/^https?/, "webcal");
    const google = `https://calendar.google.com/calendar/r?cid=${encodeURIComponent(webcal)}`;
    const ways = [
      // Nothing on Android opens such an address.
      !/Android/.test(navigator.userAgent) && h("a", { class: "button", href: webcal }, t("feed.open")),
      h("a", { class: "button", href: google, target: "_blank", rel: "noreferrer" }, t("feed.google")),
    ];
    fill(link, newLink(url, ways));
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

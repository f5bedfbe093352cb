// Reminders by push and e-mail, which are for all of a tenant's leases.

/** @import { Account, Schemas } from "../types.js" */
import { errorSlot, spread } from "../controls.js";
import { announce, fill, h } from "../dom.js";
import { fieldForm } from "../fields.js";
import { t } from "../language.js";
import { ApiError } from "../request.js";
import { addMailbox, addPush, deleteChannel, getAccount } from "./api.js";

/**
 * Shows only what the server is set up for.
 * @param {Account} account
 */
export function channelControls(account) {
  if (!account.pushKey && !account.sendsMail) return false;
  const place = h("div", { class: "stack channels", tabindex: -1 });
  const errors = errorSlot();
  /** @param {Promise<unknown>} request */
  const refreshAfter = async (request) => {
    await request;
    draw(await getAccount());
    announce(t("lease.saved"));
    place.focus({ preventScroll: true });
  };
  /** @param {Schemas["Channel"]} channel */
  const row = ({ channelId, address, confirmed, thisBrowser }) => {
    const mailbox = address && t(confirmed ? "mail.on" : "mail.unconfirmed", { address });
    return spread(
      h("p", {}, mailbox || t(thisBrowser ? "push.on" : "push.elsewhere")),
      errors.button(t("channel.stop"), () => refreshAfter(deleteChannel(channelId)), { look: "link" }),
    );
  };
  /** @param {Account} current */
  function draw({ channels, pushKey, sendsMail }) {
    const pushes = channels.filter(({ kind }) => kind === "push");
    const mailboxes = channels.filter(({ kind }) => kind === "mail");
    const offer =
      "PushManager" in window
        ? errors.button(t("push.add"), () => refreshAfter(subscribe(pushKey)), { icon: "bell" })
        : h("p", { class: "hint" }, t("push.unsupported"));
    const attributes = { name: "address", inputmode: "email", autocomplete: "email", autocapitalize: "none" };
    fill(
      place,
      pushKey && [h("h3", {}, t("push.title")), pushes.map(row), !pushes.some((push) => push.thisBrowser) && offer],
      sendsMail && [
        h("h3", {}, t("mail.title")),
        mailboxes.map(row),
        !mailboxes.some(({ confirmed }) => confirmed) &&
          fieldForm(t("mail.address"), attributes, t("mail.add"), (address) => refreshAfter(addMailbox(address))),
      ],
      errors.element,
    );
  }
  draw(account);
  return place;
}

/** @param {string} applicationServerKey */
async function subscribe(applicationServerKey) {
  // Safari asks only while the tap is fresh, so this comes first.
  if ((await Notification.requestPermission()) !== "granted") throw new ApiError("PUSH_DENIED", t("push.denied"));
  await navigator.serviceWorker.register("/worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier subscription may be for another key, or one that its service has dropped.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }).catch(() => {
    throw new ApiError("PUSH_FAILED", t("push.failed"), { passing: true });
  });
  await addPush(subscription);
}

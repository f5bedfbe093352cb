// How a browser that does not have a tenant's records can get them.

/** @import { Account } from "../types.js" */
import { card } from "../controls.js";
import { fieldForm } from "../fields.js";
import { t } from "../language.js";
import { go, recoveryAddress } from "../routes.js";
import { signInCard } from "./sign-in.js";

/** @type {(account: Account, outcome?: string) => import("../dom.js").Child} */
export const waysIn = (account, outcome) => [
  account.signInWith && !account.signedIn && signInCard(account, outcome),
  card(t("recovery.have"), pasteForm()),
];

/** An installed page has no address bar to paste a link into. */
export const pasteForm = () =>
  fieldForm(t("recovery.link"), { name: "link" }, t("recover.action"), (link) =>
    go(recoveryAddress(link.replace(/^.*\/|\W/gs, "") || "none")),
  );

/** @import { Account, Schemas } from "../types.js" */
import { language } from "../language.js";
import { call } from "../request.js";

const account = "/api/deed/account";

export const exportAddress = `${account}/export`;

/** @param {boolean} [merge] this browser's records into a known identity's; if not given, that is asked */
export const signInAddress = (merge) => `/auth/sign-in?language=${language}&merge=${merge ?? ""}`;

/** @type {() => Promise<unknown>} */
export const unlinkSignIn = () => call("DELETE", `${account}/sign-in`);

/** @type {() => Promise<Schemas["Link"]>} */
export const createHandover = () => call("POST", `${account}/handover`);

/** @type {() => Promise<Account>} */
export const getAccount = () => call("GET", account);

/** @type {() => Promise<unknown>} */
export const deleteAccount = () => call("DELETE", account);

/** @type {() => Promise<Schemas["Link"]>} */
export const createRecoveryLink = () => call("POST", `${account}/recovery-link`);

/** @type {() => Promise<unknown>} */
export const deleteRecoveryLink = () => call("DELETE", `${account}/recovery-link`);

/** @type {(body: Schemas["Recovery"]) => Promise<unknown>} */
export const recover = (body) => call("POST", `${account}/recover`, { body });

/** @type {() => Promise<unknown>} */
export const signOut = () => call("POST", `${account}/sign-out`);

/** @type {() => Promise<unknown>} */
export const signOutOthers = () => call("POST", `${account}/sign-out-others`);

/** @type {(address: string) => Promise<unknown>} */
export const addMailbox = (address) => call("POST", `${account}/mail`, { body: { address } });

/** @type {(body: PushSubscription) => Promise<unknown>} */
export const addPush = (body) => call("POST", `${account}/push`, { body });

/** @type {(channelId: string) => Promise<unknown>} */
export const deleteChannel = (channelId) => call("DELETE", `${account}/channels/${channelId}`);

/** @type {(action: "confirm" | "unsubscribe", token: string) => Promise<unknown>} */
export const useMailToken = (action, token) => call("POST", `/api/deed/${action}/${token}`);

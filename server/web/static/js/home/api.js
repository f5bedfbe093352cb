/** @import { Draft, Home, Schemas } from "../types.js" */
import { listAll } from "../api.js";
import { language } from "../language.js";
import { call } from "../request.js";

/** @type {(homeId: string, rest?: string) => string} */
const address = (homeId, rest = "") => `/api/deed/homes/${homeId}${rest}?language=${language}`;

/** @type {() => Promise<Home[]>} */
export const listHomes = () => listAll(`/api/deed/homes?language=${language}`);

/** @type {(homeId: string, signal?: AbortSignal) => Promise<Home>} */
export const getHome = (homeId, signal) => call("GET", address(homeId), { signal });

/** @type {(homeId: string, body: Schemas["HomeChange"]) => Promise<Home>} */
export const changeHome = (homeId, body) => call("PATCH", address(homeId), { body });

/** @type {(homeId: string) => Promise<Schemas["DeletedHome"] | undefined>} */
export const deleteHome = (homeId) => call("DELETE", address(homeId));

/** @type {(homeId: string, body: Schemas["RenewalDemand"]) => Promise<Schemas["RenewalCheck"]>} */
export const checkRenewal = (homeId, body) => call("POST", address(homeId, "/renewal-check"), { body });

/** @type {(homeId: string, kind: Draft["kind"], body: Record<string, string>) => Promise<Draft>} */
export const writeDraft = (homeId, kind, body) => call("POST", address(homeId, `/drafts/${kind}`), { body });

/** @type {(...request: Parameters<typeof writeDraft>) => Promise<Blob>} */
export const draftPdf = (homeId, kind, body) =>
  call("POST", `${address(homeId, `/drafts/${kind}`)}&format=pdf`, { body });

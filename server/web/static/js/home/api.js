/** @import { Home, Schemas } from "../types.js" */
import { listAll } from "../api.js";
import { language } from "../language.js";
import { call } from "../request.js";

/** @param {string} homeId */
const address = (homeId) => `/api/deed/homes/${homeId}?language=${language}`;

/** @type {() => Promise<Home[]>} */
export const listHomes = () => listAll(`/api/deed/homes?language=${language}`);

/** @type {(homeId: string, signal?: AbortSignal) => Promise<Home>} */
export const getHome = (homeId, signal) => call("GET", address(homeId), { signal });

/** @type {(homeId: string, body: Schemas["HomeChange"]) => Promise<Home>} */
export const changeHome = (homeId, body) => call("PATCH", address(homeId), { body });

/** @type {(homeId: string) => Promise<Schemas["DeletedHome"] | undefined>} */
export const deleteHome = (homeId) => call("DELETE", address(homeId));

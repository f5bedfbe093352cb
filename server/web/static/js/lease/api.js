/** @import { Lease, Schemas } from "../types.js" */
import { language } from "../language.js";
import { call } from "../request.js";

/** @type {(leaseId: string, rest?: string) => string} */
const address = (leaseId, rest = "") => `/api/deed/leases/${leaseId}${rest}?language=${language}`;

/** @type {(body: Schemas["LeaseRequest"]) => Promise<Lease>} */
export const createLease = (body) => call("POST", "/api/deed/leases", { body: { ...body, language } });

/** @type {(leaseId: string, signal?: AbortSignal) => Promise<Lease>} */
export const getLease = (leaseId, signal) => call("GET", address(leaseId), { signal });

/**
 * Reminders follow the language that the lease was last changed in.
 * @type {(leaseId: string, body: Schemas["LeaseChange"]) => Promise<Lease>}
 */
export const changeLease = (leaseId, body) => call("PATCH", address(leaseId), { body: { ...body, language } });

/** @type {(leaseId: string, body: Schemas["RenewalRequest"]) => Promise<Lease>} */
export const renewLease = (leaseId, body) => call("POST", address(leaseId, "/renewals"), { body });

/** @type {(leaseId: string) => Promise<unknown>} */
export const deleteLease = (leaseId) => call("DELETE", address(leaseId));

/** @type {(leaseId: string) => string} */
export const calendarAddress = (leaseId) => address(leaseId, "/calendar.ics");

/** @type {(leaseId: string) => Promise<Schemas["Link"]>} */
export const createFeed = (leaseId) => call("POST", address(leaseId, "/feed"));

/** @type {(leaseId: string) => Promise<unknown>} */
export const deleteFeed = (leaseId) => call("DELETE", address(leaseId, "/feed"));

// Short names for the API's JSON. `npm run typecheck` generates openapi.d.ts from openapi.yaml.

/** @typedef {import("../../openapi.js").components["schemas"]} Schemas */

/** @typedef {Schemas["Accepted"]} Accepted */
/** @typedef {Schemas["Account"]} Account */
/** @typedef {Schemas["Alarm"]} Alarm */
/** @typedef {Schemas["Allowance"]} Allowance */
/** @typedef {Schemas["Changes"]} Changes */
/** @typedef {Schemas["Clause"]} Clause */
/** @typedef {Schemas["Comparable"]} Comparable */
/** @typedef {Schemas["Debt"]} Debt */
/** @typedef {Schemas["Deposit"]} Deposit */
/** @typedef {Schemas["Draft"]} Draft */
/** @typedef {Schemas["Estimate"]} Estimate */
/** @typedef {Schemas["Event"]} JobEvent */
/** @typedef {Schemas["Evidence"]} Evidence */
/** @typedef {Schemas["Explanation"]} Explanation */
/** @typedef {Schemas["KeptHome"]} Home */
/** @typedef {Schemas["Job"]} Job */
/** @typedef {Schemas["JobRequest"]} JobRequest */
/** @typedef {Schemas["JobSummary"]} JobSummary */
/** @typedef {Schemas["Lease"]} Lease */
/** @typedef {Schemas["Ledger"]} Ledger */
/** @typedef {Schemas["Market"]} Market */
/** @typedef {Schemas["Questions"]} Raised */
/** @typedef {Schemas["Reading"]} Reading */
/** @typedef {Schemas["Report"]} Report */
/** @typedef {Schemas["Standing"]} Standing */
/** @typedef {Schemas["Step"]} Step */
/** @typedef {Schemas["TimelineEvent"]} TimelineEvent */
/** @typedef {Schemas["Verdict"]} Verdict */

/** @typedef {Job["phase"]} Phase */
/** @typedef {Schemas["Criterion"]["outcome"]} Outcome */
/** @typedef {Comparable | Schemas["ReportedLease"]} Contract */

/** @typedef {{file: string, title: Record<"ko" | "en", string>, options: JobRequest}} Sample From samples.json. */

export {};

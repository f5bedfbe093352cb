// The parts of the API's JSON that the page reads. /openapi.yaml describes all of it.

/** @typedef {"PENDING" | "IN_PROGRESS" | "COMPLETED" | "FAILED" | "CANCELLED"} Status */
/** @typedef {"SAFE" | "CAUTION" | "DANGER" | "UNKNOWN"} SafetyLevel */
/** @typedef {"stop" | "warn" | "info"} Level */
/** @typedef {"met" | "not_met" | "unchecked"} Outcome */
/**
 * @typedef {"queued" | "parsing" | "awaiting_approval" | "reserving" | "analyzing" | "post_processing"
 *   | "finishing" | "completed" | "failed" | "cancelled" | "expired"} Phase
 */
/**
 * @typedef {"mortgage" | "jeonse_right" | "lease_registration" | "seizure" | "provisional_seizure" | "injunction"
 *   | "provisional_registration" | "auction" | "public_sale" | "trust" | "surface_right" | "easement"
 *   | "repurchase" | "other"} RightKind
 */

/** @typedef {"deposit" | "price" | "officialPrice" | "seniorDeposits" | "taxArrears"} AmountName */
/**
 * @typedef {Partial<Record<AmountName, number | null>> & {leaseType?: string, auctionRate?: number | null,
 *   asOf?: string, moveInDate?: string, language?: string}} Options
 */
/**
 * Values as typed; the server reads them.
 * @typedef {Record<string, string | number | boolean | null | undefined>} Fields
 */

/**
 * @typedef {object} JobSummary
 * @property {string} jobId
 * @property {string} fileName
 * @property {string} createdAt
 * @property {Status} status
 * @property {Phase} phase
 * @property {Options} options
 * @property {number} optionsVersion
 * @property {boolean} review
 * @property {boolean} multiTenant
 * @property {boolean} filesKept
 * @property {string} [landlordName]
 * @property {string} [address]
 * @property {SafetyLevel | null} [safetyLevel]
 * @property {string} [copyDate]
 * @property {{code: string, message: string} | null} [error]
 */
/**
 * @typedef {JobSummary & {readings: Reading[] | null, ledgers: Ledger[], market: Market | null,
 *   result: Report | null}} Job
 */
/** @typedef {{items: JobSummary[], pagination: {page: number, totalPages: number}}} JobPage */
/**
 * @typedef {{status: Status, step: string | null, phase: Phase, message: string, page?: number, pages?: number}}
 *   JobEvent
 */
/** @typedef {{file: string, title: Record<"ko" | "en", string>, options: Fields}} Sample */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{reading: number, section: string, rank: string, page: number, box: Box, quote: string}} Evidence */

/**
 * @typedef {object} Reading
 * @property {number} pages
 * @property {{kind: "집합건물" | "건물" | "토지", uniqueNumber: string, address: string}} property
 * @property {string} [viewedAt]
 * @property {{section: string, rank: string, page: number, box: Box, purpose: string, details: string,
 *   cancelled: boolean, price?: number, receivedOn?: string, continued?: {page: number, box: Box}[]}[]} entries
 * @property {{name: string, share: string, joint?: boolean}[]} owners
 * @property {{section: string, rank: string, kind: RightKind, amount: number | null, receivedOn?: string,
 *   holder?: string}[]} rights
 * @property {boolean} ocr
 * @property {{message: string, messageEn: string}[]} doubts
 */

/** @typedef {Omit<Evidence, "reading">} Citation */
/**
 * @typedef {object} Ledger
 * @property {string} file
 * @property {number} pages
 * @property {string} form
 * @property {string} address
 * @property {string} name
 * @property {string} unit
 * @property {string} use
 * @property {number} area
 * @property {boolean} violation
 * @property {{date: string, price: number, cited: Citation}[]} prices
 * @property {string} [issuedOn]
 * @property {{use?: Citation}} cited
 * @property {Reading["doubts"]} doubts
 */

/**
 * @typedef {{date: string, town: string, lot: string, building: string, area: number, floor?: number,
 *   match: "same_size" | "same_building" | "same_town" | "same_city"}} Contract
 */
/**
 * @typedef {Contract & {price: number, adjusted: number, adjustments: {time: number}, weight: number,
 *   direct?: boolean, firstSale?: boolean}} Comparable
 */
/** @typedef {{price: number, low: number, high: number, comparables: Comparable[]}} Estimate */
/**
 * @typedef {object} Market
 * @property {string} asOf
 * @property {string} summary
 * @property {Estimate | null} estimate
 * @property {(Contract & {deposit: number, rent: number, renewal?: boolean})[]} deposits
 * @property {{price: number, date: string}} [officialPrice]
 * @property {{use?: string, area?: number, approvedOn?: string}} [building]
 * @property {{origin: string, label: string}[]} sources
 * @property {{message: string}[]} notices
 */

/**
 * @typedef {object} Report
 * @property {SafetyLevel} safetyLevel
 * @property {string} safetyLabel
 * @property {string} headline
 * @property {string} copyNotice
 * @property {string} [landlordNotice]
 * @property {string} [ocrNotice]
 * @property {{message: string}[]} doubts
 * @property {{label: string, address: string, floorArea?: number}} home
 * @property {"before_contract" | "before_balance" | "living" | "overdue"} [stage] absent from version 1's reports
 * @property {Verdict} [ifConditionsMet]
 * @property {{id: string, title: string, text: string, due?: string}[]} [actions]
 * @property {{name: string, phone: string}[]} [contacts]
 * @property {Finding[]} findings
 * @property {Market} [market]
 * @property {Deposit | null} deposit
 * @property {string} [depositNotice]
 * @property {{label: string, holder?: string, amount: number | null, fate: "ends" | "survives" | "may_survive",
 *   fateNote: string}[]} rights
 * @property {{kind?: RightKind, note: string, evidence: Evidence}[]} cancelled
 * @property {TimelineEvent[]} timeline
 * @property {Clause[]} clauses
 * @property {{risk: string, document: string, how: string}[]} notInDeed
 * @property {Explanation} explanation
 * @property {"ko" | "en"} language
 * @property {string} asOf
 * @property {string} rulesAsOf
 * @property {string} disclaimer
 */
/** @typedef {Pick<Report, "safetyLevel" | "safetyLabel" | "headline" | "findings" | "deposit">} Verdict */
/** @typedef {{id: string, level: Level, title: string, why: string, action: string, evidence: Evidence[]}} Finding */
/** @typedef {{title: string, text: string, translation?: string}} Clause */
/**
 * @typedef {{kind: string, label: string, holder?: string, amount?: number, date?: string, endedOn?: string,
 *   note?: string, live: boolean, evidence: Evidence}} TimelineEvent
 */

/** @typedef {{text: string, source: "model" | "rules"}} Passage */
/**
 * @typedef {object} Explanation
 * @property {string} label says who wrote it
 * @property {string} summary
 * @property {Passage[]} story
 * @property {(Passage & {id: string})[]} findings
 * @property {(Passage & {to: "landlord" | "broker"})[]} questions
 * @property {(Passage & {evidence: Evidence})[]} concerns
 * @property {string} [notice]
 */

/**
 * @typedef {object} Deposit
 * @property {number} amount
 * @property {number} price
 * @property {number} seniorClaims
 * @property {boolean} [seniorClaimsLowerBound]
 * @property {number} debtRatio
 * @property {number} [debtPercent]
 * @property {number} auctionRate
 * @property {number} salePrice
 * @property {{kind: string, label: string, holder?: string, tenant: boolean, claim: number, paid: number}[]} payout
 * @property {number} expectedRecovery
 * @property {number} shortfall
 * @property {boolean} upperBound
 * @property {string[]} upperBoundReasons
 * @property {string} summary
 * @property {number} maxSafeDeposit
 * @property {{maxSafeDeposit: number}} [atLow]
 * @property {string} maxSafeNote
 * @property {boolean} noSafeAmount
 * @property {number} breakEvenPrice
 * @property {boolean} [breakEvenLowerBound]
 * @property {{note: string}} protection
 * @property {{note: string}} smallDeposit
 * @property {{outcome: Outcome, summary: string, criteria: {outcome: Outcome, label: string, detail: string}[]}}
 *   guarantee
 * @property {{priceDrop: number, price: number, expectedRecovery: number, shortfall: number,
 *   upperBound?: boolean}[]} scenarios
 * @property {string[]} assumptions
 */

/**
 * @typedef {object} Changes
 * @property {Level} level
 * @property {string} summary
 * @property {string} [olderViewedAt]
 * @property {string} [newerViewedAt]
 * @property {boolean} swapped
 * @property {{level: Level, title: string, detail: string, holder?: string, previousHolder?: string,
 *   evidence: Evidence[]}[]} changes
 * @property {{message: string}[]} doubts
 */

export {};

import { language, t } from "./language.js";

const timeZone = "Asia/Seoul";
const grouped = new Intl.NumberFormat("en-US");
const days = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeZone });
const moments = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short", timeZone });
const percents = new Intl.NumberFormat(language, { style: "percent", maximumFractionDigits: 1 });

/**
 * Writes a sum exactly, as the server does: 2억 5,000만원 or ₩250,000,000.
 * @param {number} amount whole won, not negative
 */
export function won(amount) {
  if (language === "en") return `₩${grouped.format(amount)}`;
  const terms = ["조", "억", "만", ""].flatMap((myriad, index) => {
    const count = Math.floor(amount / 10_000 ** (3 - index)) % 10_000;
    return count ? [grouped.format(count) + myriad] : [];
  });
  return `${terms.join(" ") || "0"}원`;
}

/**
 * Writes a sum so that the server reads it back. It would ask what 2억 5,000원 means.
 * @param {number} amount
 */
export const typedWon = (amount) => (language === "ko" && amount % 10_000 ? `${grouped.format(amount)}원` : won(amount));

/** Writes a sum in a few characters, for an axis: 2.5억 or 250M. */
export const shortWon = new Intl.NumberFormat(language, { notation: "compact", maximumSignificantDigits: 3 }).format;

/** @param {number} fraction */
export const percent = (fraction) => percents.format(fraction);

/** @param {string | undefined} date YYYY-MM-DD or RFC 3339 */
export const day = (date) => (date ? days.format(new Date(date)) : t("date.unknown"));

/** @param {string | undefined} time RFC 3339 */
export const moment = (time) => (time ? moments.format(new Date(time)) : t("date.unknown"));

/** Returns the date in Seoul as YYYY-MM-DD, which is how Swedish writes it. */
export const today = () => new Date().toLocaleDateString("sv", { timeZone });

/** @param {number} seconds */
export function duration(seconds) {
  const [count, unit] = seconds < 86_400 ? [seconds / 3600, "hour"] : [seconds / 86_400, "day"];
  return count.toLocaleString(language, { style: "unit", unit, unitDisplay: "long", maximumFractionDigits: 1 });
}

/** @param {number} bytes */
export function fileSize(bytes) {
  return bytes < 1_000_000 ? `${Math.ceil(bytes / 1000)} KB` : `${(bytes / 1_000_000).toFixed(1)} MB`;
}

/**
 * Joins the parts that are there with a middle dot.
 * @param {(string | false | null | undefined)[]} parts
 */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

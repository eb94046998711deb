/** Parses amounts as people type them (10,000, 10 000, ₩10,000, 10k, 1만), and abbreviates them for small spaces. */

import { formatChips, gettext, interpolate, language } from "./i18n.js";

/** @type {Record<string, number>} */
const UNITS = { "": 1, k: 1e3, m: 1e6, 십: 10, 백: 100, 천: 1e3, 만: 1e4, 억: 1e8 };
// tables/amounts.py explains these patterns, and reads the same texts on the server.
const CURRENCY = / ?(?:[₩$€£¥₹]|원(?:이?요)?|칩|chips?|won)$|^\+?[₩$€£¥₹\\]? ?/g;
/** @type {Record<string, string>} */
const UNIT_SPELLINGS = { thousand: "k", million: "m", mil: "m", 千: "천", 万: "만", 萬: "만" };
const UNIT_SPELLING = new RegExp(Object.keys(UNIT_SPELLINGS).join("|"), "g");
const SENTENCE_END = /([^.!~])(?:[.!]|~+)$/;
const GROUPED = String.raw`[1-9]\d{0,2}(?:[, '’_]\d{3})+|[1-9]\d?(?:,\d{2})+,\d{3}`;
const NUMBER = String.raw`(?:(?:${GROUPED}|\d+)(?:\.\d+)?|\.\d+)`;
const DOTTED_THOUSANDS = /^[1-9]\d{0,2}(?:\.\d{3}){2,}$/;
const DECIMAL_COMMA = /^(\d{1,3}),(?=\d{1,2} ?[km]$)/;
const UNCLEAR_SHORTHAND = /[백천만억] ?[1-9]$|억[^만]*[십백천]$|억 ?(?:\d,?)?\d{1,3}$/;
const KOREAN_RANGE = /[일이삼사오육칠팔구]{2}/;
const SECONDS = /^(?:(\d+) ?(?:m|mins?|minutes?|분|:))? ?(?:(\d+) ?(?:s|secs?|seconds?|초)?)?\.?$/;
const NO_TIMER = /^(?:none|off|no (?:limit|timer)|unlimited|∞|없음|무제한|제한 ?없음|끄기)$/;
const PERCENT = /^[%٪] ?| ?(?:[%٪]|percent|퍼센트|프로)$/g;
const EVERYTHING = /^(?:all(?:[ -]?in)?|max(?:imum)?|올 ?인|맥스|최대|전부)(?:이?요)?[!.~]*$/;
const LEAST = /^(?:min(?:imum)?|최소)[!.~]*$/;
const WESTERN = new RegExp(`^(${NUMBER}) ?([km]?)$`);
const KOREAN_TERM = new RegExp(`(${NUMBER})? ?([십백천만억]|$) ?`, "gy");
const KOREAN_DIGITS = "일이삼사오육칠팔구";

/** @param {string} digits */
const toNumber = (digits) => Number(digits.replace(/[^\d.]/g, ""));

/**
 * Reads "1만 5천", "2천5백만" or "만". Units must get smaller from left to right.
 * @param {string} text
 * @returns {number} NaN if it is not such an amount
 */
function readKorean(text) {
  let [total, group, read] = [0, 0, 0];
  let [totalLimit, groupLimit] = [Infinity, Infinity];
  for (const [term, digits, name] of text.matchAll(KOREAN_TERM)) {
    if (!term) break;
    read += term.length;
    const unit = UNITS[name];
    const large = unit >= UNITS.만;
    const count = digits ? toNumber(digits) : Number(!(large && group));
    const value = large ? count : count * unit;
    if (value >= groupLimit) return NaN;
    [group, groupLimit] = [group + value, unit];
    if (!large) continue;
    if (group * unit >= totalLimit) return NaN;
    [total, totalLimit, group, groupLimit] = [total + group * unit, unit, 0, unit];
  }
  return read === text.length && group < totalLimit ? total + group : NaN;
}

/**
 * Unicode keeps each script's ten digits in order, so a digit's value is its distance from the start of its run.
 * @param {string} digit
 */
function digitValue(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero -= 1;
  return String((code - zero) % 10);
}

/**
 * In lower case, with single spaces, no hidden marks, and every script's digits as 0 to 9.
 * @param {string} typed
 */
function plain(typed) {
  return typed
    .replace(/[²³¹⁰⁴-⁹]/g, "^$&") // or 5² would become 52
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Nd}/gu, digitValue)
    .replace(/[٬،]/g, ",")
    .replace(/٫/g, ".")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/**
 * Reads 30, 30s, 30초, 2 min, 1m 30s or 1:30. A word for no timer is 0.
 * @param {string} typed
 */
export function parseSeconds(typed) {
  if (NO_TIMER.test(plain(typed))) return 0;
  const found = SECONDS.exec(plain(typed));
  return found && (found[1] ?? found[2]) ? Number(found[1] ?? 0) * 60 + Number(found[2] ?? 0) : undefined;
}

/** @param {string} typed */
export function parsePercent(typed) {
  return parseAmount(plain(typed).replace(PERCENT, "")).amount;
}

/**
 * An amount, or a word for the least or the most that the seat can bet, such as "all in".
 * @type {(typed: string, limits: {least: number, most: number}) => ReturnType<typeof parseAmount>}
 */
export function parseBet(typed, { least, most }) {
  if (EVERYTHING.test(plain(typed))) return { amount: most };
  return LEAST.test(plain(typed)) ? { amount: least } : parseAmount(typed);
}

/**
 * @param {string} typed
 * @returns {{amount: number, problem?: undefined} | {amount?: undefined, problem: string}}
 */
export function parseAmount(typed) {
  const text = plain(typed)
    .replace(SENTENCE_END, "$1")
    .replace(CURRENCY, "")
    .replace(UNIT_SPELLING, (unit) => UNIT_SPELLINGS[unit])
    .replace(/[일이삼사오육칠팔구]/g, (digit) => String(KOREAN_DIGITS.indexOf(digit) + 1))
    .replace(DOTTED_THOUSANDS, (number) => number.replaceAll(".", ","))
    .replace(DECIMAL_COMMA, "$1.");
  const problem = (/** @type {string} */ template) => ({
    problem: interpolate(template, { text: typed.trim() }),
  });

  if (!text) return problem(gettext("Pick chips or type an amount first."));
  if (/^[-−–]/.test(text)) return problem(gettext("A bet cannot be negative."));
  if (/\d\.\d{3}(?!\d)/.test(text)) {
    return problem(gettext("The dot in “%(text)s” could mark thousands or decimals. Leave it out."));
  }
  if (UNCLEAR_SHORTHAND.test(text) || KOREAN_RANGE.test(plain(typed))) {
    return problem(gettext("“%(text)s” could mean two amounts. Add the last unit, as in 1만 5천, or use only digits."));
  }
  const western = WESTERN.exec(text);
  const value = western ? toNumber(western[1]) * UNITS[western[2]] : readKorean(text);
  if (Number.isNaN(value)) {
    return /^[\d, .]+[km만천]?$/.test(text) && /\d[, ]\d/.test(text)
      ? problem(gettext("“%(text)s” is unclear: a comma or space must be followed by three digits."))
      : problem(gettext("“%(text)s” is not an amount. Try 10,000 or 10k."));
  }
  // 1.1k is not exactly 1,100 in floating point.
  const amount = Math.round(value);
  return Math.abs(value - amount) < 1e-6 ? { amount } : problem(gettext("A bet is a whole number of chips."));
}

const SHORT_DIGITS = 4;
const compact = new Intl.NumberFormat(language, { notation: "compact", maximumSignificantDigits: SHORT_DIGITS });

/**
 * "990K" or "99만", never rounded up.
 * @param {number} amount
 */
export function shortChips(amount) {
  if (amount < 100_000 && amount % 1_000) return formatChips(amount);
  // Firefox 115 can only round to the nearest, so the spare digits, and any third decimal, are cut off here.
  const step = 10 ** Math.max(0, String(Math.trunc(Math.abs(amount))).length - SHORT_DIGITS);
  return compact.format(Math.trunc(amount / step) * step).replace(/\.\d{3}/, (decimals) => decimals.slice(0, 3).replace(/\.?0*$/, ""));
}

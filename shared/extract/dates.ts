// Reads the day from a date as boards write it: a timestamp, a calendar date in English, German or Chinese,
// words such as "3 days ago", or a date with no year.

import { DateTime } from "luxon";
import { addDays, type Day, dayOf } from "../model/day.ts";
import { MINUTE, SECOND } from "../model/time.ts";

export interface DateOptions {
  /** The board's zone, into which an instant is moved. Without one, an instant keeps the day it was written with. */
  zone?: string;
  /** A luxon format, such as `dd/MM/yyyy`, for a board whose order of day and month cannot be told. */
  format?: string;
  /** The language of month names in `format`. */
  locale?: string;
  /** The board's today. Without it, "yesterday" and dates with no year are not read. */
  today?: Day;
}

const MAX_LENGTH = 100;

/** A date with no offset is the board's own, so no zone moves it. Numbers are seconds or milliseconds since 1970. */
export function readDay(value: string | number | null | undefined, options: DateOptions = {}): Day | null {
  const text = String(value ?? "")
    .replace(/\s+/g, " ")
    .trim();
  if (text.length > MAX_LENGTH) return null;
  const { zone, format, locale = "en", today } = options;
  const day = format ? formattedDay(text, format, locale, zone) : (timestampDay(text, zone) ?? calendarDay(text, zone));
  if (day || !today) return day;
  if (format) return relativeDay(text, today);
  return relativeDay(text, today) ?? yearlessDay(text, today);
}

function formattedDay(text: string, format: string, locale: string, zone = "utc"): Day | null {
  try {
    const { year, month, day } = DateTime.fromFormat(text, format, { zone, locale });
    return validDay(year, month, day);
  } catch {
    return null;
  }
}

/** Seconds or milliseconds, bare or in .NET's `/Date(…)/`. */
const TIMESTAMP = /^(?:\/Date\()?(\d{9,10}|\d{12,13})(?:\.\d+|(?:[+-]\d{4})?\)\/)?$/;

function timestampDay(text: string, zone = "utc"): Day | null {
  const digits = text.match(TIMESTAMP)?.[1];
  if (!digits) return null;
  const isInSeconds = digits.length <= 10;
  return dayOf(isInSeconds ? Number(digits) * SECOND : Number(digits), zone);
}

/** Each has the groups `year`, `month` and `day`. A time may follow. */
const CALENDAR_DATES = [
  /(?<!\d)(?<year>\d{4}) ?[-/.年] ?(?<month>\d\d?) ?[-/.月] ?(?<day>\d\d?)(?!\d)日?/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/,
  /(?<![\d.])(?<day>\d\d?)\. ?(?<month>\d\d?)\. ?(?<year>\d{4})(?!\d)/,
  /(?<![\d:])(?<day>\d\d?)(?:\.|st|nd|rd|th)?[ -]?(?:of )?(?<month>\p{L}{3,9})\.?,?[ -](?<year>\d{4})(?!\d)/u,
  /(?<!\p{L})(?<month>\p{L}{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?(?:, ?| )(?:[\d:]{8} [A-Z]{3,4} )?(?<year>\d{4})(?!\d)/u,
];

function calendarDay(text: string, zone: string | undefined): Day | null {
  for (const pattern of CALENDAR_DATES) {
    const match = pattern.exec(text);
    if (!match) continue;
    const day = dayFromParts(match.groups);
    const rest = text.slice(match.index + match[0].length);
    if (day) return zone ? moveIntoZone(day, rest, zone) : day;
  }
  return null;
}

const ZONED_TIME =
  /^[T, ]+(\d\d?):(\d\d)(?::\d\d(?:[.,]\d+)?)? ?(?:(?:UTC|GMT)?([+-]\d\d)(?::?(\d\d))?|(Z|UTC?|GMT|[ECMP][SD]T|CES?T|MES?Z)\b)/;
/** Hours ahead of UTC. CST is left out: it is China's as well as Chicago's. */
const ZONE_OFFSETS: Record<string, number> = {
  Z: 0,
  UT: 0,
  UTC: 0,
  GMT: 0,
  EST: -5,
  EDT: -4,
  CDT: -5,
  MST: -7,
  MDT: -6,
  PST: -8,
  PDT: -7,
  CET: 1,
  CEST: 2,
  MEZ: 1,
  MESZ: 2,
};

/** The day in `zone` at a time that names its own offset. Any other time leaves the day as it is. */
function moveIntoZone(day: Day, time: string, zone: string): Day {
  const [, hour, minute, offsetHours, offsetMinutes = "0", zoneName = ""] = time.match(ZONED_TIME) ?? [];
  let offset = ZONE_OFFSETS[zoneName];
  if (offsetHours) {
    const sign = offsetHours.startsWith("-") ? -1 : 1;
    offset = Number(offsetHours) + sign * (Number(offsetMinutes) / 60);
  }
  if (offset === undefined) return day;
  const minutesIntoUtcDay = (Number(hour) - offset) * 60 + Number(minute);
  return dayOf(Date.parse(day) + minutesIntoUtcDay * MINUTE, zone);
}

const VAGUE = /\d ?\+|\b(?:over|more than|mehr als|über)\b|超过|以上|多天/i;
const NAMED_DAYS: [words: RegExp, daysAgo: number][] = [
  [/day before yesterday|\bvorgestern\b|前天/i, 2],
  [/\byesterday\b|\bgestern\b|昨[天日]/i, 1],
  [/\b(?:today|just (?:now|posted)|moments ago|heute|gerade eben|soeben)\b|今[天日]|刚刚/i, 0],
];
/** Each gives a count and a unit. */
const TIME_AGO = [
  /\b(\d{1,3}|an?|one) ?([a-z]+)\.? ago\b/i,
  /\bvor (\d{1,3}|eine[mr]) ([a-z]+)/i,
  /(?<!\d)(\d{1,3}|一) ?(秒|分钟|个?小时|天|日)前/,
];
const HOURS_PER_UNIT: [unit: RegExp, hours: number][] = [
  [/^(?:sec|sek|min|秒|分)/i, 0],
  [/^(?:h$|hr|hour|st(?:d|unde)|个?小时)/i, 1],
  [/^(?:d$|day|tag|天|日)/i, 24],
];

/** "30+ days ago" and "2 weeks ago" name no day: read as one, they would seem to change every morning. */
function relativeDay(text: string, today: Day): Day | null {
  if (VAGUE.test(text)) return null;
  const daysAgo = NAMED_DAYS.find(([words]) => words.test(text))?.[1];
  if (daysAgo !== undefined) return addDays(today, -daysAgo);

  const [, count, unit = ""] = TIME_AGO.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  const hoursPerUnit = HOURS_PER_UNIT.find(([pattern]) => pattern.test(unit))?.[1];
  if (hoursPerUnit === undefined) return null;
  // A count in words is "a", "one" or their like.
  const units = Number.isNaN(Number(count)) ? 1 : Number(count);
  return addDays(today, -Math.floor((units * hoursPerUnit) / 24));
}

const YEARLESS_DATES = [
  /(?<![\d年])(?<month>\d\d?)月(?<day>\d\d?)日/,
  /^(?<month>\d\d)-(?<day>\d\d)(?: ?发布)?$/,
  /(?<!\p{L})(?<month>\p{L}{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?$/u,
  /(?<!\d)(?<day>\d\d?)\.? (?<month>\p{L}{3,9})\.?$/u,
];

/** The latest such day up to tomorrow, since the board's clock may be ahead. */
function yearlessDay(text: string, today: Day): Day | null {
  const thisYear = Number(today.slice(0, 4));
  for (const pattern of YEARLESS_DATES) {
    const parts = pattern.exec(text)?.groups;
    for (const year of [thisYear + 1, thisYear, thisYear - 1]) {
      const day = dayFromParts({ ...parts, year: String(year) });
      if (day && day <= addDays(today, 1)) return day;
    }
  }
  return null;
}

const MONTH_NAMES = [
  "january januar jänner",
  "february februar",
  "march märz maerz mrz",
  "april",
  "may mai",
  "june juni",
  "july juli",
  "august",
  "september",
  "october oktober",
  "november",
  "december dezember",
].map((names) => names.split(" "));

/** The month is a number, or the start of a name. */
function dayFromParts({ year, month, day }: Record<string, string> = {}): Day | null {
  if (!month) return null;
  return validDay(Number(year), Number(month) || monthNamed(month.toLowerCase()), Number(day));
}

/** From 1 to 12, or 0 for a word that names no month. */
function monthNamed(start: string): number {
  return MONTH_NAMES.findIndex((names) => names.some((name) => name.startsWith(start))) + 1;
}

/** Years before 1971, and the year 9999, are a database's ways of saying "no date". */
function validDay(year: number, month: number, day: number): Day | null {
  const date = new Date(Date.UTC(year, month - 1, day));
  const isInCalendar = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return isInCalendar && year > 1970 && year < 3000 ? date.toISOString().slice(0, 10) : null;
}

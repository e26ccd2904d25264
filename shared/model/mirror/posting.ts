import type { Day } from "../day.ts";

export type Workplace = "remote" | "hybrid" | "onsite";

export type EmploymentType = "full-time" | "part-time" | "contract" | "temporary" | "internship" | "volunteer";

/** A single figure is both `min` and `max`. */
export interface Pay {
  min?: number;
  max?: number;
  /** ISO 4217. */
  currency?: string;
  period?: "hour" | "day" | "week" | "month" | "year";
}

export interface StatedPay extends Pay {
  /** The board states a period that `period` cannot hold, such as a quarter, so none may be guessed. */
  hasOtherPeriod?: true;
}

/** What a list row or a posting's page says. What it does not say is left out, never empty. */
export interface Fields {
  url?: string;
  title?: string;
  employer?: string;
  category?: string;
  department?: string;
  locations?: string[];
  /** The ISO 3166 code of each location whose country the board names apart. */
  countryOf?: Record<string, string>;
  workplace?: Workplace;
  /** Where a remote worker may live. */
  remoteRegions?: string[];
  employmentType?: EmploymentType;
  pay?: StatedPay;
  postedOn?: Day;
  expiresOn?: Day;
  applyUrl?: string;
  description?: string;
  /** Sanitised. */
  descriptionHtml?: string;
  /** What only this kind of board says, such as `headcount`. */
  extra?: Record<string, string>;
}

/** Where a posting's id is its address: the evidence by which it is known under another. Each is a hash. */
export interface Identity {
  /** Of its set of translations, as `hreflang` links name them. */
  translations?: string;
  /** Of the reference that the employer gives it. */
  reference?: string;
  /** Of its words, together with its reference or else its address less the locale. */
  text?: string;
  /** Of the address that its page calls its own, or redirects to, where that is another. */
  canonical?: string;
}

/** A posting as its board's list shows it. */
export interface Row {
  id: string;
  day: Day | null;
  fields: Fields;
  /** False where the board lists a posting but has no page for it. */
  hasPage: boolean;
  /** Where its page is, on a board whose ids do not tell. */
  link?: string;
  /** Any text that changes when its page does, such as a sitemap's `lastmod`. It is never shown. */
  stamp?: string;
  /** Names the route that showed it, where that is not the board's usual one. Routes differ in what they state. */
  via?: string;
  identity?: Identity;
}

/** Leaves out empty values at any depth, and repeats in a list, so that what a board does not say has one form. */
export function withoutEmptyFields(fields: { [Key in keyof Fields]?: Fields[Key] | null }): Fields {
  return withoutEmptyValues(fields) ?? {};
}

/** Undefined where nothing is left. */
function withoutEmptyValues(value: unknown): unknown {
  if (value === "" || value === null) return undefined;
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) {
    const items = value.map(withoutEmptyValues).filter((item) => item !== undefined);
    return items.length === 0 ? undefined : [...new Set(items)];
  }
  const entries: [string, unknown][] = [];
  for (const key of Object.keys(value)) {
    const inner = withoutEmptyValues((value as Record<string, unknown>)[key]);
    if (inner !== undefined) entries.push([key, inner]);
  }
  return entries.length === 0 ? undefined : Object.fromEntries(entries);
}

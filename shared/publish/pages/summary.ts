// A job in a few words, as lists, search results and the top of its page show it.

import { countryName } from "../../facts/places/country-codes.ts";
import { datePostedOf, scriptSafe } from "../../formats/job-posting.ts";
import type { Day } from "../../model/day.ts";
import { nameOfValue } from "../../query/fact-names.ts";
import { payInWords } from "../../query/wording.ts";
import type { Listing } from "../public-job.ts";
import { pageIdOf } from "../public-job.ts";

const MAX_PLACES_NAMED = 2;
/** What people type into "Where". */
const SHORT_COUNTRY_NAMES: Record<string, string> = { AE: "UAE", GB: "UK Britain", NZ: "NZ", US: "US USA" };
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export function dayInWords(day: Day): string {
  const [year, month, date] = day.split("-").map(Number);
  return `${date} ${MONTHS[Number(month) - 1]} ${year}`;
}

export interface JobSummary {
  places: string;
  /** Pay, and the terms that are not the usual ones. */
  tags: string[];
  posted: string;
}

export function jobSummaryOf(listing: Listing): JobSummary {
  const { locations, workplace, employmentType, pay } = listing;
  const unnamed = locations.length - MAX_PLACES_NAMED;
  const places = locations.slice(0, MAX_PLACES_NAMED).join("; ") + (unnamed > 0 ? ` and ${unnamed} more` : "");
  const tags: string[] = [];
  if (pay) tags.push(payInWords(pay));
  if (workplace && workplace !== "onsite") tags.push(nameOfValue("workplace", workplace));
  if (employmentType && employmentType !== "full-time") tags.push(nameOfValue("employmentType", employmentType));
  return { places, tags, posted: dayInWords(datePostedOf(listing)) };
}

/** A job's row for assets/search.js: what a result shows, and then more words for "What" and for "Where" to find. */
export function searchRowOf(listing: Listing): string {
  const pageId = pageIdOf(listing.source, listing.id);
  const { places, tags, posted } = jobSummaryOf(listing);
  const facts = (["function", "specialty", "level"] as const).map((fact) => nameOfValue(fact, listing[fact] ?? ""));
  const placeNames = listing.places.flatMap(({ name, town, region, country }) => [
    name,
    town,
    region,
    country && countryName(country),
    country && SHORT_COUNTRY_NAMES[country],
  ]);
  const wordsShown = ` ${places.replace(/[,;]/g, "")} `;
  const otherPlaces = new Set(placeNames.filter((name) => name && !wordsShown.includes(` ${name} `)));
  const keywords = [...facts, ...listing.skills].filter(Boolean).join(" ");
  return scriptSafe([
    pageId,
    listing.title,
    listing.employer,
    places,
    tags,
    posted,
    keywords,
    [...otherPlaces].join(" "),
  ]);
}

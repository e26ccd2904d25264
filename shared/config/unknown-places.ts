// Refuses a place in a filter if the gazetteer lacks it and no job has it.
import { wellKnownPlaceNames } from "../facts/places/gazetteer.ts";
import type { JobIndex } from "../index/index.ts";
import type { JobFilter } from "../model/config/filter.ts";
import { UsageError } from "../model/errors.ts";
import { readJobs } from "../query/jobs.ts";
import { parsePlaceFilter, placeWords } from "../query/search/place-filter.ts";
import type { Store } from "../store/store.ts";
import { closestNames, quote } from "./suggest.ts";

const MIN_LENGTH_FOR_SUGGESTIONS = 4;

const PROBLEMS = {
  any: "is not a known place, and no job has it",
  town: "is not a known town, so no distance can be measured from it",
  country: "is not a known place",
};

function adviceOn(name: string): string {
  if (/hybrid|on-?site/i.test(name)) return 'Ask for hybrid or on-site work with the "workplace" filter.';
  const names = name.length >= MIN_LENGTH_FOR_SUGGESTIONS ? wellKnownPlaceNames() : [];
  const similar = closestNames(name.split(",")[0] ?? "", names).filter((each) => placeWords(each) !== placeWords(name));
  if (similar.length > 0) return `Did you mean ${similar.map(quote).join(" or ")}?`;
  return 'Write a place such as Leeds, Texas, EU, "within 30 km of Leeds" or "remote in Spain".';
}

/** `locations` gives those of all jobs, and is called only for an unknown name. `key` is what the user calls `place`. */
export function mistakeInPlaces(
  { place = [] }: JobFilter,
  locations: () => Iterable<string>,
  key: string,
): string | undefined {
  const { unknown } = parsePlaceFilter(place);
  if (unknown.length === 0) return undefined;
  const known = [...new Set(locations())].map(placeWords);
  const wrong = unknown.find(({ name, needs }) => needs || !known.some((words) => words.includes(placeWords(name))));
  return wrong && `${key} has ${quote(wrong.name)}, which ${PROBLEMS[wrong.needs ?? "any"]}. ${adviceOn(wrong.name)}`;
}

/** For a deploy, which cannot see the jobs: a message for each name that the gazetteer lacks. */
export function doubtsAboutPlaces({ place = [] }: JobFilter, key: string): string[] {
  return parsePlaceFilter(place).unknown.map(({ name, needs }) => {
    const problem = needs ? PROBLEMS[needs] : "is not a known place, so it matches only locations with those words";
    return `${key} has ${quote(name)}, which ${problem}. ${adviceOn(name)}`;
  });
}

export function checkPlaces(filter: JobFilter, locations: () => Iterable<string>, key: string): void {
  const mistake = mistakeInPlaces(filter, locations, key);
  if (mistake) throw new UsageError(mistake);
}

async function locationsInStore(store: Store): Promise<Set<string>> {
  const locations = new Set<string>();
  for await (const job of readJobs(store, await store.sources.list(), "all")) {
    for (const location of job.locations) locations.add(location);
  }
  return locations;
}

/** Its index knows the locations of all jobs at once, where its store is read whole. */
interface LocationSource {
  store: Store;
  index?: JobIndex;
}

/** The locations of all the jobs in a mirror, or none if these places can be judged without them. */
export async function locationsFor(places: string[], { store, index }: LocationSource): Promise<Iterable<string>> {
  if (parsePlaceFilter(places).unknown.every(({ needs }) => needs)) return [];
  return index ? index.read((reader) => reader.locations()) : locationsInStore(store);
}

export async function checkPlacesInMirror(filter: JobFilter, mirror: LocationSource, key: string): Promise<void> {
  const locations = await locationsFor(filter.place ?? [], mirror);
  checkPlaces(filter, () => locations, key);
}

// The change log as users see it: the feed's releases in order, each expanded into the changes of its commits.
import { isDeepStrictEqual } from "node:util";
import { UsageError } from "../model/errors.ts";
import type { ChangeType, LogEntry } from "../model/mirror/head.ts";
import { lacksText } from "../model/mirror/head.ts";
import type { Instant } from "../model/time.ts";
import { iso } from "../model/time.ts";
import type { Bodies } from "../plan/jobs/versions.ts";
import { isSameRoute, storedFields } from "../plan/jobs/versions.ts";
import type { Commit } from "../store/commits.ts";
import { ENTRIES_IN_COMMIT } from "../store/commits.ts";
import type { Release } from "../store/feed.ts";
import type { Store } from "../store/store.ts";
import { ordinal } from "../store/table/schema.ts";
import type { JobValues } from "./jobs.ts";
import { isSaidByBoard, valuesOf } from "./jobs.ts";

export interface Change {
  cursor: string;
  at: string;
  type: ChangeType;
  source: string;
  id: string;
  /** With `opened`: it was already up when its source was added, so it is no news. */
  firstLoad?: true;
  /** With `updated`: the values that differ. Both are empty if damage destroyed the text of either version. */
  old?: Partial<JobValues>;
  new?: Partial<JobValues>;
}

/** A release's number and a change's position in it. Cursors sort as strings. */
function cursorOf(release: number, position: number): string {
  return `${ordinal(release)}-${String(position).padStart(7, "0")}`;
}

function changedValues({ head, was }: LogEntry, bodies: Bodies): Pick<Change, "old" | "new"> {
  if (!was) return {};
  const before = valuesOf(storedFields(bodies, was));
  const after = valuesOf(storedFields(bodies, head));
  if (lacksText(before) || lacksText(after)) return { old: {}, new: {} };
  const allKeys = Object.keys(after) as (keyof JobValues)[];
  const compared = isSameRoute(bodies, was, head) ? allKeys.filter(isSaidByBoard) : ["title" as const];
  const keys = compared.filter((key) => !isDeepStrictEqual(before[key], after[key]));
  const pick = (values: JobValues): Partial<JobValues> => Object.fromEntries(keys.map((key) => [key, values[key]]));
  return { old: pick(before), new: pick(after) };
}

/** A source's changes all bear its present id, even those from before it was renamed. */
async function presentId(store: Store, id: string): Promise<string> {
  const renamedTo = id ? (await store.sources.get(id))?.renamedTo : undefined;
  return renamedTo === undefined ? id : presentId(store, renamedTo);
}

/** A log entry that is a change, with its cursor. */
interface ChangeEntry {
  entry: LogEntry;
  type: ChangeType;
  cursor: string;
}

/** The commits of one release, each with the changes in it. */
async function* commitsIn(store: Store, release: Release): AsyncIterable<{ commit: Commit; changes: ChangeEntry[] }> {
  const { number, source, from, to } = release;
  let position = 0;
  for await (const commit of store.commits.read(source, from, to - from + 1)) {
    const changes: ChangeEntry[] = [];
    for (const entry of commit.entries) {
      if (entry.change)
        changes.push({ entry, type: entry.change, cursor: cursorOf(number, position + changes.length + 1) });
    }
    // A lost commit counts as full, or later changes would move to earlier positions, which a reader may have passed.
    position += commit.lost ? Math.max(changes.length, ENTRIES_IN_COMMIT) : changes.length;
    yield { commit, changes };
  }
}

async function describeChanges(store: Store, source: string, at: Instant, entries: ChangeEntry[]): Promise<Change[]> {
  const edited = entries.flatMap(({ entry: { head, was } }) => (was ? [head, was] : []));
  const bodies = await store.bodies.of(edited);
  return entries.map(({ entry, type, cursor }) => {
    const change: Change = { cursor, at: iso(at), type, source, id: entry.head.id };
    if (type === "opened" && entry.head.firstLoad) change.firstLoad = true;
    return { ...change, ...changedValues(entry, bodies) };
  });
}

/** Gives the test for the entries of one of a source's commits. */
export type ChangeTest = (source: string, commit: Commit) => Promise<(entry: LogEntry) => boolean>;

/** Each part that is given must hold. */
export interface ChangeFilter {
  sources?: string[];
  types?: ChangeType[];
  since?: Instant;
  /** `changesMatching` makes one of a filter of jobs. */
  test?: ChangeTest;
}

async function passing(
  filter: ChangeFilter,
  source: string,
  commit: Commit,
  changes: ChangeEntry[],
): Promise<ChangeEntry[]> {
  const { sources, types, since = 0, test } = filter;
  if (commit.at < since || sources?.includes(source) === false) return [];
  const ofType = changes.filter(({ type }) => types?.includes(type) ?? true);
  if (!test || ofType.length === 0) return ofType;
  const passes = await test(source, commit);
  return ofType.filter(({ entry }) => passes(entry));
}

/** The change log of all sources, oldest first, from its start or after a cursor. A foreign cursor is refused. */
export async function* readChanges(store: Store, after?: string, filter: ChangeFilter = {}): AsyncIterable<Change> {
  let isCursorFound = after === undefined;
  const presentIds = new Map<string, string>();
  for await (const release of store.feed.read(after === undefined ? 1 : releaseOf(after))) {
    const source = presentIds.get(release.source) ?? (await presentId(store, release.source));
    presentIds.set(release.source, source);
    // The cursor of a change that was lost to damage or to a restore still marks a position in the log.
    if (release.follows !== undefined) isCursorFound = true;
    for await (const { commit, changes } of commitsIn(store, release)) {
      if (commit.lost || changes.some(({ cursor }) => cursor === after)) isCursorFound = true;
      if (!isCursorFound) continue;
      const unread = changes.filter(({ cursor }) => cursor > (after ?? ""));
      yield* await describeChanges(store, source, commit.at, await passing(filter, source, commit, unread));
    }
    if (!isCursorFound) break;
  }
  if (!isCursorFound) {
    throw new UsageError(`this mirror has no change with the cursor ${after}. Is it from another mirror?`);
  }
}

function releaseOf(cursor: string): number {
  if (/^\d{10}-\d{7}$/.test(cursor)) return Number.parseInt(cursor, 10);
  throw new UsageError(`${JSON.stringify(cursor)} is not a cursor. Give the "cursor" of a change, as it was printed.`);
}

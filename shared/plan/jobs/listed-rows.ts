// Brings the rows of a list into the form in which they are stored: under the ids of their jobs, one for each id,
// and with dates that do not drift.

import { groupBy } from "../../model/collections.ts";
import type { Day } from "../../model/day.ts";
import { addDays } from "../../model/day.ts";
import { hashOf } from "../../model/hash.ts";
import type { JobHeads } from "../../model/mirror/head.ts";
import { hashIn, isListed } from "../../model/mirror/head.ts";
import type { LedgerRow } from "../../model/mirror/list.ts";
import type { Row } from "../../model/mirror/posting.ts";
import { daysOfRows } from "../list/ledger.ts";
import type { ListResult, Sighting } from "../list/result.ts";
import { storedIds } from "./copies.ts";
import { hashOfRow } from "./versions.ts";

function sortedDescending<T>(items: T[], keyOf: (item: T) => string): T[] {
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  return keyed.sort((a, b) => (a.key < b.key ? 1 : -1)).map(({ item }) => item);
}

/**
 * One row for all that share an id, which does not depend on their order. Boards repeat a posting for each of its
 * places. Of rows that differ in their title too, one must stand for all: the stored one, or else the newest.
 */
function joinRows(rows: Row[], isStored: (row: Row) => boolean): Row {
  const ranked = sortedDescending(rows, (row) => `${Number(isStored(row))} ${row.day} ${hashOf(row)}`);
  const chosen = ranked[0] as Row;
  const alike = ranked.filter(({ fields }) => fields.title === chosen.fields.title);
  const locations = [...new Set(alike.flatMap(({ fields }) => fields.locations ?? []))].sort();
  if (alike.every(({ fields }) => (fields.locations?.length ?? 0) === locations.length)) return chosen;

  // The joined row is none of these, so it must not depend on which of them was stored.
  const base = sortedDescending(alike, ({ fields }) => hashOf(fields))[0] as Row;
  const fields = { ...base.fields, locations };
  const countries = alike.flatMap((row) => Object.entries(row.fields.countryOf ?? {})).sort();
  if (countries.length > 0) fields.countryOf = Object.fromEntries(countries);
  return { ...base, day: daysOfRows(alike).sort().at(-1) ?? null, fields };
}

/** The result in terms of stored jobs: under their ids, and with one sighting for each. */
export function underStoredIds(result: ListResult, heads: JobHeads, extractor: string): ListResult {
  const storedId = storedIds(heads);
  const isStored = (row: Row): boolean => hashOfRow(row, extractor) === hashIn(heads.get(row.id)?.row ?? "");

  const sightings: Sighting[] = [];
  for (const [id, own] of groupBy(result.sightings, ({ row }) => storedId(row.id))) {
    const { at } = own[0] as Sighting;
    const rows = own.map(({ row }) => (row.id === id ? row : { ...row, id }));
    const head = heads.get(id);
    // One of two rows with the same id says nothing of the job while the other lies on a page that was not read.
    const lacksItsTwin = result.repeatedIds?.has(id) && head !== undefined && isListed(head);
    if (rows.length > 1) sightings.push({ row: joinRows(rows, isStored), at, parts: rows });
    else if (!lacksItsTwin) sightings.push({ row: rows[0] as Row, at });
  }

  const coverage = result.coverage && {
    ...result.coverage,
    listed: new Set([...result.coverage.listed].map(storedId)),
  };
  return { ...result, sightings, coverage };
}

/**
 * "2 weeks ago" names another day each day, and "today" depends on the reader's zone. So a job keeps the day that it
 * was first given, unless the board has clearly dated it anew since the list was last read.
 */
export function withSteadyDates(sightings: Sighting[], heads: JobHeads, lastReadOn: Day): Sighting[] {
  return sightings.map((sighting) => {
    const { row } = sighting;
    const storedDay = heads.get(row.id)?.listedOn;
    if (!storedDay) return sighting;
    const isRedated = row.day !== null && row.day > addDays(storedDay, 1) && row.day >= addDays(lastReadOn, -1);
    return isRedated ? sighting : { ...sighting, row: { ...row, day: storedDay } };
  });
}

/** A new date hints at an edit, unless the board moved the date of nearly every row. */
export function datesMovedEverywhere(before: LedgerRow[], sightings: Sighting[]): boolean {
  const days = new Map(before.map(({ id, day }) => [id, day]));
  const known = sightings.filter(({ row }) => days.has(row.id));
  const moved = known.filter(({ row }) => days.get(row.id) !== row.day).length;
  return moved > 10 && moved >= 0.9 * known.length && known.length >= before.length / 2;
}

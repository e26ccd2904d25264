// What follows for a job when the list shows its row: it opens, reopens or is updated, or its page is owed again.
import type { Day } from "../../model/day.ts";
import { hashOf } from "../../model/hash.ts";
import type { JobHead, JobHeads, LogEntry } from "../../model/mirror/head.ts";
import { hashIn, isListed, nameOfBody } from "../../model/mirror/head.ts";
import type { LedgerRow } from "../../model/mirror/list.ts";
import type { Row } from "../../model/mirror/posting.ts";
import { rawHashOf } from "../../model/mirror/raw-rows.ts";
import type { Instant } from "../../model/time.ts";
import type { Sighting } from "../list/result.ts";
import type { Bodies } from "./versions.ts";
import { hashOfRow, isEdit, updateEntry } from "./versions.ts";

export interface SightingRules {
  extractor: string;
  /** The first day of the source's window. */
  since: Day;
  /** A new date is a reason to read the posting's page again. */
  datesMatter: boolean;
  /** A row becomes a job only once its page shows a posting. */
  areLeads: boolean;
  pagesOnlyAdd?: boolean;
  details: boolean;
  /** A new posting that is dated before this day, or undated, belongs to a first load. */
  loadsBefore?: Day;
  /** By hash, the names of the new jobs' rows that were stored in packs. */
  packed?: ReadonlyMap<string, string>;
  now: Instant;
}

/** The part of a head that a row decides. */
type Listing = Pick<JobHead, "id" | "row" | "raw" | "listedOn" | "hasPage" | "link" | "seenAt" | "identity">;

export const isInWindow = ({ day }: LedgerRow, since: Day): boolean => day === null || day >= since;

/** Whether storing a row would change its job's head. */
export function changesJob(row: Row, head: JobHead | undefined, extractor: string, since: Day): boolean {
  if (!head) return isInWindow(row, since);
  const isInPlace = head.listedOn === row.day && head.hasPage === row.hasPage && head.link === row.link;
  if (!isListed(head) || !isInPlace) return true;
  const stored = hashIn(head.nextRow ?? head.row);
  const isSameRaw = head.raw !== undefined && head.raw === rawMark(row, extractor, stored);
  return !isSameRaw && stored !== hashOfRow(row, extractor);
}

/** It takes in the hash of the stored row, and so stops matching when a repair or a reparse replaces that. */
function rawMark(row: Row, extractor: string, rowHash: string): string | undefined {
  const raw = rawHashOf(row);
  return raw && hashOf([raw, extractor, rowHash]).slice(0, 8);
}

/** Whether a head rests on a later read of the list than the one at `at`. A time in the future is a wrong clock. */
export function isNewerThan(head: JobHead, at: Instant, now: Instant): boolean {
  const knownAt = Math.max(head.seenAt, head.absence?.since ?? 0);
  return knownAt > at && knownAt <= now;
}

function listingOf({ row, at }: Sighting, old: JobHead | undefined, { extractor, packed }: SightingRules): Listing {
  const { id, day, hasPage, link, identity } = row;
  const hash = hashOfRow(row, extractor);
  const name = old ? nameOfBody(hash, old.row) : (packed?.get(hash) ?? hash);
  const listing: Listing = { id, row: name, listedOn: day, hasPage, link, seenAt: at };
  const raw = rawMark(row, extractor, hash);
  if (raw) listing.raw = raw;
  if (identity) listing.identity = { ...old?.identity, ...identity };
  return listing;
}

function pageMayDiffer(old: JobHead, listing: Listing, { datesMatter }: SightingRules): boolean {
  return old.closed !== undefined || old.row !== listing.row || (datesMatter && old.listedOn !== listing.listedOn);
}

function asLead(head: JobHead, { areLeads }: SightingRules): LogEntry {
  return { head: { ...head, lead: areLeads ? "unread" : "posting" } };
}

function recordNewRow(listing: Listing, rules: SightingRules): LogEntry {
  const { loadsBefore } = rules;
  const isFirstLoad = loadsBefore !== undefined && (listing.listedOn === null || listing.listedOn < loadsBefore);
  const head: JobHead = { ...listing, firstSeenAt: listing.seenAt, firstLoad: isFirstLoad || undefined };
  // A row with an identity may be the copy of another, and waits to be compared.
  return rules.areLeads || listing.identity ? asLead(head, rules) : { head, change: "opened" };
}

function recordLead(old: JobHead, listing: Listing, rules: SightingRules): LogEntry {
  const isListedCopy = old.copyOf !== undefined && !old.closed;
  if (isListedCopy || !pageMayDiffer(old, listing, rules)) return { head: { ...old, ...listing } };
  return asLead({ ...listing, firstSeenAt: listing.seenAt, firstLoad: old.firstLoad }, rules);
}

function recordJob(old: JobHead, listing: Listing, parts: Row[], bodies: Bodies, rules: SightingRules): LogEntry {
  const { absence, closed, retry, nextRow, ...kept } = old;
  const head: JobHead = { ...kept, ...listing };
  if (pageMayDiffer(old, listing, rules)) head.stale = true;
  else if (!absence) head.retry = retry;
  // A page that stood in for the row's text must not hide that text once it comes.
  if (rules.pagesOnlyAdd && !head.hasPage) head.detail = undefined;
  if (head.hasPage && !old.hasPage) head.gainedPage = true;

  const isSameRow = old.row === head.row;
  if (closed) {
    const closedAs = isSameRow ? undefined : { row: old.row, detail: old.detail };
    return { head, change: "reopened", closedAs };
  }
  const isOnlyJoined = parts.some((part) => hashOfRow(part, rules.extractor) === hashIn(old.row));
  if (isSameRow || isOnlyJoined || !isEdit(bodies, old, head)) return { head };

  // The new row waits for its page, so that one edit to both is one change.
  const waitsForPage = rules.details && head.hasPage && old.detail !== undefined;
  return waitsForPage ? { head: { ...head, row: old.row, nextRow: head.row } } : updateEntry(old, head);
}

/** `bodies` must hold the old and the new text of each job whose row differs. */
export function recordSightings(
  heads: JobHeads,
  sightings: Sighting[],
  bodies: Bodies,
  rules: SightingRules,
): LogEntry[] {
  const entries: LogEntry[] = [];
  for (const sighting of sightings) {
    const { row, at, parts = [] } = sighting;
    const old = heads.get(row.id);
    if (!changesJob(row, old, rules.extractor, rules.since)) continue;
    if (old && isNewerThan(old, at, rules.now)) continue;

    const listing = listingOf(sighting, old, rules);
    if (!old) entries.push(recordNewRow(listing, rules));
    else if (old.lead) entries.push(recordLead(old, listing, rules));
    else entries.push(recordJob(old, listing, parts, bodies, rules));
  }
  return entries;
}

/** At the end of a round, an edited row no longer waits for a page that could not be read. */
export function recordWaitingRows(heads: JobHeads): LogEntry[] {
  const waiting = [...heads.values()].filter(({ nextRow, closed }) => nextRow && !closed);
  return waiting.map((head) => updateEntry(head, head));
}

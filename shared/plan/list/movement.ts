// A list can move while it is read, and a row can then slip between two pages unseen. So a round reads it again,
// until one read finds it still. Later reads start from what the one before found, and look only where it is in doubt.

import type { Day, DayRange } from "../../model/day.ts";
import { FIRST_DAY, LAST_DAY } from "../../model/day.ts";
import type { LedgerRow, ListPage, ListTraits } from "../../model/mirror/list.ts";
import { clipRanges, pastDays, subtractRanges } from "./day-ranges.ts";
import type { Reconstruction } from "./gaps.ts";
import { daysReadInFull } from "./gaps.ts";
import { areNeighbours, distinctRows, hasSlid, idsOfRows, repeatedIdsIn } from "./ledger.ts";
import type { PageReader } from "./list-read.ts";
import { ListRead, PageFailed } from "./list-read.ts";
import type { ReadPlan } from "./offsets.ts";
import { followOffsets, planRead, walkList } from "./offsets.ts";
import type { ListEnd } from "./page-search.ts";
import { unevenPages } from "./page-search.ts";
import type { ListKnowledge } from "./result.ts";
import { MAX_READS, mustWalk } from "./result.ts";
import { learnEnd, trustsTotal } from "./traits.ts";

/** Later reads that have cost less than one walk together may go on until there are this many. */
const MAX_SHORT_READS = 6;
const MAX_TIE_READS = 8;

export interface Attempt {
  read: ListRead;
  plan: ReadPlan;
  list: Reconstruction;
}

export interface Attempts {
  first: Attempt;
  last: Attempt;
  /** `counted`: the list never stood still, but the reads together saw as many postings as its total names. */
  state: "still" | "counted" | "moving";
  /** Days that earlier reads took in full, and whose doubtful spots later ones looked at again. */
  earlierDays: DayRange[];
}

const rowsSeenIn = (reads: ListRead[]): LedgerRow[] => distinctRows(reads.flatMap((read) => read.rowsInOrder()));

function hasSameIdsOn(index: number, read: ListRead, again: ListRead): boolean {
  const idsIn = (each: ListRead): string => JSON.stringify(each.rowsOn(index)?.map(({ id }) => id));
  return idsIn(read) === idsIn(again);
}

/**
 * Whether the first page suggests that a second one follows. If that one came back empty, a posting may have closed
 * between the two requests, so that the second page's only row slid up to the first unseen.
 */
function promisesMore(reader: PageReader, { total, first }: ListRead): boolean {
  return total === undefined ? first.rows.length >= reader.pageSize : total > first.rows.length;
}

/**
 * The pages between the first and the last that were fetched before the last was found. If a posting on one of them
 * closed in that time, another has slipped between two pages, and neither the first page nor the last shows it.
 */
function pagesFetchedBeforeEnd(read: ListRead, { lastPage }: ListEnd): number[] {
  const inFetchOrder = [...read.pages.keys()];
  return inFetchOrder.slice(0, inFetchOrder.indexOf(lastPage)).filter((index) => index > 0 && index < lastPage);
}

/**
 * Asks again for the first page, and for the last where the total proves nothing. With no ledger to show a lost row
 * either, it also asks for the pages fetched before the last. The next read reuses them all.
 */
export async function stoodStill(
  reader: PageReader,
  read: ListRead,
  traits: ListTraits,
  end?: ListEnd,
  hasLedger = true,
): Promise<boolean> {
  if (read.pages.size === 1) return true;
  if (end?.lastPage === 0 && !promisesMore(reader, read)) return true;
  if (!read.hasOneTotal()) return false;
  const again = await ListRead.start(reader, read.number + 1);
  if (again.total !== read.total || !hasSameIdsOn(0, read, again)) return false;
  const totalProvesEnd = read.total !== undefined && trustsTotal(traits);
  if (!end || totalProvesEnd || !read.pages.has(end.lastPage)) return true;
  await again.fetch(end.lastPage);
  if (!hasSameIdsOn(end.lastPage, read, again)) return false;
  const earlyPages = hasLedger ? [] : pagesFetchedBeforeEnd(read, end);
  await again.fetchAll(earlyPages);
  return earlyPages.every((index) => hasSameIdsOn(index, read, again));
}

/**
 * A row slips between two pages only when one above it goes, which their totals show, or when the lower page was
 * fetched first. Otherwise, edge rows that are neighbours in the ledger show that no known row slipped, and the next
 * read finds an unknown one by the length of its gap. Two totals that are missing, or 0, do not agree: they say nothing.
 */
function isSeamTight(upper: ListPage, lower: ListPage, edgesAreNeighbours: boolean): boolean {
  if (!upper.total || !lower.total) return edgesAreNeighbours;
  return upper.total === lower.total && (upper.at <= lower.askedAt || edgesAreNeighbours);
}

/** Whether the list's total follows its length from one request to the next. */
function hasLiveTotal(read: ListRead, { traits }: ReadPlan): boolean {
  return trustsTotal(traits) || (traits.totalCredit >= 0 && !read.hasOneTotal());
}

/** The ids on either side of each seam between two pages where a row may have slipped through. */
function idsAtLooseSeams(read: ListRead, plan: ReadPlan): string[] {
  const totalTells = hasLiveTotal(read, plan);
  return read.pagesInOrder().flatMap(([index, lower]) => {
    const upper = read.pages.get(index - 1);
    if (!upper) return [];
    const edges = [...upper.rows.slice(-1), ...lower.rows.slice(0, 1)];
    const areEdgesNeighbours = areNeighbours(plan.ledger, edges);
    const isTight = totalTells ? isSeamTight(upper, lower, areEdgesNeighbours) : areEdgesNeighbours;
    return isTight ? [] : edges.map(({ id }) => id);
  });
}

function sawWholeTotal(reads: ListRead[], traits: ListTraits): boolean {
  const seen = rowsSeenIn(reads).length;
  return traits.totalCredit >= 0 && reads.every((read) => read.hasOneTotal() && read.total === seen);
}

/** The pages of each day that has more rows in a walk than all reads have shown postings of it. */
function pagesOfShortDays(walk: ListRead, reads: ListRead[]): number[] {
  const lacking = new Map<Day | null, number>();
  for (const { day } of walk.rowsInOrder()) lacking.set(day, (lacking.get(day) ?? 0) + 1);
  for (const { day } of rowsSeenIn(reads)) lacking.set(day, (lacking.get(day) ?? 0) - 1);
  return walk
    .pagesInOrder()
    .filter(([, { rows }]) => rows.some(({ day }) => (lacking.get(day) ?? 0) > 0))
    .map(([index]) => index);
}

/**
 * Where a board's servers order the rows of one day differently, a walk repeats some rows and misses as many. Those
 * days alone are read again, for as long as the total stays the same and for the price of two walks at most.
 */
async function readTiesAgain(reader: PageReader, walk: ListRead, reads: ListRead[]): Promise<void> {
  const hasSameTotal = (read: ListRead): boolean => read.hasOneTotal() && read.total === walk.total;
  let budget = 2 * walk.pages.size;
  for (let tries = 0; tries < MAX_TIE_READS && walk.total && reads.every(hasSameTotal); tries++) {
    const indexes = pagesOfShortDays(walk, reads);
    budget -= indexes.length;
    if (indexes.length === 0 || budget < 0) return;
    const again = await ListRead.start(reader, reads.length);
    reads.push(again);
    await again.fetchAll(indexes);
  }
}

function isLastAttempt(reads: ListRead[], end: ListEnd): boolean {
  const spent = reads.slice(1).reduce((pages, read) => pages + read.pages.size, 0);
  return reads.length >= (spent > end.lastPage ? MAX_READS : MAX_SHORT_READS);
}

/**
 * Those of `earlierDays` on which absence counts. Today is not among them, since an edit may have moved a posting
 * there since. Nor is the day of a posting that a read saw and that has left the list, since it was not missed there.
 */
export function daysSearched(earlierDays: DayRange[], reads: ListRead[], listed: LedgerRow[], today: Day): DayRange[] {
  const listedIds = idsOfRows(listed);
  const left = rowsSeenIn(reads).filter(({ id }) => !listedIds.has(id));
  const theirDays = left.map(({ day }) => ({ from: day ?? FIRST_DAY, to: day ?? LAST_DAY }));
  return subtractRanges(clipRanges(earlierDays, pastDays(FIRST_DAY, today)), theirDays);
}

/** `reads` gathers every read, also one that throws. */
export async function readUntilStill(reader: PageReader, known: ListKnowledge, reads: ListRead[]): Promise<Attempts> {
  const hasNoOrder = known.ledger !== undefined && mustWalk(known);
  const earlierDays: DayRange[] = [];
  let plan = planRead(known, known.ledger ?? []);
  let isWalk = mustWalk(known) || known.purpose !== "round";
  let listedTwice = plan.ledger.repeatedIds;
  let first: Attempt | undefined;

  for (;;) {
    const read = await ListRead.start(reader, reads.length);
    reads.push(read);
    const list = isWalk ? await walkList(read, plan) : await followOffsets(read, plan);
    const last = { read, plan, list };
    first ??= last;
    const attempts = { first, last, earlierDays };

    const slid = hasSlid(list.rows, listedTwice);
    if (!slid && hasNoOrder && sawWholeTotal(reads, plan.traits)) return { ...attempts, state: "still" };
    const traits = learnEnd(plan.traits, read.total, list.end);
    if (!slid && (await stoodStill(reader, read, traits, list.end, plan.ledger.rows.length > 0))) {
      const hole = unevenPages(read, list.end).find((index) => read.rowsOn(index)?.length === 0);
      if (hole !== undefined) throw new PageFailed(hole, "it came back empty, though later pages have rows");
      return { ...attempts, state: "still" };
    }

    const isLast = isLastAttempt(reads, list.end);
    if (hasNoOrder || isLast) {
      if (slid && isWalk) await readTiesAgain(reader, read, reads);
      if (sawWholeTotal(reads, plan.traits)) return { ...attempts, state: "counted" };
    }
    if (isLast) return { ...attempts, state: "moving" };

    // With a live total, this read stands but for its loose seams, and the next one need not repeat it.
    const mostlyStands = !hasNoOrder && hasLiveTotal(read, plan);
    if (mostlyStands) {
      earlierDays.push(...daysReadInFull(read, list.end, plan.oldestWanted));
      isWalk = false;
    }
    const seen = idsOfRows(rowsSeenIn(reads));
    const matchesJob = (row: LedgerRow): boolean => seen.has(row.id) || known.matchesJob(row);
    const doubted = [...list.besideRemovals, ...idsAtLooseSeams(read, plan)];
    plan = {
      ...planRead({ ...known, matchesJob }, distinctRows(list.rows), doubted),
      ranges: mostlyStands ? [] : plan.ranges,
      daysToSearch: (listed) =>
        subtractRanges(known.daysToSearch(listed), daysSearched(earlierDays, reads, listed, known.today)),
    };
    listedTwice = new Set([...listedTwice, ...repeatedIdsIn(list.rows)]);
  }
}

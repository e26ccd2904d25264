// Reads a list that has no page numbers: one reply, or replies that lead to each other. It is always walked whole.
// A chain is the pages that follow each other by `next`. A page may also name `parts`, each the start of another chain.

import { hashOf } from "../../model/hash.ts";
import type { ListPage, ListPageResult, ListState } from "../../model/mirror/list.ts";
import type { Row } from "../../model/mirror/posting.ts";
import { rawHashOf } from "../../model/mirror/raw-rows.ts";
import type { ListOutcome } from "../../model/mirror/round.ts";
import { ALL_DAYS } from "./day-ranges.ts";
import { idsOfRows } from "./ledger.ts";
import { fingerprintOfPage, PageFailed } from "./list-read.ts";
import { MAX_LIST_PAGES } from "./page-search.ts";
import type { ListKnowledge, ListResult } from "./result.ts";
import { completeDaysAfter, KEPT_MOVING, MAX_READS, sightingsOn } from "./result.ts";
import { NO_TRAITS } from "./traits.ts";

/** Gives the reply at a cursor, and asks the board for it at most once in each read. The first cursor is empty. */
export type ReadCursor = (read: number, cursor: string) => Promise<ListPageResult>;

export interface Chain {
  pages: ListPage[];
  end: "last page" | "repeated page" | { failure: string };
}

interface ChainedWalk {
  pages: ListPage[];
  outcome: ListOutcome;
  /** False where postings may lie beyond what was read. */
  sawAll: boolean;
}

export function isOneReply({ next, parts, cutShort }: ListPage): boolean {
  return next === undefined && !parts?.length && !cutShort;
}

/** What a first page has while its list is unchanged. */
export function fingerprintOfFirstPage(page: ListPage): string {
  if (!isOneReply(page)) return hashOf([false, fingerprintOfPage(page) + (page.partsStamp ?? "")]);
  const rows = page.rows.map((row) =>
    rawHashOf(row) ? [row.id, row.day, row.hasPage, row.link, rawHashOf(row)] : row,
  );
  return hashOf([page.total, rows]);
}

const rowsOnPages = (pages: ListPage[]): Row[] => pages.flatMap(({ rows }) => rows);

/** The entries on these pages, as a total would count them. */
function countEntries(pages: ListPage[]): number {
  const blanks = pages.reduce((count, page) => count + (page.blanks ?? 0), 0);
  return idsOfRows(rowsOnPages(pages)).size + blanks;
}

/** `asked` gathers the cursors of all chains of one read. */
async function readChain(readCursor: ReadCursor, read: number, start: string, asked: Set<string>): Promise<Chain> {
  const pages: ListPage[] = [];
  const contents = new Set<string>();
  let cursor: string | undefined = start;
  while (cursor !== undefined) {
    if (asked.has(cursor)) return { pages, end: pages.length > 0 ? "repeated page" : "last page" };
    if (asked.size === MAX_LIST_PAGES) {
      return { pages, end: { failure: `it goes on past the limit of ${MAX_LIST_PAGES} pages` } };
    }
    const page = await readCursor(read, cursor);
    asked.add(cursor);
    if ("failure" in page) return { pages, end: page };

    // A second empty page ends the chain too, or a board that always names a next page would never end.
    const content = hashOf(page.rows.map(({ id }) => id));
    if (contents.has(content)) return { pages, end: page.rows.length > 0 ? "repeated page" : "last page" };
    contents.add(content);
    pages.push(page);
    cursor = page.next;
  }
  return { pages, end: "last page" };
}

export async function readChains(readCursor: ReadCursor, read: number): Promise<Chain[]> {
  const chains: Chain[] = [];
  const asked = new Set<string>();
  // The loop also reaches the starts that it adds.
  const starts = new Set([""]);
  for (const start of starts) {
    const chain = await readChain(readCursor, read, start, asked);
    chains.push(chain);
    for (const part of chain.pages.flatMap(({ parts = [] }) => parts)) starts.add(part);
  }
  return chains;
}

/** A cap on results looks like an end, but for ending on a full page. */
function endsOnFullPage({ pages }: Chain): boolean {
  const sizes = pages.map(({ rows, blanks = 0 }) => rows.length + blanks).filter((size) => size > 0);
  return (sizes.at(-1) ?? 0) >= (sizes[0] ?? 0);
}

/** Whether a page with nothing on it stands before one with rows. */
function hasGap({ pages }: Chain): boolean {
  const firstEmpty = pages.findIndex(({ rows, blanks, parts }) => rows.length === 0 && !blanks && !parts?.length);
  return firstEmpty >= 0 && pages.slice(firstEmpty).some(({ rows }) => rows.length > 0);
}

interface Shortfall {
  /** Why postings surely lie beyond what was read. */
  cutShort?: string;
  /** They may, though nothing shows that they do. */
  isInDoubt: boolean;
  /** For the end of a sentence. */
  note: string;
}

/** The total of a chain with parts counts the whole list, so it is held against `entriesInList`. */
function shortfallOfChain(chain: Chain, entriesInList: number): Shortfall {
  const { total, parts } = chain.pages[0] ?? {};
  const entries = parts?.length ? entriesInList : countEntries(chain.pages);
  if (hasGap(chain) && total !== entries) {
    return { cutShort: "a page in the middle of the list is empty", isInDoubt: true, note: "" };
  }
  const repeats = chain.end === "repeated page";
  if (!total && repeats && endsOnFullPage(chain)) {
    return { isInDoubt: true, note: ", though it repeats a full page, so more postings may lie beyond" };
  }
  if (!total || total <= entries) return { isInDoubt: false, note: "" };

  const note = `, after ${entries} postings, though its total says ${total}`;
  if (repeats) return { cutShort: `the list repeats its last page${note}`, isInDoubt: true, note };
  const isInDoubt = endsOnFullPage(chain);
  const endsEarly = isInDoubt && (chain.pages.length > 1 || entries === 0);
  return { cutShort: endsEarly ? `the list ends early${note}` : undefined, isInDoubt, note };
}

async function walkChains(readCursor: ReadCursor, read: number): Promise<ChainedWalk> {
  const chains = await readChains(readCursor, read);
  const pages = chains.flatMap((chain) => chain.pages);
  const lost = chains.map(({ end }) => end).find((end) => typeof end === "object");
  if (lost) {
    return {
      pages,
      outcome: { state: "broken", reason: `a page of the list is lost: ${lost.failure}` },
      sawAll: false,
    };
  }

  const entries = countEntries(pages);
  const shortfalls = chains.map((chain) => shortfallOfChain(chain, entries));
  const cutShort = [...pages, ...shortfalls].find((each) => each.cutShort)?.cutShort;
  if (cutShort) return { pages, outcome: { state: "partial", reason: cutShort }, sawAll: false };
  const extent = pages.length === 1 ? "read in one reply" : "read to the end of the list";
  const outcome = { state: "whole", reason: extent + shortfalls[0]?.note } as const;
  return { pages, outcome, sawAll: !shortfalls.some(({ isInDoubt }) => isInDoubt) };
}

/** A walk that is short of its total either met a false total or let a row slip. Only the latter changes page 1. */
async function letRowSlip(readCursor: ReadCursor, read: number, pages: ListPage[]): Promise<boolean> {
  const [first] = pages;
  if (!first || pages.length === 1 || first.parts?.length) return false;
  if ((first.total ?? 0) <= countEntries(pages)) return false;
  const again = await readCursor(read + 1, "");
  return !("failure" in again) && fingerprintOfFirstPage(again) !== fingerprintOfFirstPage(first);
}

async function walkUntilStill(readCursor: ReadCursor): Promise<ChainedWalk & { read: number }> {
  for (let read = 0; ; read++) {
    const walk = await walkChains(readCursor, read);
    if (walk.outcome.state === "broken" || !(await letRowSlip(readCursor, read, walk.pages))) return { ...walk, read };
    if (read + 1 === MAX_READS) return { ...walk, read, outcome: KEPT_MOVING, sawAll: false };
  }
}

/**
 * With no total, nothing shows that a row slipped over the seam between two pages. A stored one that does is missed,
 * and so looked for. A new one would go unnoticed, and may stand wherever the page before the seam ends in news.
 */
function mayHaveMissedNews({ pages }: ChainedWalk, known: ListKnowledge): boolean {
  if (pages[0]?.total) return false;
  return pages.some(({ rows, next }) => next !== undefined && rows.slice(-1).some((row) => known.isNews(row)));
}

function stateAfterWalk(known: ListKnowledge, first: ListPage, walk: ChainedWalk): ListState {
  const isWhole = walk.outcome.state === "whole";
  const firstShowsChanges = isOneReply(first) || first.partsStamp !== undefined;
  return {
    traits: firstShowsChanges ? NO_TRAITS : { ...NO_TRAITS, disorder: "no page numbers" },
    complete: completeDaysAfter(known, isWhole ? [ALL_DAYS] : []),
    landmarks: firstShowsChanges && isWhole ? [{ index: 0, fingerprint: fingerprintOfFirstPage(first) }] : undefined,
    etag: isOneReply(first) && isWhole ? first.etag : undefined,
    replyHash: firstShowsChanges && isWhole ? first.replyHash : undefined,
    route: first.route,
    pages: walk.pages.length,
  };
}

/** Throws `PageFailed` when the first reply is lost. */
export async function readChainedList(
  readCursor: ReadCursor,
  known: ListKnowledge,
  { isExcerpt = false }: { isExcerpt?: boolean },
): Promise<ListResult> {
  const opening = await readCursor(0, "");
  if ("failure" in opening) throw new PageFailed(0, opening.failure);
  const walk = await walkUntilStill(readCursor);
  const [first = opening] = walk.pages;

  // A row slips past a walk when the list shifts under it. Before its absence counts, a second walk must agree.
  const unprovenAfter = (pages: ListPage[]): number => known.daysToSearch(rowsOnPages(pages)).length;
  const unproven = walk.sawAll && !isOneReply(first) ? unprovenAfter(walk.pages) : 0;
  const walksAgain = unproven > 0 || (walk.sawAll && mayHaveMissedNews(walk, known));
  const second = walksAgain ? await walkChains(readCursor, walk.read + 1) : undefined;
  const isClean = second ? second.sawAll && unprovenAfter([...walk.pages, ...second.pages]) === unproven : walk.sawAll;

  const sightings = sightingsOn([walk.pages, second?.pages ?? []]);
  const listed = new Set(sightings.map(({ row }) => row.id));
  const result: ListResult = { outcome: walk.outcome, sightings, state: stateAfterWalk(known, first, walk) };
  if (walk.outcome.state === "broken") return result;
  // A first load has no earlier round to measure.
  if (walk.outcome.state === "whole" && known.purpose === "sweep" && known.state) {
    result.outcome = { ...walk.outcome, audit: { missed: 0, listed: listed.size } };
  }
  result.coverage = { listed, days: isClean ? [ALL_DAYS] : [], walked: isClean && !isExcerpt, cutOff: new Set() };
  if (isExcerpt) result.coverage.of = "an excerpt";
  else if (isOneReply(first) && isClean) result.coverage.of = "a whole reply";
  return result;
}

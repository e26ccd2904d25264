// The plan step reads a source's list and stores its rows.
//
// The rules in shared/plan/list are written as if one process fetched every page in turn. Where they need many pages,
// or time runs out, the reader throws an `Interruption`: the pages so far are saved, and other tasks fetch the rest.
// The plan step then runs again from its start, and is served the saved pages. Since the rules are pure, this replay
// takes the same path and asks the board for nothing twice. So they need no state machine.

import type { DayRange } from "../../model/day.ts";
import { dayOf, earlier } from "../../model/day.ts";
import type { JobHead, JobHeads } from "../../model/mirror/head.ts";
import { isListed } from "../../model/mirror/head.ts";
import { LIST_UNCHANGED } from "../../model/mirror/idle-rounds.ts";
import type { LedgerRow, ListState } from "../../model/mirror/list.ts";
import type { ListOutcome } from "../../model/mirror/round.ts";
import type { Source } from "../../model/mirror/source.ts";
import { storedIds } from "../../plan/jobs/copies.ts";
import { datesMovedEverywhere, underStoredIds, withSteadyDates } from "../../plan/jobs/listed-rows.ts";
import { changesJob, isInWindow } from "../../plan/jobs/sightings.ts";
import { daysToSearch, needsWalk, recordAbsences, timingOfSearch } from "../../plan/jobs/suspects.ts";
import { fingerprintOfFirstPage, isOneReply, readChainedList } from "../../plan/list/chained.ts";
import { incompleteRanges } from "../../plan/list/day-ranges.ts";
import { PageFailed } from "../../plan/list/list-read.ts";
import { isListUnchanged } from "../../plan/list/numbered.ts";
import type { Coverage, ListKnowledge, ListResult, Sighting } from "../../plan/list/result.ts";
import { readNumberedList } from "../../plan/list/split.ts";
import { LIST_UNREADABLE } from "../../plan/schedule/trouble.ts";
import type { Board, NumberedList } from "../../sources/source-type.ts";
import type { JobLog } from "../../store/job-log.ts";
import { chainReader, withIdsByAddress } from "./chained-pages.ts";
import type { StepContext, StepResult } from "./context.ts";
import { Interruption, quietEnding, suspectRules, windowOf } from "./context.ts";
import { detailSteps } from "./details.ts";
import { numberedReader } from "./numbered-pages.ts";
import type { RoundPages } from "./round-pages.ts";
import { loadSavedPages, NOT_MODIFIED, openRoundPages, SAME_REPLY } from "./round-pages.ts";
import { storeSightings } from "./store-rows.ts";

const UNCHANGED: ListOutcome = { state: "unchanged", reason: LIST_UNCHANGED };

export async function runPlanStep(context: StepContext): Promise<StepResult> {
  const pages = openRoundPages(context, await loadSavedPages(context));
  return (await probeList(context, pages)) ?? readChangedList(context, pages);
}

/** The first half of the step, which stores no job. It gives nothing where the list has to be read. */
export async function probeList(context: StepContext, pages: RoundPages): Promise<StepResult | undefined> {
  try {
    const unchanged = await stateIfUnchanged(context, pages);
    if (!unchanged) return undefined;
    const learned = { list: unchanged, confirmedAt: context.round.startedAt };
    return { next: [], list: { outcome: UNCHANGED, learned }, ending: quietEnding(context.source) };
  } catch (error) {
    return resultOfStop(error, pages);
  }
}

export function readChangedList(context: StepContext, pages: RoundPages): Promise<StepResult> {
  return readAndStoreList(context, pages).catch((error) => resultOfStop(error, pages));
}

async function resultOfStop(error: unknown, pages: RoundPages): Promise<StepResult> {
  if (error instanceof PageFailed) return { next: [], halt: { reason: `${LIST_UNREADABLE} (${error.message})` } };
  if (!(error instanceof Interruption)) throw error;
  return { next: [{ kind: "plan" }], ...error.result, pageBlob: await pages.save() };
}

async function hasNothingOwed({ runtime, source, round }: StepContext): Promise<boolean> {
  if (round.sweep || source.hold || source.incident) return false;
  if ((source.census.workAt ?? Infinity) <= round.startedAt) return false;
  const hasUncountedCommit = await runtime.store.commits.exists(source.config.id, source.logged + 1);
  return !hasUncountedCommit;
}

/**
 * The list's state, if its watched pages show it unchanged. That needs neither the ledger nor the jobs, so an
 * unchanged board costs the same few store calls at any size.
 */
async function stateIfUnchanged(context: StepContext, pages: RoundPages): Promise<ListState | undefined> {
  const { list } = context.board;
  const state = context.source.list;
  if (!state?.landmarks || !(await hasNothingOwed(context))) return undefined;
  const { today, since } = windowOf(context);
  const owesDays = incompleteRanges(since, today, state.complete).length > 0;

  if (list.paging === "numbered") {
    const isUnchanged = !owesDays && (await isListUnchanged(numberedReader(context, pages, list), state.landmarks));
    return isUnchanged ? state : undefined;
  }

  if (owesDays && state.pages > 1) return undefined;
  const first = await chainReader(context, pages, list, state)(0, "");
  const renewed = { ...state, complete: incompleteRanges(since, today, []) };
  if ("failure" in first) {
    // A 304 that answers no ETag of ours is a fault.
    const isUnchanged = first.failure === SAME_REPLY || (first.failure === NOT_MODIFIED && state.etag !== undefined);
    return isUnchanged ? renewed : undefined;
  }
  if (fingerprintOfFirstPage(first) !== state.landmarks[0]?.fingerprint) return undefined;
  return {
    ...renewed,
    route: first.route,
    etag: isOneReply(first) ? first.etag : undefined,
    replyHash: first.replyHash,
  };
}

/** Dates in words such as "3 days ago" drift, so they give no more than a rough order. */
function orderOfList({ list, hasRelativeDates }: Board): ListKnowledge["order"] {
  if (list.paging !== "numbered") return "unsorted";
  if (!hasRelativeDates) return list.order;
  return list.order === "unsorted" || list.order === "several-runs" ? "unsorted" : "roughly-newest-first";
}

function purposeOfRead({ source, round }: StepContext, heads: JobHeads): ListKnowledge["purpose"] {
  if (round.sweep) return "sweep";
  return needsWalk(heads, source.walkedAt, round.startedAt) ? "walk" : "round";
}

/** What the store knows of a source's list. */
export async function loadListKnowledge(context: StepContext, heads: JobHeads): Promise<ListKnowledge> {
  const { runtime, source, board } = context;
  const { today, since } = windowOf(context);
  const storedId = storedIds(heads);
  const headOf = ({ id }: LedgerRow): JobHead | undefined => heads.get(storedId(id));
  const openDays = [...heads.values()].filter((head) => !head.closed).map((head) => head.listedOn ?? today);
  // A site crawl keeps its pages in the ledger's place.
  const chunks = board.site ? undefined : source.ledger;
  return {
    order: orderOfList(board),
    hasTrueTotal: board.list.paging === "numbered" && board.list.hasTrueTotal,
    state: source.list,
    ledger: chunks && (await runtime.store.ledgers.read(source.config.id, chunks)),
    today,
    since,
    oldestOpen: openDays.reduce(earlier, today),
    lastReadOn: source.confirmedAt === undefined ? undefined : dayOf(source.confirmedAt, board.zone),
    purpose: purposeOfRead(context, heads),
    storedDay: (id) => heads.get(storedId(id))?.listedOn,
    matchesJob(row) {
      const head = headOf(row);
      return head ? isListed(head) && head.listedOn === row.day : !isInWindow(row, since);
    },
    isLive: (row) => headOf(row)?.absence?.page?.said === "live",
    isNews: (row) => changesJob(row, headOf(row), board.extractor, since),
    daysToSearch: (listed) => daysToSearch(heads, new Set(listed.map(({ id }) => storedId(id))), suspectRules(context)),
  };
}

/** Offsets are enough for a suspect's first miss, so only those of earlier rounds are searched for, when that is due. */
async function readAndSearch(
  context: StepContext,
  pages: RoundPages,
  list: NumberedList,
  known: ListKnowledge,
  heads: JobHeads,
): Promise<ListResult> {
  const { startedAt } = context.round;
  const { state, ledger = [] } = known;
  const notSuspects = [...heads.values()].filter(isListed).map(({ id }) => ({ id, day: null }));
  const timing = state ? timingOfSearch(known.daysToSearch(notSuspects), ledger, state, startedAt) : "cheap";
  const daysToSearch = (listed: LedgerRow[]): DayRange[] =>
    timing === "later" ? [] : known.daysToSearch([...listed, ...notSuspects]);

  const result = await readNumberedList((part) => numberedReader(context, pages, list, part), {
    ...known,
    daysToSearch,
  });
  const hasSearched = timing === "due" && result.outcome.state === "whole";
  return { ...result, state: { ...result.state, searchedAt: hasSearched ? startedAt : state?.searchedAt } };
}

async function readList(
  context: StepContext,
  pages: RoundPages,
  known: ListKnowledge,
  heads: JobHeads,
): Promise<ListResult> {
  const { list, hasRelativeDates, extractor } = context.board;
  const asListed =
    list.paging === "numbered"
      ? await readAndSearch(context, pages, list, known, heads)
      : await readChainedList(withIdsByAddress(chainReader(context, pages, list), context, heads), known, list);
  const result = underStoredIds(asListed, heads, extractor);
  if (!hasRelativeDates) return result;
  return { ...result, sightings: withSteadyDates(result.sightings, heads, known.lastReadOn ?? known.today) };
}

async function storeRows(
  context: StepContext,
  log: JobLog,
  known: ListKnowledge,
  sightings: Sighting[],
): Promise<void> {
  const { hasRelativeDates, listsLeads = false } = context.board;
  const before =
    known.ledger ?? [...log.heads.values()].filter(isListed).map(({ id, listedOn }) => ({ id, day: listedOn }));
  const datesMatter = !hasRelativeDates && !datesMovedEverywhere(before, sightings);
  const news = sightings.filter(({ row }) => known.isNews(row));
  await storeSightings(context, log, news, { since: known.since, datesMatter, areLeads: listsLeads });
}

/**
 * A job that another try of this step saw, and that has left the list since, is too new to become a suspect. The next
 * round must then read the list, even if it looks unchanged.
 */
function lacksListedJob({ listed }: Coverage, heads: JobHeads): boolean {
  return [...heads.values()].some((head) => isListed(head) && !listed.has(head.id));
}

async function readAndStoreList(context: StepContext, pages: RoundPages): Promise<StepResult> {
  const { runtime, source, round } = context;
  const log = await runtime.store.jobLog(source);
  const known = await loadListKnowledge(context, log.heads);
  const { outcome, sightings, coverage, state, ledger } = await readList(context, pages, known, log.heads);
  await storeRows(context, log, known, sightings);
  if (coverage) await log.commit(round.number, (heads) => recordAbsences(heads, coverage, suspectRules(context)));
  const next = detailSteps(context, log);

  const oldChunks = known.ledger && source.ledger;
  const chunks = ledger && (await runtime.store.ledgers.write(source.config.id, round.number, ledger, oldChunks ?? []));
  const list = coverage && lacksListedJob(coverage, log.heads) ? { ...state, landmarks: undefined } : state;
  const learned: Partial<Source> = { list, listsNothing: sightings.length === 0, ledger: chunks ?? oldChunks };
  if (outcome.state === "whole") {
    learned.confirmedAt = round.startedAt;
    learned.rescoped = undefined;
  }
  if (coverage?.walked) learned.walkedAt = round.startedAt;
  return { next, list: { outcome, learned } };
}

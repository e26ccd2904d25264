// Works out what the archive can do for each job: which of its two texts (its row and its page) an earlier template
// made or never got, and what the present template makes of the archived replies in their place.
import PQueue from "p-queue";
import { batches } from "../../model/collections.ts";
import { hashIn, type JobHead } from "../../model/mirror/head.ts";
import type { Fields, Row } from "../../model/mirror/posting.ts";
import type { Source } from "../../model/mirror/source.ts";
import type { Instant } from "../../model/time.ts";
import type { Reparse } from "../../plan/jobs/reparse.ts";
import { fieldNames, readingsOfOldLayout } from "../../plan/jobs/reparse.ts";
import type { Bodies } from "../../plan/jobs/versions.ts";
import { bodyOf, bodyOfRow, hashOfRow } from "../../plan/jobs/versions.ts";
import type { Board } from "../../sources/source-type.ts";
import type { Store } from "../../store/store.ts";
import type { ArchivedPage, ArchivedRow, ArchiveReader, UnreadableReply } from "./reader.ts";
import { newestRows, rowsBefore, storedSince } from "./reader.ts";

const JOBS_IN_BATCH = 200;
const PAGES_AT_ONCE = 16;

/** A row or a page that needs reading again, and what the archive gives for it. */
interface OutdatedText<Read> {
  storedFields: string[];
  read?: Read | UnreadableReply;
}

interface OutdatedJob {
  head: JobHead;
  row?: OutdatedText<ArchivedRow>;
  page?: OutdatedText<ArchivedPage>;
}

interface ArchiveFinding extends Reparse {
  /** Why one of its texts stays as it is. */
  left?: "no reply" | UnreadableReply;
}

interface ReparseContext {
  store: Store;
  source: Source;
  board: Board;
  reader: ArchiveReader;
}

/** What the archive gave for a text, if it was readable. */
function readOf<Read extends { at: Instant }>(text?: OutdatedText<Read>): Read | undefined {
  return text?.read && "at" in text.read ? text.read : undefined;
}

/**
 * A text that the present template made is not outdated. If a reply differs from it, that is a real change on the
 * board, which a round must log.
 */
async function outdatedAmong({ store, source, board }: ReparseContext, heads: JobHead[]): Promise<OutdatedJob[]> {
  function outdatedText(bodies: Bodies, name: string): OutdatedText<never> | undefined {
    const { extractor, fields } = bodyOf(bodies, name);
    return extractor === board.extractor ? undefined : { storedFields: fieldNames(fields) };
  }

  function outdatedPage(bodies: Bodies, head: JobHead): OutdatedText<never> | undefined {
    if (!head.hasPage || !board.detail) return undefined;
    if (head.detail) return outdatedText(bodies, head.detail);
    return source.config.details ? { storedFields: [] } : undefined;
  }

  const outdated: OutdatedJob[] = [];
  for (const batch of batches(heads, JOBS_IN_BATCH)) {
    const bodies = await store.bodies.of(batch);
    for (const head of batch) {
      const row = outdatedText(bodies, head.row);
      const page = outdatedPage(bodies, head);
      if (row || page) outdated.push({ head, row, page });
    }
  }
  return outdated;
}

/** Marks as unreadable the replies from before the board changed its layout, which the template reads only in part. */
function rejectOlderLayouts<Read extends { at: Instant }>(
  texts: (OutdatedText<Read> | undefined)[],
  fieldsIn: (read: Read) => Fields,
): void {
  const readings = [];
  for (const text of texts) {
    const read = readOf(text);
    if (!text || !read) continue;
    readings.push({ text, at: read.at, before: text.storedFields, after: fieldNames(fieldsIn(read)) });
  }
  for (const [{ text }, field] of readingsOfOldLayout(readings)) {
    text.read = { reason: `${field} is found in later replies only, so this one is in an older layout` };
  }
}

/**
 * Whether the archived page was fetched since the row last changed. Undefined where the archive cannot tell.
 * `rowThen` is the row as the list showed it when the page was fetched.
 */
function isPageFresh(board: Board, job: OutdatedJob, rowThen?: Row): boolean | undefined {
  const { head } = job;
  const newest = readOf(job.row);
  const pageAt = readOf(job.page)?.at ?? 0;
  if (pageAt >= (newest?.at ?? head.seenAt)) return true;
  if (!rowThen || (job.row && !newest)) return undefined;

  const hashNow = newest ? hashOfRow(newest.row, board.extractor) : hashIn(head.row);
  if (hashOfRow(rowThen, board.extractor) !== hashNow) return false;
  const dayNow = newest ? newest.row.day : head.listedOn;
  return board.hasRelativeDates || rowThen.day === dayNow ? true : undefined;
}

function reparsedRow(board: Board, job: OutdatedJob): Reparse["row"] {
  const row = readOf(job.row)?.row;
  if (!row) return undefined;
  // "3 days ago" drifts, so a job keeps the day that it was first given.
  const day = board.hasRelativeDates ? (job.head.listedOn ?? row.day) : row.day;
  return { body: bodyOfRow(row, board.extractor), listedOn: day ?? null, hasPage: row.hasPage, link: row.link };
}

function whyLeft({ row, page }: OutdatedJob): ArchiveFinding["left"] {
  const reads = [row, page].filter((text) => text !== undefined).map(({ read }) => read);
  const unreadable = reads.find((read) => read !== undefined && "reason" in read);
  if (unreadable) return unreadable;
  return reads.includes(undefined) ? "no reply" : undefined;
}

function findingOf(board: Board, job: OutdatedJob, rowThen?: Row): ArchiveFinding {
  const page = readOf(job.page);
  const finding: ArchiveFinding = { asked: job.head, row: reparsedRow(board, job), page, left: whyLeft(job) };
  if (page) finding.isPageFresh = isPageFresh(board, job, rowThen);
  else if (job.page && job.head.detail) finding.isPageFresh = false;
  return finding;
}

async function readRows({ store, source, reader }: ReparseContext, jobs: OutdatedJob[]): Promise<void> {
  const heads = jobs.filter(({ row }) => row).map(({ head }) => head);
  const found = await newestRows(reader, await storedSince(store, source.config.id, heads));
  for (const { head, row } of jobs) {
    if (row) row.read = found.get(head.id);
  }
  const rows = jobs.map(({ row }) => row);
  rejectOlderLayouts(rows, ({ row }) => row.fields);
}

async function readPages({ reader }: ReparseContext, jobs: OutdatedJob[]): Promise<void> {
  async function readPage({ head, row, page }: OutdatedJob): Promise<void> {
    const { id, link } = readOf(row)?.row ?? head;
    if (page) page.read = await reader.pageOf({ id, link }, head.readAt ?? 0);
  }

  await new PQueue({ concurrency: PAGES_AT_ONCE }).addAll(jobs.map((job) => () => readPage(job)));
  const pages = jobs.map(({ page }) => page);
  rejectOlderLayouts(pages, ({ body }) => body.fields);
}

/** What the archive holds for each job that the present template has not read in full. */
export async function findReparses(context: ReparseContext, heads: JobHead[]): Promise<ArchiveFinding[]> {
  const { board, reader } = context;
  const jobs = await outdatedAmong(context, heads);
  await readRows(context, jobs);
  await readPages(context, jobs);

  const mayBeStale = jobs.filter((job) => readOf(job.page) && !job.head.closed && !isPageFresh(board, job));
  const pageTimes = new Map(mayBeStale.map((job) => [job.head.id, readOf(job.page)?.at ?? 0]));
  const rowsThen = await rowsBefore(reader, pageTimes);
  return jobs.map((job) => findingOf(board, job, rowsThen.get(job.head.id)));
}

// Decides which candidates the site shows today. It runs every time, since a job expires, or goes unconfirmed for too
// long, with no commit.
import { datePostedOf } from "../formats/job-posting.ts";
import { groupBy } from "../model/collections.ts";
import type { Day } from "../model/day.ts";
import { dayOf } from "../model/day.ts";
import { isListed, type JobHead } from "../model/mirror/head.ts";
import type { Source } from "../model/mirror/source.ts";
import { lastSeenAt } from "../plan/jobs/suspects.ts";
import { employerKey } from "../query/duplicates/traits.ts";
import { compareCodeUnits } from "../query/jobs.ts";
import { trustFor } from "../query/select.ts";
import { boardOf } from "../sources/index.ts";
import type { Listing } from "./public-job.ts";
import type { SiteRun } from "./site-run.ts";
import { isRead, type ReadCandidate } from "./state.ts";

export interface ShownJob extends ReadCandidate {
  pageId: string;
  postedOn: Day;
}

export type LeftOutCounts = Record<"duplicate" | "expired" | "unconfirmed" | "hidden", number>;

export interface SiteSelection {
  /** Newest first. */
  shown: ShownJob[];
  leftOut: LeftOutCounts;
  /** The items of `hide` that name no candidate. */
  hidesNothing: string[];
}

export function isLatelyConfirmed({ confirmedAt, config }: Source, head: JobHead): boolean {
  return Date.now() - lastSeenAt(head, confirmedAt) <= trustFor(config.schedule);
}

/** A deadline lasts to the end of its day where the board is. */
function hasExpired({ config }: Source, { expiresOn }: Listing): boolean {
  return expiresOn !== null && expiresOn < dayOf(Date.now(), boardOf(config).zone);
}

/** For each job, its duplicates, whichever of the two names the other. */
function duplicatesByPageId(jobs: ShownJob[]): (pageId: string) => string[] {
  const byPageId = new Map(
    jobs.map(({ pageId, read }) => [pageId, { title: read.traits.title, found: [] as string[] }]),
  );
  for (const { pageId, read, duplicates = [] } of jobs) {
    for (const otherId of duplicates) {
      const other = byPageId.get(otherId);
      // Jobs are compared within a title, so one that has changed its title is still named by its former duplicates.
      if (other?.title !== read.traits.title) continue;
      other.found.push(pageId);
      byPageId.get(pageId)?.found.push(otherId);
    }
  }
  return (pageId) => byPageId.get(pageId)?.found ?? [];
}

const PAGE_ID_IN_ADDRESS = /(?:^|\/)([\da-f]{16})(?:\.html)?(?:[?#].*)?$/;

/**
 * Gives a function that finds the page ids which an item of `hide` names. A job or an employer goes with its duplicates,
 * or the next of them would take its place. A source goes alone, since the others may be why it is hidden.
 */
function hiddenFinder(jobs: ShownJob[], duplicatesOf: (pageId: string) => string[]): (item: string) => string[] {
  const bySource = groupBy(jobs, ({ source }) => source.toLowerCase());
  const byName = groupBy(jobs, ({ source, head }) => `${source}/${head.id}`.toLowerCase());
  const byUrl = groupBy(jobs, ({ read }) => read.listing.url);
  const byPageId = groupBy(jobs, ({ pageId }) => pageId);
  const byEmployer = groupBy(jobs, ({ read }) => employerKey(read.listing.employer));
  return (typed) => {
    const item = typed.trim();
    const named = [
      byName.get(item.toLowerCase()),
      byUrl.get(item),
      byPageId.get(PAGE_ID_IN_ADDRESS.exec(item)?.[1] ?? ""),
      byEmployer.get(employerKey(item) || item),
    ].flatMap((found) => found ?? []);
    const ofSource = bySource.get(item.toLowerCase()) ?? [];
    return [
      ...named.flatMap(({ pageId }) => [pageId, ...duplicatesOf(pageId)]),
      ...ofSource.map(({ pageId }) => pageId),
    ];
  };
}

/** Of duplicates, the site shows one that is on its list, names the most places, and was seen first. */
function preferredFirst(a: ShownJob, b: ShownJob): number {
  return (
    Number(isListed(b.head)) - Number(isListed(a.head)) ||
    b.read.listing.places.length - a.read.listing.places.length ||
    a.head.firstSeenAt - b.head.firstSeenAt ||
    compareCodeUnits(a.source, b.source) ||
    compareCodeUnits(a.pageId, b.pageId)
  );
}

function latestPostedFirst(a: ShownJob, b: ShownJob): number {
  return (
    compareCodeUnits(b.postedOn, a.postedOn) ||
    b.head.firstSeenAt - a.head.firstSeenAt ||
    compareCodeUnits(a.pageId, b.pageId)
  );
}

export function selectShown({ state, sources, config }: SiteRun): SiteSelection {
  const jobs: ShownJob[] = [];
  for (const [pageId, candidate] of state.candidates) {
    if (isRead(candidate)) jobs.push({ pageId, postedOn: datePostedOf(candidate.read.listing), ...candidate });
  }
  const duplicatesOf = duplicatesByPageId(jobs);
  const hiddenByItem = config.hide.length > 0 ? config.hide.map(hiddenFinder(jobs, duplicatesOf)) : [];
  const hidden = new Set(hiddenByItem.flat());
  const shown = new Map<string, ShownJob>();

  function reasonToLeaveOut({ source: id, head, read, pageId }: ShownJob): keyof LeftOutCounts | undefined {
    if (hidden.has(pageId)) return "hidden";
    const source = sources.get(id) as Source;
    if (!isLatelyConfirmed(source, head)) return "unconfirmed";
    if (hasExpired(source, read.listing)) return "expired";
    return duplicatesOf(pageId).some((other) => shown.has(other)) ? "duplicate" : undefined;
  }

  // Candidates that have long been unconfirmed are never read, so they are not among `jobs`.
  const leftOut = { duplicate: 0, expired: 0, unconfirmed: state.candidates.size - jobs.length, hidden: 0 };
  for (const job of jobs.sort(preferredFirst)) {
    const reason = reasonToLeaveOut(job);
    if (reason) leftOut[reason]++;
    else shown.set(job.pageId, job);
  }
  return {
    shown: [...shown.values()].sort(latestPostedFirst),
    leftOut,
    hidesNothing: config.hide.filter((_, index) => hiddenByItem[index]?.length === 0),
  };
}

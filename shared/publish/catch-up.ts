// Brings the candidates up to date with the mirror. First each source's new commits are tested against the filter,
// which is quick, so a site that is too large is refused early. Then the jobs that passed have their facts read.
import { batches, collect, groupBy } from "../model/collections.ts";
import { UsageError } from "../model/errors.ts";
import { formatNumber } from "../model/format.ts";
import { hashOf } from "../model/hash.ts";
import { awaitsText, type JobHead } from "../model/mirror/head.ts";
import type { Source } from "../model/mirror/source.ts";
import { jobTraitsOf } from "../query/duplicates/traits.ts";
import type { Job } from "../query/jobs.ts";
import { jobsOf } from "../query/jobs.ts";
import { isNewSince } from "../query/search/fact-tests.ts";
import { searchableOf, testOfFilter } from "../query/search/match.ts";
import { searchRowOf } from "./pages/summary.ts";
import { pageIdOf, publicListingOf } from "./public-job.ts";
import { isLatelyConfirmed } from "./selection.ts";
import { JOBS_IN_STEP, type SiteRun } from "./site-run.ts";
import type { Candidate, Reading, SourceProgress } from "./state.ts";

const MAX_JOBS = 50_000;

/** A restore changes the epoch, and a mirror that was begun anew has another `addedAt`. */
function keyOf({ epoch, addedAt, config }: Source): string {
  return hashOf([epoch, addedAt, config.employer, Object.entries(config.labels).sort()]);
}

/** Forgets the sources that have left the site, or whose jobs now read differently. */
function forgetOutdated({ state, sources }: SiteRun): void {
  for (const [id, { key }] of state.sources) {
    const source = sources.get(id);
    if (source && keyOf(source) === key) continue;
    state.sources.delete(id);
    state.isChanged = true;
  }
  for (const [pageId, { source }] of state.candidates) {
    if (!state.sources.has(source)) state.candidates.delete(pageId);
  }
}

/** A filter such as "since: 30d" moves with the clock, so a job stops matching it with no commit. */
function forgetAged({ state, filter }: SiteRun): void {
  if (filter.since === undefined) return;
  const isRecent = isNewSince(filter.since);
  for (const [pageId, { read }] of state.candidates) {
    if (!read || isRecent(read.listing)) continue;
    state.candidates.delete(pageId);
    state.isChanged = true;
  }
}

/** The latest heads of the jobs that commits have touched since the last run. */
async function newHeads({ store }: SiteRun, source: Source, progress: SourceProgress): Promise<JobHead[]> {
  if (progress.seq === 0) {
    const log = await store.jobLog(source);
    progress.seq = log.seq;
    return [...log.heads.values()];
  }
  const heads = new Map(progress.untested.map((head) => [head.id, head]));
  for await (const { seq, entries } of store.commits.read(source.config.id, progress.seq + 1)) {
    for (const { head } of entries) heads.set(head.id, head);
    progress.seq = seq;
  }
  return [...heads.values()];
}

const readsTheSame = (a: JobHead, b: JobHead): boolean =>
  a.row === b.row && a.detail === b.detail && a.listedOn === b.listedOn && a.firstSeenAt === b.firstSeenAt;

async function takeInCommits(run: SiteRun, source: Source, progress: SourceProgress): Promise<void> {
  const { candidates } = run.state;
  const heads = await newHeads(run, source, progress);
  progress.untested = [];
  for (const head of heads) {
    const pageId = pageIdOf(source.config.id, head.id);
    const known = candidates.get(pageId);
    const isOpenJob = !head.closed && !head.lead && !awaitsText(head);
    if (known && isOpenJob && readsTheSame(known.head, head)) {
      // A job that leaves its list may have been reposted, and one that returns was not.
      if (Boolean(known.head.absence) !== Boolean(head.absence)) known.duplicates = undefined;
      known.head = head;
      continue;
    }
    candidates.delete(pageId);
    if (isOpenJob) progress.untested.push(head);
  }
}

function refuseIfTooMany(count: number): void {
  if (count <= MAX_JOBS) return;
  throw new UsageError(
    `over ${formatNumber(MAX_JOBS)} open jobs match "publish", which is more than a site holds. Narrow it with a filter, such as "function", "place" or "source". The site was left as it is.`,
  );
}

/** Afterwards the candidates are the open jobs that match. False if it had to stop. */
export async function findCandidates(run: SiteRun): Promise<boolean> {
  const { store, state, sources } = run;
  forgetOutdated(run);
  forgetAged(run);
  const test = testOfFilter(run.filter);

  async function matching(source: Source, heads: JobHead[]): Promise<JobHead[]> {
    if (!test) return heads;
    const jobs = await collect(jobsOf(store, source, heads));
    const matches = jobs.map((job) => test(searchableOf(job)));
    return heads.filter((_, index) => matches[index]);
  }

  const bySource = groupBy(state.candidates, ([, { source }]) => source);
  const withNewCommits = await store.commits.withCommit(
    [...sources.keys()].map((id) => [id, (state.sources.get(id)?.seq ?? 0) + 1]),
  );
  let count = 0;
  for (const [id, source] of sources) {
    const progress = state.sources.get(id) ?? { key: keyOf(source), seq: 0, untested: [] };
    if (withNewCommits.has(id)) {
      if (run.shouldStop()) return false;
      state.sources.set(id, progress);
      state.isChanged = true;
      await takeInCommits(run, source, progress);
    }
    const kept = (bySource.get(id) ?? []).filter(([pageId]) => state.candidates.has(pageId));
    count += kept.filter(([, { head }]) => isLatelyConfirmed(source, head)).length;
    refuseIfTooMany(count);

    while (progress.untested.length > 0) {
      if (run.shouldStop()) return false;
      state.isChanged = true;
      for (const head of await matching(source, progress.untested.splice(-JOBS_IN_STEP))) {
        state.candidates.set(pageIdOf(id, head.id), { source: id, head });
        if (isLatelyConfirmed(source, head)) count++;
      }
      refuseIfTooMany(count);
    }
  }
  return true;
}

function readingOf(job: Job, source: Source, siteUrl: string): Reading {
  const listing = publicListingOf(job, source.config, siteUrl);
  // The listing has a stand-in for a missing title or employer, which must not be compared.
  const compared = { ...listing, title: job.title, employer: job.employer, description: null };
  const { title, employer, places } = jobTraitsOf(compared);
  const hash = hashOf([listing, job.descriptionHtml]);
  return { listing, hash, searchRow: searchRowOf(listing), traits: { title, employer, places } };
}

/** Reads the facts of the new and edited candidates that may be shown. False if it had to stop. */
export async function readListings(run: SiteRun): Promise<boolean> {
  const { store, state, config } = run;
  const unread = [...state.candidates.values()].filter(({ read }) => !read);
  const bySource = groupBy(unread, ({ source }) => source);
  for (const [id, source] of run.sources) {
    const wanted = (bySource.get(id) ?? []).filter(({ head }) => isLatelyConfirmed(source, head));
    for (const batch of batches(wanted, JOBS_IN_STEP)) {
      if (run.shouldStop()) return false;
      state.isChanged = true;
      const heads = batch.map(({ head }) => head);
      const jobs = await collect(jobsOf(store, source, heads));
      for (const [index, job] of jobs.entries()) {
        (batch[index] as Candidate).read = readingOf(job, source, config.url);
      }
    }
  }
  return true;
}

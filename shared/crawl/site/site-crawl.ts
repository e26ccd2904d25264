// The state of one crawl of a site, from its seeds to its end. A crawl may span many tasks and even rounds. Any task
// can rebuild the state from the stored pages and the saved batches, and a process keeps it between tasks to spare
// those reads.

import type { PageVisit, SitePath, StoredPage } from "../../model/config/site.ts";
import { hashOf } from "../../model/hash.ts";
import { hasTellingPage, type JobHeads } from "../../model/mirror/head.ts";
import type { Instant } from "../../model/time.ts";
import { needsListRead, needsWalk } from "../../plan/jobs/suspects.ts";
import type { CrawlInput } from "../../plan/site/frontier.ts";
import { Frontier } from "../../plan/site/frontier.ts";
import { pageDueTest, type RevisitRules } from "../../plan/site/revisit.ts";
import type { Site } from "../../sources/source-type.ts";
import type { JobLog } from "../../store/job-log.ts";
import type { SiteCrawlId } from "../../store/site-crawls.ts";
import type { Store } from "../../store/store.ts";
import type { StepContext } from "../steps/context.ts";

export interface SiteCrawl {
  id: SiteCrawlId;
  began: { round: number; at: Instant };
  /** The number under which the next batch is saved. */
  nextBatch: number;
  /** How many pages in a row have failed to load. */
  lostInARow: number;
  /** For each record that may have copies, by its `twin` key: the id under which it was first found. */
  firstIds: Map<string, string>;
  input: CrawlInput;
  frontier: Frontier;
  addVisit(visit: PageVisit): void;
}

/** What the parts of a site crawl are all given. */
export interface SiteContext {
  step: StepContext;
  site: Site;
  crawl: SiteCrawl;
  log: JobLog;
}

const MAX_CACHED_PAGES = 100_000;

/** Crawls that a task of this process has handed on, oldest first. */
const cachedCrawls = new WeakMap<Store, Map<string, SiteCrawl>>();

function cacheOf({ runtime }: StepContext): Map<string, SiteCrawl> {
  const cache = cachedCrawls.get(runtime.store) ?? new Map<string, SiteCrawl>();
  cachedCrawls.set(runtime.store, cache);
  return cache;
}

const cacheKey = ({ source, round }: StepContext): string => hashOf([source.config, source.epoch, round.number]);

const pageCount = ({ input }: SiteCrawl): number => input.stored.size + input.visits.size;

/** The source's crawl, as far as any task has saved it. No other task shares it until `cacheCrawl` is called. */
export async function resumeCrawl(step: StepContext, site: Site, log: JobLog): Promise<SiteCrawl> {
  const cache = cacheOf(step);
  const key = cacheKey(step);
  const cached = cache.get(key);
  cache.delete(key);
  const crawl = cached ?? (await startCrawl(step, site, log));

  for await (const [number, batch] of step.runtime.store.siteCrawls.readBatches(crawl.id, crawl.nextBatch)) {
    for (const visit of batch.visits) crawl.addVisit(visit);
    crawl.nextBatch = number + 1;
    crawl.lostInARow = batch.lostInARow;
    // A round that stalls is started again under its own number, with a later time.
    if (batch.round < crawl.began.round || batch.at < crawl.began.at)
      crawl.began = { round: batch.round, at: batch.at };
  }
  return crawl;
}

/** Keeps the crawl for this process's next task. Older ones are dropped to make room. */
export function cacheCrawl(step: StepContext, crawl: SiteCrawl): void {
  const cache = cacheOf(step);
  let pages = [crawl, ...cache.values()].reduce((sum, each) => sum + pageCount(each), 0);
  for (const [key, oldest] of cache) {
    if (pages <= MAX_CACHED_PAGES) break;
    cache.delete(key);
    pages -= pageCount(oldest);
  }
  cache.set(cacheKey(step), crawl);
}

async function startCrawl(step: StepContext, site: Site, log: JobLog): Promise<SiteCrawl> {
  const { runtime, source, round } = step;
  const stored = new Map<SitePath, StoredPage>();
  const visits = new Map<SitePath, PageVisit>();
  const firstIds = new Map<string, string>();
  const addresses = new Map<SitePath, SitePath>();

  /** Most links on a site are the same few. Holding each text once saves most of a large crawl's memory. */
  function intern(address: SitePath): SitePath {
    if (!addresses.has(address)) addresses.set(address, address);
    return addresses.get(address) ?? address;
  }

  function takeIn(page: StoredPage): StoredPage {
    if (page.twin && page.own && !firstIds.has(page.twin)) firstIds.set(page.twin, page.own);
    return { ...page, links: page.links.map(intern) };
  }

  for await (const chunk of runtime.store.siteCrawls.readPages(source.config.id, source.ledger ?? [])) {
    for (const [address, page] of chunk) stored.set(intern(address), takeIn(page));
  }

  const number = (source.walk?.passes ?? 0) + 1;
  const isDue = pageDueTest(stored, log.heads, {
    crawl: number,
    startedAt: round.startedAt,
    lastStartedAt: source.walk?.startedAt ?? 0,
    alwaysReads: pagesAlwaysRead(step, log.heads),
  });
  const input = { ...site.bounds, seeds: site.seeds, stored, visits, isDue };
  return {
    id: { source: source.config.id, number, key: hashOf([source.listKey, source.epoch]) },
    began: { round: round.number, at: round.startedAt },
    nextBatch: 0,
    lostInARow: 0,
    firstIds,
    input,
    frontier: new Frontier(input),
    addVisit(visit) {
      visits.set(intern(visit.address), { ...visit, note: takeIn(visit.note) });
    },
  };
}

/**
 * Only a clean crawl that requests every hub proves an absence. So hubs are read out of turn while a closure waits for
 * such proof, unless the last crawl was not clean, in which case this one would hardly be either.
 */
function pagesAlwaysRead({ source, round }: StepContext, heads: JobHeads): RevisitRules["alwaysReads"] {
  if (round.sweep) return "all";
  const hasSuspectWithoutPage = [...heads.values()].some(
    (head) => !head.closed && head.absence && !hasTellingPage(head) && needsListRead(head),
  );
  const awaitsProof =
    hasSuspectWithoutPage || source.hold !== undefined || needsWalk(heads, source.walkedAt, round.startedAt);
  return awaitsProof && source.walk?.wasClean ? "hubs" : "none";
}

// Publishes a static job site, to a folder or a bucket. A run catches up with the mirror (catch-up.ts), compares the new
// jobs (duplicates.ts), decides which to show (selection.ts), and writes the files that differ (write-files.ts).
// Each step can stop and go on in the next run. None uses the index, which Lambda does not have.

import { currencyConfigOf } from "../model/config/config.ts";
import type { PublishConfig } from "../model/config/publish.ts";
import { missingSourcesOfSite } from "../model/config/publish.ts";
import { UsageError } from "../model/errors.ts";
import { hashOf } from "../model/hash.ts";
import { lazy } from "../model/lazy.ts";
import type { Source } from "../model/mirror/source.ts";
import { withYearlyMinPay } from "../query/min-pay.ts";
import { rulesStamp } from "../query/rules-stamp.ts";
import type { Store } from "../store/store.ts";
import { assetFiles } from "./asset-files.ts";
import { findCandidates, readListings } from "./catch-up.ts";
import type { Destination } from "./destination.ts";
import { compareCandidates } from "./duplicates.ts";
import { feedFiles } from "./feeds.ts";
import { indeedFile } from "./indeed.ts";
import { listsOf } from "./lists.ts";
import { browseFile, notFoundFile } from "./pages/browse.ts";
import { jobFile } from "./pages/job.ts";
import { homeAndListFiles, searchDataFile } from "./pages/list.ts";
import { type LeftOutCounts, type ShownJob, selectShown } from "./selection.ts";
import type { SiteRun } from "./site-run.ts";
import { robotsFile, sitemapFiles } from "./sitemap.ts";
import { loadState, saveState } from "./state.ts";
import type { ExistingSite } from "./write-files.ts";
import { readExistingSite, refuseToReplace, type SiteFile, type WriteCounts, writeSiteFiles } from "./write-files.ts";

export interface PublishRequest {
  store: Store;
  /** All of the mirror's. */
  sources: Source[];
  config: PublishConfig;
  /** The logo's bytes, if the configuration names a file. */
  logo?: Uint8Array;
  /** For the public files. Only one run at a time may write to it. */
  site: Destination;
  /** For what the publisher remembers, which must not be served. */
  state: Destination;
  /** Asked between steps. Once it is true, the run saves its progress and ends with `isComplete: false`. */
  shouldStop?: () => boolean;
}

export interface PublishResult extends WriteCounts {
  jobs: number;
  leftOut: LeftOutCounts;
  warnings: string[];
}

const stamp = lazy(rulesStamp);

const STOPPED_EARLY: PublishResult = {
  isComplete: false,
  jobs: 0,
  written: 0,
  deleted: 0,
  leftOut: { duplicate: 0, expired: 0, unconfirmed: 0, hidden: 0 },
  warnings: [],
};

/** A source that was taken out of the configuration leaves the site at once, since no round will close its jobs. */
const isConfigured = ({ active, retiredAt }: Source): boolean => active && !retiredAt;

function sourcesOfSite({ sources, config }: PublishRequest): Map<string, Source> {
  const isNamed = (id: string): boolean => config.sources?.includes(id) ?? true;
  const shown = sources.filter((source) => isConfigured(source) && isNamed(source.config.id));
  return new Map(shown.map((source) => [source.config.id, source]));
}

/** The site's files in stages, in the order in which they are written. The ways in, such as the home page, come last. */
function filesOf(run: SiteRun, shown: ShownJob[], logo: Uint8Array | undefined): SiteFile[][] {
  const { config } = run;
  // Rendering every file to see whether it changed would be slow. So most hashes are made from what a file depends on:
  // its jobs, and `look`, which stands for the code and the settings that all pages share.
  const look = hashOf([stamp(), config.url, config.name, config.logo]);
  const lists = listsOf(shown);
  const { home, listPages } = homeAndListFiles(config, shown, lists, look);
  const { sitemap, parts } = sitemapFiles(config.url, shown, lists);
  return [
    assetFiles(config, logo),
    shown.map((job) => jobFile(config, job, look)),
    [...listPages, searchDataFile(shown), browseFile(config, lists), ...parts],
    [...feedFiles(config, shown, look), indeedFile(run, shown, look)],
    [home],
    [sitemap, notFoundFile(config), robotsFile(config.url)],
  ];
}

/**
 * A mistyped or lost data folder has no jobs until a round succeeds, and must not empty a site. Where rounds have only
 * failed, even a new folder gets no site, since a workflow would put it in the place of the last.
 */
function refuseEmptyMirror(sources: Source[], { manifest }: ExistingSite): void {
  const isMirrored = sources.some(({ logged, lastOkAt }) => logged > 0 || lastOkAt !== undefined);
  const hasFailed = sources.some(({ last }) => last !== undefined);
  const hasJobPages = [...manifest.keys()].some((path) => path.startsWith("jobs/"));
  if (isMirrored || !(hasFailed || hasJobPages)) return;
  throw new UsageError('this mirror has read no board yet, so the site was left as it is. Run "jobmirror sync" first.');
}

/** A mistyped `publish.source` must not empty a site either. A source that was removed is still in the mirror. */
function refuseUnknownSources({ sources, config }: PublishRequest): void {
  const ids = sources.map((source) => source.config.id);
  if (!config.sources || config.sources.some((id) => ids.includes(id))) return;
  throw new UsageError(`${missingSourcesOfSite(config, ids).join(" ")} The site was left as it is.`);
}

function warningsOf({ sources, config }: PublishRequest, { state }: SiteRun, hidesNothing: string[]): string[] {
  const ids = sources.filter(isConfigured).map((source) => source.config.id);
  return [
    ...missingSourcesOfSite(config, ids),
    ...hidesNothing.map((item) => `publish.hide names "${item}", which is no open job or employer of the site.`),
    ...(state.candidates.size === 0 ? ['No open job matches "publish", so the site is empty.'] : []),
  ];
}

/** False if it had to stop. */
async function updateState(run: SiteRun, destination: Destination): Promise<boolean> {
  const isDone = (await findCandidates(run)) && (await readListings(run)) && (await compareCandidates(run));
  await saveState(destination, run.state);
  return isDone;
}

export async function publishSite(request: PublishRequest): Promise<PublishResult> {
  const { store, config, site, shouldStop = () => false } = request;
  const existing = await readExistingSite(site);
  refuseToReplace(existing, ["index.html"]);
  refuseEmptyMirror(request.sources, existing);
  refuseUnknownSources(request);

  const currency = currencyConfigOf(await store.currency.read());
  const filter = withYearlyMinPay(config.filter, currency);
  const state = await loadState(request.state, hashOf([stamp(), config.url, filter, currency]));
  const run: SiteRun = { store, sources: sourcesOfSite(request), config, filter, site, state, shouldStop };
  if (!(await updateState(run, request.state))) return STOPPED_EARLY;

  const { shown, leftOut, hidesNothing } = selectShown(run);
  const counts = await writeSiteFiles(run, existing, filesOf(run, shown, request.logo));
  const warnings = warningsOf(request, run, hidesNothing);
  return { ...counts, jobs: shown.length, leftOut, warnings };
}

// The work of the `publisher` function: it brings the site and the data files up to date, as far as one invocation's
// time allows. Both save their place, and the next run goes on from there.

import { S3Client } from "@aws-sdk/client-s3";
import type { DataFilesConfig } from "../../model/config/publish.ts";
import { limitHeapGrowth } from "../../model/heap.ts";
import type { Source } from "../../model/mirror/source.ts";
import { DAY } from "../../model/time.ts";
import { publishDataFiles } from "../../publish/data/publish-data.ts";
import { publishSite } from "../../publish/publish.ts";
import type { Store } from "../../store/store.ts";
import { CLIENT_OPTIONS } from "../client-options.ts";
import { readJsonFile } from "../lambda/setup.ts";
import { bookInstance, releaseInstance } from "../lambda/spare-instances.ts";
import type { Telemetry } from "../lambda/telemetry.ts";
import { setting } from "../settings.ts";
import { announceToAthena } from "./athena.ts";
import { DATA_PREFIX, PUBLISHER_LOCK, SITE_STATE_PREFIX } from "./layout.ts";
import { s3Destination } from "./s3-destination.ts";
import type { DeployedSite, SiteTarget } from "./targets.ts";

/** Shares of an invocation's time. Once the site is told to stop, it may need three minutes for its largest feed. */
const STOP_SITE_AT = { alone: 0.75, beforeData: 0.4 };
const STOP_DATA_AT = 0.9;

const s3 = new S3Client(CLIENT_OPTIONS);

interface PublisherRun {
  store: Store;
  sources: Source[];
  dataBucket: string;
  /** Gives a test of whether that share of the time has passed. */
  stopAt(share: number): () => boolean;
  log: Telemetry["log"];
}

export async function runPublisher(store: Store, remainingMs: number, telemetry: Telemetry): Promise<void> {
  const { log, logError, count } = telemetry;
  const startedAt = Date.now();
  const stopAt = (share: number) => (): boolean => Date.now() >= startedAt + share * remainingMs;

  // A schedule may fire twice.
  const lock = await bookInstance(store.documents, PUBLISHER_LOCK, remainingMs);
  if (!lock) return log("info", "another run is publishing");

  async function succeeds(part: string, publishing: Promise<boolean>): Promise<boolean> {
    try {
      const keepsUp = await publishing;
      if (!keepsUp) log("warn", "publishing ran out of time", { part });
      return keepsUp;
    } catch (error) {
      logError("publishing failed", error, { part });
      return false;
    }
  }

  try {
    limitHeapGrowth();
    const { site, data, dataBucket } = setting("publish");
    const run = { store, sources: await store.sources.list(), dataBucket, stopAt, log };
    const siteShare = data ? STOP_SITE_AT.beforeData : STOP_SITE_AT.alone;
    // Either goes on when the other fails.
    const isSiteWell = !site || (await succeeds("site", publishSiteToBucket(run, site, siteShare)));
    const isDataWell = !data || (await succeeds("data", publishDataToBucket(run, data)));
    if (isSiteWell && isDataWell) count("Publishes");
  } finally {
    await releaseInstance(store.documents, lock);
  }
}

/** False if it ran out of time, since the site may then still show closed jobs. */
async function publishSiteToBucket(run: PublisherRun, target: SiteTarget, share: number): Promise<boolean> {
  const { store, sources, dataBucket, stopAt, log } = run;
  const { config, logo } = await readJsonFile<DeployedSite>(target.file);
  const { warnings, ...counts } = await publishSite({
    store,
    sources,
    config: { ...config, url: target.url },
    logo: logo === undefined ? undefined : Buffer.from(logo, "base64"),
    site: s3Destination(s3, target.bucket),
    state: s3Destination(s3, dataBucket, SITE_STATE_PREFIX),
    shouldStop: stopAt(share),
  });
  if (!counts.isComplete) return false;
  for (const reason of warnings) log("warn", "site has a warning", { reason });
  log("info", "site published", counts);
  return true;
}

/** False if it cannot keep up. A large mirror's snapshot takes several runs, which is fine if it ends within a day. */
async function publishDataToBucket(run: PublisherRun, config: DataFilesConfig): Promise<boolean> {
  const { store, sources, dataBucket, stopAt, log } = run;
  const { isComplete, latest, unfinishedSince } = await publishDataFiles({
    store,
    sources,
    config,
    files: s3Destination(s3, dataBucket, DATA_PREFIX),
    shouldStop: stopAt(STOP_DATA_AT),
    announce: (snapshot, displaced) => announceToAthena(s3Destination(s3, dataBucket), dataBucket, snapshot, displaced),
  });
  log("info", "data published", { isComplete, day: latest?.day, jobs: latest?.jobs });
  return unfinishedSince === undefined || Date.now() - unfinishedSince < DAY;
}

// Everything that a mirror stores, behind one object. Each part has its own file, and all are built on table/.
import type { Source } from "../model/mirror/source.ts";
import type { Documents } from "../model/storage.ts";
import type { AlertQueues } from "./alert-queues.ts";
import { openAlertQueues } from "./alert-queues.ts";
import { type BodyStore, openBodies } from "./bodies.ts";
import { type Commits, openCommits } from "./commits.ts";
import type { CurrencyStore } from "./currency.ts";
import { openCurrency } from "./currency.ts";
import type { Feed } from "./feed.ts";
import { openFeed } from "./feed.ts";
import { checkFormat } from "./format.ts";
import type { JobLog } from "./job-log.ts";
import { openJobLogs } from "./job-log.ts";
import type { Ledgers } from "./ledgers.ts";
import { openLedgers } from "./ledgers.ts";
import type { SiteCrawlStore } from "./site-crawls.ts";
import { openSiteCrawls } from "./site-crawls.ts";
import type { SourceStore } from "./sources.ts";
import { openSources } from "./sources.ts";
import type { Blobs } from "./table/blobs.ts";
import { openBlobs } from "./table/blobs.ts";
import { openDocuments } from "./table/documents.ts";
import type { Table } from "./table/table.ts";

export interface Store {
  sources: SourceStore;
  jobLog(source: Source): Promise<JobLog>;
  commits: Commits;
  bodies: BodyStore;
  ledgers: Ledgers;
  siteCrawls: SiteCrawlStore;
  feed: Feed;
  alertQueues: AlertQueues;
  currency: CurrencyStore;
  blobs: Blobs;
  documents: Documents;
}

/** Make one for each process: it caches the job logs that were used last. */
export async function openStore(table: Table): Promise<Store> {
  const documents = openDocuments(table);
  const blobs = openBlobs(table);
  const commits = openCommits(table);
  const raiseFormat = await checkFormat(documents);
  return {
    sources: openSources(table, raiseFormat),
    jobLog: openJobLogs({ commits, blobs, documents }),
    commits,
    bodies: openBodies(blobs),
    ledgers: openLedgers(blobs),
    siteCrawls: openSiteCrawls(blobs),
    feed: openFeed(table, documents),
    alertQueues: openAlertQueues(table, blobs),
    currency: openCurrency(documents),
    blobs,
    documents,
  };
}

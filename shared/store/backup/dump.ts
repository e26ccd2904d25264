// Reads a consistent copy of a mirror for a backup, even while rounds are running. DynamoDB gives no snapshot, so the
// order of the reads does the work: an item is always read before the items that it refers to.
import { batches, collect } from "../../model/collections.ts";
import type { Source } from "../../model/mirror/source.ts";
import { PROGRESS_KEY } from "../alert-queues.ts";
import { blobsOfBody, bodyNamesIn } from "../bodies.ts";
import type { Commit } from "../commits.ts";
import { logPartition } from "../commits.ts";
import { FEED_PK, publishedItem, type Release } from "../feed.ts";
import { checkFormat } from "../format.ts";
import { sourceItem } from "../sources.ts";
import { blobItems, openBlobs } from "../table/blobs.ts";
import { documentKey, openDocuments } from "../table/documents.ts";
import { ordinal, SOURCES_PK, splitPartitionKey } from "../table/schema.ts";
import type { Table, TableItem } from "../table/table.ts";

const SOURCES_AT_ONCE = 16;

/** These kinds of item are read by later steps, or are not worth a backup. */
const KINDS_LEFT_OUT_OF_SCAN = [SOURCES_PK, FEED_PK, "pages", "doc/published", "doc/format"];

type SourcesById = Map<string, Source>;

async function readSources(table: Table): Promise<SourcesById> {
  const items = await collect(table.query<Source>(SOURCES_PK));
  return new Map(items.map(({ sk, value }) => [sk, value]));
}

/** Whether the scan keeps an item. It leaves out whatever was written after `sources` were read. */
function belongsInScan({ pk, sk, value }: TableItem, sources: SourcesById): boolean {
  if (pk === documentKey(PROGRESS_KEY).pk) return false;
  const { kind, name } = splitPartitionKey(pk);
  const { logged = 0, rounds = 0 } = sources.get(name) ?? {};
  if (kind === "log" || kind === "snapshot") return Number.parseInt(sk, 10) <= logged;
  if (kind === "doc/snapshot") return Number(value) <= logged;
  if (kind === "rounds") return Number(sk) <= rounds;
  return !KINDS_LEFT_OUT_OF_SCAN.includes(kind);
}

/** The releases so far, and how far they have published each source. */
async function* feedItems(table: Table): AsyncIterable<TableItem> {
  const published = new Map<string, number>();
  for await (const item of table.query<Release>(FEED_PK)) {
    const { source, to } = item.value;
    if (to > 0) published.set(source, to);
    yield item;
  }
  for (const [source, seq] of published) yield publishedItem(source, seq);
}

async function bodyItemsOf(table: Table, { entries }: Commit): Promise<TableItem[]> {
  const names = entries.flatMap(bodyNamesIn).flatMap(blobsOfBody);
  const bodies = await openBlobs(table).get(names);
  return [...bodies].flatMap(([name, body]) => blobItems(name, body));
}

/**
 * A source as the backup stores it, with no round running. A round that was cut short is due again. If there are
 * commits that the source does not know of yet, what it remembers of its list is out of date, and is dropped.
 */
function withoutRunningRound({ round, ...source }: Source, lastNewCommit?: Commit): Source {
  const at = round?.startedAt ?? lastNewCommit?.at;
  if (at === undefined) return source;
  const stored: Source = { ...source, next: { at, why: "a backup cut its round short" } };
  if (round?.sweep) stored.nextSweep = { ...source.nextSweep, at };
  if (!lastNewCommit) return stored;
  return { ...stored, rounds: Math.max(source.rounds, lastNewCommit.round), list: undefined, ledger: undefined };
}

/** Each source, after the commits that the scan left out and their bodies. */
async function* sourcesWithNewCommits(table: Table, sources: Source[]): AsyncIterable<TableItem> {
  async function readNewCommits(source: Source) {
    const items = table.query<Commit>(logPartition(source.config.id), { from: ordinal(source.logged + 1) });
    return { source, commits: await collect(items) };
  }

  for (const batch of batches(sources, SOURCES_AT_ONCE)) {
    for (const { source, commits } of await Promise.all(batch.map(readNewCommits))) {
      for (const commit of commits) {
        yield* await bodyItemsOf(table, commit.value);
        yield commit;
      }
      yield sourceItem(withoutRunningRound(source, commits.at(-1)?.value), 1);
    }
  }
}

async function checkNotRestoredSince(table: Table, before: SourcesById): Promise<void> {
  await checkFormat(openDocuments(table));
  const after = await readSources(table);
  for (const [id, { epoch }] of before) {
    if (!after.has(id) || after.get(id)?.epoch !== epoch) {
      throw new Error("a restore replaced the mirror while it was being read. Run the backup again.");
    }
  }
}

/** All the items of a backup. A body may come twice. */
export async function* dumpMirror(table: Table): AsyncIterable<TableItem> {
  const sources = await readSources(table);
  const alertProgress = await table.get(documentKey(PROGRESS_KEY));
  if (alertProgress) yield alertProgress;
  for await (const item of table.scan()) {
    if (belongsInScan(item, sources)) yield item;
  }
  yield* feedItems(table);

  // The feed may name a source that was added meanwhile. The scan kept none of its commits.
  for (const [id, source] of await readSources(table)) {
    if (!sources.has(id)) sources.set(id, { ...source, logged: 0 });
  }
  yield* sourcesWithNewCommits(table, [...sources.values()]);
  await checkNotRestoredSince(table, sources);
}

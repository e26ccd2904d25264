// A stack's table in its third week. Twenty sample boards are loaded and followed for two weeks by the real handlers.
// Each source of the stack then starts as a copy of one of them, since loading a million postings would take too long.
import { BatchWriteItemCommand, ScanCommand } from "@aws-sdk/client-dynamodb";
import { saveSharedHosts } from "../../../shared/aws/lambda/shared-hosts.ts";
import { parseConfig } from "../../../shared/config/load.ts";
import { applyConfig, newSource } from "../../../shared/crawl/apply-config.ts";
import { hostedSourceOf } from "../../../shared/crawl/host-load.ts";
import { startDueRounds } from "../../../shared/crawl/round/start.ts";
import { saveHostLimits } from "../../../shared/fetch/rate/host-limits.ts";
import { batches, groupBy, numbersBetween, sum } from "../../../shared/model/collections.ts";
import type { SourceConfig } from "../../../shared/model/config/config.ts";
import type { Source } from "../../../shared/model/mirror/source.ts";
import type { QueuedTask } from "../../../shared/model/mirror/task.ts";
import { HOUR, sleep, WEEK } from "../../../shared/model/time.ts";
import { openStore } from "../../../shared/store/store.ts";
import { splitPartitionKey } from "../../../shared/store/table/schema.ts";
import { MAX_ITEMS_IN_WRITE } from "../../../shared/store/table/table.ts";
import { FakeDynamoDB } from "../../../test/support/dynamodb/fake-dynamodb.ts";
import type { Attributes } from "../../../test/support/dynamodb/rules.ts";
import { deliver, openRuntime } from "../../../test/support/worker.ts";
import { MIX } from "./assumed.ts";
import { type BoardKind, entryOf, type Market, MarketBoard } from "./market.ts";

/** Rounds twice a day fill a source's record and its log as hourly ones do. The last ones are hourly. */
const HOURS_BETWEEN_ROUNDS = [...Array(27).fill(12), ...Array(14).fill(1.1)];
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export interface Sample {
  db: FakeDynamoDB;
  sources: { source: Source; board: MarketBoard }[];
  /** What the first load took. */
  loaded: { bytes: number; writeUnits: number };
}

/** Most boards are small and a few are large: within a type, sizes follow an exponential distribution. */
function sampleKinds(meanPostings: number): BoardKind[] {
  return MIX.flatMap(({ type, boards, size, hasEtag }) => {
    const weights = numbersBetween(1, boards).map((rank) => -Math.log((rank - 0.5) / boards));
    const scale = (boards * size * meanPostings) / sum(weights);
    return weights.map((weight) => ({ type, hasEtag, postings: Math.round(weight * scale) }));
  });
}

function configsOf(entries: object[]): SourceConfig[] {
  const { sources } = parseConfig(JSON.stringify({ sources: entries }), "market.yaml");
  return JSON.parse(JSON.stringify(sources));
}

export async function followSample(market: Market, meanPostings: number): Promise<Sample> {
  const boards = sampleKinds(meanPostings).map((kind) => new MarketBoard(kind, market, Date.now()).fill());
  const configs = configsOf(boards.map(({ kind }, index) => entryOf(`employer-${index}`, kind)));
  for (const [index, board] of boards.entries()) market.add(`employer-${index}`, board);

  const running = new Set<Promise<void>>();
  async function run({ task, delayMs = 0 }: QueuedTask): Promise<void> {
    await sleep(delayMs);
    if (!(await deliver(runtime, task))) throw new Error(`a task of ${task.source} failed`);
  }
  const queue = { send: async (tasks: QueuedTask[]) => tasks.forEach((task) => void running.add(run(task))) };
  const db = new FakeDynamoDB();
  const runtime = await openRuntime({ table: db.table(), send: market.transport, queue, observe: () => {} });

  async function runDueRounds(): Promise<void> {
    db.log = [];
    await startDueRounds(runtime);
    // A set's iterator also visits the tasks that these tasks add.
    for (const task of running) await task;
    running.clear();
  }

  await applyConfig(runtime.store, configs);
  await runDueRounds();
  const loaded = { bytes: db.storedBytes(), writeUnits: db.billed().writeUnits };
  for (const hours of HOURS_BETWEEN_ROUNDS) {
    await sleep(hours * HOUR);
    await runDueRounds();
  }
  const sources = await Promise.all(configs.map(({ id }) => runtime.store.sources.get(id)));
  return { db, loaded, sources: sources.map((source, index) => ({ source, board: boards[index] })) };
}

async function scanItems(db: FakeDynamoDB): Promise<Attributes[]> {
  const items: Attributes[] = [];
  let ExclusiveStartKey: Attributes | undefined;
  do {
    const page = await db.send(new ScanCommand({ TableName: "jobmirror", ExclusiveStartKey }));
    items.push(...page.Items);
    ExclusiveStartKey = page.LastEvaluatedKey;
  } while (ExclusiveStartKey);
  return items;
}

async function putItems(db: FakeDynamoDB, items: Attributes[]): Promise<void> {
  for (const batch of batches(items, MAX_ITEMS_IN_WRITE)) {
    const jobmirror = batch.map((Item) => ({ PutRequest: { Item } }));
    await db.send(new BatchWriteItemCommand({ RequestItems: { jobmirror } }));
  }
  db.log = [];
}

/** The copies' next rounds are spread over an hour, and their sweeps over a week. */
export async function copySample(sample: Sample, market: Market, count: number): Promise<FakeDynamoDB> {
  const db = new FakeDynamoDB();
  const items = await scanItems(sample.db);
  const itemsByOwner = groupBy(items, ({ pk }) => splitPartitionKey(pk.S).name);
  const bodies = items.filter(({ pk }) => /^(body|pack)\//.test(pk.S));
  await putItems(db, bodies);

  const originalOf = (index: number) => sample.sources[index % sample.sources.length];
  const entries = numbersBetween(0, count - 1).map((index) =>
    entryOf(`employer-${1000 + index}`, originalOf(index).board.kind),
  );
  const configs = configsOf(entries);
  const store = await openStore(db.table());
  await saveHostLimits(store.documents, configs.map(hostedSourceOf));
  await saveSharedHosts(store.documents, configs);

  const now = Date.now();
  for (const [index, config] of configs.entries()) {
    const { source, board } = originalOf(index);
    const original = source.config.id;
    const own = itemsByOwner.get(original).filter(({ pk }) => !pk.S.startsWith("rounds/"));
    await putItems(
      db,
      own.map((item) => ({ ...item, pk: { S: item.pk.S.replace(original, config.id) } })),
    );

    const roundAt = now + Math.floor(Math.random() * HOUR);
    // This sequence is more even than chance, so a short run has its due share of sweeps.
    const sweepAt = now + Math.floor(((index * GOLDEN_RATIO) % 1) * WEEK);
    market.add(config.id, () => board.copy(roundAt - HOUR));
    await store.sources.add({
      ...source,
      config,
      listKey: newSource(config, now).listKey,
      next: { ...source.next, at: roundAt },
      nextSweep: { at: sweepAt, afterMs: WEEK },
      refreshedAt: sweepAt - WEEK,
      spreadsSweeps: true,
    });
  }
  return db;
}

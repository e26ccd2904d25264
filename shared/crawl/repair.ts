// Makes a mirror that holds together out of what damage has left, so that no reader or round needs to know of it.
import { randomUUID } from "node:crypto";
import { dayOf } from "../model/day.ts";
import { isListed, type JobHead, LOST_HASH, type LogEntry } from "../model/mirror/head.ts";
import type { Source } from "../model/mirror/source.ts";
import { DAY, type Instant } from "../model/time.ts";
import { countJobs } from "../plan/jobs/counts.ts";
import { boardOf } from "../sources/index.ts";
import { fillHoles, recordLoss, type SourceLoss } from "../store/damage/fill-holes.ts";
import type { Inventory, SourceInventory } from "../store/damage/inventory.ts";
import { openStore, type Store } from "../store/store.ts";
import type { Table } from "../store/table/table.ts";
import { newSource } from "./apply-config.ts";

/**
 * A head that names no lost text. To the next round its row is news and its page is owed, so both are stored again,
 * and since that is no edit, no change is logged.
 */
function withoutLostText(head: JobHead, lost: Set<string>): LogEntry[] {
  const isLost = (name: string | undefined): boolean => name !== undefined && lost.has(name);
  if (![head.row, head.nextRow, head.detail].some(isLost)) return [];
  const repaired = { ...head };
  if (isLost(head.row)) repaired.row = LOST_HASH;
  if (isLost(head.row) || isLost(head.nextRow)) repaired.nextRow = undefined;
  if (isLost(head.detail)) repaired.detail = isListed(head) ? undefined : LOST_HASH;
  if (isLost(head.detail) && head.absence && !head.closed) repaired.stale = true;
  return [{ head: repaired }];
}

/** Keeps the jobs of a source whose own record is gone. It stays stopped until the configuration gives its entry. */
function standInSource(id: string, { commits }: SourceInventory, now: Instant): Source {
  const schedule = { kind: "fixed", everyMs: DAY } as const;
  const config = { id, type: "feed", url: "https://lost.invalid/", rate: 1, schedule, details: true, labels: {} };
  const times = [...commits.values()].sort((a, b) => a - b);
  return { ...newSource(config, times[0] ?? now), active: false, lastOkAt: times.at(-1) };
}

/** The source, set to read its whole list and each page that it lacks. */
function owingSweep(source: Source, mayLackJobs: boolean, now: Instant): Source {
  const { lastOkAt, config, nextSweep } = source;
  // A job that comes back after its commit was lost is no news, as far as its date can tell.
  const isRestored = mayLackJobs && lastOkAt !== undefined;
  return {
    ...source,
    list: undefined,
    ledger: undefined,
    walk: source.walk && { ...source.walk, wasClean: false },
    loadsBefore: isRestored ? dayOf(lastOkAt, boardOf(config).zone) : source.loadsBefore,
    nextSweep: { ...nextSweep, at: now },
  };
}

async function repairSource(
  store: Store,
  id: string,
  holdings: SourceInventory,
  loss: SourceLoss,
  isLossy: boolean,
): Promise<void> {
  const now = Date.now();
  if (!holdings.hasItem) await store.sources.add(standInSource(id, holdings, now));
  const stored = (await store.sources.get(id)) as Source;
  const log = await store.jobLog(stored);
  await log.amend((heads) => [...heads.values()].flatMap((head) => withoutLostText(head, loss.texts)));
  await store.feed.publish(id, log.seq);
  await log.checkpoint();

  const [newest] = await store.sources.rounds(id, 1);
  const lastOkAt = Math.max(stored.lastOkAt ?? 0, newest?.outcome === "ok" ? newest.finishedAt : 0) || undefined;
  const isOlderVersion = (newest?.number ?? 0) > (stored.last?.number ?? 0);
  const mayLackJobs = loss.hasLostCommits || !holdings.hasItem || isOlderVersion;
  const repaired: Source = {
    ...stored,
    // Commands that are running must not go on from the jobs that they have in memory.
    epoch: randomUUID(),
    rounds: holdings.lastRound,
    round: isLossy ? undefined : stored.round,
    lastOkAt,
    logged: log.seq,
    census: countJobs(log.heads, stored.config.details),
  };
  const needsSweep = mayLackJobs || loss.texts.size > 0 || (isLossy && stored.round !== undefined);
  await store.sources.update(id, () => (needsSweep ? owingSweep(repaired, mayLackJobs, now) : repaired));
}

/**
 * It asks no board, and nothing else may use the table. `isLossy`: anything at all may be missing, or be an older version.
 */
export async function repairMirror(table: Table, survey: Inventory, { isLossy }: { isLossy: boolean }): Promise<void> {
  const store = await openStore(table);
  const losses = await fillHoles(table, survey, Date.now());
  if (isLossy) await store.feed.skipAhead();
  for (const [id, holdings] of survey.sources) {
    await repairSource(store, id, holdings, losses.get(id) as SourceLoss, isLossy);
  }
  if (isLossy) await recordLoss(store.documents, Date.now());
}

// A source's current jobs, which come from replaying its commits in order, starting at the latest snapshot.
// The change log is read from the same commits, so the jobs and their changes can never disagree.
import PQueue from "p-queue";
import { batches, batchesBySize } from "../model/collections.ts";
import type { JobHead, JobHeads, LogEntry } from "../model/mirror/head.ts";
import { type ChangeCounts, NO_CHANGES } from "../model/mirror/round.ts";
import type { Source } from "../model/mirror/source.ts";
import type { Documents } from "../model/storage.ts";
import { type Commit, type Commits, ENTRIES_IN_COMMIT } from "./commits.ts";
import type { Blobs } from "./table/blobs.ts";

/** Of JSON. With no help from compression, a commit still fits in an item. */
const MAX_COMMIT_BYTES = 350_000;
/** Fewer entries than this since the last snapshot are never worth a new one. */
const MIN_ENTRIES_FOR_SNAPSHOT = 100;
/** The logs of other sources are dropped from memory once they hold more heads than this in all. */
const MAX_CACHED_HEADS = 100_000;

export interface JobLog {
  readonly heads: JobHeads;
  /** The number of the last commit that was replayed. */
  readonly seq: number;
  changesIn(round: number): ChangeCounts;
  /**
   * Commits the entries that `decide` makes of the current heads. If another writer commits first, `decide` runs again
   * on the new heads, so it must give nothing for what is already in them. Nothing is committed once a later round has
   * committed.
   */
  commit(round: number, decide: (heads: JobHeads) => LogEntry[] | Promise<LogEntry[]>): Promise<void>;
  /** Commits from outside any round. It uses the number of the last round that committed, so it stops no round. */
  amend(decide: (heads: JobHeads) => LogEntry[]): Promise<void>;
  /** Saves a snapshot, if replaying the commits since the last one has come to cost more than that. */
  checkpoint(): Promise<void>;
}

export interface Snapshot {
  seq: number;
  round: number;
  changes: ChangeCounts;
  heads: JobHead[];
}

/** Names both the group of blobs that holds a source's snapshots, and the document that says which is current. */
export const snapshotName = (source: string): string => `snapshot/${source}`;

interface LogStorage {
  commits: Commits;
  blobs: Blobs;
  documents: Documents;
}

interface CachedJobLog extends JobLog {
  /** Replays the commits that other writers have added. */
  refresh(): Promise<void>;
}

function splitIntoCommits(entries: LogEntry[]): LogEntry[][] {
  const bytesOf = (entry: LogEntry): number => Buffer.byteLength(JSON.stringify(entry));
  return batches(entries, ENTRIES_IN_COMMIT).flatMap((batch) => batchesBySize(batch, MAX_COMMIT_BYTES, bytesOf));
}

function createJobLog({ commits, blobs, documents }: LogStorage, source: string): CachedJobLog {
  const oneAtATime = new PQueue({ concurrency: 1 });
  const pointerName = snapshotName(source);
  const heads = new Map<string, JobHead>();
  let seq = 0;
  /** The last round that committed, and the changes that it made. */
  let round = 0;
  let changes = NO_CHANGES;
  let entriesSinceSnapshot = 0;

  const blobNameAt = (snapshotSeq: number): string => `${pointerName}#${snapshotSeq}`;

  function replay(commit: Commit): void {
    changes = { ...(commit.round === round ? changes : NO_CHANGES) };
    seq = commit.seq;
    round = commit.round;
    entriesSinceSnapshot += commit.entries.length;
    for (const { head, change } of commit.entries) {
      heads.set(head.id, head);
      if (change) changes[change]++;
    }
  }

  async function loadSnapshot(): Promise<void> {
    const pointer = await documents.read<number>(pointerName);
    if (!pointer) return;
    const name = blobNameAt(pointer.value);
    const snapshot = (await blobs.get<Snapshot>([name])).get(name);
    if (!snapshot) return;
    seq = snapshot.seq;
    round = snapshot.round;
    changes = snapshot.changes;
    for (const head of snapshot.heads) heads.set(head.id, head);
  }

  async function catchUp(): Promise<void> {
    if (seq === 0) await loadSnapshot();
    for await (const commit of commits.read(source, seq + 1)) replay(commit);
  }

  /** False when another writer took the next number first. */
  async function append(byRound: number, entries: LogEntry[]): Promise<boolean> {
    for (const batch of splitIntoCommits(entries)) {
      const commit = { seq: seq + 1, round: byRound, at: Date.now(), entries: batch };
      if (!(await commits.add(source, commit))) return false;
      replay(commit);
    }
    return true;
  }

  async function checkpoint(): Promise<void> {
    if (entriesSinceSnapshot < Math.max(MIN_ENTRIES_FOR_SNAPSHOT, heads.size / 2)) return;
    const old = await documents.read<number>(pointerName);
    if (!old || old.value < seq) {
      const snapshot: Snapshot = { seq, round, changes, heads: [...heads.values()] };
      await blobs.put([[blobNameAt(seq), snapshot]]);
      const isCurrent = await documents.write(pointerName, seq, old?.revision ?? 0);
      if (isCurrent && old) await blobs.remove([blobNameAt(old.value)]);
    }
    entriesSinceSnapshot = 0;
  }

  return {
    heads,
    get seq() {
      return seq;
    },
    changesIn: (wanted) => (wanted === round ? changes : NO_CHANGES),
    refresh: () => oneAtATime.add(catchUp),
    checkpoint: () => oneAtATime.add(checkpoint),

    amend(decide) {
      return oneAtATime.add(async () => {
        while (!(await append(round, decide(heads)))) await catchUp();
      });
    },

    commit(byRound, decide) {
      return oneAtATime.add(async () => {
        while (byRound >= round) {
          const entries = await decide(heads);
          if (await append(byRound, entries)) return;
          await catchUp();
        }
      });
    },
  };
}

/** Drops the logs that were used longest ago, which come first in the map, until the rest are small enough. */
function trimCache(logs: Map<string, JobLog>): void {
  let cachedHeads = [...logs.values()].reduce((sum, log) => sum + log.heads.size, 0);
  for (const [key, log] of logs) {
    if (cachedHeads <= MAX_CACHED_HEADS) return;
    cachedHeads -= log.heads.size;
    logs.delete(key);
  }
}

/** Gives a source's log, up to date. The logs used last stay in memory, so a warm worker reads only new commits. */
export function openJobLogs(storage: LogStorage): (source: Source) => Promise<JobLog> {
  const logs = new Map<string, CachedJobLog>();
  return async ({ config, epoch }) => {
    const key = `${config.id}/${epoch}`;
    const log = logs.get(key) ?? createJobLog(storage, config.id);
    logs.delete(key);
    trimCache(logs);
    logs.set(key, log);
    await log.refresh();
    return log;
  };
}

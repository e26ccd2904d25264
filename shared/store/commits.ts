// A source's history as it is stored: its commits. job-log.ts replays them into the current jobs, and bodies.ts holds
// the texts that they name.
import { damageError } from "../model/errors.ts";
import type { LogEntry } from "../model/mirror/head.ts";
import type { Instant } from "../model/time.ts";
import { ordinal } from "./table/schema.ts";
import type { Table, TableItem, TableKey } from "./table/table.ts";

export const ENTRIES_IN_COMMIT = 250;

/** Commits are numbered from 1 with no gap. Every version of every job is in one of them. */
export interface Commit {
  seq: number;
  round: number;
  at: Instant;
  entries: LogEntry[];
  /** Set on a stand-in for a commit that damage destroyed. The lost commit was made between these times. */
  lost?: { from: Instant; until: Instant };
}

export interface Commits {
  read(source: string, from: number, limit?: number): AsyncIterable<Commit>;
  exists(source: string, seq: number): Promise<boolean>;
  /** Those of the sources that have the commit given beside them. It asks for many at a time. */
  withCommit(wanted: [source: string, seq: number][]): Promise<Set<string>>;
  /** False when the number is taken. */
  add(source: string, commit: Commit): Promise<boolean>;
}

export const logPartition = (source: string): string => `log/${source}`;

const keyOf = (source: string, seq: number): TableKey => ({ pk: logPartition(source), sk: ordinal(seq) });

export function commitItem(source: string, commit: Commit): TableItem<Commit> {
  return { ...keyOf(source, commit.seq), value: commit, revision: 1 };
}

/** The commit that an item holds, if it is one. */
export function commitIn({ pk, value }: TableItem): Commit | undefined {
  return pk.startsWith("log/") ? (value as Commit) : undefined;
}

export function openCommits(table: Table): Commits {
  return {
    async *read(source, from, limit) {
      if (limit !== undefined && limit < 1) return;
      let expectedSeq = from;
      for await (const { value } of table.query<Commit>(logPartition(source), { from: ordinal(from), limit })) {
        if (value.seq !== expectedSeq) throw damageError(`${source} lacks a batch of changes`);
        expectedSeq++;
        yield value;
      }
    },
    exists: async (source, seq) => (await table.get(keyOf(source, seq))) !== undefined,
    async withCommit(wanted) {
      const items = await table.getMany(wanted.map(([source, seq]) => keyOf(source, seq)));
      return new Set(items.map(({ pk }) => pk.slice(logPartition("").length)));
    },
    add: (source, commit) => table.put(commitItem(source, commit)),
  };
}

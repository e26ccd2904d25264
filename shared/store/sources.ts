import { randomUUID } from "node:crypto";
import { collect } from "../model/collections.ts";
import type { IdleRounds } from "../model/mirror/idle-rounds.ts";
import { summariesOfIdleRounds } from "../model/mirror/idle-rounds.ts";
import type { RoundSummary } from "../model/mirror/round.ts";
import { dueAt, type Source } from "../model/mirror/source.ts";
import type { Instant } from "../model/time.ts";
import { sleep } from "../model/time.ts";
import { type IndexName, ordinal, SOURCES_PK } from "./table/schema.ts";
import type { Table, TableItem, TableKey } from "./table/table.ts";

export interface SourceStore {
  get(id: string): Promise<Source | undefined>;
  /** In no order. Ids that name no source are left out. */
  getMany(ids: string[]): Promise<Source[]>;
  /** In order of id, from `from` on. */
  list(options?: { from?: string; limit?: number }): Promise<Source[]>;
  /** The sources that are due by `at`, or that have a notice from before it. The index lags, so it may miss a few. */
  find(index: IndexName, at: Instant): Promise<Source[]>;
  /** Of the sources that are due by `at` or in a round, longest due first. The index lags. It reads no source. */
  dueIds(at: Instant): Promise<string[]>;
  /** False when the id is taken. */
  add(source: Source): Promise<boolean>;
  /**
   * Stores what `change` makes of the current source, and gives that. `change` may run several times, even on its
   * own result. It returns undefined to leave the source as it is. `known` is the source as `get` or `update` gave it:
   * where that is still current, it saves a read.
   */
  update(id: string, change: (source: Source) => Source | undefined, known?: Source): Promise<Source | undefined>;
  /** `idleBefore` are the rounds since the last record. */
  logRound(id: string, summary: RoundSummary, idleBefore?: IdleRounds): Promise<void>;
  /** Newest first. */
  rounds(id: string, limit?: number): Promise<RoundSummary[]>;
}

interface RoundRecord extends RoundSummary {
  idleBefore?: IdleRounds;
}

const BACKOFF_STEP_MS = 10;
const MAX_BACKOFF_MS = 200;

const keyOf = (id: string): TableKey => ({ pk: SOURCES_PK, sk: id });
const roundsPartition = (id: string): string => `rounds/${id}`;
const shortRandomId = (): string => randomUUID().slice(0, 8);

const oldestNoticeAt = ({ notices }: Source): Instant | undefined => notices[0]?.at;

/** Moving a source in an index costs two writes, so it stays where it fell due until its round ends. */
function indexedDueAt({ round, ...source }: Source): Instant | undefined {
  const at = dueAt(source);
  return at === undefined || !round ? at : Math.min(at, round.startedAt, round.leaseUntil);
}

export function sourceItem(source: Source, revision: number): TableItem<Source> {
  const indexed = { due: indexedDueAt(source), mail: oldestNoticeAt(source) };
  return { ...keyOf(source.config.id), value: source, revision, ...indexed };
}

export function openSources(table: Table, raiseFormat: () => Promise<void>): SourceStore {
  const revisions = new WeakMap<Source, number>();

  async function get(id: string): Promise<Source | undefined> {
    const item = await table.get<Source>(keyOf(id));
    if (item) revisions.set(item.value, item.revision);
    return item?.value;
  }

  async function getMany(ids: string[]): Promise<Source[]> {
    const items = await table.getMany<Source>(ids.map(keyOf));
    return items.map((item) => item.value);
  }

  async function put(source: Source, revision: number): Promise<boolean> {
    await raiseFormat();
    revisions.set(source, revision);
    return table.put(sourceItem(source, revision));
  }

  return {
    get,
    getMany,
    dueIds: (at) => collect(table.indexed("due", SOURCES_PK, at)),

    async list({ from, limit } = {}) {
      const sources: Source[] = [];
      for await (const { value } of table.query<Source>(SOURCES_PK, { from })) {
        if (value.renamedTo === undefined) sources.push(value);
        if (sources.length === limit) break;
      }
      return sources;
    },

    async find(index, at) {
      const ids = await collect(table.indexed(index, SOURCES_PK, at));
      const timeOf = (source: Source): Instant =>
        (index === "due" ? dueAt(source) : oldestNoticeAt(source)) ?? Infinity;
      const sources = await getMany(ids);
      return sources.filter((source) => timeOf(source) <= at).sort((a, b) => timeOf(a) - timeOf(b));
    },

    add: (source) => put({ epoch: shortRandomId(), ...source }, 1),

    async update(id, change, known) {
      // A write whose reply was lost is sent again, and then seems to have failed. The stamp shows that it went in.
      const stamp = shortRandomId();
      for (let tries = 0; ; tries++) {
        const isGuess = tries === 0 && known !== undefined && revisions.has(known);
        const source = isGuess ? known : await get(id);
        if (!source || source.stamp === stamp) return source;
        const changed = change(source);
        if (!changed && isGuess) continue;
        if (!changed) return undefined;
        const stamped = { ...changed, stamp };
        if (await put(stamped, (revisions.get(source) ?? 0) + 1)) return stamped;
        if (tries > 0) await sleep(Math.random() * Math.min(BACKOFF_STEP_MS * tries, MAX_BACKOFF_MS));
      }
    },

    logRound(id, summary, idleBefore) {
      const value: RoundRecord = { ...summary, idleBefore };
      return table.putMany([{ pk: roundsPartition(id), sk: ordinal(summary.number), value, revision: 1 }]);
    },

    async rounds(id, limit) {
      const source = await table.get<Source>(keyOf(id));
      const records = await collect(table.query<RoundRecord>(roundsPartition(id), { descending: true, limit }));
      const recorded = records.flatMap(({ value: { idleBefore, ...round } }) => [
        round,
        ...summariesOfIdleRounds(idleBefore),
      ]);
      // A round that has ended between the two reads may have recorded those that waited.
      const newest = recorded[0]?.number ?? 0;
      const waiting = summariesOfIdleRounds(source?.value.idleRounds).filter(({ number }) => number > newest);
      return [...waiting, ...recorded].slice(0, limit);
    },
  };
}

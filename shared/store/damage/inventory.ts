// Finds what damage has taken from a table. Items refer to one another by number or hash, so an inventory of all items
// shows the holes: commits, texts and releases that something refers to, and that are not there.
import type { Body } from "../../model/mirror/head.ts";
import { hashIn, isLostBody, LOST_HASH } from "../../model/mirror/head.ts";
import type { Source } from "../../model/mirror/source.ts";
import type { Instant } from "../../model/time.ts";
import { bodyNamesIn, type Pack, packedName } from "../bodies.ts";
import type { Commit } from "../commits.ts";
import type { Release } from "../feed.ts";
import { previousReleaseNumber } from "../feed.ts";
import type { StoredFormat } from "../format.ts";
import { FORMAT_VERSION } from "../format.ts";
import { splitPartitionKey } from "../table/schema.ts";
import type { TableItem } from "../table/table.ts";

/** What the table holds of one source. */
export interface SourceInventory {
  hasItem: boolean;
  /** When each commit that is there was made, by its number. */
  commits: Map<number, Instant>;
  /** The highest numbers that any item refers to. */
  lastCommit: number;
  lastRound: number;
  /** The last commit that is recorded as released. */
  published: number;
  /** By the name of each text that its commits refer to: the id of a job that has it. */
  texts: Map<string, string>;
  /** The times between which commits were lost, as earlier repairs recorded them. */
  lostCommits: NonNullable<Commit["lost"]>[];
}

/** What a table holds, and what its items say that it should hold. */
export interface Inventory {
  sources: Map<string, SourceInventory>;
  /** In order. */
  releases: Release[];
  texts: Set<string>;
  /** Of `texts`, those that only stand in for a lost one. */
  lostTexts: Set<string>;
  /** It is half restored or of a later format, so these rules cannot judge it. */
  isForeign: boolean;
}

function sourceIn({ sources }: Inventory, id: string): SourceInventory {
  const source = sources.get(id) ?? {
    hasItem: false,
    commits: new Map(),
    lastCommit: 0,
    lastRound: 0,
    published: 0,
    texts: new Map(),
    lostCommits: [],
  };
  sources.set(id, source);
  return source;
}

function noteReference(source: SourceInventory, { commit = 0, round = 0 }): void {
  source.lastCommit = Math.max(source.lastCommit, commit);
  source.lastRound = Math.max(source.lastRound, round);
}

function noteCommit(source: SourceInventory, { seq, round, at, entries, lost }: Commit): void {
  noteReference(source, { commit: seq, round });
  source.commits.set(seq, at);
  if (lost) source.lostCommits.push(lost);
  for (const entry of entries) {
    for (const name of bodyNamesIn(entry)) source.texts.set(name, entry.head.id);
  }
}

/** Takes the items in any order, and keeps only their numbers and hashes. */
export async function takeInventory(items: AsyncIterable<TableItem>): Promise<Inventory> {
  const inventory: Inventory = {
    sources: new Map(),
    releases: [],
    texts: new Set(),
    lostTexts: new Set(),
    isForeign: false,
  };
  const partsSeen = new Map<string, Set<string>>();

  function noteText(hash: string, sk: string, { value, parts = 1 }: { value?: Body; parts?: number }): void {
    if (parts > 1) {
      const seen = partsSeen.get(hash) ?? new Set();
      seen.add(sk);
      partsSeen.set(hash, seen);
    }
    if (parts === 1 || partsSeen.get(hash)?.size === parts) inventory.texts.add(hash);
    if (isLostBody(value)) inventory.lostTexts.add(hash);
  }

  for await (const { pk, sk, value } of items) {
    const { kind, name } = splitPartitionKey(pk);
    switch (kind) {
      case "body":
        noteText(name, sk, value as object);
        break;
      case "pack":
        for (const hash of Object.keys((value as { value: Pack }).value)) inventory.texts.add(packedName(hash, name));
        break;
      case "log":
        noteCommit(sourceIn(inventory, name), value as Commit);
        break;
      case "sources": {
        const { logged, rounds } = value as Source;
        const source = sourceIn(inventory, sk);
        source.hasItem = true;
        noteReference(source, { commit: logged, round: rounds });
        break;
      }
      case "rounds":
        noteReference(sourceIn(inventory, name), { round: Number(sk) });
        break;
      case "snapshot":
        noteReference(sourceIn(inventory, name), { commit: Number.parseInt(sk, 10) });
        break;
      case "doc/published": {
        if (!value) break;
        const source = sourceIn(inventory, name);
        source.published = Number(value);
        noteReference(source, { commit: source.published });
        break;
      }
      case "feed": {
        const release = value as Release;
        inventory.releases.push(release);
        if (release.to > 0) noteReference(sourceIn(inventory, release.source), { commit: release.to });
        break;
      }
      case "doc/format": {
        const { version, restoring } = value as StoredFormat;
        inventory.isForeign = restoring === true || version > FORMAT_VERSION;
      }
    }
  }
  inventory.releases.sort((a, b) => a.number - b.number);
  return inventory;
}

/** A text whose pack is lost may have been stored again alone. */
export const holdsText = ({ texts }: Inventory, name: string): boolean => texts.has(name) || texts.has(hashIn(name));

function hasOnlyStandIn({ texts, lostTexts }: Inventory, name: string): boolean {
  return name !== LOST_HASH && lostTexts.has(texts.has(name) ? name : hashIn(name));
}

function countJobsWithText({ texts }: SourceInventory, isWanted: (name: string) => boolean): number {
  const jobs = new Set<string>();
  for (const [name, job] of texts) {
    if (isWanted(name)) jobs.add(job);
  }
  return jobs.size;
}

const countOf = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;

function isFeedWhole({ releases, sources }: Inventory): boolean {
  const hasGap = releases.some((release, index) => previousReleaseNumber(release) > (releases[index - 1]?.number ?? 0));
  const lastReleased = new Map(releases.map(({ source, to }) => [source, to]));
  const lacksEnd = [...sources].some(([id, { published }]) => published > (lastReleased.get(id) ?? 0));
  return !hasGap && !lacksEnd;
}

/** The holes, in words. Only damage leaves any: killing a command, at whatever moment, does not. */
export function holesIn(inventory: Inventory): string[] {
  if (inventory.isForeign) return [];
  const holes = isFeedWhole(inventory) ? [] : ["the change log's order has a hole"];
  for (const [id, source] of inventory.sources) {
    const commits = source.lastCommit - source.commits.size;
    const jobs = countJobsWithText(source, (name) => !holdsText(inventory, name));
    if (!source.hasItem) holes.push(`the record of source ${id} is missing`);
    if (commits > 0) holes.push(`${id} lacks ${countOf(commits, "batch", "batches")} of changes`);
    if (jobs > 0) holes.push(`${id} lacks text of ${countOf(jobs, "job", "jobs")}`);
  }
  return holes;
}

const dateOf = (at: Instant): string => new Date(at).toISOString().slice(0, 10);

/** The history that repairs could not bring back, and that no round has stored again since. */
export function lossesIn(inventory: Inventory): string[] {
  const losses: string[] = [];
  for (const [id, source] of inventory.sources) {
    const { lostCommits } = source;
    if (lostCommits.length > 0) {
      const from = dateOf(Math.min(...lostCommits.map((lost) => lost.from)));
      const until = dateOf(Math.max(...lostCommits.map((lost) => lost.until)));
      const when = from === until ? `on ${from}` : `between ${from} and ${until}`;
      losses.push(`${id} lost ${countOf(lostCommits.length, "batch", "batches")} of changes made ${when}`);
    }
    const jobs = countJobsWithText(source, (name) => hasOnlyStandIn(inventory, name));
    if (jobs > 0) losses.push(`${id} lost text of ${countOf(jobs, "job", "jobs")}`);
  }
  return losses;
}

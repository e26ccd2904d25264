// Makes a damaged table whole again, by putting a stand-in in each hole that its inventory shows.
import { collect } from "../../model/collections.ts";
import { hashIn, LOST_BODY, LOST_HASH } from "../../model/mirror/head.ts";
import type { Source } from "../../model/mirror/source.ts";
import type { Documents } from "../../model/storage.ts";
import type { Instant } from "../../model/time.ts";
import { bodyNamesIn, openBodies } from "../bodies.ts";
import { type Commit, commitItem, logPartition } from "../commits.ts";
import { publishedItem, releaseItem } from "../feed.ts";
import type { Snapshot } from "../job-log.ts";
import { snapshotName } from "../job-log.ts";
import { openBlobs } from "../table/blobs.ts";
import { documentKey } from "../table/documents.ts";
import { SOURCES_PK } from "../table/schema.ts";
import type { Table } from "../table/table.ts";
import { holdsText, type Inventory } from "./inventory.ts";
import { standInCommits } from "./lost-commits.ts";
import { standInReleases } from "./lost-releases.ts";

/** What one source lost. */
export interface SourceLoss {
  hasLostCommits: boolean;
  /** The names of its texts that are gone. */
  texts: Set<string>;
}

/** Stores a stand-in for each lost commit. The source's snapshots may disagree with those, so they are deleted. */
async function fillCommits(table: Table, id: string, lastSeq: number, now: Instant): Promise<Commit[]> {
  const blobs = openBlobs(table);
  const commitItems = await collect(table.query<Commit>(logPartition(id)));
  const commits = commitItems.map(({ value }) => value);
  const snapshots = await collect(blobs.scan<Snapshot>(snapshotName(id), ""));
  const [, snapshot] = snapshots.at(-1) ?? [];
  const source = (await table.get<Source>({ pk: SOURCES_PK, sk: id }))?.value;
  const from = source?.addedAt ?? commits[0]?.at ?? now;

  const standIns = standInCommits({ commits, lastSeq, snapshot, from, until: now });
  await table.putMany(standIns.map((commit) => commitItem(id, commit)));
  await blobs.prune(snapshotName(id), () => true);
  await table.deleteMany([documentKey(snapshotName(id))]);
  return standIns;
}

/**
 * Nothing else may use the table meanwhile. A text's stand-in is stored under the lost text's hash, so a round that
 * stores that text again gives it back to every version that had it.
 */
export async function fillHoles(table: Table, inventory: Inventory, now: Instant): Promise<Map<string, SourceLoss>> {
  const bodies = openBodies(openBlobs(table));
  const losses = new Map<string, SourceLoss>();
  for (const [id, source] of inventory.sources) {
    const hasLostCommits = source.commits.size < source.lastCommit;
    const standIns = hasLostCommits ? await fillCommits(table, id, source.lastCommit, now) : [];
    const needed = [...source.texts.keys(), ...standIns.flatMap(({ entries }) => entries.flatMap(bodyNamesIn))];
    const texts = new Set(needed.filter((name) => !holdsText(inventory, name)));
    if (texts.size > 0) await bodies.put(new Map([...texts, LOST_HASH].map((name) => [hashIn(name), LOST_BODY])));
    losses.set(id, { hasLostCommits, texts });
  }
  await table.putMany(standInReleases(inventory).map(releaseItem));
  await table.putMany([...inventory.sources].map(([id, { lastCommit }]) => publishedItem(id, lastCommit)));
  return losses;
}

const LAST_LOSS_KEY = "damage";

/** When damage was last found to have cost this mirror something. An older backup may hold what it lacks. */
export async function readLastLoss(documents: Documents): Promise<Instant | undefined> {
  const stored = await documents.read<{ at: Instant }>(LAST_LOSS_KEY);
  return stored?.value.at;
}

export async function recordLoss(documents: Documents, at: Instant): Promise<void> {
  const stored = await documents.read(LAST_LOSS_KEY);
  await documents.write(LAST_LOSS_KEY, { at }, stored?.revision ?? 0);
}

// Keeps the data files of `publish.data` current: the change log, a snapshot of all jobs for each day, and a manifest
// that names the snapshots that are whole. Each step is saved in `progress.json`, so any run may be cut short or killed.
import { json } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import { numbersBetween } from "../../model/collections.ts";
import type { DataFilesConfig } from "../../model/config/publish.ts";
import { addDays, type Day } from "../../model/day.ts";
import { hashOf } from "../../model/hash.ts";
import type { Source } from "../../model/mirror/source.ts";
import { HOUR, type Instant, iso } from "../../model/time.ts";
import type { Store } from "../../store/store.ts";
import type { Destination } from "../destination.ts";
import { extendChangeLog } from "./change-log.ts";
import { CHANGES_FOLDER, deleteParts, listParts, partPath } from "./parts.ts";
import { newSnapshot, type SnapshotProgress, writeSnapshot } from "./snapshot.ts";

const MANIFEST = "manifest.json";
const PROGRESS = "progress.json";

/** A whole snapshot, as the manifest gives it. */
export interface PublishedSnapshot {
  /** In UTC. */
  day: Day;
  folder: string;
  jobs: number;
  files: string[];
}

export interface DataFilesRun {
  store: Store;
  /** All the mirror's. */
  sources: Source[];
  config: DataFilesConfig;
  files: Destination;
  /** Replaces today's snapshot if any job may have changed. Otherwise only a newly loaded source does. */
  isOnDemand?: boolean;
  shouldStop?(): boolean;
  /** Is told of a snapshot once it is whole, and before those that it displaces are deleted. It may be told twice. */
  announce?(latest: PublishedSnapshot, displaced: PublishedSnapshot[]): Promise<void>;
}

export interface DataFilesResult {
  /** If not, call again. */
  isComplete: boolean;
  latest?: PublishedSnapshot;
  /** When the snapshot that is still being written was begun. */
  unfinishedSince?: Instant;
}

interface DataProgress {
  /** For each source, a hash that changes when its history is replaced. */
  histories: Record<string, string>;
  /** The change log is known to hold the feed up to this release. */
  release?: number;
  /** Oldest first. */
  snapshots: PublishedSnapshot[];
  /** When the newest snapshot was begun, and a fingerprint of the mirror then. */
  begun?: { at: string; fingerprint: string };
  unfinished?: SnapshotProgress;
  /** Folders that are still to be emptied. */
  obsolete: string[];
}

const utcDayOf = (instant: string): Day => instant.slice(0, 10);

export async function publishDataFiles(run: DataFilesRun): Promise<DataFilesResult> {
  const stored = await run.files.read(PROGRESS);
  const progress = stored ? ((await json(stored)) as DataProgress) : { histories: {}, snapshots: [], obsolete: [] };
  return new DataPublisher(run, progress).publish();
}

class DataPublisher {
  readonly #run: DataFilesRun;
  readonly #shouldStop: () => boolean;
  #progress: DataProgress;

  constructor(run: DataFilesRun, progress: DataProgress) {
    this.#run = run;
    this.#shouldStop = run.shouldStop ?? (() => false);
    this.#progress = progress;
  }

  async publish(): Promise<DataFilesResult> {
    // A killed run may have put a snapshot in the manifest without saving that it did.
    await this.#announceSnapshot();
    await this.#followHistories();
    await this.#deleteObsolete();
    const hasAllChanges = await this.#addChanges();
    const wasUnfinished = this.#progress.unfinished !== undefined;
    await this.#workOnSnapshot();
    // One that an earlier run began may be out of date by now.
    if (wasUnfinished && !this.#shouldStop()) await this.#workOnSnapshot();
    await this.#deleteObsolete();
    const { unfinished, snapshots } = this.#progress;
    const unfinishedSince = unfinished && Date.parse(unfinished.at);
    return { isComplete: hasAllChanges && !unfinished, latest: snapshots.at(-1), unfinishedSince };
  }

  async #workOnSnapshot(): Promise<void> {
    await this.#beginSnapshotIfDue();
    await this.#continueSnapshot();
    await this.#announceSnapshot();
  }

  async #save(change: Partial<DataProgress>): Promise<void> {
    this.#progress = { ...this.#progress, ...change };
    await this.#run.files.write(PROGRESS, JSON.stringify(this.#progress), "application/json");
  }

  /** A restore rewrites the past, and so does a rename, since all of a source's changes bear its present id. */
  async #followHistories(): Promise<void> {
    const { histories: known, obsolete, unfinished } = this.#progress;
    const histories = Object.fromEntries(
      this.#run.sources.map(({ config, addedAt, epoch }) => [config.id, hashOf([addedAt, epoch])]),
    );
    if (isDeepStrictEqual(histories, known)) return;
    const isOnlyExtended = Object.entries(known).every(([id, history]) => histories[id] === history);
    if (isOnlyExtended) return this.#save({ histories });

    const outdated = [...obsolete, CHANGES_FOLDER];
    if (unfinished) outdated.push(unfinished.folder);
    await this.#save({ histories, obsolete: outdated, release: undefined, begun: undefined, unfinished: undefined });
  }

  async #deleteObsolete(): Promise<void> {
    const { obsolete } = this.#progress;
    if (obsolete.length === 0) return;
    for (const folder of obsolete) await deleteParts(this.#run.files, folder);
    await this.#save({ obsolete: [] });
  }

  async #addChanges(): Promise<boolean> {
    const { store, files } = this.#run;
    const release = await store.feed.last();
    if (release === this.#progress.release) return true;
    const hasAll = await extendChangeLog(store, files, this.#shouldStop);
    await this.#writeManifest(this.#progress.snapshots);
    if (hasAll) await this.#save({ release });
    return hasAll;
  }

  async #beginSnapshotIfDue(): Promise<void> {
    const { begun, unfinished } = this.#progress;
    if (unfinished) return;
    const at = iso(Date.now());
    const fingerprint = await fingerprintOfMirror(this.#run);
    if (begun && utcDayOf(begun.at) === utcDayOf(at)) {
      // Thousands of new sources load over hours, and each would otherwise have the whole mirror read again.
      const mayReplace = this.#run.isOnDemand || Date.parse(at) - Date.parse(begun.at) >= HOUR;
      if (!mayReplace || fingerprint === begun.fingerprint) return;
    }
    await this.#save({ begun: { at, fingerprint }, unfinished: newSnapshot(at) });
  }

  async #continueSnapshot(): Promise<void> {
    const from = this.#progress.unfinished;
    if (!from) return;
    for await (const unfinished of writeSnapshot(this.#run, from, this.#shouldStop)) await this.#save({ unfinished });
  }

  async #announceSnapshot(): Promise<void> {
    const { unfinished } = this.#progress;
    if (!unfinished?.isWhole) return;
    const { at, folder, jobs, parts } = unfinished;
    const files = numbersBetween(1, parts).map((part) => partPath(folder, part));
    const latest = { day: utcDayOf(at), folder, jobs, files };

    // It displaces any other of its day, and those that are older than `keepDays`.
    const firstDay = addDays(latest.day, 1 - this.#run.config.keepDays);
    const kept = this.#progress.snapshots.filter(({ day }) => day >= firstDay && day < latest.day);
    const displaced = this.#progress.snapshots.filter((other) => !kept.includes(other) && other.folder !== folder);
    const snapshots = [...kept, latest];
    const obsolete = [...this.#progress.obsolete, ...displaced.map((other) => other.folder)];

    await this.#run.announce?.(latest, displaced);
    await this.#writeManifest(snapshots);
    await this.#save({ snapshots, obsolete, unfinished: undefined });
  }

  /** It names every file, since nobody can list a folder through CloudFront. */
  async #writeManifest(snapshots: PublishedSnapshot[]): Promise<void> {
    const { files } = this.#run;
    const changes = await listParts(files, CHANGES_FOLDER);
    const manifest = { latest: snapshots.at(-1)?.folder ?? null, snapshots, changes };
    await files.write(MANIFEST, JSON.stringify(manifest, null, 2), "application/json");
  }
}

async function fingerprintOfMirror({ store, sources, isOnDemand }: DataFilesRun): Promise<string> {
  if (!isOnDemand) {
    const loaded = sources.filter(({ lastOkAt }) => lastOkAt !== undefined);
    return hashOf(loaded.map(({ config }) => config.id));
  }
  const states = sources.map(({ config, logged, confirmedAt, retiredAt }) => [config, logged, confirmedAt, retiredAt]);
  return hashOf([states, await store.currency.read()]);
}

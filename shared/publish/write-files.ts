// Makes the destination hold the site's files, and writes only those that differ. A manifest in the site lists each
// file that the publisher made, with a hash, and no other file is ever replaced or deleted.
//
// A kill at any moment leaves a site that works. The manifest claims each file before it is written. New files come
// first, while nothing links to them; then changed files; and last the deletion of what nothing links to any more.
import { buffer, text } from "node:stream/consumers";
import { getMimeType } from "hono/utils/mime";
import PQueue from "p-queue";
import { z } from "zod";
import { batches, collect } from "../model/collections.ts";
import { UsageError } from "../model/errors.ts";
import { formatNames } from "../model/format.ts";
import { hashOfBytes } from "../model/hash.ts";
import type { Destination, FileContent } from "./destination.ts";
import type { PublicJob } from "./public-job.ts";
import { JOBS_IN_STEP, type SiteRun, withTexts } from "./site-run.ts";
import type { ReadCandidate } from "./state.ts";

export interface SiteFile {
  path: string;
  /** Changes whenever the content does. */
  hash: string;
  /** The jobs whose texts it needs. `render` gets them whole. */
  jobs?: ReadCandidate[];
  render(jobs: PublicJob[]): FileContent;
  /** The site works without it, so a file of the owner's may take its place. Its `hash` must be that of its bytes. */
  isOptional?: boolean;
}

export function plainFile(path: string, content: string | Buffer): SiteFile {
  return { path, hash: hashOfBytes(content), render: () => content };
}

const MANIFEST = "jobmirror-site.json";
const FOLDERS = ["", "assets", "jobs", "lists"];
/** The hash of a file that is claimed, and may or may not have been written. */
const UNKNOWN_HASH = "";
const WRITES_AT_ONCE = 16;

type Manifest = Map<string, string>;

const manifestSchema = z.object({ files: z.record(z.string(), z.string()) });

async function readManifest(site: Destination): Promise<Manifest> {
  const stream = await site.read(MANIFEST);
  if (!stream) return new Map();
  const json = await text(stream);
  try {
    return new Map(Object.entries(manifestSchema.parse(JSON.parse(json)).files));
  } catch {
    throw new UsageError(
      `the site's ${MANIFEST} is damaged, so its own files cannot be told from others. Publish into an empty folder.`,
    );
  }
}

function writeManifest(site: Destination, manifest: Manifest): Promise<void> {
  const files = Object.fromEntries([...manifest].sort(([a], [b]) => (a < b ? -1 : 1)));
  return site.write(MANIFEST, JSON.stringify({ files }, null, 1), "application/json");
}

/** What lies in a site before a run. */
export interface ExistingSite {
  manifest: Manifest;
  present: Set<string>;
}

export async function readExistingSite(site: Destination): Promise<ExistingSite> {
  const listed = await Promise.all(FOLDERS.map((folder) => site.list(folder)));
  return { manifest: await readManifest(site), present: new Set(listed.flat()) };
}

/** Gives the test for paths that hold a file of someone else's. On some disks, letter case does not tell names apart. */
function foreignFileTest({ manifest, present }: ExistingSite): (path: string) => boolean {
  const foreign = new Set([...present].filter((path) => !manifest.has(path)).map((path) => path.toLowerCase()));
  return (path) => foreign.has(path);
}

export function refuseToReplace(existing: ExistingSite, paths: string[]): void {
  const inTheWay = paths.filter(foreignFileTest(existing));
  if (inTheWay.length === 0) return;
  throw new UsageError(
    `the site would replace ${formatNames(inTheWay)}, which jobmirror did not make. Move what is in the way, or publish into another folder.`,
  );
}

/** An optional file that the owner has edited or replaced is theirs from then on, so it leaves the manifest. */
async function disownIfEdited(site: Destination, manifest: Manifest, path: string): Promise<void> {
  const hash = manifest.get(path);
  if (hash === undefined || hash === UNKNOWN_HASH) return;
  const content = await site.read(path);
  if (content && hashOfBytes(await buffer(content)) !== hash) manifest.delete(path);
}

/** Waits for all of the work even if some fails, so that no write is under way when the run ends. */
async function inParallel(tasks: (() => Promise<void>)[]): Promise<void> {
  const queue = new PQueue({ concurrency: WRITES_AT_ONCE });
  const outcomes = await Promise.allSettled(tasks.map((task) => queue.add(task)));
  const failure = outcomes.find((outcome) => outcome.status === "rejected");
  if (failure) throw failure.reason;
}

export interface WriteCounts {
  written: number;
  deleted: number;
  isComplete: boolean;
}

/** `stages` are written one after another. A visitor's way in, such as the home page, belongs in a late one. */
export async function writeSiteFiles(run: SiteRun, existing: ExistingSite, stages: SiteFile[][]): Promise<WriteCounts> {
  const { site } = run;
  const { manifest, present } = existing;
  for (const { path, isOptional } of stages.flat()) {
    if (isOptional) await disownIfEdited(site, manifest, path);
  }
  const isForeign = foreignFileTest(existing);
  const wanted = stages.map((files) => files.filter(({ path, isOptional }) => !(isOptional && isForeign(path))));
  const wantedPaths = new Set(wanted.flat().map(({ path }) => path));
  refuseToReplace(existing, [...wantedPaths]);

  const added = wanted.map((files) => files.filter(({ path }) => !present.has(path)));
  const changed = wanted.map((files) =>
    files.filter(({ path, hash }) => present.has(path) && manifest.get(path) !== hash),
  );
  const toWrite = [...added, ...changed];
  const unwanted = [...manifest.keys()].filter((path) => !wantedPaths.has(path));
  const counts = { written: 0, deleted: 0, isComplete: true };
  if (toWrite.flat().length + unwanted.length === 0) return counts;

  async function write(files: SiteFile[]): Promise<void> {
    const needed = files.flatMap(({ jobs = [] }) => jobs);
    const texts = await collect(withTexts(run, needed));
    const tasks = files.map(({ path, hash, jobs = [], render }) => {
      const own = texts.splice(0, jobs.length);
      return async () => {
        await site.write(path, render(own), getMimeType(path) ?? "application/octet-stream");
        manifest.set(path, hash);
        counts.written++;
      };
    });
    await inParallel(tasks);
  }

  /** Only what lies in the site's own folders is deleted, whatever else a manifest may name. */
  async function remove(path: string): Promise<void> {
    if (present.has(path)) {
      await site.delete(path);
      counts.deleted++;
    }
    manifest.delete(path);
  }

  // Jobs' pages link to lists, so they go before those.
  const toDelete = unwanted.toSorted((a, b) => Number(b.startsWith("jobs/")) - Number(a.startsWith("jobs/")));
  const steps = [
    ...toWrite.flatMap((files) => batches(files, JOBS_IN_STEP)).map((files) => () => write(files)),
    ...batches(toDelete, JOBS_IN_STEP).map((paths) => () => inParallel(paths.map((path) => () => remove(path)))),
  ];

  for (const { path } of toWrite.flat()) manifest.set(path, UNKNOWN_HASH);
  await writeManifest(site, manifest);
  for (const step of steps) {
    counts.isComplete = !run.shouldStop();
    if (!counts.isComplete) break;
    await step();
  }
  await writeManifest(site, manifest);
  return counts;
}

import { cpSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { ClassicLevel } from "classic-level";
import { afterAll, expect, it } from "vitest";
import { openMirror } from "../../../library/index.ts";
import { examineDatabase, repairIfDamaged } from "../../../local/damage/examine.ts";
import { knownDamage } from "../../../local/damage/report.ts";
import { setAsideFoldersIn } from "../../../local/layout.ts";
import { readStamp, writeStamp } from "../../../local/leveldb/stamp.ts";
import { writesInTable } from "../../../local/leveldb/table.ts";
import { openLocalStore } from "../../../local/store.ts";
import { collect } from "../../../shared/model/collections.ts";
import { readChanges } from "../../../shared/query/changes.ts";
import { readJobs } from "../../../shared/query/jobs.ts";
import { seededRandom } from "../../support/board.ts";
import { scratchFolder } from "../harness.ts";
import { contentsOf, filesIn, HARMS, placeIn } from "./harm.ts";
import { livedIn } from "./history.ts";
import { below, seeds } from "./seeds.ts";

async function using<T>(dataDir: string, use: (open) => Promise<T>): Promise<T> {
  const open = await openLocalStore(dataDir);
  return use(open).finally(open.close);
}

const read = (dataDir: string) =>
  using(dataDir, async ({ store }) => ({
    jobs: await collect(readJobs(store, await store.sources.list(), "all")),
    changes: await collect(readChanges(store)),
  }));

const original = mkdtempSync(join(tmpdir(), "jm-damage-"));
afterAll(() => rmSync(original, { recursive: true, force: true }));

/** Three commands write it, which leaves two tables and a log. */
async function fill() {
  const { mirror, versions } = await livedIn(30);
  const truth = { jobs: await mirror.jobs("all"), changes: await mirror.changes() };
  mirror.close();
  let stored = new Set<string>();
  const nameOf = ({ pk, sk, revision }) => `${pk} ${sk} ${revision}`;
  for (const items of [versions[0], versions[2], versions[4]]) {
    await using(original, ({ table }) => table.putMany(items.filter((item) => !stored.has(nameOf(item)))));
    stored = new Set(items.map(nameOf));
  }
  return truth;
}

let filled: ReturnType<typeof fill> | undefined;

async function copied() {
  filled ??= fill();
  const truth = await filled;
  const dataDir = scratchFolder();
  const database = join(dataDir, "database");
  cpSync(join(original, "database"), database, { recursive: true });
  return { truth, dataDir, database };
}

const KINDS = [".ldb", ".log", "MANIFEST", ".ldb", "CURRENT"];

it.each(seeds(4))(
  "finds a harmed file, keeps it, and reads and mends the rest, with JOBMIRROR_SEED=%i",
  async (seed) => {
    const { truth, dataDir, database } = await copied();
    const random = seededRandom(seed * 7919);
    const files = filesIn(dataDir, KINDS[seed % KINDS.length]);
    const file = files[below(files.length, random)];
    const [harm, doHarm] = Object.entries(HARMS)[seed % 4];
    doHarm(file, placeIn(file, random));
    const harmed = contentsOf(database);

    const found = await read(dataDir);
    const damage = knownDamage(dataDir);
    expect(damage?.faults[0], `${basename(file)} ${harm}`).toMatch(/CURRENT|MANIFEST|\.log|\.ldb/);
    expect(contentsOf(database)).toEqual(harmed);
    if (harm === "flipped" || !/\.(log|ldb)$/.test(file)) expect(damage.isLossy).toBe(false);
    if (!damage.isLossy) expect(found).toEqual(truth);
    const titles = new Set([null, ...truth.jobs.flatMap(({ title }) => [title, title.replace(/( II)+$/, "")])]);
    expect(found.jobs.filter(({ title }) => !titles.has(title?.replace(/( II)+$/, "") ?? null))).toEqual([]);

    expect(await repairIfDamaged(dataDir)).toContain(damage.isLossy ? "what was intact" : "Nothing was lost");
    expect(setAsideFoldersIn(dataDir).map(contentsOf)).toEqual([harmed]);
    expect((await examineDatabase(dataDir)).damage).toBeUndefined();
  },
);

it("stores nothing and fails a reader while a file is missing, and is whole again once that is put back", async () => {
  const { truth, dataDir } = await copied();
  const [table] = filesIn(dataDir, ".ldb");
  renameSync(table, join(dataDir, "away"));
  const writing = using(dataDir, ({ store }) => store.documents.write("note", 1, 0));
  await expect(writing).rejects.toThrow("until its damage is mended");
  const library = await openMirror({ data: dataDir });
  await expect(collect(library.jobs()).finally(library.close)).rejects.toThrow(`${basename(table)} is missing`);
  renameSync(join(dataDir, "away"), table);
  expect(await read(dataDir)).toEqual(truth);
  expect(existsSync(join(dataDir, "salvage"))).toBe(false);
});

it("never reads a wrong value from a table that rotted after it was checked", async () => {
  const { truth, dataDir, database } = await copied();
  await examineDatabase(dataDir);
  const table = filesIn(dataDir, ".ldb")[0];
  const bytes = readFileSync(table);
  // No later write replaces a pack, and Snappy leaves most of its compressed bytes as they are.
  const packs = [...writesInTable(bytes)].filter(({ value }) => value?.includes('"pack/'));
  const pieces = packs.map(({ value }) => value.match(/"B":".{100}(.{20})/)[1]);
  const place = pieces.map((piece) => bytes.indexOf(piece)).find((index) => index >= 0);
  bytes.writeUInt8(bytes[place] ^ 1, place);
  writeFileSync(table, bytes);
  const stamp = readStamp(database);
  writeStamp(database, { ...stamp, checked: { ...stamp.checked, [basename(table)]: statSync(table).ctimeMs } });

  expect(await using(dataDir, async ({ table }) => (await collect(table.scan())).length)).toBeGreaterThan(100);
  expect(knownDamage(dataDir)).toMatchObject({ faults: [`${basename(table)} fails its checksums`], isLossy: false });
  expect(await read(dataDir)).toEqual(truth);
});

it("finds what LevelDB has dropped or copied wrong under an earlier release, though every file is sound", async () => {
  const { dataDir, database } = await copied();
  const level = new ClassicLevel(database);
  const [dropped, garbled] = (await level.iterator().all()).filter(([, value]) => value.includes('"body/'));
  await level.del(dropped[0]);
  await level.put(garbled[0], garbled[1].slice(1));
  await level.close();
  const { damage } = await examineDatabase(dataDir);
  expect(damage.faults).toEqual(
    expect.arrayContaining(["1 item cannot be read", expect.stringMatching(/lacks text of/)]),
  );
});

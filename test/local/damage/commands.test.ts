import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { examineDatabase } from "../../../local/damage/examine.ts";
import { setAsideFoldersIn } from "../../../local/layout.ts";
import { DAY } from "../../../shared/model/time.ts";
import { entry, eventually, servedBoard, workspace } from "../../cli/workspace.ts";
import { seededRandom } from "../../support/board.ts";
import { filesIn, HARMS } from "./harm.ts";
import { below, seeds } from "./seeds.ts";

const failure = (text: string | RegExp, code = 1) => ({ code, stderr: expect.stringMatching(text) });
const hasPrlimit = spawnSync("prlimit", ["--version"]).status === 0 || process.env.JOBMIRROR_ALL_CHECKS === "1";

it("calls no damage health, heals it in a sweep, and keeps the backup from before it", async () => {
  const { ok, run, records, dir } = workspace(entry("board", await servedBoard(300)));
  const dataDir = join(dir, ".jobmirror");
  await ok("sync");
  await ok("backup", "saved.gz");
  const backup = readFileSync(join(dir, "saved.gz"));
  const [table] = filesIn(dataDir, ".ldb");
  HARMS.zeroed(table, 20_000);

  const intact = await run("export");
  expect(intact).toMatchObject(failure(/damaged: \d+\.ldb fails its checksums.*jobmirror sweep/s));
  expect(intact.stdout.match(/.+/g).length).toBeGreaterThan(40);
  expect(await run("doctor")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/problem +mirror .*restore FILE/s),
  });
  expect(await run("backup", "saved.gz", "--force")).toMatchObject(failure("No backup was written"));

  expect(await run("sweep")).toMatchObject(failure(/was damaged.*sweep: no changes/s, 0));
  expect((await records("export")).filter(({ title, description }) => title && description)).toHaveLength(300);
  await ok("backup", "saved.gz", "--force");
  const kept = readdirSync(dir).filter((name) => name.startsWith("saved.gz.before-damage"));
  expect(kept.map((name) => readFileSync(join(dir, name)))).toEqual([backup]);
});

it("restores over a damaged mirror only with --force, and sets that aside", async () => {
  const { run, dir } = workspace();
  const fixture = join(process.cwd(), "test/operations/fixtures/format-1.jsonl.gz");
  const dataDir = join(dir, ".jobmirror");
  await run("restore", fixture);
  HARMS.removed(filesIn(dataDir, "MANIFEST")[0]);
  expect(await run("restore", fixture)).toMatchObject(failure("damaged mirror, and was left as it is", 2));
  expect(await run("restore", fixture, "--force")).toMatchObject(failure("Its files are now in", 0));
  expect(setAsideFoldersIn(dataDir)).toHaveLength(1);
  expect(await examineDatabase(dataDir)).toEqual({ damage: undefined, losses: [] });
});

// A limit on the size of files stands in for a full disk.
it.runIf(hasPrlimit).each(seeds(1))("watches on after a full disk, with JOBMIRROR_SEED=%i", async (seed) => {
  const board = await servedBoard(80);
  const { start, status, records, dir } = workspace(entry("board", board));
  const random = seededRandom(seed * 7919);
  const fillsAt = 1 + below(60, random);
  const watch = start("watch");
  const limit = (bytes) => execFileSync("prlimit", ["--pid", String(watch.child.pid), `--fsize=${bytes}:`]);
  board.intercept = () => {
    if (board.log.length === fillsAt) limit(below(seed % 2 ? 200 : 20_000, random));
    return undefined;
  };
  await watch.says(/the disk is full.*trying again/);
  limit("unlimited");
  await watch.says("80 opened");
  expect(await status()).toMatchObject([{ state: "ok", open: 80, owedDetails: 0 }]);
  expect(await records("changes")).toHaveLength(80);
  expect((await examineDatabase(join(dir, ".jobmirror"))).damage).toBeUndefined();
  watch.child.kill("SIGTERM");
  expect(await watch.done).toMatchObject(failure("the disk is full", 0));
});

it("finds within a day the damage done while it watches, mends it, and mails that", async () => {
  const { start, setClockAhead, dir } = workspace(entry("board", await servedBoard(5)));
  const dataDir = join(dir, ".jobmirror");
  const watch = start("watch");
  await watch.says("5 opened");
  HARMS.flipped(filesIn(dataDir, ".log")[0], 3000);
  setClockAhead(DAY);
  await watch.says(/\.log fails its checksums. Nothing was lost.*Watching/s);
  await eventually(() =>
    expect(readdirSync(join(dataDir, "outbox"))).toContainEqual(expect.stringMatching(/^damage-/)),
  );
});

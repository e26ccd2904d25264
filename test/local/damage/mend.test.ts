import { describe, expect, it } from "vitest";
import { repairMirror } from "../../../shared/crawl/repair.ts";
import { collect } from "../../../shared/model/collections.ts";
import { NO_CHANGES } from "../../../shared/model/mirror/round.ts";
import { DAY } from "../../../shared/model/time.ts";
import { readVersions } from "../../../shared/query/history/versions.ts";
import { dumpMirror } from "../../../shared/store/backup/dump.ts";
import { restoreMirror } from "../../../shared/store/backup/restore.ts";
import { holesIn, lossesIn, takeInventory } from "../../../shared/store/damage/inventory.ts";
import { anchors, JOBS, job, ROWS, rows, useSiteCrawl } from "../../crawl/site/site.ts";
import { seededRandom } from "../../support/board.ts";
import { livedIn, SUBSCRIPTIONS } from "./history.ts";
import { below, seeds } from "./seeds.ts";

const nameOf = ({ source, id }) => `${source}/${id}`;
const textOf = (job) => `${nameOf(job)} ${job.title} ${job.description}`;
const eventOf = (change) => `${change.type} ${nameOf(change)}`;

async function damageable(size?: number) {
  const world = await livedIn(size);
  const { mirror, versions } = world;
  const table = mirror.db.table();
  const survey = () => mirror.clock.run(takeInventory(table.scan()));
  return {
    ...world,
    table,
    survey,
    items: versions.at(-1),
    truth: { jobs: await mirror.jobs("all"), changes: await mirror.changes() },
    lose: (items) => mirror.clock.run(table.deleteMany(items)),
    async mend() {
      await mirror.clock.run(repairMirror(table, await survey(), { isLossy: true }));
      await mirror.restart();
      await world.configure();
      await world.subscribe(SUBSCRIPTIONS);
    },
    async sweep() {
      for (const id of ["board", "other"]) expect(await mirror.sweep(id)).toMatchObject({ outcome: "ok" });
      await world.dispatch();
    },
  };
}

const inPartition = (items, pk: string) => items.filter((item) => item.pk.startsWith(pk));
const textsAmong = (items) => [...inPartition(items, "body/"), ...inPartition(items, "pack/")];
const openIn = (jobs) => jobs.filter(({ status }) => status === "open");

function replay(changes): string[] {
  const open = new Set<string>();
  for (const change of changes) {
    const name = nameOf(change);
    expect(open.has(name), eventOf(change)).toBe(change.type === "updated" || change.type === "closed");
    if (change.type === "closed") open.delete(name);
    else open.add(name);
  }
  return [...open].sort();
}

it.each(seeds(8))("works again after any items are lost or go back in time, with JOBMIRROR_SEED=%i", async (seed) => {
  const { mirror, board, items, versions, table, truth, survey, lose, mend, sweep, told } = await damageable();
  const random = seededRandom(seed * 7919);
  const share = [0.01, 0.05, 0.2, 0.6][seed % 4];
  const hit = items.filter(() => random() < share);
  await lose(hit);
  // LevelDB may still hold what an item said before.
  const older = versions[below(versions.length, random)];
  const back = older.filter(({ pk, sk, revision }) =>
    hit.some((item) => item.pk === pk && item.sk === sk && item.revision > revision && random() < 0.5),
  );
  await mirror.clock.run(table.putMany(back));
  await mend();
  expect(holesIn(await survey())).toEqual([]);

  const [fresh] = board.open();
  await sweep();
  const jobs = await mirror.jobs();
  const old = jobs.filter(({ id }) => id !== fresh.id);
  expect(old.map(textOf).sort()).toEqual(openIn(truth.jobs).map(textOf).sort());
  expect(holesIn(await survey())).toEqual([]);
  expect(told()).toContain(fresh.id);

  const changes = await mirror.changes();
  expect(replay(changes)).toEqual(jobs.map(nameOf).sort());
  const happened = [...truth.changes.map(eventOf), `opened board/${fresh.id}`];
  for (const event of changes.map(eventOf)) {
    expect(happened, "no change is invented or told twice").toContain(event);
    happened.splice(happened.indexOf(event), 1);
  }
  for (const { cursor } of truth.changes.filter(() => random() < 0.2)) {
    expect((await mirror.changes(cursor)).map(eventOf)).toContain(`opened board/${fresh.id}`);
  }
  const versionsNow = await mirror.clock.run(collect(readVersions(mirror.store, [await mirror.source()])));
  expect(new Set(versionsNow.map(({ id }) => id)).size).toBe((await mirror.jobs("all", "board")).length);
});

describe("lost text", () => {
  it("is left out until a sweep stores it again with no change, and what the board has dropped is named", async () => {
    const { mirror, items, truth, survey, lose, mend, sweep } = await damageable();
    await lose(textsAmong(items));
    expect(holesIn(await survey())).toEqual(["board lacks text of 16 jobs", "other lacks text of 8 jobs"]);
    await mend();
    expect(await mirror.jobs()).toEqual([]);
    expect((await mirror.source()).census.awaitingText).toBe(13);

    await sweep();
    const changes = await mirror.changes();
    expect(changes.map(({ cursor, type }) => cursor + type)).toEqual(
      truth.changes.map(({ cursor, type }) => cursor + type),
    );
    expect(changes.find(({ type }) => type === "updated")).toMatchObject({ old: {}, new: {} });
    expect((await mirror.source()).census.awaitingText).toBeUndefined();
    expect(await mirror.jobs("closed")).toMatchObject(
      Array(3).fill({ title: null, extra: { lost: "text lost to damage" } }),
    );
    expect(lossesIn(await survey())).toEqual([expect.stringMatching(/^board lost text of \d jobs$/)]);
  });
});

describe("an alert", () => {
  it("waits for the lost text of a job that it has yet to tell, and repeats no other", async () => {
    const { mirror, board, table, lose, mend, sweep, dispatch, told } = await damageable();
    const before = told();
    const [fresh] = board.open();
    await mirror.sync();
    await lose(textsAmong(await mirror.clock.run(collect(table.scan()))));
    await mirror.advance(DAY);
    await mend();
    await dispatch();
    expect(told()).toEqual(before);
    await sweep();
    expect(told()).toEqual([...before, fresh.id]);
  });

  it("repeats nothing when its place in the change log is lost", async () => {
    const { board, items, lose, mend, sweep, told } = await damageable();
    const before = told();
    await lose(inPartition(items, "doc/alerts/place"));
    await mend();
    const [fresh] = board.open();
    await sweep();
    expect(told()).toEqual([...before, fresh.id]);
  });
});

describe("a walked site", () => {
  const walk = useSiteCrawl();

  it("gets the text of its pages and rows back, with no change", async () => {
    const pages = { "/": anchors("/jobs/1", "/list/a"), "/jobs/1": job("Baker"), "/list/a": rows(1, 2) };
    const { mirror, round, rounds } = await walk(pages, { records: [JOBS, ROWS] });
    await rounds(10);
    const jobs = await mirror.jobs();
    const table = mirror.db.table();
    await mirror.clock.run(table.deleteMany(textsAmong(await mirror.clock.run(collect(table.scan())))));
    await mirror.clock.run(repairMirror(table, await mirror.clock.run(takeInventory(table.scan())), { isLossy: true }));
    expect(await round({ sweep: true })).toMatchObject(NO_CHANGES);
    expect((await mirror.jobs()).map(textOf)).toEqual(jobs.map(textOf));
    expect(jobs).toHaveLength(3);
  });
});

describe("a lost commit", () => {
  it("is told from the snapshot, with the cursors after it as they were", async () => {
    const { mirror, items, truth, survey, lose, mend, sweep } = await damageable(260);
    await lose(inPartition(items, "log/board").slice(0, 1));
    await mirror.restart();
    await expect(mirror.changes()).rejects.toThrow("the mirror is damaged");
    await mend();
    await sweep();
    const changes = await mirror.changes();
    expect(changes.slice(250)).toEqual(truth.changes.slice(250));
    expect(changes.map(eventOf).sort()).toEqual(truth.changes.map(eventOf).sort());
    expect((await mirror.jobs("all")).map(({ firstSeenAt }) => firstSeenAt).sort()).toEqual(
      truth.jobs.map(({ firstSeenAt }) => firstSeenAt).sort(),
    );
    expect(lossesIn(await survey())).toEqual([expect.stringMatching(/^board lost 1 batch of changes made on \d{4}-/)]);
  });
});

it("gives a lost release its number and its cursors again", async () => {
  const { mirror, items, truth, survey, lose, mend } = await damageable();
  await lose([3, 6, 9].map((index) => inPartition(items, "feed")[index]));
  expect(holesIn(await survey())).toEqual(["the change log's order has a hole"]);
  await mend();
  expect(await mirror.changes()).toEqual(truth.changes);
});

it("gives no cursor out twice after a restore, so a reader that had gone further misses nothing", async () => {
  const { mirror, board, table } = await damageable();
  const backup = await mirror.clock.run(collect(dumpMirror(table)));
  board.open(3);
  await mirror.sync();
  const { cursor } = (await mirror.changes()).at(-1);
  board.rows.splice(0, 3);
  await mirror.clock.run(restoreMirror(table, backup));
  const opened = board.open(4);
  await mirror.sync();
  expect((await mirror.changes(cursor)).map(({ id }) => id).sort()).toEqual(opened.map(({ id }) => id).sort());
});

import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { PutItemCommand } from "@aws-sdk/client-dynamodb";
import { describe, expect, it } from "vitest";
import { collect, numbersBetween } from "../../shared/model/collections.ts";
import { hashOf, hashOfBytes } from "../../shared/model/hash.ts";
import { FORMAT_VERSION } from "../../shared/store/format.ts";
import { openStore } from "../../shared/store/store.ts";
import { HISTORY_DICTIONARY, SOURCE_DICTIONARY } from "../../shared/store/table/dictionary.ts";
import { FakeDynamoDB } from "../support/dynamodb/fake-dynamodb.ts";

const SOURCE = { config: { id: "board" } };

const noise = (bytes) => randomBytes(bytes).toString("base64");
const opening = (id, given = {}) => ({ head: { id: String(id), ...given }, change: "opened" });

async function twoProcesses() {
  const db = new FakeDynamoDB();
  return { db, one: await openStore(db.table()), other: await openStore(db.table()) };
}

it("marks a new table with its format, and refuses a later one without writing", async () => {
  const { db, one } = await twoProcesses();
  expect((await one.documents.read("format")).value).toEqual({ version: FORMAT_VERSION });
  await one.documents.write("format", { version: FORMAT_VERSION + 1 }, 1);
  db.log = [];
  await expect(openStore(db.table())).rejects.toThrow(/Upgrade jobmirror/);
  expect(db.billed().writeUnits).toBe(0);
});

it("reads a table of format 1 as it is, and marks it as the present format when it first writes a source", async () => {
  const { db, one } = await twoProcesses();
  await one.documents.write("format", { version: 1 }, 1);
  const source = { config: { id: "old" }, notices: [], filler: noise(1000) };
  const data = { B: deflateRawSync(JSON.stringify(source)) };
  const Item = { pk: { S: "sources" }, sk: { S: "old" }, rev: { N: "1" }, data };
  await db.send(new PutItemCommand({ TableName: "jobmirror", Item, ConditionExpression: "attribute_not_exists(pk)" }));

  const store = await openStore(db.table());
  expect(await store.sources.get("old")).toEqual(source);
  expect((await store.documents.read("format")).value).toEqual({ version: 1 });
  await store.sources.update("old", (old) => ({ ...old, rounds: 1 }));
  expect(await store.sources.get("old")).toMatchObject({ ...source, rounds: 1 });
  expect((await store.documents.read("format")).value).toEqual({ version: FORMAT_VERSION });
});

it("keeps the dictionaries against which sources and their history were stored", () => {
  expect(hashOfBytes(SOURCE_DICTIONARY)).toBe("efb3TQblOdblWWU-");
  expect(hashOfBytes(HISTORY_DICTIONARY)).toBe("1pLhL6cfQTFYCC7s");
});

it("updates a source that it knows with no read, and loses nothing that another process has written since", async () => {
  const { db, one, other } = await twoProcesses();
  const addRound = (source) => ({ ...source, rounds: source.rounds + 1 });
  await one.sources.add({ ...SOURCE, rounds: 0, notices: [] });
  const first = await one.sources.get("board");
  db.log = [];
  const known = await one.sources.update("board", addRound, first);
  expect(db.log.map(({ command }) => command)).toEqual(["PutItem"]);

  await other.sources.update("board", addRound);
  const afterSecond = (source) => (source.rounds === 2 ? addRound(source) : undefined);
  expect(await one.sources.update("board", afterSecond, known)).toMatchObject({ rounds: 3 });
  expect(await one.sources.update("board", addRound, known)).toMatchObject({ rounds: 4 });
});

it("stores a blob that is larger than an item, and treats one that lost a part as absent", async () => {
  const { db, one } = await twoProcesses();
  const text = `${"职😀".repeat(40_000)}${noise(500_000)}`;
  await one.blobs.put([["shelf#big", text]]);
  expect((await one.blobs.get(["shelf#big"])).get("shelf#big") === text).toBe(true);
  await db.table().deleteMany((await collect(db.table().query("shelf"))).slice(2, 3));
  expect((await one.blobs.get(["shelf#big"])).size).toBe(0);
});

it("rewrites one chunk of a long ledger for one new row", async () => {
  const { one } = await twoProcesses();
  const places = numbersBetween(1, 3000).map((id) => ({ id: String(id), day: "2027-03-10" }));
  const old = await one.ledgers.write("board", 1, places, []);
  places.splice(1500, 0, { id: "new", day: null });
  const chunks = await one.ledgers.write("board", 2, places, old);
  expect(old.length).toBeGreaterThan(5);
  expect(chunks.filter((chunk) => !old.includes(chunk))).toHaveLength(1);
  expect(await one.ledgers.read("board", chunks)).toEqual(places);
});

describe("bodies", () => {
  const bodiesOf = (texts: string[]) => {
    const bodies = texts.map((description) => ({ extractor: "test/1", fields: { description } }));
    return new Map(bodies.map((body) => [hashOf(body), body]));
  };
  const readAll = async (store, bodies, names = new Map()) => {
    const versions = [...bodies.keys()].map((hash) => ({ row: names.get(hash) ?? hash }));
    const found = await store.bodies.of(versions);
    return versions.map(({ row }) => found.get(row));
  };

  it("share packs where they are small, and a reader reads each pack once", async () => {
    const { db, one, other } = await twoProcesses();
    const bodies = bodiesOf([...numbersBetween(1, 200).map((n) => `Job ${n} `.repeat(40)), noise(90_000)]);
    const names = await one.bodies.pack(bodies);
    expect(names.size).toBe(200);
    expect((await collect(db.table().scan())).length).toBeLessThan(10);
    expect(await readAll(other, bodies, names)).toEqual([...bodies.values()]);

    db.log = [];
    expect((await other.bodies.of([{ row: [...names.values()][0] }])).size).toBe(1);
    expect(db.log).toEqual([]);
  });

  it("are found under their packed names once they are stored again, after their pack was lost", async () => {
    const { db, one } = await twoProcesses();
    const bodies = bodiesOf(numbersBetween(1, 10).map(String));
    const names = await one.bodies.pack(bodies);
    const items = await collect(db.table().scan());
    await db.table().deleteMany(items.filter(({ pk }) => pk.startsWith("pack/")));
    expect(await readAll(one, bodies, names)).toEqual(Array(10).fill(undefined));
    await one.bodies.put(bodies);
    expect(await readAll(one, bodies, names)).toEqual([...bodies.values()]);
  });

  it("take less room when they come a few at a time", async () => {
    const manual = readFileSync("docs/architecture.md", "utf8");
    const bodies = bodiesOf(numbersBetween(0, 4).map((n) => manual.slice(n * 1500, (n + 1) * 1500)));
    const together = await twoProcesses();
    const apart = await twoProcesses();
    await together.one.bodies.put(bodies);
    for (const entry of bodies) await apart.one.bodies.put(new Map([entry]));
    expect(apart.db.storedBytes()).toBeLessThan(0.9 * together.db.storedBytes());
    expect(await readAll(apart.other, bodies)).toEqual([...bodies.values()]);
  });
});

describe("a job log", () => {
  it("makes the loser of a race decide again", async () => {
    const { one, other } = await twoProcesses();
    const logs = [await one.jobLog(SOURCE), await other.jobLog(SOURCE)];
    await Promise.all(logs.map((log) => log.commit(1, (heads) => (heads.has("1") ? [] : [opening(1)]))));
    expect(await collect(one.commits.read("board", 1))).toHaveLength(1);
  });

  it("takes nothing from a round that was overtaken", async () => {
    const { one, other } = await twoProcesses();
    const late = await one.jobLog(SOURCE);
    await (await other.jobLog(SOURCE)).commit(2, () => [opening(1)]);
    await late.commit(1, () => [opening(2)]);
    expect([...(await other.jobLog(SOURCE)).heads.keys()]).toEqual(["1"]);
  });

  it("splits entries that would not fit in one item", async () => {
    const { one, other } = await twoProcesses();
    await (await one.jobLog(SOURCE)).commit(1, () =>
      numbersBetween(1, 250).map((id) => opening(id, { link: noise(3000) })),
    );
    expect((await other.jobLog(SOURCE)).heads.size).toBe(250);
  });

  it.each([false, true])("reads the same from a snapshot, which is lost: %s", async (isLost) => {
    const { one, other } = await twoProcesses();
    const log = await one.jobLog(SOURCE);
    await log.commit(1, () => numbersBetween(1, 300).map((id) => opening(id)));
    await log.checkpoint();
    await log.commit(1, () => [opening(301)]);
    expect((await one.blobs.get(["snapshot/board#2"])).size).toBe(1);
    if (isLost) await one.blobs.remove(["snapshot/board#2"]);
    const read = await other.jobLog(SOURCE);
    expect([read.heads, read.changesIn(1).opened]).toEqual([log.heads, 301]);
  });
});

it("releases each commit once when publishers race", async () => {
  const { one, other } = await twoProcesses();
  await Promise.all(
    [one, other].flatMap(({ feed }) => [feed.publish("a", 3), feed.publish("b", 1), feed.publish("a", 5)]),
  );
  const releases = await collect(one.feed.read(1));
  const released = releases.flatMap(({ source, from, to }) => numbersBetween(from, to).map((seq) => source + seq));
  expect(released.sort()).toEqual(["a1", "a2", "a3", "a4", "a5", "b1"]);
  expect(releases.map(({ number }) => number)).toEqual(numbersBetween(1, releases.length));
});

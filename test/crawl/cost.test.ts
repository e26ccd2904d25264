import { describe, expect, it } from "vitest";
import { collect } from "../../shared/model/collections.ts";
import { DAY, HOUR, MINUTE } from "../../shared/model/time.ts";
import { mirrored } from "./setup.ts";

const writtenSince = async (mirror, { logged }) =>
  (await collect(mirror.store.commits.read("board", logged + 1))).flatMap(({ entries }) =>
    entries.map(({ head }) => head.id),
  );

describe("an unchanged board", () => {
  it("costs a cold process the same few requests and store calls at any size", async () => {
    const { mirror, board, later } = await mirrored({ details: false });
    const cost = async () => {
      await mirror.restart();
      mirror.db.log = [];
      const { reason, listRequests } = await later(10 * MINUTE);
      return { reason, listRequests, ...mirror.db.billed() };
    };
    const small = await cost();
    board.open(1200);
    await later();
    expect(await cost()).toEqual(small);
    expect(small.reason).toBe("the list is unchanged");
    expect(small.calls).toBeLessThanOrEqual(20);
  });

  it("has no job written by a sweep, though old pages are read again", async () => {
    const { mirror, later } = await mirrored();
    const before = await mirror.source();
    expect(await later(22 * DAY, { sweep: true })).toMatchObject({ detailRequests: 30 });
    expect(await writtenSince(mirror, before)).toEqual([]);
  });
});

it("stores a first load in far fewer items than it has postings", async () => {
  const { mirror } = await mirrored({ size: 200, pageSize: 100 });
  expect((await collect(mirror.db.table().scan())).length).toBeLessThan(60);
  expect((await mirror.jobs()).filter(({ description }) => description.includes("岗位要求"))).toHaveLength(200);
});

it("moves a source in the index of due ones once in a round, however many steps that has", async () => {
  const { mirror, board } = await mirrored();
  board.open(60);
  await mirror.advance(2 * HOUR);
  mirror.db.log = [];
  await mirror.tick();
  const written = mirror.db.log.map(({ input }) => input.Item).filter((item) => item?.pk.S === "sources");
  expect(written.length).toBeGreaterThan(4);
  expect(new Set(written.map(({ due }) => due.N)).size).toBe(2);
});

it("writes and asks for the postings that changed, and no other", async () => {
  const { mirror, board, later } = await mirrored({ size: 60 });
  const before = await mirror.source();
  const [gone] = board.rows.splice(40, 1);
  const [opened] = board.open();
  expect(await later()).toMatchObject({ opened: 1, closed: 1, detailRequests: 2 });
  expect(new Set(await writtenSince(mirror, before))).toEqual(new Set([gone.id, opened.id]));
});

it("finds an edit that kept its date and its row within four weekly sweeps", async () => {
  const { mirror, board, later } = await mirrored();
  board.rows[20].requirements = "Now with Rust";
  expect(await later(HOUR)).toMatchObject({ updated: 0 });
  for (let week = 0; week < 4; week++) await later(7 * DAY, { sweep: true });
  expect((await mirror.changes()).filter(({ type }) => type === "updated")).toMatchObject([{ id: board.rows[20].id }]);
});

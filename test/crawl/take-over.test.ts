import { describe, expect, it } from "vitest";
import { LEASE } from "../../shared/crawl/round/state.ts";
import { HOUR, MINUTE, sleep } from "../../shared/model/time.ts";
import { strayBlobs } from "../support/dynamodb/leaks.ts";
import { deliver } from "../support/worker.ts";
import { configured, idsOf, mirrored } from "./setup.ts";

const straysIn = (mirror) => strayBlobs(mirror.db.table(), mirror.store);

describe("a round whose messages are lost", () => {
  it.each(["pages", "plan", "details", "finish"])("at %s goes on when its lease ends", async (kind) => {
    const { mirror, board } = await configured({ size: 70, pageSize: 5 });
    mirror.loses = ({ task }) => task.kind === kind;
    await mirror.sync();
    mirror.loses = () => false;
    await mirror.restart();
    await mirror.advance(LEASE / 3);
    expect(await mirror.tick()).toBe(0);
    await mirror.advance(LEASE);
    await mirror.tick();
    expect((await mirror.source()).last).toMatchObject({ number: 1, outcome: "ok", opened: 70 });
    expect(board.count("detail")).toBe(70);
    expect(board.count("list")).toBeLessThanOrEqual(17);
    expect(await straysIn(mirror)).toEqual([]);
  });

  it("reads the list afresh if its saved pages are over an hour old", async () => {
    const { mirror, board } = await configured({ size: 70, pageSize: 5, details: false });
    mirror.loses = ({ task }) => task.kind === "plan";
    await mirror.sync();
    mirror.loses = () => false;
    board.rows.splice(30, 5);
    await mirror.advance(2 * HOUR);
    await mirror.tick();
    expect(idsOf(await mirror.jobs())).toEqual(idsOf(board.rows));
    expect(await straysIn(mirror)).toEqual([]);
  });

  it("for good is given up, and mailed", async () => {
    const { mirror, subjects } = await configured();
    mirror.loses = ({ task }) => task.kind === "details";
    for (let tick = 0; tick < 5; tick++) {
      await mirror.tick();
      await mirror.advance(LEASE + MINUTE);
    }
    expect((await mirror.source()).last).toMatchObject({ number: 1, outcome: "failed" });
    expect(subjects()).toEqual(["is in trouble"]);
  });

  it("at the same place after each fresh start is given up too", async () => {
    const { mirror, subjects } = await configured({ size: 70, pageSize: 5 });
    mirror.loses = ({ task }) => task.kind === "pages";
    for (let tick = 0; tick < 5; tick++) {
      await mirror.tick();
      await mirror.advance(2 * HOUR);
    }
    expect(subjects()).toEqual(["is in trouble"]);
  });
});

it("does nothing on the messages of a round that is over", async () => {
  const { mirror, board } = await configured({ size: 70, pageSize: 5 });
  const tasks = [];
  mirror.loses = ({ task }) => !tasks.push(task);
  await mirror.sync();
  [board.log, mirror.db.log] = [[], []];
  for (const task of tasks.splice(0)) await mirror.finish(deliver(mirror.runtime, task, 2));
  expect([board.log, mirror.db.billed().writeUnits]).toEqual([[], 0]);
});

it("runs a sweep that was asked for during a round next", async () => {
  const { mirror } = await configured();
  mirror.loses = ({ task }) => task.kind === "details";
  await mirror.sync();
  mirror.loses = () => false;
  await mirror.sweep();
  await mirror.advance(LEASE + MINUTE);
  await mirror.tick();
  expect(await mirror.store.sources.rounds("board")).toMatchObject([{ sweep: true }, { sweep: false }]);
});

it("keeps no blob that rounds are done with, and a sweep deletes those that dead tasks left", async () => {
  const { mirror, board, later } = await configured({ size: 120, details: false });
  for (let round = 0; round < 3; round++) {
    for (const row of board.rows) row.title += "!";
    board.open();
    await later(HOUR, { sweep: round > 0 });
  }
  board.open();
  await later();
  expect(await straysIn(mirror)).toEqual([]);
  const left = ["pages/board#2.lost", "ledger/board#3.lost", "snapshot/board#1"];
  await mirror.store.blobs.put([...left, "pages/board#9.next"].map((name) => [name, []]));
  await mirror.sweep();
  expect(await straysIn(mirror)).toEqual(["pages/board#9.next"]);
});

it("closes a posting that only a task which died had seen, though the list then stays the same", async () => {
  const { mirror, board, later } = await mirrored({ details: false });
  const [brief] = board.open();
  board.intercept = () => sleep(100);
  mirror.db.intercept = ({ input }) => {
    if (input.RequestItems?.jobmirror[0]?.PutRequest?.Item.pk.S.startsWith("ledger/")) throw new Error("it dies");
  };
  await expect(later(10 * MINUTE)).rejects.toThrow("it dies");
  mirror.db.intercept = () => {};
  board.rows.shift();
  await mirror.advance(20 * MINUTE);
  await mirror.tick();

  await later(10 * MINUTE);
  expect(await mirror.jobs("closed")).toMatchObject([{ id: brief.id }]);
});

import { describe, expect, it, onTestFinished, vi } from "vitest";
import { requestRound } from "../../shared/crawl/round/start.ts";
import * as richTextModule from "../../shared/extract/text/rich-text.ts";
import { numbersBetween } from "../../shared/model/collections.ts";
import { rowFromRaw } from "../../shared/model/mirror/raw-rows.ts";
import { DAY, HOUR } from "../../shared/model/time.ts";
import { changesJob, recordSightings } from "../../shared/plan/jobs/sightings.ts";
import { churnHour } from "../support/churn.ts";
import { DialectBoard } from "../support/dialect-board.ts";
import { sizeOf } from "../support/dynamodb/rules.ts";
import { Mirror } from "../support/mirror.ts";

async function loaded(type = "greenhouse", entry = {}) {
  const mirror = await Mirror.open();
  onTestFinished(() => mirror.close());
  const board = Object.assign(new DialectBoard(type, { size: 12 }), { url: "http://board.test" });
  mirror.boards.push(board);
  await mirror.configure({ ...board.entry, baseUrl: board.url, ...entry });
  await mirror.sync();
  async function nextRound() {
    await mirror.advance((await mirror.source()).next.at - Date.now());
    mirror.db.log = [];
    await mirror.tick();
    return (await mirror.source()).last;
  }
  return { mirror, board, nextRound };
}

describe("a round that finds nothing", () => {
  it("writes its source once, in under 1 KB, also in the third week", async () => {
    const entry = { employer: "Acme Industries", careers: "https://www.acme-industries.com/careers", details: false };
    const { mirror, board, nextRound } = await loaded("workday", { ...entry, schedule: { roundsPerDay: 8 } });
    const end = Date.now() + 15 * DAY;
    while (Date.now() < end) {
      churnHour(board, { changes: Math.floor(Math.random() * 3), today: board.today() });
      await nextRound();
    }
    await mirror.configure({ ...board.entry, ...entry, baseUrl: board.url, every: "10m" });
    await nextRound();
    const itemsWritten = [];
    for (let round = 0; round < 24; round++) {
      await nextRound();
      itemsWritten.push(
        ...mirror.db.log.flatMap(({ input }) => input.Item ?? input.RequestItems?.jobmirror?.[0] ?? []),
      );
    }
    const sources = itemsWritten.filter(({ pk }) => pk?.S === "sources");
    expect(sources).toHaveLength(24);
    expect(Math.max(...sources.map(sizeOf))).toBeLessThan(1024);
    // Beside those, the host's rate is booked in each round, and two records are written.
    expect(itemsWritten).toHaveLength(24 + 24 + 2);
  });

  it("keeps its place in the source's history", async () => {
    const { mirror, board, nextRound } = await loaded("greenhouse", { every: "1h" });
    const rounds = [(await mirror.source()).last];
    for (const number of numbersBetween(2, 30)) {
      if (number === 5) board.open();
      rounds.unshift(await nextRound());
    }
    expect(await mirror.clock.run(mirror.store.sources.rounds("board"))).toEqual(rounds);
    expect(await mirror.clock.run(mirror.store.sources.rounds("board", 3))).toEqual(rounds.slice(0, 3));
  });

  it("does not stand in for a round that is requested while it asks the board", async () => {
    const { mirror, board, nextRound } = await loaded();
    const { respond } = board;
    board.respond = async (...request) => {
      const reply = await respond.apply(board, request);
      if (request[0].includes("robots")) return reply;
      board.respond = respond;
      board.open();
      await requestRound({ store: mirror.store, queue: { send: async () => {} } }, "board", {});
      return reply;
    };
    expect(await nextRound()).toMatchObject({ number: 2, opened: 1 });
  });
});

describe("a list in one reply", () => {
  it("is asked for once where it has changed", async () => {
    const { board, nextRound } = await loaded();
    board.rows[3].requirements = "Now with Rust";
    expect(await nextRound()).toMatchObject({ updated: 1, listRequests: 1 });
  });

  it.each(["greenhouse", "lever", "ashby"])("on %s has only the text of a changed row parsed", async (type) => {
    const { board, nextRound } = await loaded(type);
    board.rows[3].requirements = "Now with Rust";
    const parse = vi.spyOn(richTextModule, "richText");
    onTestFinished(() => parse.mockRestore());
    await nextRound();
    const texts = parse.mock.calls.map(([html]) => html).join();
    expect(texts).toContain("Now with Rust");
    expect(parse.mock.calls.length).toBeLessThan(board.rows.length);
  });

  it("takes a row for unchanged only while its raw form, its extractor and its stored text are the same", () => {
    const parse = vi.fn((title: string) => ({ title }));
    const rowOf = (title: string) => rowFromRaw({ id: "1", day: null, hasPage: false }, title, parse);
    const rules = { extractor: "x/1", since: "2000-01-01", now: HOUR };
    const [{ head }] = recordSightings(new Map(), [{ row: rowOf("Chef"), at: 0 }], new Map(), rules);
    parse.mockClear();
    expect(changesJob(rowOf("Chef"), head, "x/1", rules.since)).toBe(false);
    expect(parse).not.toHaveBeenCalled();

    expect(changesJob(rowOf("Cook"), head, "x/1", rules.since)).toBe(true);
    expect(changesJob({ ...rowOf("Chef"), fields: { title: "Cook" } }, head, "x/1", rules.since)).toBe(true);
    expect(changesJob(rowOf("Chef"), head, "x/2", rules.since)).toBe(true);
    expect(changesJob(rowOf("Chef"), { ...head, row: "lost" }, "x/1", rules.since)).toBe(true);
  });
});

it("measures no exactness in a sweep that is also a first load", async () => {
  const { mirror, board } = await loaded();
  await mirror.configure(
    { ...board.entry, baseUrl: board.url, id: "new", employer: "Other" },
    { ...board.entry, baseUrl: board.url },
  );
  expect((await mirror.sweep("new")).audit).toBeUndefined();
  expect((await mirror.sweep()).audit).toEqual({ missed: 0, listed: 12 });
});

import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { checkRates } from "../../cli/commands/doctor/rates.ts";
import { handleTick } from "../../functions/tick.ts";
import { checkHealth } from "../../shared/aws/lambda/health-check.ts";
import { applySources } from "../../shared/aws/lambda/setup.ts";
import { runTick } from "../../shared/aws/lambda/tick.ts";
import { parseConfig } from "../../shared/config/load.ts";
import { newSource, stopSource } from "../../shared/crawl/apply-config.ts";
import { requestRound } from "../../shared/crawl/round/start.ts";
import { groupBy, numbersBetween } from "../../shared/model/collections.ts";
import { DAY, HOUR, MINUTE, sleep, WEEK } from "../../shared/model/time.ts";
import { DialectBoard } from "../support/dialect-board.ts";
import { Mirror } from "../support/mirror.ts";

let mirror: Mirror;
let queued: { waiting: number; delayed: number };
const telemetry = { log: vi.fn(), count: vi.fn() };

beforeEach(async () => {
  mirror = await Mirror.open();
  queued = { waiting: 0, delayed: 0 };
  vi.stubEnv("JOBMIRROR_PLANNER_QUEUE", '"planner"');
  vi.stubEnv("JOBMIRROR_WORKER_QUEUE", '"worker"');
  vi.stubEnv("JOBMIRROR_CONCURRENCY", "2");
  vi.clearAllMocks();
});
afterEach(() => {
  vi.unstubAllEnvs();
  mirror.close();
});

const configsOf = (sources: object[]) => parseConfig(JSON.stringify({ sources }), "test.yaml").sources;
const deploy = (sources: object[]) => mirror.clock.run(applySources(mirror.store, configsOf(sources)));

function onGreenhouse(count: number, keys = {}) {
  return numbersBetween(1, count).map((n) => ({ id: `g${n}`, type: "greenhouse", board: `g${n}`, ...keys }));
}

function onWorkday(count: number) {
  const entryOf = (id: string) => ({ id, board: `${id}/Careers`, baseUrl: `https://${id}.wd5.myworkdayjobs.com` });
  return numbersBetween(1, count).map((n) => ({ type: "workday", ...entryOf(`w${n}`) }));
}

/** Gives the tasks that a tick sends. Nothing runs them. With `handleTick`, it runs those that it keeps. */
async function tick(run = runTick) {
  const sent = [];
  const queue = { send: async (tasks) => void sent.push(...tasks) };
  const counts = { ApproximateNumberOfMessages: queued.waiting, ApproximateNumberOfMessagesDelayed: queued.delayed };
  const sqs = { send: async ({ input }) => ({ Attributes: input.QueueUrl === "worker" ? counts : {} }) };
  await mirror.clock.run(run({ ...mirror.runtime, queue }, sqs, telemetry));
  return sent;
}

describe("the planner's tick", () => {
  it("starts a few long rounds for all the origins behind one limiter, and leaves the rest unread", async () => {
    await deploy(onWorkday(100));
    await mirror.advance(MINUTE);
    await deploy([...onWorkday(100), ...onGreenhouse(3)]);
    mirror.db.log = [];
    const groups = groupBy(await tick(), ({ group }) => group);
    expect([...groups].map(([group, tasks]) => [group, tasks.length])).toEqual([
      ["workday", 8],
      ["https://boards-api.greenhouse.io", 3],
    ]);
    expect(mirror.db.billed().readUnits).toBeLessThan(40);
  });

  it("gives a host as many short rounds as its rate serves in a minute, less those that are still queued", async () => {
    await deploy(onGreenhouse(40, { rate: 0.25 }));
    const first = await tick();
    expect(first).toHaveLength(15);
    await mirror.advance(MINUTE);
    expect(await tick()).toEqual([]);

    for (const { task } of first.slice(0, 4))
      await mirror.clock.run(stopSource(mirror.store, await mirror.source(task.source)));
    expect(await tick()).toHaveLength(4);
  });

  it("sends a round once, and again only when its message seems lost", async () => {
    await deploy(onGreenhouse(1));
    const counts = [];
    for (const _minute of numbersBetween(0, 6)) {
      counts.push((await tick()).length);
      await mirror.advance(MINUTE);
    }
    expect(counts).toEqual([1, 0, 0, 0, 0, 1, 0]);
  });

  it.each([
    [{ waiting: 395, delayed: 0 }, 5],
    [{ waiting: 95, delayed: 300 }, 5],
    [{ waiting: 900, delayed: 0 }, 0],
    [{ waiting: 0, delayed: 900 }, 80],
  ])("with %o in the queues starts %i rounds", async (counts, expected) => {
    await deploy(onGreenhouse(100));
    queued = counts;
    expect(await tick()).toHaveLength(expected);
    expect(telemetry.log).toHaveBeenCalledWith(
      "warn",
      "rounds held back",
      expect.objectContaining({ count: 100 - expected }),
    );
  });
});

describe("a round whose last one was quick", () => {
  async function dueAgain() {
    const board = mirror.addBoard({ size: 5 });
    await deploy([{ id: "board", type: "tencent", baseUrl: board.url, every: "1h" }]);
    await mirror.tick();
    await mirror.advance(1.1 * HOUR);
    return board;
  }

  it("runs in the tick, with its postings' pages, and sends no task", async () => {
    const board = await dueAgain();
    board.open(2);
    expect(await tick(handleTick)).toEqual([]);
    expect((await mirror.source()).last).toMatchObject({ number: 2, opened: 2, detailRequests: 2 });
  });

  it("goes on through the queue before the next tick, where its board has become slow", async () => {
    const board = await dueAgain();
    board.open(20);
    board.intercept = () => sleep(7000);
    const startedAt = Date.now();
    expect(await tick(handleTick)).toMatchObject([{ task: { source: "board", round: 2 } }]);
    expect(Date.now() - startedAt).toBeLessThan(MINUTE);
  });

  it("is kept with as many others as doctor says that their host has room for, and none is cut off", async () => {
    const board = Object.assign(new DialectBoard("greenhouse", { size: 1 }), { url: "http://board.test" });
    mirror.boards.push(board);
    const entry = { ...board.entry, baseUrl: board.url, every: "1h" };
    const entries = numbersBetween(1, 96).map((n) => ({ ...entry, id: `g${n}`, employer: `E${n}` }));
    await deploy(entries.map((each) => ({ ...each, rate: 1000 })));
    await mirror.tick();
    await deploy(entries);
    await mirror.advance(1.1 * HOUR);
    const startedAt = Date.now();
    expect(await tick(handleTick)).toEqual([]);
    expect(Date.now() - startedAt).toBeLessThan(MINUTE);
    expect((await mirror.clock.run(mirror.store.sources.list())).filter(({ last }) => last.number === 2)).toHaveLength(
      96,
    );
  });

  it("is sent through the queue after a tick has died with it", async () => {
    await dueAgain();
    expect(await tick()).toEqual([]);
    await mirror.advance(5 * MINUTE);
    expect(await tick(handleTick)).toMatchObject([{ task: { kind: "start" } }]);
  });

  it("is neither started nor called held back while one that was started by hand is running", async () => {
    const board = await dueAgain();
    board.open(60);
    mirror.loses = ({ task }) => task.kind === "details";
    await mirror.sync();
    expect(await tick(handleTick)).toEqual([]);
    expect((await mirror.source()).round).toMatchObject({ number: 2, revivals: 0 });
    expect(telemetry.log).not.toHaveBeenCalled();
  });
});

describe("a stack's sweeps", () => {
  async function sweepsByDay(): Promise<number[]> {
    const sources = await mirror.clock.run(mirror.store.sources.list());
    const byDay = groupBy(sources, ({ nextSweep }) => Math.floor((nextSweep.at - Date.now()) / DAY));
    return [...byDay.values()].map(({ length }) => length);
  }

  it("are spread by a deploy, which puts none off, and again after a sweep of all by hand", async () => {
    const { url } = mirror.addBoard({ size: 0 });
    const entries = numbersBetween(1, 28).map((n) => ({ id: `s${n}`, type: "tencent", baseUrl: url, rate: 1000 }));
    await mirror.configure(...entries);
    expect(await sweepsByDay()).toEqual([28]);

    await deploy(entries);
    expect(Math.max(...(await sweepsByDay()))).toBeLessThan(10);
    expect((await mirror.source("s1")).nextSweep.at).toBeLessThan(Date.now() + WEEK);

    await mirror.tick();
    await mirror.finish(Promise.all(entries.map(({ id }) => requestRound(mirror.runtime, id, { sweep: true }))));
    expect(Math.max(...(await sweepsByDay()))).toBeLessThan(10);

    const { at } = (await mirror.source("s1")).nextSweep;
    await mirror.advance(at - Date.now());
    await mirror.tick();
    expect((await mirror.source("s1")).nextSweep.at).toBe(at + WEEK);
  });
});

describe("the health check", () => {
  it("tells of each stale source once, while another stays stale, and reads the sources once an hour", async () => {
    await deploy(onGreenhouse(1));
    let checks = 0;
    for (const run of numbersBetween(1, 4 * 24 * 6)) {
      if (run === 2 * 24 * 6) await deploy(onGreenhouse(2));
      await mirror.advance(10 * MINUTE);
      if (await mirror.clock.run(checkHealth(mirror.store, telemetry))) checks++;
    }
    expect(telemetry.count.mock.calls).toEqual(Array(2).fill(["NewlyStale", 1]));
    expect(telemetry.log.mock.calls.map(([, , { sources }]) => sources)).toEqual(["g1", "g2"]);
    expect(checks).toBeLessThan(4.5 * 24);
  });
});

describe("doctor", () => {
  it("says when a host's rate has no room for its sources' schedules, and names one that fits", () => {
    const slow = { rate: 0.01, every: "1h" };
    const [{ state, text, mend }, ...more] = checkRates(configsOf([...onGreenhouse(50, slow), ...onWorkday(50)]), []);
    expect([state, more]).toEqual(["warning", []]);
    expect(text).toMatch(/boards-api.greenhouse.io: 1,200 requests a day .* 50 sources .* room for 691/);
    expect(mend).toMatch(/"every: 2h".*"rate: 0.1"/);
    expect(checkRates(configsOf(onGreenhouse(50, { ...slow, every: "2h" })), [])).toEqual([]);
  });

  it("goes by what rounds have cost, across a limiter's origins", () => {
    const configs = configsOf(onWorkday(600));
    const requests = { list: 1000, detail: 0 };
    const stored = configs.map((config) => ({ ...newSource(config, 0), rounds: 100, requests }));
    expect(checkRates(configs, [])).toEqual([]);
    expect(checkRates(configs, stored)).toMatchObject([{ text: expect.stringContaining('the limiter "workday"') }]);
  });
});

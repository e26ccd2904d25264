import { ReceiveMessageCommand, SendMessageBatchCommand, SQSClient } from "@aws-sdk/client-sqs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { LEASE } from "../../shared/crawl/round/state.ts";
import { collect } from "../../shared/model/collections.ts";
import { HOUR, MINUTE, SECOND, sleep } from "../../shared/model/time.ts";
import { readChanges } from "../../shared/query/changes.ts";
import { ofType, synthesise } from "../infra/synthesise.ts";
import { TestBoard } from "../support/board.ts";
import { entryFor, expectMirrored, MAIL } from "./checks.ts";
import { World } from "./world/world.ts";

const VISIBILITY = 12 * MINUTE + 21 * SECOND;
/** So many new postings have their pages read by workers, in two lanes. */
const MANY = 30;
const DOWN = () => ({ status: 503, headers: {}, body: "down" });

const big = new TestBoard({ size: 150 });
const small = new TestBoard({ size: 5, seed: 2 });
const closed = new TestBoard();
const boards = { big, small, closed };
let world: World;

const deploy = (ids: string[], aws = {}) =>
  world.deploy(
    synthesise({ mail: MAIL, aws: { concurrency: 2, ...aws }, sources: ids.map((id) => entryFor(id, boards[id])) }),
  );
const source = async (id: string) => (await world.store()).sources.get(id);
const changes = async () => collect(readChanges(await world.store()));
const sentTasks = (from = 0) =>
  world.gateway.calls
    .slice(from)
    .filter(({ operation }) => operation === "SendMessageBatch")
    .flatMap(({ input }) => input.Entries.map((entry) => ({ ...entry, ...JSON.parse(entry.MessageBody) })));

beforeAll(async () => {
  await Promise.all(Object.values(boards).map((board) => board.listen()));
  closed.robots = "User-agent: *\nDisallow: /";
  world = await World.open();
}, 240_000);
afterAll(() => Promise.all([world, ...Object.values(boards)].map((each) => each.close())));

// One story: each test goes on from the one before.
describe("a stack's life", { timeout: 240_000 }, () => {
  it("deploys paused, with an empty table and nothing running", async () => {
    await deploy(["big", "small", "closed"], { paused: true });
    await world.tick();
    expect(world.outputs.paused).toBe(true);
    expect(world.gateway.calls.filter(({ service }) => service === "dynamodb")).toMatchObject([
      { operation: "CreateTable" },
    ]);
    expect([...world.ses.identities.keys()]).toEqual([MAIL.from, ...MAIL.to]);
  });

  it("loads its boards once it is deployed unpaused", async () => {
    await deploy(["big", "small", "closed"]);
    expect(world.log.at(-1), "the heartbeat starts with the deploy").toMatchObject({ Ticks: 1 });
    await world.tick();
    await expectMirrored(world, "big", big);
    await expectMirrored(world, "small", small);
    expect(sentTasks().map(({ kind }) => kind)).toEqual(expect.arrayContaining(["start", "pages", "details"]));
    expect(world.log).toContainEqual(expect.objectContaining({ message: "round ended", source: "big", round: 1 }));
    expect(world.gateway.calls.filter(({ operation }) => operation === "VerifyEmailIdentity")).toHaveLength(2);
  });

  it("groups each task by its origin, for SQS to be fair to", () => {
    const groups = new Set(sentTasks().map(({ source, MessageGroupId }) => `${source} ${MessageGroupId}`));
    expect(groups).toEqual(new Set(Object.entries(boards).map(([id, { url }]) => `${id} ${url}`)));
  });

  it("keeps its mail until the addresses are verified, and then says what loaded", async () => {
    expect(await world.tolerating(() => world.mail())).toEqual([expect.stringMatching(/not verified/)]);
    world.ses.confirm();
    const [incident, report, ...more] = await world.mail(11 * MINUTE);
    expect(incident.subject).toBe("jobmirror: closed is in trouble");
    expect(report).toMatchObject({ ...MAIL, subject: "jobmirror: 2 of 3 sources loaded" });
    expect(report.text).toMatch(/closed: .*robots\.txt.*big: 150 open jobs.*swept once a week/s);
    expect(report.text).toContain(`start-execution --state-machine-arn ${world.outputs.stateMachine}`);
    expect([...more, ...(await world.mail(11 * MINUTE))]).toEqual([]);
  });

  it("follows a changed board, for a few requests", async () => {
    const before = (await changes()).length;
    const asked = big.log.length;
    big.open(3);
    big.rows.splice(40, 1);
    await world.tick(1.1 * HOUR);
    await expectMirrored(world, "big", big);
    const types = (await changes()).slice(before).map(({ type }) => type);
    expect(types.sort()).toEqual(["closed", "opened", "opened", "opened"]);
    expect(big.log.length - asked).toBeLessThan(20);
  });

  it("leaves new sources to their own times in the weekly run, and says when those are", async () => {
    const asked = big.log.length;
    await world.fire("Sweep");
    expect(big.log).toHaveLength(asked);
    const [report] = await world.mail();
    expect(report.text).toMatch(/big \(skipped\): it is new, and is first swept at \d{4}-/);
  });

  it("closes postings in a sweep of all sources, whatever becomes of one, and reports", async () => {
    big.rows.splice(70, 2);
    await world.execute({});
    await expectMirrored(world, "big", big);
    const [report] = await world.mail(5 * MINUTE);
    expect(report.subject).toBe("jobmirror: swept 2 of 3 sources, 2 closed");
    expect(report.text).toMatch(/closed \(skipped\): it cools down/);
  });

  it("sweeps named sources by hand, and names what is wrong with the input", async () => {
    const asked = big.log.length;
    expect(await world.execute({ sources: ["small", "closed", "nobody"], force: true })).toMatchObject({
      counts: { ok: 1, failed: 1, unknown: 1 },
    });
    expect(big.log).toHaveLength(asked);
    expect(await world.mail(5 * MINUTE)).toHaveLength(1);
    const faults = await world.tolerating(() => expect(world.execute({ source: "big" })).rejects.toThrow(/Write \{\}/));
    expect(faults).toHaveLength(1);
  });

  it("mails once for an outage of two boards, and once for their recovery", async () => {
    for (const board of [big, small]) board.intercept = DOWN;
    await world.tick(1.1 * HOUR);
    expect(await world.mail(11 * MINUTE)).toMatchObject([{ subject: "jobmirror: 2 sources are in trouble" }]);
    await world.tick(1.1 * HOUR);
    expect(await world.mail(11 * MINUTE)).toEqual([]);
    await expectMirrored(world, "big", big);

    for (const board of [big, small]) board.intercept = () => undefined;
    await world.tick(2.2 * HOUR);
    expect(await world.mail(11 * MINUTE)).toMatchObject([{ subject: "jobmirror: 2 sources have recovered" }]);
  });

  it("sets a poison message aside after five tries, and delivers its neighbour once", async () => {
    const sqs = world.client(SQSClient);
    const bodies = ["not a task", JSON.stringify({ kind: "start", source: "small" })];
    const Entries = bodies.map((MessageBody, index) => ({ Id: `${index}`, MessageBody }));
    await sqs.send(new SendMessageBatchCommand({ QueueUrl: world.outputs.workerQueue, Entries }));
    const faults = await world.tolerating(async () => {
      for (let tries = 0; tries < 6; tries++) await world.settle().then(() => world.advance(VISIBILITY));
    });
    expect(faults).toEqual(Array(5).fill(expect.stringMatching(/^worker: task failed/)));
    const dead = new ReceiveMessageCommand({ QueueUrl: world.outputs.workerDeadLetters, MaxNumberOfMessages: 10 });
    expect((await sqs.send(dead)).Messages).toMatchObject([{ Body: "not a task" }]);
  });

  it("hands a task on when its function is short of time", async () => {
    const { worker } = world.functions;
    const calls = world.gateway.calls.length;
    small.open(MANY);
    small.intercept = async ({ kind }) => (kind === "detail" ? sleep(0.25 * SECOND) : undefined);
    worker.timeoutMs = 6 * SECOND;
    await world.tick(1.1 * HOUR);
    worker.timeoutMs = worker.parts.timeoutMs;
    await expectMirrored(world, "small", small);
    expect(sentTasks(calls).filter(({ kind }) => kind === "details").length).toBeGreaterThan(2);
  });

  it.each([
    ["worker", MANY, VISIBILITY],
    ["planner", 3, LEASE],
  ])("loses and repeats nothing when the %s is killed for running out of time", async (name, count, waitMs) => {
    const before = (await changes()).length;
    const opened = small.open(count);
    small.intercept = ({ id }) => void (id === opened[1].id && world.functions[name].timeOut());
    expect(await world.tolerating(() => world.tick(1.1 * HOUR))).toEqual([expect.stringMatching(/Timedout/)]);
    expect((await source("small")).round).toBeDefined();

    small.intercept = () => undefined;
    await world.tick(waitMs);
    await expectMirrored(world, "small", small);
    expect((await changes()).slice(before).map(({ type }) => type)).toEqual(Array(count).fill("opened"));
  });

  it("counts a source as stale after a day without a good round", async () => {
    await world.tick(25 * HOUR);
    await world.mail();
    await world.mail(2.1 * HOUR);
    expect(world.log.slice(-2)).toMatchObject([{ message: "sources are stale", sources: "closed" }, { NewlyStale: 1 }]);
  });

  it("counts a source whose sweeps have stopped", async () => {
    await world.mail(9 * 24 * HOUR);
    await world.mail(2.1 * HOUR);
    expect(world.log.at(-1)).toMatchObject({ NewlyUnswept: 2 });
  });

  it("stops crawling a source that is taken out, and keeps its data", async () => {
    await deploy(["big"]);
    const asked = [big, small].map(({ log }) => log.length);
    await world.tick(1.1 * HOUR);
    expect(big.log.length).toBeGreaterThan(asked[0]);
    expect(small.log).toHaveLength(asked[1]);
    await expectMirrored(world, "small", small);
  });

  it("refuses a deploy that names no sources, unless it is a rollback", async () => {
    const faults = await world.tolerating(() => world.deploy(synthesise({ mail: MAIL })));
    expect(faults.at(-1)).toMatch(/failed: .*would stop all.*\(1\).*"sources: \[\]"/);
    expect((await source("big")).active).toBe(true);

    const [{ id }] = ofType(world.template, "Custom::JobMirrorSources");
    world.cloudformation.status = "UPDATE_ROLLBACK_IN_PROGRESS";
    await world.ask(id, "Update");
    expect((await source("big")).active).toBe(false);
    // With no source left to stop, the same deploy goes through.
    world.cloudformation.status = "UPDATE_IN_PROGRESS";
    await world.ask(id, "Update");
  });

  it("stops every source for an empty list", async () => {
    await deploy(["big"]);
    expect((await source("big")).active).toBe(true);
    await deploy([]);
    expect((await source("big")).active).toBe(false);
  });

  it("has emitted exactly the metrics that its alarms read", () => {
    const emitted = world.log.flatMap((line) =>
      (line._aws?.CloudWatchMetrics ?? []).flatMap(({ Namespace, Dimensions: [names], Metrics }) =>
        Metrics.filter(({ Name }) => Number.isFinite(line[Name])).map(
          ({ Name }) => `${Namespace} ${Name} ${names.map((name) => `${name}=${line[name]}`)}`,
        ),
      ),
    );
    const read = ofType(world.template, "AWS::CloudWatch::Alarm")
      .flatMap((alarm) => alarm.Metrics?.flatMap(({ MetricStat }) => MetricStat?.Metric ?? []) ?? alarm)
      .filter(({ Namespace }) => !Namespace.startsWith("AWS/"))
      .map(
        (each) =>
          `${each.Namespace} ${each.MetricName} ${each.Dimensions.map(({ Name, Value }) => `${Name}=${Value}`)}`,
      );
    expect(new Set(emitted)).toEqual(new Set(read));
  });

  it("touches nothing when it is destroyed", async () => {
    const calls = world.gateway.calls.length;
    await world.ask(ofType(world.template, "Custom::JobMirrorSources")[0].id, "Delete");
    expect(world.gateway.calls.slice(calls)).toMatchObject([{ service: "unsigned" }]);
  });
});

// Runs a whole stack with its default settings on the simulated clock: the real tick, handlers and monitor, in the
// model of Lambda and SQS. It counts what AWS would bill, how late rounds start, and the pace at which hosts are asked.
import { handleTasks } from "../../../functions/tasks.ts";
import { handleTick } from "../../../functions/tick.ts";
import { checkHealth } from "../../../shared/aws/lambda/health-check.ts";
import { type Telemetry, withTelemetry } from "../../../shared/aws/lambda/telemetry.ts";
import { settingVariable } from "../../../shared/aws/settings.ts";
import * as sizing from "../../../shared/aws/sizing.ts";
import { sqsQueue } from "../../../shared/aws/sqs.ts";
import type { CrawlEvent, Runtime } from "../../../shared/crawl/runtime.ts";
import { LIST_UNCHANGED } from "../../../shared/model/mirror/idle-rounds.ts";
import type { RoundSummary } from "../../../shared/model/mirror/round.ts";
import { dueAt } from "../../../shared/model/mirror/source.ts";
import { type Instant, SECOND, sleep } from "../../../shared/model/time.ts";
import { applySubscriptions } from "../../../shared/notify/alerts/subscriptions.ts";
import { dispatchAlerts } from "../../../shared/notify/delivery/dispatch.ts";
import { deliverNotices } from "../../../shared/notify/operator/notices.ts";
import { deliverReports } from "../../../shared/notify/operator/reports.ts";
import { openStore } from "../../../shared/store/store.ts";
import { decodeItem, openTable } from "../../../shared/store/table/table.ts";
import { configOf, HOOK, postBox } from "../../../test/notify/setup.ts";
import { installClock } from "../../../test/support/clock.ts";
import type { FakeDynamoDB } from "../../../test/support/dynamodb/fake-dynamodb.ts";
import { ADDRESSES } from "../../../test/support/mirror.ts";
import { openRuntime } from "../../../test/support/worker.ts";
import { CALL_CPU_MS, type Churn, LATENCY_MS } from "./assumed.ts";
import { type Core, LambdaFunction, noUsage, PolledQueue, takeCpuMs, type Usage } from "./lambda.ts";
import { Market } from "./market.ts";
import { copySample, followSample } from "./third-week.ts";

const { FUNCTIONS, BATCH_WINDOW_MS, DEFAULT_CONCURRENCY } = sizing;
const QUEUES = { plannerQueue: "planner", workerQueue: "worker" };
/** A request id is as long as this in each log line. */
const REQUEST = { awsRequestId: "0".repeat(36) };

export interface Scenario {
  boards: number;
  meanPostings: number;
  churn: Churn;
  /** The copies of a sample board start alike, so their first rounds do not count. */
  warmUpMs: number;
  measuredMs: number;
  /** Also runs an alert on every job and a webhook with every change, whose usage is counted apart. */
  hasAlerts?: boolean;
}

export interface StackRun {
  usage: Record<"planner" | "worker" | "monitor" | "alerts", Usage>;
  /** The share of the time for which the instances that each queue may have were running. */
  busy: Record<"planner" | "worker", number>;
  bytes: { loaded: number; grown: number };
  loadWriteUnits: number;
  rounds: { all: number; idle: number };
  /** For each round that fell due, how much later it started. One that never did counts until the run's end. */
  latenessMs: number[];
  /** By origin. */
  requestTimes: Map<string, Instant[]>;
}

class SimulatedStack {
  readonly requestTimes = new Map<string, Instant[]>();
  readonly rounds: RoundSummary[] = [];
  readonly latenessMs: number[] = [];
  /** When each source that is between rounds falls due. */
  readonly dueTimes = new Map<string, Instant>();
  readonly errors: unknown[] = [];
  readonly functions = {
    planner: this.#newFunction("planner"),
    worker: this.#newFunction("worker"),
    monitor: this.#newFunction("monitor"),
    alerts: this.#newFunction("monitor"),
  };
  readonly queues = { planner: this.#newQueue("planner", sizing.PLANNER_TURN_MS), worker: this.#newQueue("worker") };

  constructor(
    private readonly db: FakeDynamoDB,
    private readonly market: Market,
  ) {}

  /** Calls a function on a schedule until `isOn` says no. */
  async every(ms: number, name: keyof StackRun["usage"], handler: Handler, isOn: () => boolean): Promise<void> {
    while (isOn()) await Promise.all([sleep(ms), this.#invoke(name, handler)]);
  }

  #invoke(name: keyof StackRun["usage"], handler: Handler): Promise<void> {
    const lambda = this.functions[name];
    const output = {
      write(line: string): void {
        lambda.usage.logBytes += line.length;
      },
    };
    const run = ({ runtime, sqs }: Instance, telemetry: Telemetry): Promise<unknown> => {
      const observe = (event: CrawlEvent): void => {
        telemetry.observe(event);
        this.#record(event);
      };
      return handler({ runtime: { ...runtime, observe }, sqs }, telemetry);
    };
    return lambda.invoke((instance) => withTelemetry(REQUEST, (telemetry) => run(instance, telemetry), output));
  }

  #newQueue(name: "planner" | "worker", turnMs?: number): PolledQueue {
    const context = { getRemainingTimeInMillis: () => FUNCTIONS[name].timeoutMs };
    const invoke = (bodies: string[]): Promise<void> =>
      this.#invoke(name, ({ runtime }) => {
        const Records = bodies.map((body) => ({ messageId: "", body, attributes: { ApproximateReceiveCount: "1" } }));
        return handleTasks(runtime, { Records }, context, turnMs);
      });
    const { usage } = this.functions[name];
    return new PolledQueue({ windowMs: BATCH_WINDOW_MS[name], concurrency: DEFAULT_CONCURRENCY, usage, invoke });
  }

  #record(event: CrawlEvent): void {
    if (event.kind === "error") this.errors.push(event.error);
    if (event.kind === "round") this.rounds.push(event.summary);
  }

  /** The first write of a round tells when it started, and the last when the next is due. */
  #recordWrite({ Item }: { Item?: object }): void {
    if (Item?.pk.S !== "sources") return;
    const { value: source, sk: id } = decodeItem(Item);
    const due = this.dueTimes.get(id);
    if (due !== undefined) this.latenessMs.push((source.round ?? source.last).startedAt - due);
    if (source.round) this.dueTimes.delete(id);
    else this.dueTimes.set(id, dueAt(source));
  }

  #newFunction(name: "planner" | "worker" | "monitor"): LambdaFunction<Instance> {
    return new LambdaFunction(FUNCTIONS[name].memoryMb, (core) => this.#startInstance(core));
  }

  async #startInstance(core: Core): Promise<Instance> {
    const { db, market } = this;
    const callAws = <T>(answer: () => Promise<T>): Promise<T> => core.call(CALL_CPU_MS.aws, LATENCY_MS.aws, answer);
    const dynamoDb = {
      send: (command) =>
        callAws(async () => {
          const answering = db.send(command);
          const call = db.log.pop();
          try {
            const answer = await answering;
            this.#recordWrite(command.input);
            return answer;
          } finally {
            core.usage.readUnits += call.readUnits;
            core.usage.writeUnits += call.writeUnits;
          }
        }),
    };
    const sqs = {
      send: ({ input }) =>
        callAws(async () => {
          const queue = this.queues[input.QueueUrl];
          core.usage.sqsRequests++;
          if (input.Entries) queue.send(input.Entries);
          const counts = {
            ApproximateNumberOfMessages: queue.visible.length,
            ApproximateNumberOfMessagesDelayed: queue.delayed,
          };
          return { Attributes: counts };
        }),
    };
    const send = (request, origin: string) => {
      const times = this.requestTimes.get(origin) ?? [];
      times.push(Date.now());
      this.requestTimes.set(origin, times);
      return core.call(CALL_CPU_MS.board, LATENCY_MS.board, () => market.transport(request, origin));
    };
    const table = openTable(dynamoDb, "jobmirror");
    const queue = sqsQueue(sqs, QUEUES);
    return { sqs, runtime: await openRuntime({ table, send, queue, patienceMs: sizing.LAMBDA_PATIENCE_MS }) };
  }
}

interface Instance {
  runtime: Runtime;
  sqs: Parameters<typeof handleTick>[1];
}

type Handler = (instance: Instance, telemetry: Telemetry) => Promise<unknown>;

const tick: Handler = ({ runtime, sqs }, telemetry) => handleTick(runtime, sqs, telemetry);

const monitor: Handler = async ({ runtime: { store } }, telemetry) => {
  await checkHealth(store, telemetry);
  const context = { store, mailer: async () => {}, mail: ADDRESSES, gatherMs: 0, claimMs: 0 };
  await deliverNotices(context);
  await deliverReports(context);
};

function alertSender(): Handler {
  const receiver = postBox();
  receiver.answer = async () => {
    await sleep(LATENCY_MS.board);
    return { status: 200 };
  };
  return ({ runtime: { store } }) =>
    dispatchAlerts({ store, carriers: receiver.carriers, claimMs: 0, stopAt: Date.now() + 30 * SECOND });
}

async function runStack({ boards, meanPostings, churn, warmUpMs, measuredMs, hasAlerts }: Scenario): Promise<StackRun> {
  const market = new Market(churn);
  const sample = await followSample(market, meanPostings);
  const db = await copySample(sample, market, boards);
  const store = await openStore(db.table());
  if (hasAlerts) {
    await applySubscriptions(
      store,
      configOf({ alerts: [{ id: "all", webhook: HOOK }], webhooks: [{ id: "log", ...HOOK }] }),
    );
  }
  const stack = new SimulatedStack(db, market);
  for (const source of await store.sources.list()) stack.dueTimes.set(source.config.id, dueAt(source));

  let isOn = true;
  takeCpuMs();
  const schedules = Promise.all([
    stack.every(sizing.TICK_MS, "planner", tick, () => isOn),
    stack.every(sizing.MONITOR_MS, "monitor", monitor, () => isOn),
    stack.every(sizing.ALERT_TIMES.everyMs, "alerts", alertSender(), () => isOn),
  ]);
  await sleep(warmUpMs);
  const bytesBefore = db.storedBytes();
  takeCpuMs();
  for (const { usage } of Object.values(stack.functions)) Object.assign(usage, noUsage());
  for (const queue of Object.values(stack.queues)) queue.busyMs = 0;
  stack.rounds.length = 0;
  stack.latenessMs.length = 0;
  market.changes = 0;
  await sleep(measuredMs);
  isOn = false;

  checkRounds(stack, market, (boards * measuredMs) / 3_600_000);
  const stillDue = [...stack.dueTimes.values()].filter((due) => due < Date.now()).map((due) => Date.now() - due);
  const busyShare = ({ busyMs }: PolledQueue): number => busyMs / measuredMs / DEFAULT_CONCURRENCY;
  const scale = boards / sample.sources.length;
  const usages = Object.entries(stack.functions).map(([name, { usage }]) => [name, { ...usage }]);
  const run = {
    usage: Object.fromEntries(usages),
    busy: { planner: busyShare(stack.queues.planner), worker: busyShare(stack.queues.worker) },
    bytes: { loaded: scale * sample.loaded.bytes, grown: db.storedBytes() - bytesBefore },
    loadWriteUnits: scale * sample.loaded.writeUnits,
    rounds: { all: stack.rounds.length, idle: stack.rounds.filter(({ reason }) => reason === LIST_UNCHANGED).length },
    latenessMs: [...stack.latenessMs, ...stillDue],
    requestTimes: stack.requestTimes,
  };
  await schedules;
  return run;
}

/** Work that was skipped would make the bill look small, and a copy that did not fit its board would inflate it. */
function checkRounds({ errors, rounds }: SimulatedStack, { changes }: Market, expectedRounds: number): void {
  if (errors.length > 0) throw errors[0];
  const troubled = rounds.find(({ outcome }) => outcome !== "ok");
  if (troubled) throw new Error(`a round was not ok: ${troubled.reason}`);
  if (rounds.length < 0.9 * expectedRounds) throw new Error(`only ${rounds.length} of ${expectedRounds} rounds ran`);
  const found = rounds.reduce((total, { opened, updated, closed }) => total + opened + updated + closed, 0);
  if (found < changes / 2 || found > changes * 2) throw new Error(`rounds found ${found} of ${changes} changes`);
}

export async function simulateStack(scenario: Scenario): Promise<StackRun> {
  const settings = { ...QUEUES, stack: "jobmirror", concurrency: DEFAULT_CONCURRENCY };
  for (const [name, value] of Object.entries(settings)) process.env[settingVariable(name)] = JSON.stringify(value);
  const clock = installClock();
  try {
    return await clock.run(runStack(scenario));
  } finally {
    clock.uninstall();
  }
}

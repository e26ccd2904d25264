// The planner's work of each minute: start the rounds that are due, as far as the queues and their hosts have room.
// Lambda bills an invocation's waiting once, however many rounds share it. So the tick keeps the quick rounds to run
// itself, and sends the others together.
import { isDeepStrictEqual } from "node:util";
import type { SQSClient } from "@aws-sdk/client-sqs";
import { mayProbe } from "../../crawl/round/run-task.ts";
import { startTask } from "../../crawl/round/state.ts";
import type { Runtime } from "../../crawl/runtime.ts";
import type { Source } from "../../model/mirror/source.ts";
import type { Task } from "../../model/mirror/task.ts";
import type { Instant } from "../../model/time.ts";
import { MINUTE, SECOND } from "../../model/time.ts";
import type { Store } from "../../store/store.ts";
import { setting } from "../settings.ts";
import { TASKS_IN_BATCH } from "../sizing.ts";
import { countMessages } from "../sqs.ts";
import { type Admission, admitRounds } from "./admission.ts";
import { readSharedHosts } from "./shared-hosts.ts";
import type { Telemetry } from "./telemetry.ts";

/** About what one instance clears within half of a round's lease, when each batch takes its whole turn. */
const MAX_QUEUED_FOR_EACH_INSTANCE = 5 * TASKS_IN_BATCH;
/** As many quick rounds as one host serves in a minute, at the default rate. */
const MAX_KEPT = 120;
/** A round that took longer would often be cut off by the end of the tick. */
const LONGEST_KEPT_ROUND_MS = 30 * SECOND;
/** A round that has not begun by then is sent again, in case its message was lost. */
const RESEND_AFTER_MS = 5 * MINUTE;

const DOCUMENT = "tick";
/** This many of the longest ids still fit in the document. A round that is forgotten is at worst sent twice. */
const MAX_REMEMBERED = 3000;

/** When a source's round was sent, and the stamp that its record then had. */
type SentRound = [at: Instant, stamp: string];
type SentRounds = Record<string, SentRound>;

/** A round that has been sent leaves no trace in its source until it has asked its board. */
function isQueuedOrRunning(source: Source, [at, stamp]: SentRound, now: Instant): boolean {
  if (!source.active) return false;
  if (source.round && source.round.leaseUntil > now) return true;
  return (source.stamp ?? "") === stamp && now - at < RESEND_AFTER_MS;
}

/** A round that was started before and left no trace may be what killed that tick. On the queue, its deaths are counted. */
function mayRunInTick(source: Source, earlier: SentRound | undefined): boolean {
  const { last, stamp = "" } = source;
  const [, stampThen] = earlier ?? [];
  const wasQuick = last !== undefined && last.finishedAt - last.startedAt < LONGEST_KEPT_ROUND_MS;
  return wasQuick && stampThen !== stamp && mayProbe(source);
}

/** Tasks that wait for slow hosts may fill the queues and leave the instances idle. Each still gets a batch then. */
function roomInQueues(waiting: number, delayed: number, instances: number): number {
  const room = MAX_QUEUED_FOR_EACH_INSTANCE * instances - waiting - delayed;
  return Math.max(0, room, TASKS_IN_BATCH * instances - waiting);
}

/** Gives the tasks that it has not sent, for its caller to run. */
export async function runTick(
  { store, queue }: Pick<Runtime, "store" | "queue">,
  sqs: Pick<SQSClient, "send">,
  { log, count }: Telemetry,
): Promise<Task[]> {
  const now = Date.now();
  const stored = await store.documents.read<SentRounds>(DOCUMENT);
  const earlier = stored?.value ?? {};
  const sentRoundOf = ({ config }: Source): SentRound => earlier[config.id] as SentRound;
  const dueIds = await store.sources.dueIds(now);
  const sentSources = await store.sources.getMany(dueIds.filter((id) => Object.hasOwn(earlier, id)));
  const busy = sentSources.filter((source) => isQueuedOrRunning(source, sentRoundOf(source), now));

  const admitted = await admitDueRounds(store, sqs, { dueIds, busy }, log);
  const kept = admitted.filter((source) => mayRunInTick(source, earlier[source.config.id])).slice(0, MAX_KEPT);
  await queue.send(admitted.filter((source) => !kept.includes(source)).map((source) => startTask(source)));

  const entries = [
    ...busy.map((source) => [source.config.id, sentRoundOf(source)]),
    ...admitted.map(({ config, stamp = "" }) => [config.id, [now, stamp]]),
  ];
  const sent: SentRounds = Object.fromEntries(entries.slice(0, MAX_REMEMBERED));
  // If another tick has written meanwhile, it has sent the same rounds.
  if (!isDeepStrictEqual(sent, earlier)) await store.documents.write(DOCUMENT, sent, stored?.revision ?? 0);
  count("Ticks");
  return kept.map((source) => startTask(source).task);
}

async function admitDueRounds(
  { sources, documents }: Store,
  sqs: Pick<SQSClient, "send">,
  { dueIds, busy }: Pick<Admission, "dueIds" | "busy">,
  log: Telemetry["log"],
): Promise<Source[]> {
  if (dueIds.length === busy.length) return [];
  const planner = await countMessages(sqs, setting("plannerQueue"));
  const worker = await countMessages(sqs, setting("workerQueue"));
  const waiting = planner.waiting + worker.waiting;
  const delayed = planner.delayed + worker.delayed;
  const room = roomInQueues(waiting, delayed, setting("concurrency"));
  const hosts = await readSharedHosts(documents);
  const admission = { dueIds, busy, hosts, room, readSources: sources.getMany, now: Date.now() };
  const { admitted, heldBack } = await admitRounds(admission);

  const reason = admitted.length === room ? "the queues are full" : "their hosts' rates are used up";
  if (heldBack > 0) log("warn", "rounds held back", { count: heldBack, reason, waiting, delayed });
  return admitted;
}

// Runs one task from the queue: the start of a round, or one of its steps. Any task may run twice, late, or die at any
// line. So a step's result is stored by one conditional write, which only the first delivery to get there wins.

import type { Round, RoundCounts, Step } from "../../model/mirror/round.ts";
import type { Source } from "../../model/mirror/source.ts";
import { dueAt } from "../../model/mirror/source.ts";
import type { QueuedTask, Task } from "../../model/mirror/task.ts";
import type { Instant } from "../../model/time.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../model/time.ts";
import { addRoundCounts } from "../../plan/schedule/trouble.ts";
import { boardOf } from "../../sources/index.ts";
import { listLimitsOf } from "../request/send.ts";
import type { Delivery, Runtime } from "../runtime.ts";
import { crawlSite } from "../site/step.ts";
import type { StepContext, StepResult } from "../steps/context.ts";
import { quietEnding, stepContext } from "../steps/context.ts";
import { runDetailsStep } from "../steps/details.ts";
import { runFinishStep } from "../steps/finish.ts";
import { runPagesStep } from "../steps/numbered-pages.ts";
import { probeList, readChangedList, runPlanStep } from "../steps/plan.ts";
import { openRoundPages } from "../steps/round-pages.ts";
import { deleteReplacedBlobs, deleteStrayBlobs } from "./clean-up.ts";
import { endRound } from "./end.ts";
import type { SourceInRound } from "./state.ts";
import {
  CLOCK_SLACK,
  LEASE,
  newRound,
  owesStep,
  renewLease,
  restartRound,
  startTask,
  stepTasks,
  withSteps,
} from "./state.ts";

const MAX_REVIVALS = 3;
/** After a stall of this length, the list pages that a round has saved are too old to use. */
const SAVED_PAGES_LAST = HOUR;

/** Trying the small function first costs a heavy board a request, so it is done only this often. */
const HEAVY_FOR = DAY;
const WAIT_FOR_HEAVY_FUNCTION = 20 * SECOND;
const QUICK_ROUND = MINUTE;

/** Gives the source as it stands, if this task has ended its round. */
export async function runTask(runtime: Runtime, delivery: Delivery, task: Task): Promise<Source | undefined> {
  if (task.kind === "start") return startRound(runtime, delivery, task.source);
  const source = await runtime.store.sources.get(task.source);
  if (source && owesStep(source, task.round, task.step)) return runStep(runtime, delivery, source, task.step);
  // An earlier delivery did the step, and may have died before it sent the tasks that follow.
  if (source?.active && delivery.isRepeat) await runtime.queue.send(stepTasks(source, task.step));
  return undefined;
}

/** For a round that cannot go on. It counts as failed, so the operator hears of it. */
export async function failRound(runtime: Runtime, id: string, reason: string): Promise<void> {
  const { before, after } = await updateSource(runtime, id, (source) => abandonRound(source, reason, Date.now()));
  if (before && after) await afterUpdate(runtime, before, after);
}

/** Ends a round without touching its jobs, since that may be what keeps throwing. */
function abandonRound(source: Source, reason: string, now: Instant): Source | undefined {
  return source.round && endRound(source, { ...source.round, halt: { reason } }, quietEnding(source), now);
}

/** A due source begins a round. One whose lease has run out goes on with its round, from the steps still owed. */
function takeLease(source: Source, now: Instant): Source | undefined {
  if ((dueAt(source) ?? Infinity) > now + CLOCK_SLACK) return undefined;
  const { round } = source;
  if (!round) return { ...source, rounds: source.rounds + 1, round: newRound(source, now), asked: undefined };
  if (Math.max(round.revivals, round.restarts) >= MAX_REVIVALS) {
    return abandonRound(source, "the round's tasks keep dying or getting lost", now);
  }
  const revived = { ...round, leaseUntil: now + LEASE, revivals: round.revivals + 1 };
  if (round.list || now - round.activeAt <= SAVED_PAGES_LAST) return { ...source, round: revived };
  return { ...source, round: restartRound({ ...revived, restarts: round.restarts + 1 }, now) };
}

/**
 * Nothing counts the deaths of a task that holds no lease, and nothing keeps a second one from starting beside it. So a
 * round probes first only on a task's first delivery, and only where the last round was quick.
 */
export function mayProbe(source: Source): boolean {
  const { round, last, list, heavyUntil = 0 } = source;
  if (round || !last || !list?.landmarks || heavyUntil > Date.now()) return false;
  return last.finishedAt - last.startedAt < QUICK_ROUND && boardOf(source.config).site === undefined;
}

/** Most rounds find the list unchanged. They ask first and take no lease, so that the whole round is one write. */
async function startRound(runtime: Runtime, delivery: Delivery, id: string): Promise<Source | undefined> {
  const source = await runtime.store.sources.get(id);
  const leased = source && !delivery.isRepeat && mayProbe(source) ? takeLease(source, Date.now()) : undefined;
  if (!leased?.round) return startUnderLease(runtime, delivery, id, source);

  const context = stepContext(runtime, delivery, leased, leased.round);
  const pages = openRoundPages(context);
  const result = await probeList(context, pages);
  const withProbe = ({ stamp }: Source): Source | undefined => {
    if (stamp !== leased.stamp) return undefined;
    return result ? applyResult({ ...leased, round: context.round }, 1, result, context.counts) : leased;
  };
  const { after } = await updateSource(runtime, id, withProbe, source);
  // Someone has written meanwhile, perhaps to request a round that is fresher than this probe.
  if (!after) return startUnderLease(runtime, delivery, id);
  if (result) return continueRound(context, leased, after, result);
  return storeResult({ ...context, source: after }, 1, await readChangedList(context, pages));
}

async function startUnderLease(
  runtime: Runtime,
  delivery: Delivery,
  id: string,
  known?: Source,
): Promise<Source | undefined> {
  const { before, after } = await updateSource(runtime, id, (source) => takeLease(source, Date.now()), known);
  if (!before || !after) {
    // An earlier delivery may have taken the lease and died.
    if (before?.active && delivery.isRepeat) await runtime.queue.send(stepTasks(before));
    return undefined;
  }
  await afterUpdate(runtime, before, after);
  if (!after.round) return after;
  if (!before.round && owesStep(after, after.rounds, 1)) return runStep(runtime, delivery, after, 1);
  await runtime.queue.send(stepTasks(after));
  return undefined;
}

function performStep(context: StepContext, step: Step): Promise<StepResult> | StepResult {
  const { round, board } = context;
  if (step.kind === "finish") return runFinishStep(context);
  if (round.halt) return { next: [] };
  if (step.kind === "pages") return runPagesStep(context, step);
  if (step.kind === "details") return runDetailsStep(context, step);
  return board.site ? crawlSite(context, board.site) : runPlanStep(context);
}

/** On AWS most functions have little memory and time, so a list that has outgrown them is read by one with more. */
function belongsToHeavyFunction(context: StepContext, { kind }: Step): boolean {
  const { runtime, source, round } = context;
  const readsList = !round.halt && (kind === "plan" || kind === "pages") && listLimitsOf(context) !== undefined;
  return readsList && runtime.handOver !== undefined && (source.heavyUntil ?? 0) > Date.now();
}

async function runStep(
  runtime: Runtime,
  delivery: Delivery,
  source: SourceInRound,
  number: number,
): Promise<Source | undefined> {
  const { round } = source;
  const { id } = source.config;
  const step = round.steps[number] as Step;
  const context = stepContext(runtime, delivery, source, round);

  let result: StepResult;
  if (!belongsToHeavyFunction(context, step)) result = await performStep(context, step);
  else if (await runtime.handOver?.({ kind: step.kind, source: id, round: round.number, step: number })) {
    await renewLease(runtime.store, id, round.number);
    return undefined;
  } else result = { next: [step], notBefore: Date.now() + WAIT_FOR_HEAVY_FUNCTION };
  return storeResult(context, number, result);
}

async function storeResult(context: StepContext, number: number, result: StepResult): Promise<Source | undefined> {
  const { runtime, source, round, counts } = context;
  const withResult = (current: Source): Source | undefined =>
    owesStep(current, round.number, number) ? applyResult(current, number, result, counts) : undefined;
  // Steps that run side by side have probably written meanwhile, and a write that fails costs more than a read.
  const isOnlyStep = Object.keys(round.steps).length === 1;
  const { before, after } = await updateSource(runtime, source.config.id, withResult, isOnlyStep ? source : undefined);
  return before && after ? continueRound(context, before, after, result) : undefined;
}

/** A task saves a trip through the queue where only the finish is left, or the list has left one step of postings' pages. */
function goesStraightOn(tasks: QueuedTask[], { list }: StepResult, { handOnAt }: Delivery): boolean {
  const onlyKind = tasks.length === 1 ? tasks[0]?.task.kind : undefined;
  return onlyKind === "finish" || (onlyKind === "details" && list !== undefined && Date.now() < handOnAt);
}

/** Sends the tasks that follow from a result, once it is stored. */
async function continueRound(
  { runtime, delivery }: StepContext,
  before: Source,
  after: Source,
  result: StepResult,
): Promise<Source | undefined> {
  const tasks = stepTasks(after, before.round?.lastStep, delayUntil(result.notBefore));
  const goesOn = goesStraightOn(tasks, result, delivery);
  if (!goesOn) await runtime.queue.send(tasks);
  await afterUpdate(runtime, before, after, result.pageBlob);
  if (!after.round) return after;
  return goesOn ? runStep(runtime, delivery, { ...after, round: after.round }, after.round.lastStep) : undefined;
}

/** Tasks that a host has put off come back spread out, not all at once. */
function delayUntil(at: Instant = 0): number {
  const wait = at - Date.now();
  return wait > 0 ? Math.ceil(wait * (1 + Math.random() / 4)) : 0;
}

/** Strikes a step off and adds those that follow from it. The last step of a fan-out brings on the next phase. */
function applyResult(source: SourceInRound, number: number, result: StepResult, counts: RoundCounts): Source {
  const now = Date.now();
  const { [number]: done, ...others } = source.round.steps;
  const halt = source.round.halt ?? result.halt;
  const added = halt ? [] : [...result.next];
  if (Object.keys(others).length === 0 && added.length === 0) {
    added.push({ kind: done?.kind === "pages" && !halt ? "plan" : "finish" });
  }

  const round: Round = {
    ...withSteps(source.round, others, added),
    activeAt: now,
    leaseUntil: Math.max(source.round.leaseUntil, Math.max(now, result.notBefore ?? 0) + LEASE),
    revivals: 0,
    pageBlobs: result.list ? [] : source.round.pageBlobs.concat(result.pageBlob ?? []),
    tally: addRoundCounts(source.round.tally, counts),
    list: result.list?.outcome ?? source.round.list,
    halt,
  };
  const updated: Source = { ...source, ...result.list?.learned, round };
  if (result.isHeavy) updated.heavyUntil = now + HEAVY_FOR;
  return result.ending ? endRound(updated, round, result.ending, now) : updated;
}

/** `after` is absent where `change` left the source as it was. */
async function updateSource(
  { store }: Runtime,
  id: string,
  change: (source: Source) => Source | undefined,
  known?: Source,
): Promise<{ before?: Source; after?: Source }> {
  let before: Source | undefined;
  function noteAndChange(source: Source): Source | undefined {
    before = source;
    return change(source);
  }
  const after = await store.sources.update(id, noteAndChange, known);
  return { before, after };
}

/** Records a round that has ended, starts the one that was requested meanwhile, and deletes what is no longer needed. */
async function afterUpdate(runtime: Runtime, before: Source, after: Source, pageBlob?: string): Promise<void> {
  const { store } = runtime;
  const ended = after.round ? undefined : after.last;
  if (ended) {
    if (after.asked) await runtime.queue.send([startTask(after)]);
    runtime.observe({ kind: "round", source: after.config.id, summary: ended });
    if (!after.idleRounds) await store.sources.logRound(after.config.id, ended, before.idleRounds);
    if (ended.sweep) await deleteStrayBlobs(store, after);
  }
  await deleteReplacedBlobs(store, before, after, pageBlob);
}

// The sizes and times of the stack's parts. They stand in one place because the template, the functions and the cost
// model must all agree on them.

import { LIST_LIMITS, type ReplyLimits } from "../fetch/http/reply-limits.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../model/time.ts";

export const FUNCTIONS = {
  // A message stays hidden for six time-outs, which must be less than a round's lease.
  planner: { memoryMb: 512, timeoutMs: 2 * MINUTE },
  worker: { memoryMb: 512, timeoutMs: 2 * MINUTE },
  // Lambda's longest time, and the memory to read a list at its largest.
  heavy: { memoryMb: 2048, timeoutMs: 15 * MINUTE },
  // Chromium needs a whole core, which comes with the memory.
  render: { memoryMb: 2048, timeoutMs: 2 * MINUTE },
  monitor: { memoryMb: 512, timeoutMs: 4 * MINUTE },
  sweep: { memoryMb: 512, timeoutMs: 4 * MINUTE },
  // A whole core, and room for a site at its largest. A run ends before the next is due.
  publisher: { memoryMb: 1769, timeoutMs: 14 * MINUTE },
  setup: { memoryMb: 1024, timeoutMs: 15 * MINUTE },
};

export type FunctionName = keyof typeof FUNCTIONS;

/** What Lambda allows a new account: instances at once, and memory for each. */
export const NEW_ACCOUNT_QUOTA = { instances: 10, memoryMb: 3008 };

/** The least that Lambda takes, and the most that fits a new account's quota. */
export const DEFAULT_CONCURRENCY = 2;

/** One each for the tick, the monitor, its alerts, a sweep and a deploy. */
const SINGLE_INSTANCES = 5;

/** The instances of `render` and `heavy` together. */
export const spareInstanceCount = (concurrency: number): number => concurrency - 1;

/** The planner and the worker each run `concurrency` instances. */
export function maxInstances(concurrency: number, hasPublisher: boolean): number {
  return 2 * concurrency + spareInstanceCount(concurrency) + SINGLE_INSTANCES + (hasPublisher ? 1 : 0);
}

/** Lambda bills an invocation's waiting once, however many tasks share it. So batches are large. */
export const TASKS_IN_BATCH = 40;

/** How many of a batch's tasks run side by side. Each may hold a list in memory. */
export const TASKS_AT_ONCE = 10;

/** How long Lambda gathers a batch. A tick sends its rounds together, and the tasks that follow them trickle in. */
export const BATCH_WINDOW_MS = { planner: 2 * SECOND, worker: 20 * SECOND };

/** A planner's task that needs longer saves its place and goes on in a worker, so that other rounds can start. */
export const PLANNER_TURN_MS = 15 * SECOND;

/**
 * A task that would wait longer for its host sends a delayed message instead, since Lambda bills waiting. That costs
 * several writes, so this is enough for all the tasks that run at once to share one host at the default rate.
 */
export const LAMBDA_PATIENCE_MS = 6 * SECOND;

/** `TASKS_AT_ONCE` such lists fit the planner's memory, and one that is begun in time ends before the time-out. */
export const LIST_LIMITS_IN_BATCH: ReplyLimits = { mb: 4, ms: MINUTE };

/** This leaves `heavy` the time to parse and store the list. */
export const LIST_LIMITS_IN_HEAVY: ReplyLimits = { mb: LIST_LIMITS.mb, ms: 12 * MINUTE };

/** How long a call of `heavy` may wait while Lambda is throttled. */
export const HEAVY_EVENT_AGE_MS = 2 * MINUTE;

/** How often the planner looks for sources that are due. */
export const TICK_MS = MINUTE;

/** How often the monitor sends the operator's mail. */
export const MONITOR_MS = 10 * MINUTE;

/** How often it measures health, for which it reads every source. */
export const HEALTH_CHECK_MS = HOUR;

/** A run of the alerts ends before the next begins, and its claim on a delivery outlasts the slowest send. */
export const ALERT_TIMES = { everyMs: MINUTE, runMs: 30 * SECOND, claimMs: 2 * MINUTE };

/** How often the site and the data files are brought up to date. */
export const PUBLISH_MS = 15 * MINUTE;

/** When the state machine reports on the week's sweeps, in UTC. Weekdays count from Sunday as 0. */
export const WEEKLY_SWEEP = { weekday: 0, hour: 3 };

/** After this, the sweep's state machine stops waiting and reports. */
export const MAX_SWEEP_MS = DAY;

/**
 * What is billed by the month. An alarm is billed for each metric that it reads, and a metric of the stack's own for
 * each hour in which it is sent. Only the heartbeat is sent while all is well. A test holds these to the template.
 */
export const MONTHLY_ITEMS = { steadyMetrics: 1, alarmMetrics: 11, polledQueues: 2 };

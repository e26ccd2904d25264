// The handlers of all the Lambda functions but `render`, which has a bundle of its own. Each takes its event apart and
// calls `shared/`. The stack names a handler by its export here, as in `index.planner`.

import type {
  CloudFormationCustomResourceEvent,
  Context,
  ScheduledEvent,
  SQSBatchResponse,
  SQSEvent,
} from "aws-lambda";
import { runCustomResource } from "../shared/aws/lambda/custom-resource.ts";
import type { HeavyCall } from "../shared/aws/lambda/hand-over.ts";
import { monitorSources, sendDueAlerts } from "../shared/aws/lambda/monitor.ts";
import {
  heavyRuntime,
  stackReveal,
  stackRuntime,
  stackSpares,
  stackSqs,
  stackStore,
} from "../shared/aws/lambda/runtime.ts";
import type { SetupProperties } from "../shared/aws/lambda/setup.ts";
import { applyDeployment } from "../shared/aws/lambda/setup.ts";
import type { SweepCall, SweepStepResult } from "../shared/aws/lambda/sweep.ts";
import { runSweepStep } from "../shared/aws/lambda/sweep.ts";
import { withTelemetry } from "../shared/aws/lambda/telemetry.ts";
import { PLANNER_TURN_MS } from "../shared/aws/sizing.ts";
import { parseSweepInput } from "../shared/crawl/sweep-many.ts";
import { handleTasks, handleUnqueuedTasks } from "./tasks.ts";
import { handleTick } from "./tick.ts";

/** The schedule calls it each minute, to start the rounds that are due. Its queue calls it with tasks. */
export function planner(event: ScheduledEvent | SQSEvent, context: Context): Promise<SQSBatchResponse | undefined> {
  return withTelemetry(context, async (telemetry) => {
    const runtime = await stackRuntime(telemetry.observe);
    if ("Records" in event) return handleTasks(runtime, event, context, PLANNER_TURN_MS);
    await handleTick(runtime, stackSqs, telemetry);
    return undefined;
  });
}

export function worker(event: SQSEvent, context: Context): Promise<SQSBatchResponse> {
  return withTelemetry(context, async ({ observe }) => handleTasks(await stackRuntime(observe), event, context));
}

/** Runs one task whose list is too large or too slow for the others. If it fails, the round's lease brings it back. */
export function heavy({ task, booking }: HeavyCall, context: Context): Promise<void> {
  return withTelemetry(context, async ({ observe }) => {
    await handleUnqueuedTasks(await heavyRuntime(observe), [task], context);
    const spares = await stackSpares();
    await spares.release(booking);
  });
}

/** Two schedules call it: one for the alerts, and one for the sources' health and the operator's mail. */
export function monitor(event: { alerts?: true }, context: Context): Promise<void> {
  return withTelemetry(context, async (telemetry) => {
    const store = await stackStore();
    if (event.alerts) await sendDueAlerts(store, stackReveal, telemetry);
    else await monitorSources(store, telemetry);
  });
}

export function sweep({ step, input, startedAt, from }: SweepCall, context: Context): Promise<SweepStepResult> {
  return withTelemetry(context, async (telemetry) => {
    const sweep = { ...parseSweepInput(input), startedAt: Date.parse(startedAt) };
    return runSweepStep(await stackStore(), { step, sweep, from }, telemetry);
  });
}

/** Only a stack with a `publish` key has it, so the other functions start without loading its code. */
export function publisher(_event: ScheduledEvent, context: Context): Promise<void> {
  return withTelemetry(context, async (telemetry) => {
    const { runPublisher } = await import("../shared/aws/publish/publisher.ts");
    await runPublisher(await stackStore(), context.getRemainingTimeInMillis(), telemetry);
  });
}

/** CloudFormation calls it in each deploy. A deletion does nothing: the table stays, and so do the SES identities. */
export function setup(event: CloudFormationCustomResourceEvent<SetupProperties>, context: Context): Promise<void> {
  return withTelemetry(context, (telemetry) =>
    runCustomResource(event, context.getRemainingTimeInMillis(), telemetry, async () => {
      if (event.RequestType !== "Delete") await applyDeployment(event.ResourceProperties, event.StackId, telemetry);
    }),
  );
}

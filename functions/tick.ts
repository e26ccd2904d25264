import type { SQSClient } from "@aws-sdk/client-sqs";
import type { Telemetry } from "../shared/aws/lambda/telemetry.ts";
import { runTick } from "../shared/aws/lambda/tick.ts";
import { PLANNER_TURN_MS, TICK_MS } from "../shared/aws/sizing.ts";
import type { Runtime } from "../shared/crawl/runtime.ts";
import { handleUnqueuedTasks } from "./tasks.ts";

/** The rounds that a tick keeps end, or hand on to the queue, before the next tick begins. */
export async function handleTick(runtime: Runtime, sqs: Pick<SQSClient, "send">, telemetry: Telemetry): Promise<void> {
  const kept = await runTick(runtime, sqs, telemetry);
  await handleUnqueuedTasks(runtime, kept, { getRemainingTimeInMillis: () => TICK_MS }, PLANNER_TURN_MS);
}

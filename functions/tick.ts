import type { SQSClient } from "@aws-sdk/client-sqs";
import type { Telemetry } from "../shared/aws/lambda/telemetry.ts";
import { runTick } from "../shared/aws/lambda/tick.ts";
import { PLANNER_TURN_MS, TICK_MS } from "../shared/aws/sizing.ts";
import type { Runtime } from "../shared/crawl/runtime.ts";
import { SECOND } from "../shared/model/time.ts";
import { handleUnqueuedTasks } from "./tasks.ts";

/** Tasks are stopped 20 seconds before their time is up, and save their place in a few. So a tick ends before the next. */
const TIME_FOR_ROUNDS_MS = TICK_MS + 12 * SECOND;

/** Starts the rounds that are due, and runs the quick ones. Those that it cannot finish go on through the queue. */
export async function handleTick(runtime: Runtime, sqs: Pick<SQSClient, "send">, telemetry: Telemetry): Promise<void> {
  const endsAt = Date.now() + TIME_FOR_ROUNDS_MS;
  const kept = await runTick(runtime, sqs, telemetry);
  await handleUnqueuedTasks(runtime, kept, { getRemainingTimeInMillis: () => endsAt - Date.now() }, PLANNER_TURN_MS);
}

import type { SQSBatchResponse } from "aws-lambda";
import PQueue from "p-queue";
import { TASKS_AT_ONCE } from "../shared/aws/sizing.ts";
import { runTask } from "../shared/crawl/round/run-task.ts";
import type { Runtime } from "../shared/crawl/runtime.ts";
import { checkCareersPage } from "../shared/discover/careers-check.ts";
import { type Task, taskSchema } from "../shared/model/mirror/task.ts";
import { MINUTE, SECOND } from "../shared/model/time.ts";

/** No task runs longer, wherever it runs, so its place is saved and other sources get their turn. */
const LONGEST_TURN = MINUTE;
const TIME_TO_SAVE = 20 * SECOND;

/** What the handler needs of Lambda's context. `signal` asks its tasks to save their place now. */
export interface Invocation {
  getRemainingTimeInMillis(): number;
  signal?: AbortSignal;
}

/** What the handler needs of a record from SQS. */
interface Message {
  messageId: string;
  body: string;
  attributes: { ApproximateReceiveCount: string };
}

/** The handler for a batch of messages, on Lambda and on a laptop. `turnMs` is how long each task may go on asking. */
export async function handleTasks(
  runtime: Runtime,
  event: { Records: Message[] },
  context: Invocation,
  turnMs = LONGEST_TURN,
): Promise<SQSBatchResponse> {
  const remaining = context.getRemainingTimeInMillis();
  const batchEndsAt = Date.now() + Math.min(LONGEST_TURN, remaining / 3);
  const stopper = new AbortController();
  const stop = (): void => stopper.abort();
  const timer = setTimeout(stop, remaining - Math.min(TIME_TO_SAVE, remaining / 3));
  context.signal?.addEventListener("abort", stop);
  if (context.signal?.aborted) stop();

  async function handle({ body, messageId, attributes }: Message): Promise<SQSBatchResponse["batchItemFailures"]> {
    let task: Task | undefined;
    try {
      task = taskSchema.parse(JSON.parse(body));
      const isRepeat = Number(attributes.ApproximateReceiveCount) > 1;
      const handOnAt = Math.min(batchEndsAt, Date.now() + turnMs);
      const ended = await runTask(runtime, { handOnAt, signal: stopper.signal, isRepeat }, task);
      // A round that found its board missing or empty may be followed by a check of the employer's careers page.
      if (ended?.lapse) await checkCareersPage(runtime, task.source, stopper.signal);
      return [];
    } catch (error) {
      runtime.observe({ kind: "error", task, error });
      return [{ itemIdentifier: messageId }];
    }
  }

  const pool = new PQueue({ concurrency: TASKS_AT_ONCE });
  const failures = await pool.addAll(event.Records.map((message) => () => handle(message)));
  clearTimeout(timer);
  context.signal?.removeEventListener("abort", stop);
  return { batchItemFailures: failures.flat() };
}

/** Runs tasks that came on no queue. One that fails is not repeated: a later tick finds its work still owed. */
export async function handleUnqueuedTasks(
  runtime: Runtime,
  tasks: Task[],
  context: Invocation,
  turnMs?: number,
): Promise<void> {
  const attributes = { ApproximateReceiveCount: "1" };
  const Records = tasks.map((task) => ({ messageId: task.source, body: JSON.stringify(task), attributes }));
  await handleTasks(runtime, { Records }, context, turnMs);
}

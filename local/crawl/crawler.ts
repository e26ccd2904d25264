// The local counterpart of the Lambda workers: the same task handler, fed by a queue in this process.
import { setMaxListeners } from "node:events";
import { handleTasks } from "../../functions/tasks.ts";
import { readParameter } from "../../shared/aws/ssm.ts";
import { failRound } from "../../shared/crawl/round/run-task.ts";
import { releaseLease } from "../../shared/crawl/round/state.ts";
import type { CrawlEvent, Runtime } from "../../shared/crawl/runtime.ts";
import { LIST_LIMITS } from "../../shared/fetch/http/reply-limits.ts";
import { openFetcher } from "../../shared/fetch/open-fetcher.ts";
import { createReveal } from "../../shared/fetch/secrets.ts";
import type { Config } from "../../shared/model/config/config.ts";
import { messageOf } from "../../shared/model/errors.ts";
import { limitHeapGrowth } from "../../shared/model/heap.ts";
import { MINUTE, SECOND } from "../../shared/model/time.ts";
import type { Store } from "../../shared/store/store.ts";
import { DatabaseError } from "../errors.ts";
import { diskArchive } from "./archive.ts";
import { createLocalQueue } from "./queue.ts";

/** The time that a task is told it has. It hands over to a new task long before, unless it waits for a slow list. */
const TASK_MS = LIST_LIMITS.ms + 5 * MINUTE;

interface CrawlerOptions {
  store: Store;
  config: Config;
  /** Without it, no reply is archived. */
  dataDir?: string;
  /** Makes every task save its place and end. */
  signal: AbortSignal;
  observe(event: CrawlEvent): void;
}

export interface Crawler {
  runtime: Runtime;
  /** Resolves when no task is left. */
  drain(): Promise<void>;
  /** Throws if the data folder has failed a task. The crawler has then stopped, and its rounds stay as they were. */
  throwIfFailed(): void;
  close(): Promise<void>;
}

/** The caller must hold the crawl lock. */
export function startCrawler({ store, config, dataDir, signal: stop, observe }: CrawlerOptions): Crawler {
  const databaseFailure = new AbortController();
  const signal = AbortSignal.any([stop, databaseFailure.signal]);
  limitHeapGrowth();
  const fetcher = openFetcher({ documents: store.documents, config, readParameter });
  /** By source. The handler reports a task's error as an event, and tells the queue only that the task failed. */
  const lastErrors = new Map<string, unknown>();
  const roundsFailing: Promise<void>[] = [];
  const queue = createLocalQueue({
    onError({ source }, error) {
      if (databaseFailure.signal.aborted) return;
      const reason = `an internal error stopped the round: ${messageOf(lastErrors.get(source) ?? error)}`;
      const failing = failRound(runtime, source, reason).catch((error: unknown) => observe({ kind: "error", error }));
      roundsFailing.push(failing);
    },
  });
  const runtime: Runtime = {
    store,
    queue,
    fetch: fetcher.fetch,
    reveal: createReveal(readParameter),
    archive: dataDir === undefined ? undefined : config.archive && diskArchive(dataDir, config.archive),
    patienceMs: 10 * SECOND,
    observe(event) {
      if (event.kind === "error" && event.error instanceof DatabaseError) return databaseFailure.abort(event.error);
      if (event.kind === "error" && event.task) lastErrors.set(event.task.source, event.error);
      observe(event);
    },
  };
  setMaxListeners(0, signal);
  queue.consume((event) => handleTasks(runtime, event, { getRemainingTimeInMillis: () => TASK_MS, signal }));
  signal.addEventListener("abort", () => void queue.stop());

  return {
    runtime,
    async drain() {
      await queue.drain();
      await Promise.all(roundsFailing.splice(0));
    },
    throwIfFailed: () => databaseFailure.signal.throwIfAborted(),
    async close() {
      await queue.stop();
      await fetcher.close();
    },
  };
}

/** Frees the rounds that a dead process left running. Call it only with the crawl lock, and with no task running. */
export async function releaseLeases(store: Store): Promise<void> {
  for (const { config, round } of await store.sources.list()) {
    if (round?.leaseUntil) await releaseLease({ store }, config.id);
  }
}

// Things that expire: cached values, waits and deadlines. They use the global timers and `Date`, which tests replace.

import { DAY, type Instant, isWithin } from "../model/time.ts";
import { timedOut } from "./errors.ts";

const MAX_CACHED_KEYS = 10_000;

/** Remembers each result of `load` for `ms`. Concurrent callers share one call, and a failure is not remembered. */
export function cachedFor<T>(ms: number, load: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const cache = new Map<string, { at: Instant; result: Promise<T> }>();
  return (key) => {
    const cached = cache.get(key);
    if (cached && isWithin(ms, cached.at)) return cached.result;
    if (cache.size >= MAX_CACHED_KEYS) cache.clear();
    const result = load(key);
    cache.set(key, { at: Date.now(), result });
    result.catch(() => cache.delete(key));
    return result;
  };
}

/** Thousands of requests may share one signal, and a set takes them far faster than the signal itself does. */
const ABORT_LISTENERS = new WeakMap<AbortSignal, Set<() => void>>();

function listenersOf(signal: AbortSignal): Set<() => void> {
  const known = ABORT_LISTENERS.get(signal);
  if (known) return known;
  const listeners = new Set<() => void>();
  ABORT_LISTENERS.set(signal, listeners);
  signal.addEventListener("abort", () => {
    for (const listener of listeners) listener();
  });
  return listeners;
}

/** Returns the function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  const listeners = signal && listenersOf(signal).add(listener);
  return () => listeners?.delete(listener);
}

/** The result of `work`, or `undefined` after `ms` or on the signal. `work` itself is left running. */
export function waitFor<T>(work: Promise<T>, ms: number, signal?: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(giveUp, ms);
    const stopListening = onAbort(signal, giveUp);
    function cleanUp(): void {
      clearTimeout(timer);
      stopListening();
    }
    function giveUp(): void {
      cleanUp();
      resolve(undefined);
    }
    work.then(resolve, reject).finally(cleanUp);
    if (signal?.aborted) giveUp();
  });
}

interface Deadline {
  /** Moves the deadline back by `ms`, but to no more than `maxLeftMs` from now. */
  extend(ms: number, maxLeftMs?: number): void;
  cancel(): void;
}

export function startDeadline(ms: number, onPassed: () => void): Deadline {
  let at = performance.now() + ms;
  // Each piece of a reply extends the deadline, so the timer is set again only when it fires too early.
  let timerAt = at;
  let timer = setTimeout(check, ms);
  function check(): void {
    const extendedMs = at - timerAt;
    timerAt = at;
    if (extendedMs > 0) timer = setTimeout(check, extendedMs);
    else onPassed();
  }
  return {
    extend(byMs, maxLeftMs = DAY) {
      at = Math.min(at + byMs, performance.now() + maxLeftMs);
    },
    cancel: () => clearTimeout(timer),
  };
}

/**
 * Aborts `work` after `ms` or on the signal, and throws at once, however long `work` takes to notice. `work` may extend
 * its deadline.
 */
export function withTimeLimit<T>(
  ms: number,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal, deadline: Pick<Deadline, "extend">) => Promise<T>,
): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const controller = new AbortController();
    const deadline = startDeadline(ms, () => giveUp(timedOut()));
    const stopListening = onAbort(signal, () => giveUp(signal?.reason));
    function cleanUp(): void {
      deadline.cancel();
      stopListening();
    }
    function giveUp(reason: unknown): void {
      cleanUp();
      reject(reason);
      controller.abort();
    }
    work(controller.signal, deadline).then(resolve, reject).finally(cleanUp);
  });
}

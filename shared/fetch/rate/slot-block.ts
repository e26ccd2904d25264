// How many slots a worker books at once. A long block saves writes to the store, but the slots that it leaves unused
// are lost to the other workers on that host.

import { type Instant, SECOND } from "../../model/time.ts";

/** A stretch of a host's time that belongs to one worker, from its first slot to its last. */
export interface SlotBlock {
  first: Instant;
  last: Instant;
  /** How many of its slots were granted. */
  used: number;
}

interface Demand {
  intervalMs: number;
  /** How many requests wait in this worker. */
  waiting: number;
  /** This worker's previous block. */
  previous: SlotBlock | undefined;
  /** The last slot that any worker has booked. */
  bookedTo: Instant;
  storeLatencyMs: number;
}

const USUAL_BLOCK_MS = 250;
const MIN_BLOCK_MS = 25;
/** The longest that unused slots can hold up the next worker, unless the store is slow. */
const MAX_BLOCK_MS = SECOND;
const MAX_BLOCK_MS_ON_SLOW_STORE = 5 * SECOND;
/** Slots for requests that are waiting already will not go unused, so they may take this long. */
const MAX_AWAITED_BLOCK_MS = 3 * SECOND;
/** A small round makes this many requests, and should fit in one block. */
const SLOTS_IN_SMALL_ROUND = 3;
/** On a contended host, a block may have this many times the slots that the previous one used. */
const GROWTH = 1.5;
/** A block's last slot may be used late by this share of an interval. */
const LATENESS = 0.1;
/** Keeps a division that should be whole from being rounded down to one less. */
const EPSILON = 1e-6;

/** Alone on a host, a worker books ahead to save writes. Among others, it books what it has shown it can use. */
function wantedMs(first: Instant, { intervalMs, waiting, previous, bookedTo }: Demand): number {
  const smallRoundMs = (SLOTS_IN_SMALL_ROUND - 1) * intervalMs;
  const fullMs = Math.min(MAX_BLOCK_MS, Math.max(USUAL_BLOCK_MS, smallRoundMs));
  const aloneMs = Math.max(fullMs, Math.min(MAX_AWAITED_BLOCK_MS, (waiting - 1) * intervalMs));
  if (!previous) return aloneMs;

  const hasAnotherBooked = previous.last !== bookedTo;
  const isRecentlyBooked = first - bookedTo < intervalMs + MAX_BLOCK_MS;
  if (!hasAnotherBooked || !isRecentlyBooked) return aloneMs;

  const slots = Math.max(waiting, Math.floor(previous.used * GROWTH));
  return Math.min(fullMs, Math.max(MIN_BLOCK_MS, (slots - 1) * intervalMs));
}

export function planBlock(first: Instant, demand: Demand): SlotBlock {
  const { intervalMs, storeLatencyMs } = demand;
  const intervals = Math.floor(wantedMs(first, demand) / intervalMs + EPSILON);
  // A block must outlast the write that books it, or all its slots would be missed.
  const minMs = Math.min(2 * storeLatencyMs, MAX_BLOCK_MS_ON_SLOW_STORE) - intervalMs * LATENESS;
  return { first, last: first + Math.max(intervals * intervalMs, minMs), used: 0 };
}

/** The block's next slot at or after `earliest`, unless the block is over by then. */
export function nextSlotIn(block: SlotBlock, earliest: Instant, intervalMs: number): Instant | undefined {
  if (earliest > block.last + intervalMs * LATENESS) return undefined;
  return Math.max(block.first, earliest);
}

// Which of the due rounds start in this minute. Hosts take turns, and each gets only as many rounds as its rate can
// serve in a minute. The rest stay due, and hold no lease that could run out while they wait.

import { newRound } from "../../crawl/round/state.ts";
import { rateAt } from "../../fetch/rate/host-limits.ts";
import { groupBy } from "../../model/collections.ts";
import type { Source } from "../../model/mirror/source.ts";
import { dueAt } from "../../model/mirror/source.ts";
import type { Instant } from "../../model/time.ts";
import { SECOND } from "../../model/time.ts";
import { boardOf } from "../../sources/index.ts";
import { TICK_MS } from "../sizing.ts";
import type { SharedHost } from "./shared-hosts.ts";

/** A long round counts as this share of its host's minute, so that one first load never shuts the others out. */
const LONG_ROUND_SHARE = 1 / 8;
/** Sources are read this many at a time, so few are read in vain once their host is full. */
const SOURCES_IN_READ = 25;

export interface Admission {
  /** Longest due first. Those that are in a round are among them. */
  dueIds: string[];
  /** The sources whose rounds are queued or running. */
  busy: Source[];
  /** By source. One that is missing has a host to itself. */
  hosts: Map<string, SharedHost>;
  /** The most rounds to start. */
  room: number;
  readSources(ids: string[]): Promise<Source[]>;
  now: Instant;
}

/** Infinite for a first load or a sweep that may ask for many pages. */
function expectedRequests(source: Source, now: Instant): number {
  const { last, list } = source;
  const { sweep, tally } = source.round ?? newRound(source, now);
  const hasManyPages = (list?.pages ?? 0) > 1 || source.requests.detail > 0;
  if (sweep && hasManyPages) return Infinity;
  if (!last && boardOf(source.config).list.paging === "numbered") return Infinity;
  // A sweep's count says nothing of the round after it.
  const usual = last && !last.sweep ? last.listRequests : 1;
  return Math.max(1, usual, tally.listRequests + tally.detailRequests);
}

/** Each host's first source comes before any host's second. */
function inTurns(ids: string[], hosts: Admission["hosts"]): string[] {
  const byHost = groupBy(ids, (id) => hosts.get(id) ?? id);
  const turns = [...byHost.values()].flatMap((onHost) => onHost.map((id, turn) => ({ id, turn })));
  return turns.sort((a, b) => a.turn - b.turn).map(({ id }) => id);
}

/** `heldBack` counts the sources that had to be passed over. A round that was started by hand may be among them. */
export async function admitRounds(admission: Admission): Promise<{ admitted: Source[]; heldBack: number }> {
  const { dueIds, busy, hosts, room, readSources, now } = admission;
  /** The requests that each host's rounds are expected to make. */
  const taken = new Map<SharedHost, number>();
  const requestsInTick = (host: SharedHost): number => (rateAt(host, now) * TICK_MS) / SECOND;

  function take(source: Source): void {
    const host = hosts.get(source.config.id);
    if (!host) return;
    const requests = Math.min(LONG_ROUND_SHARE * requestsInTick(host), expectedRequests(source, now));
    taken.set(host, (taken.get(host) ?? 0) + Math.max(1, requests));
  }

  function hasRoomOnHost(id: string): boolean {
    const host = hosts.get(id);
    return !host || (taken.get(host) ?? 0) < requestsInTick(host);
  }

  for (const source of busy) take(source);
  const unstarted = new Set(dueIds);
  for (const { config } of busy) unstarted.delete(config.id);
  let waiting = inTurns([...unstarted], hosts);
  const admitted: Source[] = [];
  while (admitted.length < room) {
    waiting = waiting.filter(hasRoomOnHost);
    const ids = waiting.splice(0, Math.min(SOURCES_IN_READ, room - admitted.length));
    if (ids.length === 0) break;
    const sources = await readSources(ids);
    sources.sort((a, b) => ids.indexOf(a.config.id) - ids.indexOf(b.config.id));
    for (const source of sources) {
      const { id } = source.config;
      // Its round may have been started by hand, or have ended since the index last saw it.
      const isDue = (dueAt(source) ?? Infinity) <= now;
      if (isDue && !hasRoomOnHost(id)) continue;
      unstarted.delete(id);
      if (isDue || source.round) take(source);
      if (isDue) admitted.push(source);
    }
  }
  return { admitted, heldBack: unstarted.size };
}

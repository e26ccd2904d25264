// Which postings' own pages a round asks for, and what follows for a job from the answer.

import { fractionOf } from "../../model/hash.ts";
import type { Absence, JobHead, JobHeads, LogEntry, PageCheck } from "../../model/mirror/head.ts";
import { isListed, jobsAmong } from "../../model/mirror/head.ts";
import type { Identity } from "../../model/mirror/posting.ts";
import type { Instant } from "../../model/time.ts";
import { DAY, HOUR, MINUTE, WEEK } from "../../model/time.ts";
import type { Bodies } from "./versions.ts";
import { isEdit, updateEntry } from "./versions.ts";

/** The waits after each attempt that settled nothing. The first ends with the round. */
const BACK_OFF = [0, 15 * MINUTE, HOUR, 4 * HOUR, DAY];

/** With weekly sweeps, a page that is due every three weeks is read at least every four. */
const REFRESH_EVERY = 3 * WEEK;

interface Period {
  from: Instant;
  to: Instant;
}

export interface DetailRules {
  round: number;
  now: Instant;
  details: boolean;
  /** Sweeps, and rounds after an incident, do not wait for a back-off. */
  skipsBackOff: boolean;
  /** Closures are on hold and cannot be released yet, so pages that are gone need not be asked again. */
  isHolding: boolean;
  /** In a sweep: the time since the last one. Each old page has its turn in some such period. */
  refresh?: Period;
}

/** Why a page is asked for: its details are owed, its job is a suspect, or a sweep is looking for silent edits. */
export type VisitPurpose = "owed" | "suspect" | "refresh";

export function isDetailOwed(head: JobHead, details: boolean): boolean {
  if (!isListed(head) || !head.hasPage) return false;
  if (head.lead) return head.lead === "unread";
  return details && (head.detail === undefined || head.stale === true);
}

export const isSuspectWithPage = (head: JobHead): boolean => !head.closed && head.absence !== undefined && head.hasPage;

export const hasFailedBefore = ({ retry, deadLink }: JobHead): boolean => retry !== undefined || deadLink === true;

/** A listed job whose page should work, to tell whether the site does. Each round gets another. */
export function samplePosting(heads: JobHeads, round: number): JobHead | undefined {
  const sound = jobsAmong(heads).filter((head) => isListed(head) && head.hasPage && !hasFailedBefore(head));
  return sound[Math.floor(fractionOf(String(round)) * sound.length)];
}

/** Each id has its turn at its own point of the cycle. */
function hasTurnIn({ from, to }: Period, id: string): boolean {
  const turnsBy = (at: Instant): number => Math.floor(at / REFRESH_EVERY + fractionOf(id));
  return turnsBy(to) > turnsBy(from);
}

/** Why a posting's page should be asked for in this round, if it should. */
export function purposeOfVisit(head: JobHead, rules: DetailRules): VisitPurpose | undefined {
  const { retry, absence } = head;
  if (head.closed || head.copyOf || !head.hasPage || retry?.round === rules.round) return undefined;
  if (absence?.page?.said === "gone" && rules.isHolding && !rules.skipsBackOff) return undefined;
  const isDue = !retry || rules.skipsBackOff || retry.at <= rules.now;
  if (absence) return isDue ? "suspect" : undefined;
  if (isDetailOwed(head, rules.details)) return isDue ? "owed" : undefined;
  const { refresh } = rules;
  const isOld = refresh !== undefined && head.seenAt < refresh.to;
  return rules.details && isOld && hasTurnIn(refresh, head.id) ? "refresh" : undefined;
}

/** What came of asking for a posting's page. */
export interface PostingVisit extends Pick<PageCheck, "said" | "how" | "look"> {
  /** The job as it stood when its page was asked for. */
  asked: JobHead;
  purpose: VisitPurpose;
  /** The name of the page's body, where it was live. */
  detail?: string;
  identity?: Identity;
  /** When the reply came. */
  at?: Instant;
}

function retryAfter(old: JobHead, { how }: PostingVisit, { round, now }: DetailRules): NonNullable<JobHead["retry"]> {
  const tries = (old.retry?.tries ?? 0) + 1;
  return { tries, round, at: now + (BACK_OFF[tries - 1] ?? DAY), reason: how };
}

function withIdentity(head: JobHead, { identity }: PostingVisit): JobHead {
  return identity ? { ...head, identity: { translations: head.identity?.translations, ...identity } } : head;
}

function recordSuspectPage(old: JobHead, absence: Absence, visit: PostingVisit, rules: DetailRules): LogEntry {
  const { said, how, look } = visit;
  const before = absence.page;
  const since = before?.said === said ? before.since : rules.now;
  const wasLive = before?.wasLive || said === "live" || undefined;
  const retry = retryAfter(old, visit, rules);
  // Only an answer from the round that closes it counts, so a page that is gone has no back-off.
  if (said === "gone" && !absence.verdict) retry.at = rules.now;
  return {
    head: { ...withIdentity(old, visit), absence: { ...absence, page: { said, how, since, wasLive, look } }, retry },
  };
}

function recordLeadPage(old: JobHead, visit: PostingVisit): LogEntry | undefined {
  const { detail, at } = visit;
  if (detail) return { head: { ...withIdentity(old, visit), retry: undefined, detail, readAt: at, lead: "posting" } };
  return old.lead === "unread" ? { head: { ...old, retry: undefined, lead: "no posting" } } : undefined;
}

function recordFailedPage(old: JobHead, visit: PostingVisit, rules: DetailRules): LogEntry | undefined {
  if (visit.purpose === "refresh") return undefined;
  const deadLink = old.deadLink || (visit.said === "gone" && old.detail === undefined) || undefined;
  return { head: { ...old, retry: retryAfter(old, visit, rules), deadLink } };
}

function recordDetails(old: JobHead, visit: PostingVisit, bodies: Bodies): LogEntry | undefined {
  const { detail, at } = visit;
  if (detail === old.detail && !old.stale && !old.retry) return undefined;
  const { stale, retry, deadLink, gainedPage, ...settled } = withIdentity(old, visit);
  const head = { ...settled, detail, readAt: at };
  if (old.nextRow) return updateEntry(old, head);
  if (old.detail === undefined) return old.firstLoad || gainedPage ? { head } : { head, firstDetails: true };
  return old.detail !== detail && isEdit(bodies, old, head) ? updateEntry(old, head) : { head };
}

/** `bodies` must hold the old and the new text of each job whose page differs. */
export function recordVisit(
  old: JobHead,
  visit: PostingVisit,
  bodies: Bodies,
  rules: DetailRules,
): LogEntry | undefined {
  // Another task has dealt with it, or the list has shown something newer, since the page was asked for.
  if (old !== visit.asked && JSON.stringify(old) !== JSON.stringify(visit.asked)) return undefined;
  if (old.absence) return recordSuspectPage(old, old.absence, visit, rules);
  if (old.lead && visit.said !== "nothing") return recordLeadPage(old, visit);
  return visit.detail === undefined ? recordFailedPage(old, visit, rules) : recordDetails(old, visit, bodies);
}

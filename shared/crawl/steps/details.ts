// The details step asks for postings' own pages: those that are owed, those of suspects, and in a sweep a share of the
// old ones. Several run side by side, each on its own lane of the jobs.

import { crc32 } from "node:zlib";
import { numbersBetween } from "../../model/collections.ts";
import { hashOf } from "../../model/hash.ts";
import type { Body, JobHead } from "../../model/mirror/head.ts";
import { jobsAmong, nameOfBody } from "../../model/mirror/head.ts";
import type { Step } from "../../model/mirror/round.ts";
import { SECOND } from "../../model/time.ts";
import { hasFailedLongEnough } from "../../plan/jobs/closing.ts";
import { recordCopies } from "../../plan/jobs/copies.ts";
import type { PostingVisit, VisitPurpose } from "../../plan/jobs/details.ts";
import { hasFailedBefore, purposeOfVisit, recordVisit, samplePosting } from "../../plan/jobs/details.ts";
import { DETAIL_FAILURES_IN_A_ROW } from "../../plan/schedule/trouble.ts";
import type { JobLog } from "../../store/job-log.ts";
import { archiveReply } from "../archive/replies.ts";
import type { SuspectAssessor } from "../gone/assess-suspect.ts";
import { createSuspectAssessor } from "../gone/assess-suspect.ts";
import { requestPostingPage } from "../request/send.ts";
import type { StepContext, StepResult } from "./context.ts";
import { detailRules, Interruption, laneCount } from "./context.ts";

const MIN_VISITS_IN_LANE = 25;
/** A task that is killed loses no more than this. */
const VISITS_IN_COMMIT = 50;
const COMMIT_EVERY = 10 * SECOND;

type DetailsStep = Extract<Step, { kind: "details" }>;
type Answer = Pick<PostingVisit, "said" | "how" | "look" | "at" | "identity"> & { body?: Body };
type Visited = PostingVisit & Answer;

interface DueVisit {
  head: JobHead;
  purpose: VisitPurpose;
  /** Its whole part is the lane, and the rest orders the lane. */
  turn: number;
}

/** The steps for the postings' pages that a list has left to ask for. */
export function detailSteps(context: StepContext, log: JobLog): Step[] {
  const rules = detailRules(context);
  const due = [...log.heads.values()].filter((head) => purposeOfVisit(head, rules));
  const lanes = laneCount(context.source, due.length, MIN_VISITS_IN_LANE);
  return numbersBetween(0, lanes - 1).map((lane) => ({ kind: "details", lane, lanes, after: -1 }));
}

/** Lanes share the jobs out by hash. The order differs from round to round, so broken pages never block the rest. */
function visitsDueIn(context: StepContext, log: JobLog, { lane, lanes, after }: DetailsStep): DueVisit[] {
  const rules = detailRules(context);
  const due: DueVisit[] = [];
  for (const head of log.heads.values()) {
    // Every lane works this out for every job, so it takes the cheapest hash.
    const turn = (crc32(`${rules.round}/${head.id}`) / 2 ** 32) * lanes;
    if (Math.floor(turn) !== lane || turn <= after) continue;
    const purpose = purposeOfVisit(head, rules);
    if (purpose) due.push({ head, purpose, turn });
  }
  return due.sort((a, b) => a.turn - b.turn);
}

async function askPage(context: StepContext, head: JobHead, assessor?: SuspectAssessor): Promise<Answer> {
  const page = await requestPostingPage(context, head);
  if ("failure" in page) return { said: "nothing", how: page.failure };
  const { reply, request, reading } = page;
  const at = Date.now();
  await archiveReply(context, at, { request, subject: { id: head.id }, reply });
  if (reply.lacks && reading.kind !== "posting") return { said: "nothing", how: reply.lacks };

  const assessed = await assessor?.assess(head, page);
  if (assessed?.said === "live" && reading.kind === "posting") return { ...assessed, identity: reading.identity };
  if (assessed) return assessed;
  switch (reading.kind) {
    case "gone":
      return { said: "gone", how: reading.proof };
    case "blank":
      return { said: "blank", how: reading.reason };
    case "refused":
      return { said: "nothing", how: reading.reason };
    case "posting": {
      const body = { extractor: context.board.extractor, fields: reading.fields };
      return { said: "live", how: "its page is live", at, body, identity: reading.identity };
    }
  }
}

/** A suspect's page, or a lead's, may well be gone or blank. It has failed only if it said nothing at all. */
function hasFailed({ said, asked, purpose }: PostingVisit): boolean {
  return purpose === "suspect" || asked.lead ? said === "nothing" : said !== "live";
}

const hasParsedPage = ({ counts, round }: StepContext): boolean => counts.parsed + round.tally.parsed > 0;

async function visitPosting(
  context: StepContext,
  { head, purpose }: DueVisit,
  assessor: SuspectAssessor,
): Promise<Visited> {
  const { runtime, source, round, counts } = context;
  const answer = await askPage(context, head, purpose === "suspect" ? assessor : undefined);
  const detail = answer.body && nameOfBody(hashOf(answer.body), head.detail);
  const visit = { ...answer, asked: head, purpose, detail };
  const failure = hasFailed(visit) ? visit.how : undefined;
  if (visit.said === "live" && purpose !== "suspect") counts.parsed++;
  if (failure !== undefined) {
    if (hasFailedBefore(head)) counts.failedAgain++;
    else counts.failed++;
    counts.lastFailure = failure;
  }
  runtime.observe({ kind: "fetched", source: source.config.id, round: round.number, what: "detail", failure });
  return visit;
}

/** Only a page's first text is packed. One that damage took is stored again alone, where older versions look for it. */
const isFirstReading = ({ detail, readAt }: JobHead): boolean => detail === undefined && readAt === undefined;

async function storeVisits(context: StepContext, log: JobLog, visits: Visited[]): Promise<void> {
  const { store } = context.runtime;
  const firstBodies = new Map<string, Body>();
  const laterBodies = new Map<string, Body>();
  const replacing: Visited[] = [];
  for (const visit of visits) {
    const { asked, purpose, detail, body } = visit;
    if (!detail || !body || purpose === "suspect" || detail === asked.detail) continue;
    if (isFirstReading(asked)) firstBodies.set(detail, body);
    else laterBodies.set(detail, body);
    if (asked.detail !== undefined) replacing.push(visit);
  }
  const packed = await store.bodies.pack(firstBodies);
  await store.bodies.put(laterBodies);
  const named = visits.map((visit) => {
    const name = visit.detail && isFirstReading(visit.asked) && packed.get(visit.detail);
    return name ? { ...visit, detail: name } : visit;
  });
  const bodies = new Map([...(await store.bodies.of(replacing.map(({ asked }) => asked))), ...laterBodies]);
  await log.commit(context.round.number, (heads) =>
    named
      .map((visit) => recordVisit(heads.get(visit.asked.id) ?? visit.asked, visit, bodies, detailRules(context)))
      .filter((entry) => entry !== undefined),
  );
  context.counts.silentEdits += replacing.filter(({ purpose }) => purpose === "refresh").length;
}

/** Asks for a sound posting's page, to tell some pages that fail from a site whose pages all do. */
async function checkSiteWorks(context: StepContext, log: JobLog): Promise<void> {
  const sample = hasParsedPage(context) ? undefined : samplePosting(log.heads, context.round.number);
  if (!sample) return;
  const { said } = await askPage(context, sample);
  if (said === "live") context.counts.parsed++;
}

/** Whether a suspect could close in this round, if the site is shown to work. */
function closureAwaitsCheck({ round }: StepContext, log: JobLog): boolean {
  return jobsAmong(log.heads).some(
    (head) => !head.closed && head.retry?.round === round.number && hasFailedLongEnough(head, Date.now()),
  );
}

/** Lets a long first load show in the change log as it goes. */
async function publishProgress({ runtime, source, round }: StepContext, log: JobLog): Promise<void> {
  await log.commit(round.number, (heads) => recordCopies(heads, Date.now()));
  await runtime.store.feed.publish(source.config.id, log.seq);
}

export async function runDetailsStep(context: StepContext, step: DetailsStep): Promise<StepResult> {
  const { runtime, source } = context;
  const log = await runtime.store.jobLog(source);
  const dueVisits = visitsDueIn(context, log, step);
  const assessor = createSuspectAssessor(context, log, step.judging);
  let unstored: Visited[] = [];
  let storedAt = Date.now();
  let lastTurn = step.after;
  let failuresInARow = 0;

  async function store(): Promise<void> {
    await storeVisits(context, log, unstored);
    unstored = [];
    storedAt = Date.now();
  }

  try {
    await assessor.resume();
    // Pages that are broken for good must not keep an incident open.
    if (source.incident && dueVisits.some(({ head }) => hasFailedBefore(head))) await checkSiteWorks(context, log);
    for (const [done, due] of dueVisits.entries()) {
      // A reparse may have settled it since this task began.
      if (!purposeOfVisit(log.heads.get(due.head.id) ?? due.head, detailRules(context))) continue;
      const visit = await visitPosting(context, due, assessor);
      unstored.push(visit);
      lastTurn = due.turn;
      const left = dueVisits.length - done - 1;
      runtime.observe({ kind: "left", source: source.config.id, what: "detail", lane: step.lane, left });

      const tellsOfSite = !hasFailedBefore(due.head) || (source.incident !== undefined && !hasParsedPage(context));
      if (!hasFailed(visit)) failuresInARow = 0;
      else if (tellsOfSite) failuresInARow++;
      if (failuresInARow >= DETAIL_FAILURES_IN_A_ROW) {
        throw new Interruption({
          halt: { reason: `${failuresInARow} postings' pages in a row failed (${visit.how})` },
        });
      }
      if (unstored.length >= VISITS_IN_COMMIT || Date.now() - storedAt >= COMMIT_EVERY) await store();
    }
    await store();
    if (closureAwaitsCheck(context, log)) await checkSiteWorks(context, log);
    return { next: [] };
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
    const hasProgress = unstored.length > 0;
    await store();
    if (hasProgress && step.lane === 0) await publishProgress(context, log);
    return { next: [{ ...step, after: lastTurn, judging: assessor.pendingId() }], ...error.result };
  }
}

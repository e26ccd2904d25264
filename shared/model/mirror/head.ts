import type { Day } from "../day.ts";
import { hashOf } from "../hash.ts";
import type { Instant } from "../time.ts";
import type { PageAssessment } from "./dead-pages.ts";
import type { Fields, Identity } from "./posting.ts";

/** What one list row or one page said. It is known by its hash and never changes. */
export interface Body {
  extractor: string;
  fields: Fields;
  stamp?: string;
  via?: string;
}

/** A body's name is its hash, and then `.PACK` if it is stored in a pack. */
export const hashIn = (name: string): string => name.split(".", 1)[0] as string;

/** The name for a body that was just read: the stored one, where it is the same body. */
export function nameOfBody(hash: string, stored: string | undefined): string {
  return stored !== undefined && hashIn(stored) === hash ? stored : hash;
}

/** One version of a job: the names of its two bodies. */
export interface Version {
  row: string;
  detail?: string;
}

/** What a suspect's own page said. */
export interface PageCheck {
  /** `blank`: it loaded, without the posting. `nothing`: it failed or was a challenge. */
  said: "live" | "gone" | "blank" | "nothing";
  /** How it said so, such as "HTTP 404". */
  how: string;
  /** Since when it has said the same. */
  since: Instant;
  /** It has shown the posting since the list dropped it. */
  wasLive?: true;
  /** The signs by which the page was judged, where its status did not decide. */
  look?: PageAssessment;
}

/** The operator's word on a job that the list no longer shows. */
interface OperatorVerdict {
  isDead: boolean;
  at: Instant;
  /** What its page said then. */
  despite?: string;
}

/** The evidence against a suspect: an open job that the list no longer shows. */
export interface Absence {
  since: Instant;
  /** Clean reads that missed it, the last of them covering every day on which it could stand; and clean walks. At most 2. */
  reads: number;
  walks: number;
  /** The last round that counted, so that none counts twice. */
  countedIn?: number;
  page?: PageCheck;
  /** It was missing from a clean reply that held the whole board. */
  outright?: true;
  verdict?: OperatorVerdict;
}

/** The small part of a job that every round may need. Its text is in its bodies. The property names are stored. */
export interface JobHead extends Version {
  id: string;
  listedOn: Day | null;
  hasPage: boolean;
  /** Ties its latest row to what the board sent for it, so that the same is not parsed again. */
  raw?: string;
  /** Its page said "gone" while it was listed, and has never shown it. */
  deadLink?: true;
  link?: string;
  /**
   * A listed address that is no job, and makes no change. A `posting` waits to be compared with the others, and
   * then becomes a job or a `copy`.
   */
  lead?: "unread" | "no posting" | "posting" | "copy";
  identity?: Identity;
  /** Of a copy: the job whose posting it shows. */
  copyOf?: string;
  /** The id under which the list shows it, once its first address has gone. */
  listedAs?: string;
  firstSeenAt: Instant;
  /** It was already up when the mirror began to look, so it is no news, and when it opened is unknown. */
  firstLoad?: true;
  /** When the list showed it so. Not renewed while nothing changes, unless it goes missing. */
  seenAt: Instant;
  /** When its page gave `detail`. No archived reply from before then replaces it. */
  readAt?: Instant;
  /** An edited row that waits, within a round, for its page. One edit to both is then one change. */
  nextRow?: string;
  /** It was stored with no page, so the first reading of the one that it now has is no news. */
  gainedPage?: true;
  /** Its page may have changed since it was read. */
  stale?: true;
  /** The last attempt at its page settled nothing. */
  retry?: { tries: number; round: number; at: Instant; reason: string };
  absence?: Absence;
  closed?: { at: Instant; reason: string };
}

export const CHANGE_TYPES = ["opened", "updated", "closed", "reopened"] as const;

export type ChangeType = (typeof CHANGE_TYPES)[number];

/** A job's new head, and the change that it stands for, if any. */
export interface LogEntry {
  head: JobHead;
  change?: ChangeType;
  /** With `updated`: the version before. */
  was?: Version;
  /** With `reopened`: the version that closed, where its row has changed since. */
  closedAs?: Version;
  /** The first reading of a new job's page. It is no change, but it can make the job match an alert. */
  firstDetails?: true;
}

export type JobHeads = ReadonlyMap<string, JobHead>;

export const jobsAmong = (heads: JobHeads): JobHead[] => [...heads.values()].filter((head) => !head.lead);

export const isListed = (head: JobHead): boolean => !head.closed && !head.absence;

/** A page that was gone while its posting was listed proves nothing by being gone. */
export const hasTellingPage = (head: JobHead): boolean => head.hasPage && !head.deadLink;

/** The row is read more often, so it wins; but a page's description is the fuller. */
export function mergeFields(row: Fields, detail: Fields = {}): Fields {
  const { description, descriptionHtml } = detail.description === undefined ? row : detail;
  return { ...detail, ...row, description, descriptionHtml, extra: { ...detail.extra, ...row.extra } };
}

/** Stands in for a text that damage destroyed. No extractor shares its name, so what replaces it is no edit. */
export const LOST_BODY: Body = { extractor: "lost", fields: { extra: { lost: "text lost to damage" } } };

export const LOST_HASH = hashOf(LOST_BODY);

export const isLostBody = (body: Body | undefined): boolean => body?.extractor === LOST_BODY.extractor;

/** Whether these are the values of a version that lost some of its text. */
export const lacksText = ({ extra }: { extra: Record<string, string> }): boolean =>
  extra.lost === LOST_BODY.fields.extra?.lost;

/** Its row was lost while it was listed, so the next read of the whole list stores that again. */
export const awaitsText = (head: JobHead): boolean => head.row === LOST_HASH && isListed(head);

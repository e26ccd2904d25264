// A version of a job is two bodies: what its list row said, and what its page said.

import { addressKey } from "../../model/address.ts";
import { damageError } from "../../model/errors.ts";
import { hashOf } from "../../model/hash.ts";
import type { Body, JobHead, LogEntry, Version } from "../../model/mirror/head.ts";
import { mergeFields } from "../../model/mirror/head.ts";
import type { Fields, Row } from "../../model/mirror/posting.ts";

export type Bodies = ReadonlyMap<string, Body>;

/** A row's body leaves out its date, so a new date alone makes no new version. */
export const bodyOfRow = ({ fields, stamp, via }: Row, extractor: string): Body => ({ extractor, fields, stamp, via });

export const hashOfRow = (row: Row, extractor: string): string => hashOf(bodyOfRow(row, extractor));

export function bodyOf(bodies: Bodies, name: string): Body {
  const body = bodies.get(name);
  if (!body) throw damageError(`the stored text ${name} is missing`);
  return body;
}

export function storedFields(bodies: Bodies, { row, detail }: Version): Fields {
  return mergeFields(bodyOf(bodies, row).fields, detail === undefined ? undefined : bodyOf(bodies, detail).fields);
}

/** Boards roll their dates forward, and rewrite their markup and their links, with no change to the posting. */
function whatMatters({
  extra = {},
  postedOn,
  expiresOn,
  descriptionHtml,
  url = "",
  applyUrl = "",
  ...fields
}: Fields): string {
  const links = { url: addressKey(url), applyUrl: addressKey(applyUrl) };
  return JSON.stringify([fields, links, extra].map((part) => Object.entries(part).sort()));
}

/** Routes to one board state different things in different words. Only the title is the same on all. */
export function isSameRoute(bodies: Bodies, was: Version, now: Version): boolean {
  return bodyOf(bodies, was.row).via === bodyOf(bodies, now.row).via;
}

/** Whether a user would see a difference. The same reply read by a newer extractor is no change. */
export function isEdit(bodies: Bodies, was: Version, now: Version): boolean {
  const extractorOf = (name: string | undefined): string | undefined => name && bodyOf(bodies, name).extractor;
  if (extractorOf(was.row) !== extractorOf(now.row) || extractorOf(was.detail) !== extractorOf(now.detail))
    return false;
  const before = storedFields(bodies, was);
  const after = storedFields(bodies, now);
  if (!isSameRoute(bodies, was, now)) return before.title !== after.title;
  return whatMatters(before) !== whatMatters(after);
}

/** The entry for an edit. It takes in the row that was waiting for its page, if there is one. */
export function updateEntry({ row, detail }: Version, { nextRow, ...head }: JobHead): LogEntry {
  return { head: { ...head, row: nextRow ?? head.row }, change: "updated", was: { row, detail } };
}

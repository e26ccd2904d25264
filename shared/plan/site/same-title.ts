// Some pages hold whole postings that have no id but their title. Two of those with one title are still two jobs, and
// each must keep its id from one crawl to the next.

import { groupBy } from "../../model/collections.ts";
import { hashIn, isListed, type JobHead, type JobHeads } from "../../model/mirror/head.ts";
import type { Row } from "../../model/mirror/posting.ts";
import { hashOfRow } from "../jobs/versions.ts";

/** `Welder`, `Welder (2)`, `Welder (3)`. */
const nthId = (title: string, index: number): string => (index === 0 ? title : `${title} (${index + 1})`);

function jobsWithTitle(title: string, heads: JobHeads): JobHead[] {
  const jobs: JobHead[] = [];
  for (;;) {
    const head = heads.get(nthId(title, jobs.length));
    if (!head) return jobs;
    jobs.push(head);
  }
}

/**
 * An id for each row, by the row's hash. A row that is unchanged keeps its job. Any other is taken for an edit of a job
 * that is left over, or else is new.
 */
function idsByHash(title: string, hashes: Set<string>, heads: JobHeads): Map<string, string> {
  const jobs = jobsWithTitle(title, heads);
  const listedFirst = [...jobs.filter(isListed), ...jobs.filter((head) => !isListed(head))];

  const ids = new Map<string, string>();
  const freeIds: string[] = [];
  for (const { id, row } of listedFirst) {
    const hash = hashIn(row);
    if (hashes.has(hash) && !ids.has(hash)) ids.set(hash, id);
    else freeIds.push(id);
  }

  const changedHashes = [...hashes].filter((hash) => !ids.has(hash));
  for (const [index, hash] of changedHashes.entries()) {
    const newId = nthId(title, jobs.length + index - freeIds.length);
    ids.set(hash, freeIds[index] ?? newId);
  }
  return ids;
}

/** The rows of one page, with an id of its own for each that shares its title with another and differs in its text. */
export function separateSameTitles(rows: Row[], heads: JobHeads, extractor: string): Row[] {
  const titledOnly = rows.filter(({ id, fields }) => id === fields.title);
  const idsByTitle = new Map<string, Map<string, string>>();
  for (const [title, group] of groupBy(titledOnly, ({ id }) => id)) {
    const hashes = new Set(group.map((row) => hashOfRow(row, extractor)));
    idsByTitle.set(title, idsByHash(title, hashes, heads));
  }
  return rows.map((row) => {
    const id = idsByTitle.get(row.id)?.get(hashOfRow(row, extractor));
    return id === undefined ? row : { ...row, id };
  });
}

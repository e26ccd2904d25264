// Shows the few postings that were read to try a board, so that the operator can see that it is the right one.
import type { BoardSample, SampledPosting } from "../../../shared/discover/boards/sample.ts";
import { describeEntry } from "../../../shared/discover/entries.ts";
import { formatCount, printableLine } from "../../../shared/model/format.ts";
import { mergeFields } from "../../../shared/model/mirror/head.ts";
import type { Fields } from "../../../shared/model/mirror/posting.ts";
import { clipToWidth, textTable } from "../../terminal/layout.ts";
import type { ResolvedBoard } from "./resolve.ts";

const TITLE_WIDTH = 48;
const PLACE_WIDTH = 26;

function fieldsOf({ row, page }: SampledPosting): Fields {
  return mergeFields(row.fields, page?.reading.kind === "posting" ? page.reading.fields : undefined);
}

/** The employer that the postings name, if they all name the same. */
export function employerOf(sample: BoardSample | undefined): string | undefined {
  const [first, ...others] = sample?.postings.map((posting) => fieldsOf(posting).employer) ?? [];
  return others.every((other) => other === first) ? first : undefined;
}

/** The form of `--json`. */
export function samplesOf(sample: BoardSample | undefined) {
  const postings = sample?.postings ?? [];
  return postings.map((posting) => {
    const { title = null, locations = [], url = null } = fieldsOf(posting);
    return { id: posting.row.id, title, locations, listedOn: posting.row.day, url };
  });
}

export function sampleLines(sample: BoardSample | undefined): string[] {
  const rows = samplesOf(sample).map(({ title, locations, listedOn, url }) => [
    clipToWidth(printableLine(title ?? ""), TITLE_WIDTH),
    clipToWidth(printableLine(locations.join("; ")), PLACE_WIDTH),
    listedOn ?? "",
    printableLine(url ?? ""),
  ]);
  return rows.length > 0 ? textTable([["Title", "Place", "Listed", "Link"], ...rows]) : [];
}

/** Such as `120 postings` or `at least 20 postings`. */
export function describeBoardSize({ rows, total, hasMore }: BoardSample): string {
  if (rows.length === 0) return "no posting";
  // A sitemap's rows have no titles, and are pages of any kind.
  const noun = rows.some(({ fields }) => fields.title) ? "posting" : "page";
  if (total) return formatCount(total, noun);
  return `${hasMore ? "at least " : ""}${formatCount(rows.length, noun)}`;
}

/** The board, and its size if it was read. */
export function describeFound({ entry, sample }: ResolvedBoard): string {
  return sample ? `${describeEntry(entry)}, with ${describeBoardSize(sample)}` : describeEntry(entry);
}

import { type ReparsedJob, type ReparseReport, reparse } from "../../../shared/crawl/archive/reparse.ts";
import { UsageError } from "../../../shared/model/errors.ts";
import { formatCount, formatNumber, printableLine } from "../../../shared/model/format.ts";
import { withMirror } from "../../mirror.ts";
import { noSourcesYet, pickActive } from "../../pick.ts";
import { indent } from "../../terminal/layout.ts";
import { print, printJson, say } from "../../terminal/output.ts";
import type { ReparseOptions } from "./command.ts";

/** The most characters that are shown of a value. */
const EXCERPT_LENGTH = 60;
/** How many of them come before the first difference, in a value that is cut at its start. */
const CONTEXT_LENGTH = 15;
/** Other forms of fields that are shown. */
const HIDDEN_FIELDS = ["descriptionHtml", "countryOf"];

function charactersOf(value: unknown): string[] {
  if (value === null) return [];
  const text = typeof value === "string" ? value : JSON.stringify(value ?? "");
  return [...printableLine(text)];
}

function excerpt(characters: string[], start: number): string {
  const end = start + EXCERPT_LENGTH;
  const before = start > 0 ? "…" : "";
  const after = characters.length > end ? "…" : "";
  return before + characters.slice(start, end).join("") + after || "(none)";
}

/** Two long texts are shown from just before their first difference. */
function differenceLine(difference: ReparsedJob["fields"][number]): string {
  const before = charactersOf(difference.old);
  const after = charactersOf(difference.new);
  const firstDifferent = after.findIndex((character, index) => character !== before[index]);
  const sameLength = firstDifferent < 0 ? after.length : firstDifferent;
  const start = sameLength < EXCERPT_LENGTH - CONTEXT_LENGTH ? 0 : sameLength - CONTEXT_LENGTH;
  return `${printableLine(difference.field)}: ${excerpt(before, start)} → ${excerpt(after, start)}`;
}

function summaryLine(report: ReparseReport, dryRun: boolean): string {
  const { source, jobs, reread, mended, filledIn, noReply, unreadable } = report;
  const facts = [`${dryRun ? "would mend" : "mended"} ${formatNumber(mended)} of ${formatCount(jobs, "job")}`];
  if (filledIn > 0) facts.push(`${formatNumber(filledIn)} of them had owed details`);
  if (reread > mended) facts.push(`${formatNumber(reread - mended)} read the same`);
  facts.push(`${formatNumber(noReply)} had no archived reply`);
  const isUpToDate = jobs > 0 && reread + noReply + unreadable === 0;
  return `${source}: ${facts.join("; ")}.${isUpToDate ? " All were read by the present rules already." : ""}`;
}

function reportLines(report: ReparseReport, dryRun: boolean): string[] {
  const { source, sample, unreadable, firstUnreadable, damagedFiles } = report;
  const details: string[] = [];
  for (const { id, fields } of sample) {
    const shown = fields.filter(({ field }) => !HIDDEN_FIELDS.includes(field));
    details.push(`${source}/${printableLine(id)}`, ...indent(shown.map(differenceLine)));
  }
  if (firstUnreadable) {
    const example = printableLine(`${firstUnreadable.id}: ${firstUnreadable.reason}`);
    details.push(`The template cannot read the replies of ${formatCount(unreadable, "job")}. ${example}`);
  }
  if (damagedFiles.length > 0) {
    details.push(`Passed over ${formatCount(damagedFiles.length, "damaged file")}, such as ${damagedFiles[0]}`);
  }
  return [summaryLine(report, dryRun), ...indent(details)];
}

export function run(options: ReparseOptions, ids: string[]): Promise<void> {
  const { stack, dryRun = false, json } = options;
  return withMirror(options, async (mirror) => {
    const sources = pickActive(await mirror.sources(), ids);
    if (!mirror.archive) {
      const step = stack ? "and deploy" : 'and run "jobmirror sweep"';
      throw new UsageError(
        `There is no archive. Write "archive: true" in the configuration, ${step}. Replies are kept from then on.`,
      );
    }
    const reports: ReparseReport[] = [];
    for (const source of sources) {
      const report = await reparse(mirror.store, mirror.archive, source, dryRun);
      reports.push(report);
      if (!json) await print(reportLines(report, dryRun));
    }
    if (json) await printJson({ dryRun, sources: reports });
    if (sources.length === 0) say(noSourcesYet(options));
    if (reports.some(({ noReply, unreadable }) => noReply + unreadable > 0)) {
      say("Open jobs that the archive could not mend are read from their board by the next round or sweep.");
    }
  });
}

import { batches } from "../../model/collections.ts";
import { type Body, hashIn, type JobHead } from "../../model/mirror/head.ts";
import type { SightingRules } from "../../plan/jobs/sightings.ts";
import { recordSightings } from "../../plan/jobs/sightings.ts";
import { bodyOfRow, hashOfRow } from "../../plan/jobs/versions.ts";
import type { Sighting } from "../../plan/list/result.ts";
import type { JobLog } from "../../store/job-log.ts";
import type { StepContext } from "./context.ts";

const ROWS_AT_ONCE = 1000;

/** Stores the text of rows that differ, and then commits what follows for their jobs. */
export async function storeSightings(
  { runtime: { store }, source, round, board }: StepContext,
  log: JobLog,
  news: Sighting[],
  given: Pick<SightingRules, "since" | "datesMatter" | "areLeads">,
): Promise<void> {
  const { extractor, pagesOnlyAdd } = board;
  const rules = { ...given, extractor, pagesOnlyAdd, loadsBefore: source.loadsBefore, details: source.config.details };
  for (const batch of batches(news, ROWS_AT_ONCE)) {
    await log.commit(round.number, async (heads) => {
      const ofNewJobs = new Map<string, Body>();
      const ofEdits = new Map<string, Body>();
      const replaced: JobHead[] = [];
      for (const { row } of batch) {
        const hash = hashOfRow(row, extractor);
        const old = heads.get(row.id);
        if (!old) {
          ofNewJobs.set(hash, bodyOfRow(row, extractor));
        } else if (hash !== hashIn(old.row)) {
          ofEdits.set(hash, bodyOfRow(row, extractor));
          replaced.push(old);
        }
      }
      const packed = await store.bodies.pack(ofNewJobs);
      await store.bodies.put(ofEdits);
      const bodies = new Map([...(await store.bodies.of(replaced)), ...ofEdits]);
      return recordSightings(heads, batch, bodies, { ...rules, packed, now: Date.now() });
    });
  }
}

// An entry is a board's keys as they stand in the configuration file, before it has an id and is a source.

import { DEFAULT_RATE, type SourceConfig } from "../model/config/config.ts";
import { HOUR } from "../model/time.ts";
import { boardOf, SOURCE_TYPES } from "../sources/index.ts";
import type { BoardEntry } from "../sources/source-type.ts";

/** An entry as it is written, with the keys of a source that was learned from a site's pages. */
export type LearnedEntry = BoardEntry &
  Pick<SourceConfig, "seeds" | "follow" | "skip" | "maxDepth" | "filters" | "render"> & {
    records?: { pages: unknown }[];
  };

/** Enough of a source's configuration to try its board. */
export function trialConfig({ type, board, url, baseUrl }: BoardEntry): SourceConfig {
  return {
    id: "trial",
    type,
    board,
    url,
    baseUrl,
    rate: SOURCE_TYPES[type]?.rate ?? DEFAULT_RATE,
    schedule: { kind: "fixed", everyMs: HOUR },
    details: true,
    labels: {},
  };
}

/** The type of which this one is another route, or else its own. Types of one system give a posting the same id. */
export const systemOf = ({ type }: BoardEntry): string => SOURCE_TYPES[type]?.routeOf ?? type;

/** The same for entries that name one board, whether or not they spell out its usual origin. */
export function boardKey(entry: LearnedEntry & Pick<SourceConfig, "list">): string {
  const [seed] = entry.seeds ?? [];
  if (seed) return `${entry.type} ${new URL(seed).host} ${JSON.stringify([entry.records?.[0]?.pages].flat())}`;
  if (entry.list) return `${entry.type} ${entry.list.url}`;
  const type = systemOf(entry);
  const { origin } = boardOf(trialConfig({ ...entry, type }));
  const ownHost = new URL(origin).host;
  const host = SOURCE_TYPES[type]?.canonicalHost?.(ownHost) ?? ownHost;
  const address = entry.url?.replace(/^https?:/, "");
  return [type, host, entry.board?.toLowerCase(), address, entry.filters?.contains].join(" ");
}

/** For messages: `workday board "acme/Careers" at https://acme.wd5.myworkdayjobs.com`. */
export function describeEntry({ type, board, url, baseUrl, seeds }: LearnedEntry): string {
  const address = url ?? seeds?.[0] ?? baseUrl;
  // The name of this type would read as an ordinary word: "Found links at".
  const parts = [type === "links" ? "careers site" : type];
  if (board) parts.push(`board "${board}"`);
  if (address) parts.push(`at ${address}`);
  return parts.join(" ");
}

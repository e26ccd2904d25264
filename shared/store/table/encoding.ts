// How an item's value becomes bytes. Writes are billed by the whole KB, and what is kept is billed for good.
import {
  brotliCompressSync,
  brotliDecompressSync,
  constants,
  deflateRawSync,
  inflateRawSync,
  type ZlibOptions,
} from "node:zlib";
import type { AttributeValue } from "@aws-sdk/client-dynamodb";
import { HISTORY_DICTIONARY, SOURCE_DICTIONARY } from "./dictionary.ts";
import { SOURCES_PK } from "./schema.ts";

export type Attributes = Record<string, AttributeValue>;

/** With its keys, a value this small costs one write unit whether or not it is compressed, so it is not. */
const SMALL_VALUE_BYTES = 900;

const UNCOMPRESSED = { level: 0, memLevel: 4, windowBits: 10, chunkSize: 1024 };

/**
 * Bodies are most of what a mirror keeps, and after the first load they come a few at a time. Brotli makes one a
 * quarter smaller than deflate does. That takes 2 ms, which is too long where more than this many come at once.
 */
export const FEW_BODIES = 4;

const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 16 } };

const isHistory = (pk: string): boolean => pk.startsWith("log/") || pk.startsWith("rounds/");

/** A value that was deflated with no dictionary, as in format 1, opens with one too. */
function deflateOptionsIn(pk: string): ZlibOptions {
  if (pk === SOURCES_PK) return { dictionary: SOURCE_DICTIONARY };
  // Saved pages are deleted when their round or site crawl ends, so speed counts for more than size.
  if (pk.startsWith("pages/")) return { level: 1 };
  return isHistory(pk) ? { dictionary: HISTORY_DICTIONARY } : {};
}

/** `itemsInWrite` is how many items are stored together with this one, which decides how much time each may take. */
export function compressValue(pk: string, value: unknown, itemsInWrite: number): Attributes {
  const json = Buffer.from(JSON.stringify(value));
  // History is never deleted, so there even a small value is worth compressing.
  if (json.length <= SMALL_VALUE_BYTES && !isHistory(pk)) return { data: { B: deflateRawSync(json, UNCOMPRESSED) } };
  if (pk.startsWith("body/") && itemsInWrite <= FEW_BODIES) return { br: { B: brotliCompressSync(json, BROTLI) } };
  return { data: { B: deflateRawSync(json, deflateOptionsIn(pk)) } };
}

export function decompressValue(pk: string, { br, data }: Attributes): unknown {
  const json = br?.B ? brotliDecompressSync(br.B) : inflateRawSync(data?.B ?? "", deflateOptionsIn(pk));
  return JSON.parse(json.toString());
}

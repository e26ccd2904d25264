// The texts of rows and pages. A body is stored alone under its hash, or with others in a pack, so that a first load
// writes far fewer items than it has postings. The name of a packed body is `HASH.PACK`.
import { batches, batchesBySize } from "../model/collections.ts";
import { hashOf } from "../model/hash.ts";
import { type Body, hashIn, type LogEntry, type Version } from "../model/mirror/head.ts";
import type { Blobs } from "./table/blobs.ts";
import { FEW_BODIES } from "./table/encoding.ts";

/** Of JSON. Compressed, that is one or two read units, so a job costs little more to read from a pack than alone. */
const BYTES_IN_PACK = 16_000;
/** About 10 MB of JSON. */
const MAX_CACHED_PACKS = 600;

/** By hash. */
export type Pack = Record<string, Body>;

export interface BodyStore {
  /** Stores each body alone, so that its hash is its name. */
  put(bodies: ReadonlyMap<string, Body>): Promise<void>;
  /** Stores bodies, in packs where they are many and small. Gives the names of the packed ones, by hash. */
  pack(bodies: ReadonlyMap<string, Body>): Promise<Map<string, string>>;
  /** The bodies of these versions, by name. */
  of(versions: Version[]): Promise<Map<string, Body>>;
}

export const packedName = (hash: string, pack: string): string => `${hash}.${pack}`;

const isPacked = (name: string): boolean => name !== hashIn(name);

const blobOfPack = (pack: string): string => `pack/${pack}`;

const blobWhenAlone = (name: string): string => `body/${hashIn(name)}`;

function blobOf(name: string): string {
  const [, pack] = name.split(".");
  return pack === undefined ? blobWhenAlone(name) : blobOfPack(pack);
}

/** The blobs that may hold a body. */
export const blobsOfBody = (name: string): string[] => [blobOf(name), blobWhenAlone(name)];

/** The names of all the bodies that a log entry refers to. */
export function bodyNamesIn({ head, was, closedAs }: LogEntry): string[] {
  const ofVersions = [head, was, closedAs].flatMap((version) => [version?.row, version?.detail]);
  return [head.nextRow, ...ofVersions].filter((name) => name !== undefined);
}

/** In order, since neighbours tend to be read together. A few bodies stay apart, and so are compressed harder. */
function groupForPacks(bodies: ReadonlyMap<string, Body>): [hash: string, body: Body][][] {
  if (bodies.size <= FEW_BODIES) return batches([...bodies], 1);
  return batchesBySize([...bodies], BYTES_IN_PACK, ([, body]) => Buffer.byteLength(JSON.stringify(body)));
}

export function openBodies(blobs: Blobs): BodyStore {
  /** Pages are packed in the order of their visits, so a reader of a whole source comes back to each pack. */
  const cachedPacks = new Map<string, Pack>();

  async function readPacks(names: string[]): Promise<Map<string, Pack>> {
    const wanted = new Set(names.map(blobOf));
    const cached = [...cachedPacks].filter(([blob]) => wanted.has(blob));
    const read = await blobs.get<Pack>([...wanted].filter((blob) => !cachedPacks.has(blob)));
    if (cachedPacks.size + read.size > MAX_CACHED_PACKS) cachedPacks.clear();
    for (const [blob, pack] of read) cachedPacks.set(blob, pack);
    return new Map([...cached, ...read]);
  }

  return {
    put: (bodies) => blobs.put([...bodies].map(([hash, body]) => [blobWhenAlone(hash), body])),

    async pack(bodies) {
      const groups = groupForPacks(bodies);
      const alone = groups.filter(({ length }) => length === 1).flat();
      const values = new Map<string, Body | Pack>(alone.map(([hash, body]) => [blobWhenAlone(hash), body]));
      const names = new Map<string, string>();
      for (const entries of groups.filter(({ length }) => length > 1)) {
        const hashes = entries.map(([hash]) => hash);
        const pack = hashOf(hashes);
        values.set(blobOfPack(pack), Object.fromEntries(entries));
        for (const hash of hashes) names.set(hash, packedName(hash, pack));
      }
      await blobs.put(values);
      return names;
    },

    async of(versions) {
      const names = versions.flatMap(({ row, detail }) => (detail ? [row, detail] : [row]));
      const packs = await readPacks(names.filter(isPacked));
      const inPack = (name: string): Body | undefined => packs.get(blobOf(name))?.[hashIn(name)];
      // Where damage has destroyed a pack, the repair or a later round has stored its bodies alone.
      const alone = await blobs.get<Body>(names.filter((name) => !inPack(name)).map(blobWhenAlone));
      const bodies = new Map<string, Body>();
      for (const name of names) {
        const body = inPack(name) ?? alone.get(blobWhenAlone(name));
        if (body) bodies.set(name, body);
      }
      return bodies;
    },
  };
}

// The texts of rows and pages. A body is stored alone under its hash, or with others in a pack, so that a first load
// writes far fewer items than it has postings. The name of a packed body is `HASH.PACK`.
import { batchesBySize } from "../model/collections.ts";
import { hashOf } from "../model/hash.ts";
import { type Body, hashIn, type LogEntry, type Version } from "../model/mirror/head.ts";
import type { Blobs } from "./table/blobs.ts";
import { FEW_BODIES } from "./table/encoding.ts";

/** Of JSON. Compressed, that is about one read unit, so a job costs no more to read from a pack than alone. */
const CHARACTERS_IN_PACK = 16_000;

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

function blobOf(name: string): string {
  const [hash, pack] = name.split(".");
  return pack === undefined ? `body/${hash}` : blobOfPack(pack);
}

/** The blobs that may hold a body. */
export const blobsOfBody = (name: string): string[] => [blobOf(name), blobOf(hashIn(name))];

/** The names of all the bodies that a log entry refers to. */
export function bodyNamesIn({ head, was, closedAs }: LogEntry): string[] {
  const ofVersions = [head, was, closedAs].flatMap((version) => [version?.row, version?.detail]);
  return [head.nextRow, ...ofVersions].filter((name) => name !== undefined);
}

export function openBodies(blobs: Blobs): BodyStore {
  /** Each body is in the blob that its name gives. */
  async function read(names: string[]): Promise<Map<string, Body>> {
    const found = await blobs.get<Body & Pack>(names.map(blobOf));
    const bodies = new Map<string, Body>();
    for (const name of names) {
      const blob = found.get(blobOf(name));
      const body = isPacked(name) ? blob?.[hashIn(name)] : blob;
      if (body) bodies.set(name, body);
    }
    return bodies;
  }

  return {
    put: (bodies) => blobs.put([...bodies].map(([hash, body]) => [blobOf(hash), body])),

    async pack(bodies) {
      const maxSize = bodies.size > FEW_BODIES ? CHARACTERS_IN_PACK : 0;
      const groups = batchesBySize([...bodies], maxSize, ([, body]) => JSON.stringify(body).length);
      const alone = groups.filter(({ length }) => length === 1).flat();
      const values = new Map<string, Body | Pack>(alone.map(([hash, body]) => [blobOf(hash), body]));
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
      const bodies = await read(names);
      // Where damage has destroyed a pack, the repair or a later round has stored its bodies alone.
      const unpacked = names.filter((name) => isPacked(name) && !bodies.has(name));
      const alone = await read(unpacked.map(hashIn));
      for (const name of unpacked) {
        const body = alone.get(hashIn(name));
        if (body) bodies.set(name, body);
      }
      return bodies;
    },
  };
}

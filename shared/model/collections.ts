export const batches = <T>(items: readonly T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));

/** In order. Each batch is within `maxSize`, unless it is one item that is larger. */
export function batchesBySize<T>(items: readonly T[], maxSize: number, sizeOf: (item: T) => number): T[][] {
  const all: T[][] = [];
  let total = 0;
  for (const item of items) {
    const size = sizeOf(item);
    const last = all.at(-1);
    if (last && total + size <= maxSize) {
      last.push(item);
      total += size;
    } else {
      all.push([item]);
      total = size;
    }
  }
  return all;
}

/** The first item with each key. */
export function distinctBy<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => {
    const key = keyOf(item);
    const isNew = !seen.has(key);
    seen.add(key);
    return isNew;
  });
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return groups;
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** The whole numbers from `first` to `last`, both included. */
export const numbersBetween = (first: number, last: number): number[] =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

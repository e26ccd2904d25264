import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { numbersBetween } from "../../shared/model/collections.ts";
import { FIRST_DAY } from "../../shared/model/day.ts";
import { findAnchors, indexLedger, mergeOrders } from "../../shared/plan/list/ledger.ts";
import type { ListResult } from "../../shared/plan/list/result.ts";
import {
  anyList,
  daysAgo,
  ENDINGS,
  holds,
  listOf,
  placesOf,
  readAfter,
  readerOf,
  row,
  SEEDED,
  TODAY,
  TOTALS,
} from "./lists.ts";

const anyBoard = fc.record({
  pageSize: fc.constantFrom(5, 10),
  ending: fc.constantFrom(...Object.keys(ENDINGS)),
  total: fc.constantFrom("true", ...Object.keys(TOTALS)),
});
const anySince = fc.oneof(fc.constant(FIRST_DAY), fc.nat(20).map(daysAgo));
const anyChange = (...kinds) => fc.record({ kind: fc.constantFrom(...kinds), at: fc.nat(999) });
const anyRounds = (...kinds) => fc.array(fc.array(anyChange(...kinds), { maxLength: 12 }), { maxLength: 6 });

let serial = 0;
function change(rows, { kind, at }) {
  const position = at % rows.length;
  if (kind === "open" || rows.length === 0) rows.unshift(row(`new ${serial++}`, TODAY));
  else if (kind === "back-date") rows.splice(position, 0, row(`new ${serial++}`, rows[position].day));
  else if (kind === "close") rows.splice(position, 1);
  else if (rows[position].day < TODAY) rows.unshift({ ...rows.splice(position, 1)[0], day: TODAY });
}

describe("anchors", () => {
  it("are as many rows as can be in the ledger's order, of those that kept their date", () => {
    const places = numbersBetween(0, 13).map((id) => row(id, TODAY));
    const property = fc.property(
      fc.shuffledSubarray(numbersBetween(0, 15)),
      fc.subarray(numbersBetween(0, 15)),
      (ids, redated) => {
        const rows = ids.map((id) => row(id, id % 2 && redated.includes(id) ? daysAgo(-1) : TODAY));
        const kept = rows.filter(({ id, day }) => id < 14 && day === TODAY).map(({ id }) => Number(id));
        const longest = ([id, ...rest], above) =>
          id === undefined ? 0 : Math.max(longest(rest, above), id > above ? 1 + longest(rest, id) : 0);
        const anchors = findAnchors(indexLedger(places), rows);
        const indexes = rows.flatMap((each) => anchors.get(each) ?? []);
        expect(indexes).toEqual(kept.filter((id) => indexes.includes(id)).sort((a, b) => a - b));
        expect(indexes).toHaveLength(longest(kept, -1));
      },
    );
    fc.assert(property, SEEDED);
  });
});

describe("a round by offsets", () => {
  // An insertion and a removal in one unread gap cancel out, so no round here has both.
  it.each([[["open", "close", "re-date"]], [["open", "back-date"]]])(
    "pictures the true list after %j",
    async (kinds) => {
      const property = fc.asyncProperty(
        anyList,
        anyBoard,
        anySince,
        anyRounds(...kinds),
        async (list, board, since, rounds) => {
          const rows = [...list];
          const inWindow = (places) => places.flatMap(({ id, day }) => (day >= since ? `${id}:${day}` : [])).join();
          let read: ListResult | undefined;
          for (const changes of [[], ...rounds]) {
            for (const each of changes) change(rows, each);
            const reader = readerOf(rows, board);
            const isTotalProven = board.total === "true" && since === FIRST_DAY;
            const searchesForEnd = !isTotalProven && !read?.ledger.some(({ day }) => day >= since);
            read = await readAfter(read, reader, { since });
            const { cutOff } = read.coverage;
            expect(inWindow(read.ledger.filter(({ id }) => !cutOff.has(id)))).toEqual(inWindow(rows));
            // Only the first and the last page are asked for again, to see that the list stood still. So are the
            // pages that the search for the end of a new list has passed.
            const passed = searchesForEnd ? 2 * Math.log2(2 + rows.length / board.pageSize) : 0;
            expect(reader.asked.length - new Set(reader.asked).size).toBeLessThanOrEqual(2 + passed);
          }
        },
      );
      await fc.assert(property, { ...SEEDED, numRuns: 500 });
    },
  );

  it("finds one closure among 300 pages in log2(pages) probes, and two looks at the first page", async () => {
    const list = listOf(Array(30).fill(100));
    const loaded = await readAfter(undefined, readerOf(list));
    const last = {
      ...loaded,
      state: { ...loaded.state, traits: { totalCredit: 3, endsEmpty: true, insideToday: 0 } },
    };
    for (const position of numbersBetween(0, 29).map((i) => 53 + i * 97)) {
      const rows = list.toSpliced(position, 1);
      const reader = readerOf(rows);
      expect((await readAfter(last, reader)).ledger.map(({ id }) => id).join()).toBe(rows.map(({ id }) => id).join());
      expect(reader.asked.length).toBeLessThanOrEqual(Math.ceil(Math.log2(300)) + 2);
    }
  });

  it("loses no row of a first load with no total, whenever another closes", async () => {
    for (const moment of numbersBetween(2, 20)) {
      const rows = listOf(Array(10).fill(12));
      const before = (_index, at) => void (at === moment && rows.splice(14, 1));
      const { ledger } = await readAfter(undefined, readerOf(rows, { total: "missing", before }));
      expect(ledger).toEqual(expect.arrayContaining(placesOf(rows)));
    }
  });

  it("leaves an insertion and a removal in one gap to the sweep, which counts both", async () => {
    const rows = listOf(Array(10).fill(30));
    const loaded = await readAfter(undefined, readerOf(rows));
    change(rows, { kind: "close", at: 100 });
    change(rows, { kind: "back-date", at: 104 });
    expect((await readAfter(loaded, readerOf(rows))).ledger).toEqual(loaded.ledger);
    const swept = await readAfter(loaded, readerOf(rows), { purpose: "sweep" });
    expect(swept.ledger).toEqual(placesOf(rows));
    expect(swept.outcome.audit).toEqual({ missed: 2, listed: 300 });
  });
});

describe("a day is recorded as complete only if each of its rows was seen", () => {
  async function check(rows, board, since, rounds) {
    const seen = new Set();
    let read: ListResult | undefined;
    for (const before of rounds) {
      const next = await readAfter(read, readerOf(rows, { ...board, before }), { since });
      read = { ...next, ledger: next.ledger ?? read.ledger };
      for (const sighting of read.sightings) seen.add(sighting.row.id);
      expect(rows.filter(({ id, day }) => holds(read.state.complete, day) && !seen.has(id))).toEqual([]);
      expect(holds(read.state.complete, TODAY)).toBe(false);
    }
    return { seen, read };
  }

  it("when pages fail, and the next round reads the rest", async () => {
    const anyFailures = fc.array(fc.array(fc.integer({ min: 1, max: 30 }), { maxLength: 3 }), { maxLength: 3 });
    const property = fc.asyncProperty(
      anyList,
      anyBoard,
      anySince,
      anyFailures,
      async (rows, board, since, failures) => {
        const rounds = [...failures, []].map(
          (pages) => (index) => (pages.includes(index) ? { failure: "500" } : undefined),
        );
        const { seen } = await check(rows, board, since, rounds);
        expect(rows.filter(({ id, day }) => day >= since && !seen.has(id))).toEqual([]);
      },
    );
    await fc.assert(property, { ...SEEDED, numRuns: 500 });
  });

  it("when the list moves while it is read", async () => {
    const anyMoves = fc.array(fc.tuple(fc.nat(40), anyChange("open", "close", "re-date")), { maxLength: 4 });
    const property = fc.asyncProperty(anyList, anyBoard, anySince, anyMoves, async (list, board, since, moves) => {
      const rows = [...list];
      const move = (_, request) => {
        for (const [when, each] of moves) if (when === request) change(rows, each);
      };
      await check(rows, board, since, [move]);
    });
    await fc.assert(property, { ...SEEDED, numRuns: 1000 });
  });
});

it("puts the rows that one look skipped back in their places, from another look", () => {
  const rows = listOf([20]);
  const property = fc.property(fc.subarray(rows), (kept) => {
    expect(mergeOrders(kept, rows)).toEqual(rows);
  });
  fc.assert(property, SEEDED);
});

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { numbersBetween } from "../../shared/model/collections.ts";
import { MemoryDestination, openSite, pageOf, posting, textAbout } from "./setup.ts";

const welders = (count: number) => numbersBetween(1, count).map((id) => posting(id, `Welder ${id}`));

describe("a later run", () => {
  it("writes nothing if nothing changed, even without its state, and no page for a new colour", async () => {
    const { site, state, sync, publish } = await openSite({ acme: welders(3) });
    await publish();
    const changed = [];
    site.onChange = (path) => changed.push(path);
    state.onChange = site.onChange;
    await sync();
    await publish();
    expect(changed).toEqual([]);

    const stored = state.text("state.jsonl");
    for (const damaged of ["", "{not json\n", stored.slice(0, -9), stored.replaceAll("Welder", "Wolder")]) {
      await state.write("state.jsonl", damaged);
      expect(await publish()).toMatchObject({ jobs: 3, written: 0, deleted: 0 });
    }
    changed.length = 0;
    await publish({ colour: "#b4451f" });
    expect(changed.filter((path) => !path.endsWith(".json")).sort()).toEqual(["assets/logo.svg", "assets/site.css"]);
  });

  it("rewrites few pages of a long list for a new job, and the pages hold every job once", async () => {
    const rows = { acme: welders(400) };
    const { site, sync, publish } = await openSite(rows);
    await publish();
    rows.acme.push(posting(401, "Welder 401"));
    await sync();
    const changed = [];
    site.onChange = (path) => changed.push(path);
    await publish();
    expect(changed.filter((path) => path.startsWith("jobs/"))).toEqual([pageOf("acme", 401)]);
    expect(changed.filter((path) => path.startsWith("lists/town-leeds")).length).toBeLessThanOrEqual(2);

    const pages = [site.text("lists/town-leeds-gb.html")];
    for (const page of pages) {
      const older = /rel="next" href="..\/([^"]+)/.exec(page)?.[1];
      if (older) pages.push(site.text(older));
    }
    expect(pages.length).toBeGreaterThan(4);
    expect(
      pages
        .join()
        .match(/(?<=>Welder )\d+/g)
        .map(Number)
        .sort((a, b) => a - b),
    ).toEqual(numbersBetween(1, 401));
  });

  it("puts back a file that was deleted", async () => {
    const { site, publish } = await openSite({ acme: welders(2) });
    await publish();
    const before = site.texts();
    site.files.delete(pageOf("acme", 1));
    site.files.delete("indeed.xml");
    expect(await publish()).toMatchObject({ written: 2 });
    expect(site.texts()).toEqual(before);
  });

  it("gives the same site as a first run, whatever the boards did in between", async () => {
    const rows = { acme: [], beta: [] };
    const { site, sync, publish, publishAfresh } = await openSite(rows);
    const job = fc.record({
      id: fc.integer({ min: 1, max: 6 }),
      title: fc.constantFrom("Welder", "Welder", "Nurse", "Cook"),
      place: fc.constantFrom("Leeds, UK", "Leeds, UK", "Austin, TX", "Remote"),
      content: fc.constantFrom(textAbout(1), textAbout(2)),
    });
    const board = fc.uniqueArray(job, { minLength: 3, selector: ({ id }) => id });
    let duplicates = 0;
    for (const boards of fc.sample(fc.record({ acme: board, beta: board }), { seed: 1, numRuns: 15 })) {
      for (const name of Object.keys(rows))
        rows[name] = boards[name].map(({ id, title, ...own }) => posting(id, title, own));
      await sync();
      duplicates += (await publish({ not: "cook" })).leftOut.duplicate;
      expect(site.texts()).toEqual((await publishAfresh({ not: "cook" })).texts());
    }
    expect(duplicates).toBeGreaterThan(2);
  });
});

describe("a run that ends early", () => {
  it("leaves no broken link wherever it is killed, and the next run finishes the site", async () => {
    const rows = { acme: [posting(1, "Nurse", { place: "Paris" }), posting(2, "Welder"), posting(3, "Cook")] };
    const { site, state, sync, publish, publishAfresh } = await openSite(rows);
    const killedAt = [];
    site.onChange = () => killedAt.push(new MemoryDestination(site.files));
    await publish();
    rows.acme = [
      posting(2, "Accountant", { place: "Berlin" }),
      posting(3, "Cook"),
      posting(4, "Teacher", { place: "Rome" }),
    ];
    await sync();
    await publish();

    const finished = (await publishAfresh()).texts();
    expect(killedAt.length).toBeGreaterThan(40);
    for (const left of killedAt) {
      expect(left.brokenLinks()).toEqual([]);
      await publish({}, { site: left, state: new MemoryDestination(state.files) });
      expect(left.texts()).toEqual(finished);
    }
  });

  it("goes on where it stopped, even if each run has time for one step", async () => {
    const twin = (id: number) => posting(id, "Welder", { content: textAbout("twins") });
    const rows = { acme: [...welders(210), twin(300)], beta: [twin(1)] };
    const { site, publish, publishAfresh } = await openSite(rows);
    let result = { isComplete: false };
    let runs = 0;
    while (!result.isComplete && runs < 40) {
      let steps = 0;
      result = await publish({ title: "welder" }, { shouldStop: () => steps++ > 0 });
      runs++;
      expect(site.brokenLinks()).toEqual([]);
    }
    expect(runs).toBeGreaterThan(10);
    expect(result).toMatchObject({ isComplete: true, jobs: 211 });
    expect(site.texts()).toEqual((await publishAfresh({ title: "welder" })).texts());
  });
});

describe("files that it did not make", () => {
  it("stay as they are, also in its folders and in place of robots.txt", async () => {
    const { site, publish } = await openSite({ acme: welders(2) });
    const own = ["CNAME", "robots.txt", "404.html", "jobs/about.html", "assets/banner.png"];
    for (const path of own) await site.write(path, "mine");
    await publish();
    await publish({ title: "nothing" });
    expect(own.map((path) => site.text(path))).toEqual(own.map(() => "mine"));
  });

  it("include its own robots.txt once the owner has edited it", async () => {
    const { site, publish } = await openSite({ acme: welders(1) });
    await publish();
    await site.write("robots.txt", "mine");
    await publish({ url: "https://moved.example.org/" });
    expect(site.text("robots.txt")).toBe("mine");
    expect(site.text("404.html")).not.toContain("/welding/");
  });

  it.each(["index.html", "Sitemap.xml"])("stop the run before it writes anything, if one is %s", async (path) => {
    const { site, publish } = await openSite({ acme: welders(1) });
    await site.write(path, "mine");
    await expect(publish()).rejects.toThrow(`would replace ${path.toLowerCase()}, which jobmirror did not make`);
    expect([...site.files.keys()]).toEqual([path]);
  });

  it("are safe from a manifest that names a path outside the site, or is damaged", async () => {
    const { site, publish } = await openSite({ acme: welders(1) });
    await site.write("../notes.txt", "mine");
    await site.write("jobmirror-site.json", JSON.stringify({ files: { "../notes.txt": "" } }));
    await publish();
    expect(site.text("../notes.txt")).toBe("mine");
    await site.write("jobmirror-site.json", "{");
    await expect(publish()).rejects.toThrow("jobmirror-site.json is damaged");
  });
});

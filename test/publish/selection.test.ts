import { describe, expect, it } from "vitest";
import { numbersBetween } from "../../shared/model/collections.ts";
import { DAY } from "../../shared/model/time.ts";
import { openSite, pageOf, posting, SITE_URL, textAbout } from "./setup.ts";

describe("the jobs of a site", () => {
  it("follow the filter as jobs open, close and are edited", async () => {
    const rows = {
      acme: [posting(1, "Welder"), posting(2, "Cook"), posting(3, "TIG Welder"), posting(4, "Welder II")],
    };
    const { site, sync, publish } = await openSite(rows);
    await publish({ title: "welder" });
    expect(site.titles()).toEqual(["TIG Welder", "Welder", "Welder II"]);

    rows.acme = [
      posting(1, "Fitter"),
      posting(2, "Cook and Welder"),
      posting(4, "Welder III"),
      posting(5, "MIG Welder"),
    ];
    await sync();
    await publish({ title: "welder" });
    expect(site.titles()).toEqual(["Cook and Welder", "MIG Welder", "Welder III"]);
    expect(site.text(pageOf("acme", 4))).toContain("Welder III");
    expect(Object.values(site.texts()).join()).not.toContain("TIG");

    await publish({ title: "fitter" });
    expect(site.titles()).toEqual(["Fitter"]);
  });

  it("leave with no change in the mirror once expired or long unconfirmed, and return when confirmed", async () => {
    const rows = { acme: [posting(1, "Welder", { application_deadline: "2027-03-12T12:00:00Z" }), posting(2, "Cook")] };
    const { mirror, site, sync, publish } = await openSite(rows);
    await publish();
    await mirror.advance(5 * DAY);
    expect(await publish()).toMatchObject({ jobs: 1, leftOut: { expired: 1 } });
    await mirror.advance(11 * DAY);
    expect(await publish()).toMatchObject({ jobs: 0, leftOut: { unconfirmed: 2 } });
    expect(site.text("index.html")).toContain("No open jobs");
    await sync();
    await publish();
    expect(site.titles()).toEqual(["Cook"]);
  });

  it('leave once they are older than "since"', async () => {
    const { mirror, state, publish } = await openSite({ acme: [posting(1, "Welder")] });
    expect(await publish({ since: "14d" })).toMatchObject({ jobs: 1 });
    await mirror.advance(7 * DAY);
    expect(await publish({ since: "14d" })).toMatchObject({ jobs: 0 });
    expect(state.text("state.jsonl"), "nor do they count towards the limit").not.toContain("Welder");
  });

  it("follow the sources' entries: their labels, their employer, and whether they are there", async () => {
    const { site, configure, publish } = await openSite({ acme: [posting(1, "Welder")], beta: [posting(2, "Cook")] });
    const keys = { labels: { sector: "metal" } };
    expect(await publish(keys)).toMatchObject({ jobs: 0 });
    await configure(["acme", "beta"], { labels: { sector: "metal" }, employer: "Forge" });
    expect(await publish(keys)).toMatchObject({ jobs: 2 });
    expect(site.text(pageOf("acme", 1))).toContain("Welder at Forge");
    await configure(["beta"], keys);
    await publish(keys);
    expect(site.titles()).toEqual(["Cook"]);
    const { warnings } = await publish({ source: "acme" });
    expect(warnings).toEqual([
      'publish.source names "acme", which is not in the configuration.',
      'No open job matches "publish", so the site is empty.',
    ]);
  });

  it("stay on the site if its source is misspelt", async () => {
    const { site, publish } = await openSite({ acme: [posting(1, "Welder")] });
    await publish();
    await expect(publish({ source: "acmee" })).rejects.toThrow(
      '"acmee", which is not in the configuration. The site was left as it is.',
    );
    expect(site.titles()).toEqual(["Welder"]);
  });

  it("stay on the site if the mirror has read no board", async () => {
    const { site, publish } = await openSite({ acme: [posting(1, "Welder")] });
    await publish();
    await expect(publish({}, { sources: [] })).rejects.toThrow("has read no board yet");
    expect(site.titles()).toEqual(["Welder"]);
  });

  it("give way to no empty site if every round of a new mirror has failed", async () => {
    const { publish } = await openSite({ acme: undefined });
    await expect(publish()).rejects.toThrow("has read no board yet");
  });

  it("are refused past 50,000, before any text is read or any file written", async () => {
    const { mirror, site, publish } = await openSite({ acme: [posting(1, "Welder")] });
    const log = await mirror.clock.run(mirror.store.jobLog(await mirror.source("acme")));
    const head = { ...log.heads.get("1"), row: "no such body" };
    await mirror.clock.run(
      log.amend(() => numbersBetween(2, 50_001).map((id) => ({ head: { ...head, id: `${id}` } }))),
    );
    await expect(publish()).rejects.toThrow(/over 50,000 open jobs match "publish".*Narrow it/);
    expect(site.files.size).toBe(0);
  });
});

describe("duplicates", () => {
  const twin = (id: number, more = {}) => posting(id, "Welder", { content: textAbout("twins"), ...more });
  const other = (id: number) => posting(id, "Cook");

  it("show once, and the next takes over when the first closes or stops being the same", async () => {
    const rows = { acme: [twin(1), other(2)], beta: [other(3)], gamma: [other(4)] };
    const { site, sync, publish } = await openSite(rows);
    await publish({ title: "welder" });
    const shown = async () => {
      await sync();
      await publish({ title: "welder" });
      return ["acme", "beta", "gamma"].filter((source) => site.files.has(pageOf(source, 1)));
    };
    rows.beta.push(twin(1));
    rows.gamma.push(twin(1));
    expect(await shown()).toEqual(["acme"]);
    rows.acme.shift();
    expect(await shown()).toEqual(["beta"]);
    rows.beta[1] = twin(1, { content: textAbout("another"), absolute_url: "https://beta.example.com/1" });
    expect(await shown()).toEqual(["beta", "gamma"]);
  });

  it("show once if one board names no employer", async () => {
    const { publish } = await openSite({ acme: [twin(1)], beta: [twin(2, { company_name: undefined })] });
    expect(await publish()).toMatchObject({ jobs: 1 });
  });

  it("are not two openings on one board, nor the same words in another town", async () => {
    const { publish } = await openSite({ acme: [twin(1), twin(2)], beta: [twin(3, { place: "Berlin" })] });
    expect(await publish()).toMatchObject({ jobs: 3 });
  });

  it("are hidden with a job, but not with a source", async () => {
    const { publish } = await openSite({ first: [twin(1)], second: [twin(2)] });
    expect(await publish({ hide: "first/1" })).toMatchObject({ jobs: 0 });
    expect(await publish({ hide: "first" })).toMatchObject({ jobs: 1 });
  });
});

describe("hide", () => {
  const rows = { main: [posting(1, "Welder"), posting(2, "Cook", { company_name: "Müller Staffing GmbH" })] };

  it("takes a job by its name or either of its addresses, and an employer by its whole name", async () => {
    const { site, publish } = await openSite(rows);
    for (const hide of ["main/2", SITE_URL + pageOf("main", 2), "https://careers.example.com/2", "MÜLLER staffing"]) {
      await publish();
      expect(await publish({ hide }), hide).toMatchObject({ leftOut: { hidden: 1 }, warnings: [] });
      expect(Object.values(site.texts()).join()).not.toMatch(/Cook|Staffing/);
    }
    const { jobs, warnings } = await publish({ hide: "Staffing" });
    expect(jobs).toBe(2);
    expect(warnings).toEqual(['publish.hide names "Staffing", which is no open job or employer of the site.']);
  });
});

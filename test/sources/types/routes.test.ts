import { describe, expect, it } from "vitest";
import { resolveAddress } from "../../../cli/commands/add/resolve.ts";
import { collect } from "../../../shared/model/collections.ts";
import { DAY, HOUR } from "../../../shared/model/time.ts";
import { html, json } from "../../support/board.ts";
import { DATED, IN_BERLIN } from "../../support/dialect.ts";
import { listReply, sampleRow } from "../../support/dialect-board.ts";
import { boardFor, postingPage, readFirst, xml } from "../../support/sources.ts";
import { mirroring } from "../site.ts";

const open = mirroring();
const HOME = "http://site.test";

/** Loads a board. `next` runs a later round, and gives the changes that it logged and the paths that it asked for. */
async function loaded(type, answer, entry = {}) {
  const { mirror, site, ids } = await open({ type, board: "acme", baseUrl: HOME, ...entry }, answer);
  expect((await mirror.sync()).outcome).toBe("ok");
  async function next(wait = HOUR, wish = {}) {
    const before = (await mirror.changes()).length;
    site.log = [];
    await mirror.advance(wait);
    const { outcome, reason } = await mirror.sync("board", wish);
    const changes = (await mirror.changes()).slice(before).map(({ type, id }) => `${type} ${id}`);
    return { outcome, reason, changes: changes.sort(), asked: site.log.map(({ url }) => url.pathname) };
  }
  const job = async (id) => (await mirror.jobs("all")).find((each) => each.id === id);
  return { mirror, ids, next, job };
}

describe("a Recruitee board whose API asks for a token", () => {
  const urlOf = (id) => `https://jobs.acme.example/o/job-${id}`;
  const inFeed = ({ id, title }) => `<offer><id>${id}</id><title><![CDATA[${title.replace("&", "&amp;")}]]></title>
    <careers_url>${urlOf(id)}</careers_url><description><![CDATA[<p>Build bridges.</p>]]></description>
    <hybrid>true</hybrid><salary><min>50000</min><currency>EUR</currency><period>year</period></salary>
    <locations><location><city>Ulm</city><country_code>DE</country_code></location></locations></offer>`;
  const PAGES = {
    "in its JobPosting": ({ id, title }) => postingPage(title, { identifier: { value: id } }),
    "in its scripts' state": ({ id, title }) =>
      html(`<body><div data-component="PublicApp" data-props="{&quot;appConfig&quot;:{&quot;offer&quot;:{&quot;id&quot;:${id}}}}">
        <h1>${title}</h1><p>${"Build bridges with us. ".repeat(20)}</p></div></body>`),
    nowhere: ({ title }) => postingPage(title),
  };

  function recruitee(page = PAGES.nowhere) {
    const board = { offers: [1, 2, 3].map((id) => ({ id, title: "R&D Chef" })), shut: /^$/ };
    board.answer = ({ url: { pathname }, headers }) => {
      const { offers, shut } = board;
      if (shut.test(pathname)) return json({ error: "Unauthorized" }, 401);
      if (pathname === "/api/offers/")
        return json({ offers: offers.map((each) => ({ ...each, careers_url: urlOf(each.id), description: "Cook." })) });
      if (pathname === "/api/feeds/offers.xml") {
        const etag = JSON.stringify(offers);
        const feed = { ...xml(`<offers>${offers.map(inFeed).join("")}</offers>`), headers: { etag } };
        return headers["if-none-match"] === etag ? { status: 304, headers: {}, body: "" } : feed;
      }
      const urls = offers.flatMap(({ id }) => [urlOf(id), urlOf(id).replace("/o/", "/l/de/o/")]);
      if (pathname === "/sitemap.xml")
        return xml(`<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join("")}</urlset>`);
      const offer = offers.find(({ id }) => pathname === `/o/job-${id}`);
      return offer && page(offer);
    };
    return board;
  }

  it("goes on by its feed in the same round, and logs only what really changed", async () => {
    const board = recruitee();
    const { mirror, next, job } = await loaded("recruitee", board.answer);
    board.shut = /^.api.offers/;
    board.offers = [board.offers[0], { id: 2, title: "Baker" }, { id: 4, title: "Chef" }];
    expect(await next()).toMatchObject({ outcome: "ok", changes: ["closed 3", "opened 4", "updated 2"] });
    const { old, new: now } = (await mirror.changes()).find(({ type }) => type === "updated");
    expect([old, now]).toEqual([{ title: "R&D Chef" }, { title: "Baker" }]);
    expect(await job("1")).toMatchObject({ workplace: "hybrid", countries: ["DE"], pay: { min: 50000 } });
    expect(await next()).toMatchObject({ reason: "the list is unchanged", asked: ["/api/feeds/offers.xml"] });
    board.shut = /^$/;
    expect(await next(HOUR, { sweep: true })).toMatchObject({ changes: [], asked: ["/api/offers/"] });
    expect(mirror.mails).toEqual([]);
  });

  it.each(Object.keys(PAGES))("goes on by its pages if the feed is shut too, with the id %s", async (where) => {
    const board = recruitee(PAGES[where]);
    const { next, ids } = await loaded("recruitee", board.answer);
    board.shut = /^.api/;
    expect(await next()).toMatchObject({ outcome: "ok", changes: [] });
    expect(await ids()).toEqual(["1", "2", "3"]);
    expect((await next()).asked).toEqual(["/sitemap.xml"]);

    board.offers[2] = { id: 4, title: "Chef" };
    expect((await next()).changes).toEqual([`opened ${where === "nowhere" ? `${HOME}/o/job-4` : 4}`]);
    expect((await next()).changes).toEqual(["closed 3"]);
    board.offers[0].title = "Baker";
    expect((await next(DAY)).changes).toEqual(["updated 1"]);
  });

  it("fails and closes nothing if every route is shut, and finds the API again", async () => {
    const board = recruitee();
    const { next } = await loaded("recruitee", board.answer);
    board.shut = /^.api/;
    await next();
    board.shut = /./;
    expect(await next()).toMatchObject({ outcome: "failed", changes: [] });
    board.shut = /sitemap/;
    expect(await next(DAY)).toMatchObject({ outcome: "ok", changes: [] });
  });

  it("can be added", async () => {
    const board = recruitee();
    board.shut = /^.api.offers/;
    const { mirror, site } = await open({ type: "recruitee", board: "acme" }, board.answer);
    site.url = "https://acme.recruitee.com";
    const { entry, sample } = await mirror.clock.run(resolveAddress(mirror.runtime, new URL(site.url), {}));
    expect([entry, sample.rows.length]).toEqual([{ type: "recruitee", board: "acme" }, 3]);
  });
});

describe("a SuccessFactors site", () => {
  const feed = listReply("successfactors", [sampleRow("successfactors")]);

  it.each(["/sitemal.xml", "/sitemap.xml"])("is read from %s where it keeps its feed there", async (path) => {
    const { ids, next } = await loaded("successfactors", ({ url }) => (url.pathname === path ? feed : undefined));
    expect([await ids(), (await next()).asked]).toEqual([["7000001"], [path]]);
  });

  it("is offered the type sitemap where it has no feed", async () => {
    const answer = ({ url }) => (url.pathname === "/sitemap.xml" ? xml("<urlset></urlset>") : undefined);
    const { mirror } = await open({ type: "successfactors" }, answer);
    expect((await mirror.sync()).reason).toContain(
      `HTTP 404; by another route: this site has no feed. Try type sitemap`,
    );
  });
});

describe("a Teamtailor board", () => {
  const rssOf = (items) => xml(`<rss><channel><title>Acme</title>${items.join("")}</channel></rss>`);

  it("states its place, department and work model in its RSS", () => {
    const item = `<item><title>Engineer</title><guid>7</guid><pubDate>Mon, 01 Mar 2027 09:00:00 +0100</pubDate>
      <description>&lt;p&gt;Build bridges.&lt;/p&gt;</description><remoteStatus>fully</remoteStatus><tt:department>Works</tt:department>
      <tt:locations><tt:location><tt:city>Berlin</tt:city><tt:country>Germany</tt:country></tt:location></tt:locations></item>`;
    const [{ fields }] = readFirst(boardFor({ type: "teamtailor", board: "acme" }), rssOf([item])).rows;
    const stated = { employer: "Acme", department: "Works", workplace: "remote", description: "Build bridges." };
    expect(fields).toMatchObject({ ...DATED, ...IN_BERLIN, ...stated });
  });

  function teamtailor(count) {
    const jobs = Array.from({ length: count }, (_, index) => ({ id: `u${index}`, pay: 50000, status: "hybrid" }));
    const board = { jobs, fails: {} };
    const urlOf = ({ id }) => `${HOME}/jobs/${id.slice(1)}-chef`;
    const inJson = (job) => ({
      id: job.id,
      url: urlOf(job),
      title: "Chef",
      _jobposting: { baseSalary: { currency: "EUR", value: { unitText: "YEAR", value: `${job.pay}` } } },
    });
    const inRss = (job) => `<item><guid>${job.id}</guid><link>${urlOf(job)}</link><title>Chef</title>
      <remoteStatus>${job.status}</remoteStatus><tt:role>Chef</tt:role><tt:department>Kitchen</tt:department>
      <tt:locations><tt:location><tt:name>EU</tt:name><tt:city>Oulu</tt:city></tt:location></tt:locations></item>`;
    // Its RSS ignores the offset.
    board.answer = ({ url: { pathname, searchParams } }) => {
      if (board.fails[pathname]) return html("", board.fails[pathname]);
      if (pathname === "/jobs.rss") return rssOf(jobs.slice(0, 100).map(inRss));
      const page = Number(searchParams.get("page") ?? 1);
      const items = jobs.slice((page - 1) * 100, page * 100).map(inJson);
      const next_url = page * 100 < jobs.length ? `https://own.example/jobs.json?page=${page + 1}` : undefined;
      return json({ version: "https://jsonfeed.org/version/1.1", title: "Acme", items, next_url });
    };
    return board;
  }

  it("has the values of both feeds, sees an edit to either, and closes a job at once", async () => {
    const { jobs, answer } = teamtailor(3);
    const { next, job } = await loaded("teamtailor", answer);
    expect(await job("u0")).toMatchObject({
      pay: { min: 50000 },
      workplace: "hybrid",
      category: "Kitchen",
      locations: ["Oulu"],
    });
    expect(await next()).toMatchObject({ reason: "the list is unchanged", asked: ["/jobs.json", "/jobs.rss"] });
    jobs[0].status = "fully";
    expect((await next()).changes).toEqual(["updated u0"]);
    expect(await job("u0")).toMatchObject({ locations: ["EU"], remoteRegions: ["EU"] });
    jobs[1].pay = 60000;
    jobs.pop();
    expect((await next()).changes).toEqual(["closed u2", "updated u1"]);
  });

  it("is read whole though its RSS stops at 100, and a job that moves past there is not edited", async () => {
    const { jobs, answer } = teamtailor(105);
    const { next, ids } = await loaded("teamtailor", answer);
    expect(await ids()).toHaveLength(105);
    jobs.unshift({ ...jobs[0], id: "u999" });
    expect((await next()).changes).toEqual(["opened u999"]);
  });

  it.each(["/jobs.json", "/jobs.rss"])(
    "goes on without %s where it has none, and waits where it fails",
    async (path) => {
      const { answer, fails } = teamtailor(3);
      const { next, job } = await loaded("teamtailor", answer);
      fails[path] = 500;
      expect(await next()).toMatchObject({ outcome: "failed", changes: [] });
      expect(await job("u0")).toMatchObject({ pay: { min: 50000 }, workplace: "hybrid" });
      fails[path] = 404;
      expect(await next(DAY)).toMatchObject({ outcome: "ok", changes: [] });
    },
  );
});

describe("a Personio posting that has no text in the feed's language", () => {
  function personio(page) {
    const texts = { 1: "Du kochst.", 2: "" };
    const position = ([id, text]) => `<position><id>${id}</id><name>Chef</name>
      <jobDescriptions><jobDescription><value>${text}</value></jobDescription></jobDescriptions></position>`;
    const answer = ({ url }) =>
      url.pathname === "/xml" ? listReply("personio", Object.entries(texts).map(position)) : page;
    return { texts, answer };
  }

  it("gets it from its page, once, until the feed has one", async () => {
    const { texts, answer } = personio(postingPage("Chef"));
    const { next, job } = await loaded("personio", answer);
    expect([(await job("1")).description, (await job("2")).description]).toEqual(["Du kochst.", "Build bridges."]);
    expect((await next()).asked).toEqual(["/xml"]);
    texts[2] = "Du baust.";
    await next();
    expect((await job("2")).description).toBe("Du baust.");
  });

  it("is no news to an alert when it gets a page long after it opened, as in an upgrade", async () => {
    const { texts, answer } = personio(postingPage("Chef"));
    const { mirror, next } = await loaded("personio", answer);
    texts[3] = "Du backst.";
    await next();
    Object.assign(texts, { 3: "", 4: "" });
    await next();
    const commits = await mirror.clock.run(collect(mirror.store.commits.read("board", 1)));
    const news = commits.flatMap(({ entries }) => entries.filter(({ firstDetails }) => firstDetails));
    expect(news.map(({ head }) => head.id)).toEqual(["4"]);
  });

  it.each([
    ["stays up", postingPage("Chef")],
    ["never was", undefined],
  ])("closes when it leaves the feed, though its page %s", async (_, page) => {
    const { texts, answer } = personio(page);
    const { mirror, next } = await loaded("personio", answer);
    expect((await mirror.status()).owedDetails).toBe(0);
    delete texts[2];
    expect(await next()).toMatchObject({ changes: ["closed 2"], asked: ["/xml"] });
  });
});

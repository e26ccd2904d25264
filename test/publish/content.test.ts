import { DOMParser, onErrorStopParsing } from "@xmldom/xmldom";
import { load } from "cheerio";
import { parseFeed } from "feedsmith";
import { describe, expect, it } from "vitest";
import { parseConfig } from "../../shared/config/load.ts";
import { numbersBetween } from "../../shared/model/collections.ts";
import { publicListingOf } from "../../shared/publish/public-job.ts";
import { sitemapFiles } from "../../shared/publish/sitemap.ts";
import { jobPostingIn, openSite, pageOf, posting, SITE_URL } from "./setup.ts";

const parseXml = (text: string) => new DOMParser({ onError: onErrorStopParsing }).parseFromString(text, "text/xml");
const textsIn = (xml: string, name: string) =>
  [...parseXml(xml).getElementsByTagName(name)].map((node) => node.textContent);

describe("a site", () => {
  it("gives a job a page with JobPosting data, and a place in its lists, the sitemap and every feed", async () => {
    const content = "<h1>About</h1><p>Full-time. Salary: $60,000 - $70,000 per year.</p>";
    const { site, publish } = await openSite({ acme: [posting(1, "Welder", { place: "Austin, TX", content })] });
    await publish();
    const path = pageOf("acme", 1);
    const url = SITE_URL + path;
    expect(jobPostingIn(site.text(path))).toMatchObject({
      "@type": "JobPosting",
      url,
      title: "Welder",
      datePosted: "2027-03-01",
      hiringOrganization: { name: "Acme" },
      jobLocation: [{ address: { addressLocality: "Austin", addressCountry: "US" } }],
      baseSalary: { currency: "USD", value: { minValue: 60_000 } },
    });
    const page = load(site.text(path));
    expect(page(".apply a").attr("href")).toBe("https://careers.example.com/1");
    expect(page("h1").text()).toBe("Welder");

    const lists = [...site.files.keys()].filter((name) => name.startsWith("lists/") && site.text(name).includes(path));
    const headings = lists.map((name) => load(site.text(name))("h1").text());
    expect(headings.sort()).toEqual(["Jobs in Austin, Texas", "Jobs in Texas", "Jobs in United States", "Trades jobs"]);
    expect(textsIn(site.text("sitemap.xml"), "loc")).toEqual(
      expect.arrayContaining([SITE_URL, url, SITE_URL + lists[0]]),
    );

    expect(parseFeed(site.text("rss.xml"))).toMatchObject({ format: "rss", feed: { items: [{ link: url }] } });
    expect(parseFeed(site.text("atom.xml"))).toMatchObject({
      format: "atom",
      feed: { entries: [{ links: [{ href: url }] }] },
    });
    expect(parseFeed(site.text("feed.json"))).toMatchObject({ format: "json", feed: { items: [{ url }] } });
    const fields = ["url", "company", "city", "country", "salary"].flatMap((name) =>
      textsIn(site.text("indeed.xml"), name),
    );
    expect(fields).toEqual([url, "Acme", "Austin", "US", "60,000–70,000 USD per year"]);
  });

  it("keeps a board's and the owner's text as text on every page and in every feed", async () => {
    const text = `A </script><x-evil a="'">]]> --> & \uffff`;
    const content = `<p onclick="x">]]> &lt;x-evil&gt;</p><x-evil></x-evil></section></main><a href="javascript:x">link</a>`;
    const own = {
      company_name: text,
      place: text,
      departments: [{ name: text }],
      absolute_url: "javascript:x",
      content,
    };
    const { mirror, site, publish } = await openSite({ acme: [posting(1, text, own)] });
    await publish({ name: text, introduction: text });
    const [{ title }] = await mirror.jobs();
    expect(title).toContain("</script><x-evil");

    const paths = [...site.files.keys()];
    for (const path of paths.filter((name) => name.endsWith(".html"))) {
      expect(load(site.text(path))("x-evil, [onclick], [href^=javascript]").length, path).toBe(0);
    }
    for (const path of paths.filter((name) => /\.(xml|svg)$/.test(name)))
      expect(textsIn(site.text(path), "x-evil")).toEqual([]);
    expect(load(site.text(pageOf("acme", 1)))("h1").text()).toBe(title);
    expect(jobPostingIn(site.text(pageOf("acme", 1))).title).toBe(title);
    expect(JSON.parse(site.text("feed.json")).items[0].title).toBe(title);
    expect(textsIn(site.text("indeed.xml"), "title")).toEqual([title.replace("\uffff", "\ufffd")]);
    expect(textsIn(site.text("rss.xml"), "title")[1]).toBe(title.replace("\uffff", "\ufffd"));
    expect(Object.values(site.texts()).join()).not.toContain("<x-evil");
    const readAsHtml = [
      ...textsIn(site.text("rss.xml"), "description").slice(1),
      ...textsIn(site.text("atom.xml"), "content"),
      ...textsIn(site.text("indeed.xml"), "description"),
      site.text("assets/jobs.js"),
    ];
    expect(readAsHtml.join()).not.toMatch(/<x-evil|onclick|javascript:/);
  });

  it("holds no label, login or private address in any file", async () => {
    const rows = [
      posting(1, "Welder", { absolute_url: "https://user:hunter2@careers.example.com/1" }),
      posting(2, "Cook", {
        absolute_url: "http://10.1.2.3/2",
        content: '<p>See <a href="http://wiki.corp/x">this</a></p>',
      }),
    ];
    const { site, publish } = await openSite({ acme: rows }, { labels: { notes: "ask-my-cousin" } });
    expect(await publish({ labels: { notes: "ask-my-cousin" } })).toMatchObject({ jobs: 2 });
    expect(Object.values(site.texts()).join()).not.toMatch(/cousin|hunter2|10\.1\.2\.3|wiki\.corp|boards\.test/);
    expect(site.text(pageOf("acme", 2))).toContain("This posting has no link");

    await publish({ url: "http://jobs.corp/" });
    expect(site.text(pageOf("acme", 2))).toContain('href="http://10.1.2.3/2"');
  });

  it("leaves the key in a source's own address out of a link", () => {
    const job = { locations: [], url: "https://example.com/jobs?team=1&api_key=hunter2#7" };
    const source = { url: "https://example.com/jobs?team=1&api_key=hunter2" };
    expect(publicListingOf(job, source, SITE_URL).url).toBe("https://example.com/jobs?team=1#7");
  });

  it("dates a job by when it was first seen if its board's date is in the future", async () => {
    const { site, publish } = await openSite({ acme: [posting(1, "Welder", { first_published: "2099-01-01" })] });
    await publish();
    expect(jobPostingIn(site.text(pageOf("acme", 1))).datePosted).toMatch(/^2027-/);
  });

  it("splits a sitemap of over 50,000 addresses", () => {
    const shown = numbersBetween(1, 50_000).map((pageId) => ({ pageId }));
    const { sitemap, parts } = sitemapFiles(SITE_URL, shown, []);
    expect(textsIn(sitemap.render([]), "loc")).toEqual(parts.map(({ path }) => SITE_URL + path));
    expect(parts.map(({ render }) => render([]).split("<loc>").length - 1)).toEqual([50_000, 2]);
  });
});

describe("the publish key", () => {
  const parse = (lines: string) => parseConfig(`publish:\n  name: Jobs\n  ${lines}`, "f").publish;
  const URL_LINE = "url: https://example.org/jobs\n  ";

  it("takes an address with no closing slash, and a colour in any usual spelling", () => {
    expect(parse(`${URL_LINE}colour: "#0A7"`)).toMatchObject({ url: "https://example.org/jobs/", colour: "#00aa77" });
    expect(parse(`${URL_LINE}colour: 001122`).colour).toBe("#001122");
  });

  it.each([
    ["url: example.org", "f:3: publish.url is"],
    ["url: https://me:secret@example.org/", "f:3: publish.url is"],
    [`${URL_LINE}colour: #b4451f`, "Write a colour in quotes"],
    [`${URL_LINE}color: red`, 'Did you mean "colour"?'],
    [`${URL_LINE}logo: jobmirror.yaml`, "f:4: publish.logo is"],
    [`${URL_LINE}minPay: 50000`, "f:4: publish.minPay needs a currency"],
  ])("refuses %j", (lines, message) => {
    expect(() => parse(lines)).toThrow(message);
  });
});

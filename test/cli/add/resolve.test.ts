import { afterEach, beforeEach, expect, it } from "vitest";
import { createEntry, SourceRegistry } from "../../../cli/commands/add/entries.ts";
import { resolveAddress } from "../../../cli/commands/add/resolve.ts";
import { CAREERS, GREENHOUSE, greenhouse, LEVER, lever, page, serve, text } from "../../discover/boards.ts";
import { html } from "../../support/board.ts";
import { listReply, sampleRow } from "../../support/dialect-board.ts";
import { Mirror } from "../../support/mirror.ts";
import { postingPage, xml } from "../../support/sources.ts";

let mirror: Mirror;
beforeEach(async () => {
  mirror = await Mirror.open();
});
afterEach(() => mirror.close());

const LIVE = { [GREENHOUSE]: greenhouse("A", "B", "C", "D"), [LEVER]: lever("A") };

async function placed(pages, address = CAREERS, placing = {}) {
  const asked = serve(mirror, { ...LIVE, ...pages });
  return { asked, ...(await mirror.clock.run(resolveAddress(mirror.runtime, new URL(address), placing))) };
}

it("takes a board from its address, and samples three jobs with one request", async () => {
  const { entry, sample, careers, asked } = await placed({}, "https://boards.greenhouse.io/acme/jobs/1");
  expect([entry, careers]).toEqual([{ type: "greenhouse", board: "acme" }, undefined]);
  expect(sample.postings.map(({ row }) => row.fields.title)).toEqual(["A", "B", "C"]);
  expect(asked.filter((url) => !url.endsWith("robots.txt"))).toHaveLength(1);
});

const POD = "https://fa-xyz.fa.ocs.oraclecloud26.com";
it.each([`${POD}/hcmUI/CandidateExperience/en/sites/Jobs-at-Acme`, "https://careers.acme.example/en/sites/Acme/jobs"])(
  "takes an Oracle site's number, API and employer from its page at %s",
  async (address) => {
    const shell = html(`<html><head><meta property="og:site_name" content="Acme &amp; Co Careers">
      <base href="${new URL(address).pathname}" data-apibaseurl="${POD}:443" data-sitenumber="CX_7"></head></html>`);
    const list = listReply("oracle", [sampleRow("oracle")]);
    const pages = { [address]: shell, [`${POD}/hcmRestApi/resources/latest/recruitingCEJobRequisitions`]: list };
    const { entry, name, notes } = await placed(pages, address);
    expect(entry).toEqual({ type: "oracle", board: "CX_7", baseUrl: POD, employer: "Acme & Co" });
    expect([name, notes]).toEqual(["Acme & Co", []]);
  },
);

it.each([
  ['<script>window._EF_GROUP_ID = "acme.edu";</script>{&#34;company_name&#34;: &#34;Acme&#34;}', "acme.edu", "Acme"],
  ["Access denied", "acme.com", undefined],
])("takes an Eightfold tenant's domain from its page, or else guesses: %s", async (markup, board, employer) => {
  const baseUrl = "https://acme.eightfold.ai";
  const list = listReply("eightfold", [sampleRow("eightfold")]);
  const pages = { [`${baseUrl}/careers`]: page(markup), [`${baseUrl}/api/pcsx/search`]: list };
  const { entry } = await placed(pages, `${baseUrl}/careers/job/1`);
  expect(entry).toEqual({ type: "eightfold", board, baseUrl, employer });
});

it("knows Tencent's address", async () => {
  const { entry, asked } = await placed({}, "https://careers.tencent.com/search.html?query=x", { check: false });
  expect([entry, asked]).toEqual([{ type: "tencent" }, []]);
});

it.each([
  ["a link", '<a href="https://jobs.lever.co/acme/1">Apply</a>', "lever"],
  ["a frame", '<iframe data-src="//boards.greenhouse.io/embed/job_board?b=1&amp;for=acme"></iframe>', "greenhouse"],
  ["an embed script", '<script src="https://boards.greenhouse.io/embed/job_board/js?for=acme"></script>', "greenhouse"],
  ["a script's data", '<script>load({"api":"https:\\/\\/api.lever.co\\/v0\\/postings\\/acme"})</script>', "lever"],
  ["an embed's settings", "<script>window.leverJobsOptions = {accountName: 'acme'};</script>", "lever"],
  ["a frame of its own site", '<iframe src="/inner"></iframe>', "lever"],
  [
    "a link beside an old embed in a comment",
    '<!-- <script src="https://boards.greenhouse.io/acme"></script> --><a href="//jobs.lever.co/acme">x</a>',
    "lever",
  ],
  [
    "a link beside partners' boards",
    '<a href="//boards.greenhouse.io/other">x</a>'.repeat(3).concat('<a href="//jobs.lever.co/acme">x</a>'),
    "lever",
  ],
])("finds the board in %s", async (_, markup, type) => {
  const inner = page('<a href="https://jobs.lever.co/acme">Jobs</a>');
  const found = await placed({ [CAREERS]: page(markup), "https://www.acme.example/inner": inner });
  expect(found).toMatchObject({ entry: { type, board: "acme" }, careers: CAREERS });
});

it("follows a redirect to a board", async () => {
  const moved = { status: 302, headers: { location: "https://jobs.lever.co/acme" }, body: "" };
  expect((await placed({ [CAREERS]: moved, "https://jobs.lever.co/acme": page("") })).entry.type).toBe("lever");
});

it("does not take a partner's board in place of the employer's empty one", async () => {
  const both = page('<a href="//boards.greenhouse.io/acme">x</a><a href="//jobs.lever.co/partner">x</a>');
  const partner = { "https://api.lever.co/v0/postings/partner": lever("A") };
  const { entry, notes } = await placed({ [CAREERS]: both, [GREENHOUSE]: greenhouse(), ...partner });
  expect([entry.type, notes]).toEqual(["greenhouse", ["The page also names: https://jobs.lever.co/partner"]]);
});

it("passes over an empty board for one that has postings", async () => {
  const both = page('<iframe src="//boards.greenhouse.io/acme"></iframe><a href="//jobs.lever.co/acme">x</a>');
  expect((await placed({ [CAREERS]: both, [GREENHOUSE]: greenhouse() })).entry.type).toBe("lever");
});

it.each([
  ["an unsupported system", page('<iframe src="https://acme.taleo.net/jobs"></iframe>'), /on Taleo, which no built-in/],
  ["a blog's feed", page('<link rel="alternate" href="/feed/" title="News">'), /names no board/],
  [
    "other employers' boards",
    page('<a href="//jobs.lever.co/one">x</a><a href="//jobs.lever.co/two">x</a>'),
    /several.*one.*two/,
  ],
  [
    "a dead board",
    page('<a href="//jobs.lever.co/acme-old">x</a>'),
    /lever board "acme-old", which cannot be read.*404/,
  ],
  [
    "an empty shell",
    html('<html><body><div id="root"></div><script src="/app.js"></script></body></html>'),
    /--render/,
  ],
  ["an error", html("No", 403), /not read: the page answers 403/],
])("says why a page with %s gives no source", async (_, served, problem) => {
  expect((await placed({ [CAREERS]: served })).problem).toMatch(problem);
});

const TENANT = "https://acme.recruitee.com";
const forbidding = (rule) => ({
  [`${TENANT}/robots.txt`]: text(`User-agent: *\n${rule}`),
  [`${TENANT}/sitemap.xml`]: xml(
    `<urlset><url><loc>${TENANT}/</loc></url><url><loc>${TENANT}/o/1</loc></url></urlset>`,
  ),
  [`${TENANT}/o/1`]: postingPage("Engineer"),
});

it("quotes the rule that forbids a route, and offers one that it has tried", async () => {
  const { problem, asked } = await placed(forbidding("Disallow: /api/"), TENANT);
  expect(problem).toMatch(/"Disallow: \/api\/".*sitemap at .*--permitted-route/);
  expect([asked.includes(`${TENANT}/o/1`), asked.some((url) => url.includes("/api/"))]).toEqual([true, false]);
  const { entry } = await placed({}, TENANT, { permittedRoute: true });
  expect(entry).toEqual({ type: "sitemap", url: `${TENANT}/sitemap.xml` });
});

it("offers no route that is forbidden too", async () => {
  const { problem } = await placed(forbidding("Disallow: /"), TENANT, { permittedRoute: true });
  expect(problem).toMatch(/"Disallow: \/".*No other route/);
});

const postingsOf = (...employers) => ({ postings: employers.map((employer) => ({ row: { fields: { employer } } })) });

it.each([
  [
    "the employer of its postings",
    postingsOf("Forge Ltd", "Forge Ltd"),
    ["forge-ltd", "forge-ltd-feed", "forge-ltd-feed-2"],
  ],
  ["its type, if its postings are of several employers", postingsOf("Forge", "Mill"), ["feed", "feed-2", "feed-3"]],
  ["its type, if it was not read", undefined, ["feed", "feed-2", "feed-3"]],
])("names a board whose address holds no name after %s", (_, sample, ids) => {
  const registry = new SourceRegistry([], []);
  const given = ["10.0.0.1", "10.0.0.2", "10.0.0.3"].map((host) => {
    const board = { entry: { type: "feed", url: `http://${host}/jobs.rss` }, name: host, sample, notes: [] };
    return createEntry(registry, board, { labels: {} }).entry.id;
  });
  expect(given).toEqual(ids);
});

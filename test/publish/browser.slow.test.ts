import axe from "axe-core";
import { getMimeType } from "hono/utils/mime";
import { launch } from "puppeteer-core";
import { expect, it, onTestFinished } from "vitest";
import { serveOnLoopback } from "../../cli/commands/demo/board/server.ts";
import { findChromium } from "../../shared/fetch/render/find-chromium.ts";
import { numbersBetween } from "../../shared/model/collections.ts";
import { lacks } from "../fetch/loopback.ts";
import { openSite, pageOf, posting } from "./setup.ts";

const HOSTILE = `Cook <img src=x onerror="window.harmed=1"> ${"W".repeat(80)}`;

async function serveSite() {
  const content =
    "<h4>Duties</h4><ul><li>Weld</li></ul><h3><br></h3><p>Pay: £40,000 a year. <a href='https://example.com'>More</a></p>";
  const rows = [
    posting(1, HOSTILE, { place: "München", content }),
    ...numbersBetween(2, 56).map((id) => posting(id, `Welder ${id}`)),
  ];
  const { mirror, site, publish } = await openSite({ acme: rows });
  // Yellow is the hardest colour to read on white.
  await publish({ url: "https://example.org/", colour: "#ffe600", introduction: "All of them." });
  mirror.close();
  const server = await serveOnLoopback(({ pathname }) => {
    const path = pathname.slice(1);
    return {
      status: site.files.has(path) ? 200 : 404,
      headers: { "content-type": getMimeType(path) },
      body: site.text(path),
    };
  });
  onTestFinished(server.close);
  return `${server.url}/`;
}

it.skipIf(lacks("chromium", "--version"))(
  "passes axe on a small phone, searches by keyboard, and works without scripts",
  async () => {
    const url = await serveSite();
    const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu", ...asRoot];
    const browser = await launch({ executablePath: findChromium(), args, pipe: true, timeout: 0 });
    onTestFinished(() => browser.close());
    const [page] = await browser.pages();
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(`${error}`));
    await page.setViewport({ width: 320, height: 640 });

    async function faults(scheme: string) {
      await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
      await page.evaluate(axe.source);
      return page.evaluate(async () => {
        const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
        const isTooWide = document.documentElement.scrollWidth > window.innerWidth;
        return [...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), ...(isTooWide ? ["too wide"] : [])];
      });
    }
    for (const path of ["browse.html", "404.html", "lists/country-de.html", pageOf("acme", 1)]) {
      await page.goto(url + path);
      expect(await faults("light"), path).toEqual([]);
    }
    expect(await faults("dark")).toEqual([]);

    const countIs = (text: string) =>
      page.waitForFunction((wanted) => document.querySelector("#count").textContent === wanted, {}, text);
    await page.goto(`${url}index.html?q=welding&place=britain`);
    await countIs("55 jobs match");
    await page.focus("#found button");
    await page.keyboard.press("Enter");
    expect(await page.$$eval("#found li", (items) => items.length)).toBe(55);

    await page.goto(`${url}index.html`);
    await page.focus("[name=q]");
    await page.keyboard.press("Tab");
    await page.keyboard.type("munchen\n");
    await countIs("1 job matches");
    expect(await page.$eval("#found a", (link) => link.textContent)).toBe(HOSTILE);
    expect(await faults("light")).toEqual([]);
    expect(complaints).toEqual([]);

    await page.setJavaScriptEnabled(false);
    await page.goto(`${url}index.html`);
    expect(await (await page.$("form")).isVisible()).toBe(false);
    expect(await (await page.$("#newest a")).isVisible()).toBe(true);
  },
);

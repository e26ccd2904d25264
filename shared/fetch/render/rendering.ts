// Fetches a page, runs its scripts in a browser, and gives back the HTML that they made. The browser has no network: a
// `PageRelay` answers its requests through the plain fetcher, and `loadUntilSettled` says when the page is finished.

import type { CDPSession, Page } from "puppeteer-core";
import type { BoardRequest, Reply } from "../../model/http.ts";
import { SECOND } from "../../model/time.ts";
import { RefusedError } from "../errors.ts";
import type { Fetched, Fetcher, FetchOptions, FetchOutcome } from "../fetcher.ts";
import { filterHeaders } from "../http/headers.ts";
import { MB, PAGE_LIMITS } from "../http/reply-limits.ts";
import { onAbort, waitFor } from "../timers.ts";
import type { PagePool } from "./browser.ts";
import { interceptRequests } from "./intercept.ts";
import { PageRelay } from "./relay.ts";
import { createScriptCache } from "./script-cache.ts";
import type { RenderTimeouts } from "./settle.ts";
import { loadUntilSettled, RENDER_TIMEOUTS } from "./settle.ts";

/** What `READ_PAGE_SCRIPT` returns. `html` is null for a page that is too large. */
interface PageContent {
  url: string;
  html: string | null;
}

const READ_PAGE_SCRIPT = `(() => {
  const html = "<!DOCTYPE html>" + document.documentElement.outerHTML;
  return { url: location.href, html: html.length > ${PAGE_LIMITS.mb * MB} ? null : html };
})()`;

function isHtmlPage({ status, headers, body }: Reply): boolean {
  return status === 200 && body.length > 0 && /html/i.test(headers["content-type"] ?? "");
}

/** The HTML of such a page stays the same while the data that it loads changes, so a 304 would mean nothing. */
function withoutConditions(request: BoardRequest): BoardRequest {
  return { ...request, headers: filterHeaders(request.headers, (name) => !/^if-/i.test(name)) };
}

/** The browser's own messages may quote an address and its secrets, so they are not passed on. */
function browserFailure(error: unknown, requests: number): Fetched {
  const reason = error instanceof RefusedError ? error.message : "the browser failed on the page";
  return { kind: "failed", reason, requests };
}

async function connectRelay(page: Page, relay: PageRelay, userAgent: string): Promise<CDPSession> {
  page.on("dialog", (dialog) => void dialog.dismiss().catch(() => {}));
  const session = await page.createCDPSession();
  session.on("Network.webSocketCreated", ({ url }) => relay.noteWebSocket(url));
  await Promise.all([
    session.send("Network.enable"),
    page.setUserAgent({ userAgent }),
    page.setBypassServiceWorker(true),
    interceptRequests(session, (request) => relay.respond(request)),
  ]);
  return session;
}

async function readRenderedPage(page: Page, { document, lacks }: PageRelay, maxWaitMs: number): Promise<Reply> {
  // A script may have navigated to something that is no page, such as a 404.
  if (!isHtmlPage(document)) return document;
  const content = await waitFor(page.evaluate(READ_PAGE_SCRIPT) as Promise<PageContent>, maxWaitMs);
  if (!content?.url.startsWith("http")) throw new RefusedError("the browser could not show the page");
  if (content.html === null) throw new RefusedError(`the rendered page is larger than ${PAGE_LIMITS.mb} MB`);

  const headers = { "content-type": "text/html; charset=utf-8" };
  const reply: Reply = { url: content.url, status: 200, headers, body: Buffer.from(content.html) };
  if (lacks) reply.lacks = lacks;
  return reply;
}

/** Gives `fetch` the option `render`. */
export function withRendering(
  fetch: Fetcher,
  browser: PagePool,
  userAgent: string,
  timeouts: RenderTimeouts = RENDER_TIMEOUTS,
): Fetcher {
  const scripts = createScriptCache();

  /** The outcome of a page that was cut short, by its caller or else by its time limit. */
  function unfinished({ signal }: FetchOptions): FetchOutcome {
    if (signal?.aborted) return { kind: "deferred", until: Date.now() };
    const seconds = timeouts.pageMs / SECOND;
    return { kind: "failed", reason: `the page did not finish loading within ${seconds} seconds at its host's rate` };
  }

  async function render(page: Page, document: Reply, options: FetchOptions): Promise<Fetched> {
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(() => controller.abort(), timeouts.pageMs);
    const stopListening = onAbort(options.signal, () => controller.abort());
    // A page cannot be put off half loaded, so its requests wait for their slots for as long as the page may take.
    const partOptions = { ...options, isAnswer: undefined, patienceMs: timeouts.pageMs, signal };
    const relay = new PageRelay(document, fetch, partOptions, scripts);

    async function load(): Promise<FetchOutcome> {
      if (options.signal?.aborted) return unfinished(options);
      const session = await connectRelay(page, relay, userAgent);
      await loadUntilSettled(document.url, { page, session, relay, timeouts, signal });
      if (signal.aborted) return unfinished(options);
      if (relay.failure) return relay.failure;
      return { kind: "reply", reply: await readRenderedPage(page, relay, timeouts.busyMs) };
    }

    try {
      const outcome = await load();
      return { ...outcome, requests: relay.requests };
    } catch (error) {
      return browserFailure(error, relay.requests);
    } finally {
      clearTimeout(timer);
      stopListening();
      // Ends any request that the page still has in flight.
      controller.abort();
    }
  }

  return async (request, options) => {
    if (!options.render) return fetch(request, options);
    const plain = await fetch(withoutConditions(request), options);
    if (plain.kind !== "reply" || !isHtmlPage(plain.reply)) return plain;
    const rendered = await browser
      .withPage((page) => render(page, plain.reply, options))
      .catch((error: unknown) => browserFailure(error, 0));
    return { ...rendered, requests: plain.requests + rendered.requests };
  };
}

// A job as the public may see it. Every page and feed of the site is made from this alone, so what is taken out here
// is in no file.
import { hash } from "node:crypto";
import { isIP } from "node:net";
import { decodeEntities } from "../extract/text/rich-text.ts";
import { isPublicAddress, withoutBrackets } from "../fetch/http/address-guard.ts";
import { webUrl } from "../model/address.ts";
import type { SourceConfig } from "../model/config/config.ts";
import type { Day } from "../model/day.ts";
import { DAY, iso } from "../model/time.ts";
import type { Job } from "../query/jobs.ts";

/** A public job without its text: enough for a list. */
export interface Listing extends Omit<Job, "description" | "descriptionHtml"> {
  title: string;
  employer: string;
}

export type PublicJob = Listing & Pick<Job, "description" | "descriptionHtml">;

/** Names a job's page. It is made from the job's identity alone, so that an edit leaves the address as it is. */
export const pageIdOf = (source: string, id: string): string => hash("sha256", `${source}/${id}`).slice(0, 16);

export const jobPagePath = (pageId: string): string => `jobs/${pageId}.html`;

/** These tell nothing of anyone's network, and let a site be tried out on boards on one's own machine. */
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|::1)$/;
const INTERNAL_NAME = /^[^.]*\.?$|\.(?:internal|intranet|local|localdomain|lan|corp|home|home\.arpa)\.?$/;
const SECRET_PARAMETER = /token|key|secret|auth|pass|sig/i;

function isOnPrivateNetwork({ hostname }: URL): boolean {
  const host = withoutBrackets(hostname);
  if (LOOPBACK.test(host)) return false;
  return isIP(host) ? !isPublicAddress(host) : INTERNAL_NAME.test(host);
}

/** A link without its login. One into a private network is dropped, unless the site is in such a network too. */
function publicLink(link: string | null, siteUrl: string): URL | undefined {
  const url = webUrl(link ?? "");
  if (!url || (isOnPrivateNetwork(url) && !isOnPrivateNetwork(new URL(siteUrl)))) return undefined;
  url.username = "";
  url.password = "";
  return url;
}

/** A posting with no page of its own has its list's address, which may hold a key that the operator typed. */
function linkToPosting(link: string | null, source: SourceConfig, siteUrl: string): string | null {
  const url = publicLink(link, siteUrl);
  if (!url) return null;
  for (const typed of [source.url, source.list?.url]) {
    for (const [name, value] of webUrl(typed ?? "")?.searchParams ?? []) {
      if (SECRET_PARAMETER.test(name) && url.searchParams.has(name, value)) url.searchParams.delete(name);
    }
  }
  return url.href;
}

const withoutControls = (text: string): string => text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();

/** A date in the future would hold a job at the top of every list. The board's zone may be a day ahead of UTC. */
function believablePostedOn({ postedOn, firstSeenAt }: Job): Day | null {
  const tomorrow = iso(Date.now() + DAY).slice(0, 10);
  return postedOn !== null && postedOn > tomorrow ? firstSeenAt.slice(0, 10) : postedOn;
}

/** `unlisted` and `lastConfirmedAt` get fixed values, so that a listing changes with its job and not with each round. */
export function publicListingOf(job: Job, source: SourceConfig, siteUrl: string): Listing {
  const { description: _text, descriptionHtml: _html, ...values } = job;
  return {
    ...values,
    title: withoutControls(job.title ?? "") || "Untitled job",
    employer: withoutControls(job.employer ?? "") || job.source,
    locations: job.locations.map(withoutControls),
    url: linkToPosting(job.url, source, siteUrl),
    applyUrl: linkToPosting(job.applyUrl, source, siteUrl),
    postedOn: believablePostedOn(job),
    labels: {},
    extra: {},
    unlisted: false,
    lastConfirmedAt: job.firstSeenAt,
  };
}

/**
 * Fits stored HTML, which is sanitised, into a page. Its headings all come one level below the job's title, and its
 * links get no weight with search engines.
 */
export function publicHtml(sanitised: string, siteUrl: string): string {
  function linkTag(_tag: string, href: string): string {
    if (href.startsWith("mailto:")) return `<a href="${href}">`;
    const url = publicLink(decodeEntities(href), siteUrl);
    return url ? `<a href="${url.href.replaceAll("&", "&amp;").replaceAll('"', "%22")}" rel="nofollow ugc">` : "<a>";
  }
  return sanitised
    .replace(/<a href="([^"]*)">/g, linkTag)
    .replace(/<(\/?)h[1-6]>/g, "<$1h2>")
    .replace(/<(a|h2|p)(?: [^<>]*)?>(?:\s|&nbsp;|<br ?\/?>|<\/?(?:b|strong|i|em|u)>)*<\/\1>/g, " ");
}

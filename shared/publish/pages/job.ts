// A job's page. It shows nothing of other jobs, so it is written again only when its own job changes.
import { html, raw } from "hono/html";
import { countryName } from "../../facts/places/country-codes.ts";
import { WORLDWIDE } from "../../facts/places/country-groups.ts";
import { jobPostingOf, scriptSafe } from "../../formats/job-posting.ts";
import type { PublishConfig } from "../../model/config/publish.ts";
import { hashOfBytes } from "../../model/hash.ts";
import { nameOfValue } from "../../query/fact-names.ts";
import { payInWords } from "../../query/wording.ts";
import { topicsOf } from "../lists.ts";
import { jobPagePath, type PublicJob } from "../public-job.ts";
import type { ShownJob } from "../selection.ts";
import type { SiteFile } from "../write-files.ts";
import { type PageMarkup, renderPage, topicLinks } from "./layout.ts";
import { dayInWords, jobSummaryOf } from "./summary.ts";

const MAX_COUNTRIES_NAMED = 6;

/** Google asks that a page says what its JobPosting data does. */
function remoteInWords({ remoteCountries, remoteRegions }: PublicJob): string {
  const [first, ...exceptions] = remoteCountries;
  if (first === WORLDWIDE) {
    const except = exceptions.map((code) => countryName(code.slice(1))).join(", ");
    return except ? `Anywhere but ${except}` : "Anywhere";
  }
  const isLong = remoteCountries.length > MAX_COUNTRIES_NAMED && remoteRegions.length > 0;
  return (isLong ? remoteRegions : remoteCountries.map(countryName)).join(", ");
}

function factList(job: PublicJob): PageMarkup {
  const { workplace, employmentType, level, experienceYears, pay, expiresOn } = job;
  const facts = {
    Location: job.locations.join("; "),
    Pay: pay && payInWords(pay),
    Workplace: workplace && nameOfValue("workplace", workplace),
    "Work from": remoteInWords(job),
    Type: employmentType && nameOfValue("employmentType", employmentType),
    Level: level && nameOfValue("level", level),
    Experience: experienceYears && `${experienceYears}+ years`,
    Posted: jobSummaryOf(job).posted,
    "Apply by": expiresOn && dayInWords(expiresOn),
    Skills: job.skills.join(", "),
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  return html`<dl>${known.map(([name, value]) => html`<div><dt>${name}</dt><dd><bdi>${value}</bdi></dd></div>`)}</dl>`;
}

function applyLink({ applyUrl, url, employer }: PublicJob): PageMarkup {
  const link = applyUrl ?? url;
  if (!link) return html`<p>This posting has no link. To apply, contact <bdi>${employer}</bdi>.</p>`;
  return html`<p class="apply"><a class="button" href="${link}" rel="nofollow">Apply</a> <span>on ${new URL(link).hostname}</span></p>`;
}

function jobPage(config: PublishConfig, job: PublicJob, pageId: string): string {
  const path = jobPagePath(pageId);
  const { places, tags } = jobSummaryOf(job);
  const summary = [job.employer, places, ...tags].filter(Boolean).join(" · ");
  const posting = {
    ...jobPostingOf(job),
    // A board's own id for a job may be an address.
    identifier: { "@type": "PropertyValue", name: config.name, value: pageId },
    url: config.url + path,
    description: job.descriptionHtml ?? String(html`<p>${summary}</p>`),
    directApply: false,
  };
  const language = job.language ?? "en";
  const topics = topicsOf(job);
  const description = job.descriptionHtml
    ? html`<section class="description" lang="${language}" dir="auto">${raw(job.descriptionHtml)}</section>`
    : html`<section class="description"><p>The employer's own page has the full description.</p></section>`;
  return renderPage(config, {
    path,
    root: "../",
    title: `${job.title} at ${job.employer}`,
    summary,
    head: html`<script type="application/ld+json">${raw(scriptSafe(posting))}</script>`,
    body: html`<article class="job">
<header><h1 dir="auto">${job.title}</h1><p class="lead" dir="auto">${job.employer}</p></header>
<div class="facts">${applyLink(job)}${factList(job)}</div>
${description}
</article>
${topics.length > 0 && html`<nav class="related" aria-labelledby="related"><h2 id="related">More jobs</h2>${topicLinks("../", topics)}</nav>`}`,
  });
}

export function jobFile(config: PublishConfig, shown: ShownJob, look: string): SiteFile {
  return {
    path: jobPagePath(shown.pageId),
    hash: hashOfBytes(look + shown.read.hash),
    jobs: [shown],
    render: ([job]) => jobPage(config, job as PublicJob, shown.pageId),
  };
}

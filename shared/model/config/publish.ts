import type { JobFilter } from "./filter.ts";

/** The `publish` key: which jobs the site shows, and how it looks. */
export interface PublishConfig {
  /** Where the site is served. It ends in a slash. */
  url: string;
  name: string;
  introduction?: string;
  /** As `#rrggbb`. */
  colour?: string;
  /** A web address, or the path of a file from the configuration's folder. */
  logo?: string;
  /** Jobs, as SOURCE/ID or by their page's address, and employers, by name or by their source's id. */
  hide: string[];
  sources?: string[];
  filter: JobFilter;
}

/** As configured. Behind CloudFront the address may be left out, and is then known only after the deploy. */
export type SiteSettings = Omit<PublishConfig, "url"> & { url?: string };

/** `publish.data`. */
export interface DataFilesConfig {
  /** How many days' snapshots are kept. */
  keepDays: number;
}

/** `publish.cloudfront`. */
export interface CloudFrontConfig {
  /** The ARN of a certificate for the host of the site's address. */
  certificate?: string;
  /** Makes the data files public. */
  serveData: boolean;
}

/** All that the `publish` key says. It may ask for a site, for data files, or for both. */
export interface Publishing {
  publish?: SiteSettings;
  dataFiles?: DataFilesConfig;
  cloudfront?: CloudFrontConfig;
}

/** A message for each item of `publish.source` that is none of the configuration's `ids`. */
export function missingSourcesOfSite({ sources = [] }: SiteSettings, ids: string[]): string[] {
  const missing = sources.filter((id) => !ids.includes(id));
  return missing.map((id) => `publish.source names "${id}", which is not in the configuration.`);
}

export const isLogoOnWeb = (logo: string): boolean => /^https?:\/\//i.test(logo);

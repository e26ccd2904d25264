// Reads the configuration for a deploy: fills in the defaults of its `aws` key, refuses what a stack cannot do, and
// words the warnings that `cdk deploy` shows.

import { existsSync } from "node:fs";
import { basename } from "node:path";
import { DEFAULT_CONCURRENCY, maxInstances, NEW_ACCOUNT_QUOTA } from "../shared/aws/sizing.ts";
import { listsSources, loadConfig } from "../shared/config/load.ts";
import { readLogo } from "../shared/config/logo.ts";
import { doubtsAboutPlaces } from "../shared/config/unknown-places.ts";
import { recipientsOf } from "../shared/model/config/alerts.ts";
import type { AwsConfig, Config } from "../shared/model/config/config.ts";
import { alertsOnNoSource } from "../shared/model/config/config.ts";
import { missingSourcesOfSite } from "../shared/model/config/publish.ts";
import { UsageError } from "../shared/model/errors.ts";

const DEFAULT_FILE = "jobmirror.yaml";

/** The addresses travel in a function's environment, which holds 4 KB. */
const MAX_RECIPIENTS = 20;

export interface Deployment extends Omit<Config, "aws">, AwsConfig {
  stack: string;
  paused: boolean;
  concurrency: number;
  /** Why it names no sources, where that may be a mistake. A stack that has sources then refuses the deploy. */
  whyNoSources?: string;
  /** The file that `publish.logo` names. */
  logo?: Uint8Array;
  /** What this stack will not do. */
  warnings: string[];
}

export function readDeployment(namedFile: string | undefined): Deployment {
  const file = namedFile ?? DEFAULT_FILE;
  // Only the default file may be missing. One that was named is surely meant to be there.
  const isMissing = namedFile === undefined && !existsSync(file);
  const { aws, ...config }: Config = isMissing ? { sources: [] } : loadConfig(file);
  checkMail(config, file);

  const warnings: string[] = [];
  let whyNoSources: string | undefined;
  if (config.sources.length === 0) {
    if (isMissing) whyNoSources = `There is no ${file}`;
    else if (!listsSources(file)) whyNoSources = `${basename(file)} has no list of sources`;
    warnings.push(
      whyNoSources
        ? `${whyNoSources}, so this stack crawls nothing. A stack that has sources refuses the deploy.`
        : `${file} has no sources, so this stack crawls nothing. Any that it had stop, and keep their data.`,
    );
  }
  if (!isMissing && !config.mail) {
    warnings.push(`${file} has no "mail", so this stack tells nobody of incidents or alarms.`);
  }
  if (aws?.paused) {
    warnings.push(`${file} has aws.paused, so this stack crawls nothing and takes up no edit of its sources.`);
  }
  warnings.push(...alertsOnNoSource(config));
  for (const { id, filter } of config.alerts ?? []) warnings.push(...doubtsAboutPlaces(filter, `alert ${id}: "place"`));
  warnings.push(...warningsAboutSite(config, file));
  const logo = config.publish && readLogo(config.publish, file);

  const defaults = { stack: "jobmirror", paused: false, concurrency: DEFAULT_CONCURRENCY };
  return { ...defaults, ...aws, ...config, whyNoSources, logo, warnings };
}

export const publishes = ({ publish, dataFiles }: Deployment): boolean => Boolean(publish ?? dataFiles);

function warningsAboutSite({ publish, cloudfront, sources }: Config, file: string): string[] {
  if (!publish) return [];
  const ids = sources.map(({ id }) => id);
  const warnings = [...doubtsAboutPlaces(publish.filter, "publish.place"), ...missingSourcesOfSite(publish, ids)];
  if (publish.url && cloudfront && !cloudfront.certificate) {
    warnings.push(
      `${file} has no publish.cloudfront.certificate, so CloudFront does not answer at ${publish.url}, where the site's sitemap and feeds point. Add one, or leave publish.url out.`,
    );
  }
  return warnings;
}

function checkMail({ mail, alerts }: Config, file: string): void {
  if (mail && mail.to.length > MAX_RECIPIENTS) {
    throw new UsageError(`${file}: mail.to has over ${MAX_RECIPIENTS} addresses. Name a mailing list instead.`);
  }
  const mailedAlert = alerts?.find((alert) => recipientsOf([alert]).length > 0);
  if (mailedAlert && !mail) {
    throw new UsageError(
      `${file}: alert "${mailedAlert.id}" goes by mail, and has no sender. Add "mail", or name another channel.`,
    );
  }
}

/** What a new account would have to ask AWS for, if anything. */
export function quotaAdvice(deployment: Deployment): string[] {
  const { concurrency, memoryMb = 0 } = deployment;
  const quota = NEW_ACCOUNT_QUOTA;
  const instances = maxInstances(concurrency, publishes(deployment));
  const advice: string[] = [];
  if (instances > quota.instances) {
    const cause = publishes(deployment) ? `aws.concurrency of ${concurrency}, with "publish",` : "aws.concurrency";
    advice.push(`${cause} needs a Lambda quota of ${instances} instances. A new account has ${quota.instances}.`);
  }
  if (memoryMb > quota.memoryMb) advice.push(`A new account refuses an aws.memoryMb above ${quota.memoryMb}.`);
  return advice;
}

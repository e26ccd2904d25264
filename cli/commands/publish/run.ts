import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { openFolder } from "../../../local/folder.ts";
import { withLock } from "../../../local/locks.ts";
import { loadConfig } from "../../../shared/config/load.ts";
import { readLogo } from "../../../shared/config/logo.ts";
import { checkPlacesInMirror } from "../../../shared/config/unknown-places.ts";
import { locationFlags } from "../../../shared/mirror/location.ts";
import type { PublishConfig } from "../../../shared/model/config/publish.ts";
import { messageOf, UsageError } from "../../../shared/model/errors.ts";
import { formatCount, formatNumber } from "../../../shared/model/format.ts";
import { hashOf } from "../../../shared/model/hash.ts";
import { limitHeapGrowth } from "../../../shared/model/heap.ts";
import { type PublishResult, publishSite } from "../../../shared/publish/publish.ts";
import { withMirror } from "../../mirror.ts";
import { sayIfNothingMirrored } from "../../pick.ts";
import { print, printJson, say } from "../../terminal/output.ts";
import { stopSignal } from "../../terminal/stop-signal.ts";
import type { PublishOptions } from "./command.ts";
import { dataFilesFolder, writeDataFiles } from "./data-files.ts";

/** The errors that mean the folder was badly chosen. */
const WRONG_FOLDER = ["ENOTDIR", "EEXIST", "EISDIR", "EACCES", "EPERM", "EROFS"];

/** Where a path leads after symbolic links, even if its last parts do not exist yet. */
function realPathOf(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync.native(path);
  return join(realPathOf(dirname(path)), basename(path));
}

function isInside(path: string, folder: string): boolean {
  const way = relative(realPathOf(folder), realPathOf(path));
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Whatever lies in the folder will be served to the public. */
function refusePrivateFolder(folder: string, options: PublishOptions): void {
  const exposed = [options.config, options.data, dataFilesFolder(options)].find((path) => isInside(path, folder));
  if (exposed === undefined) return;
  throw new UsageError(
    `${folder} holds ${exposed}, which is private. Give the site a folder of its own, such as "site".`,
  );
}

function describeResult({ jobs, written, deleted, leftOut }: PublishResult, folder: string, flags: string): string[] {
  const work =
    written + deleted === 0
      ? "Nothing changed."
      : `Wrote ${formatCount(written, "file")} and deleted ${formatNumber(deleted)}.`;
  const lines = [`${join(folder, "index.html")} shows ${formatCount(jobs, "job")}. ${work}`];
  const reasons = Object.entries(leftOut).filter(([, count]) => count > 0);
  const counted = reasons.map(([reason, count]) => `${formatNumber(count)} ${reason}`);
  if (counted.length > 0) lines.push(`Left out: ${counted.join(", ")}.`);
  if (leftOut.unconfirmed > 0) {
    lines.push(`No recent round has seen the unconfirmed jobs listed. To see why: jobmirror status${flags}`);
  }
  return lines;
}

export async function run(options: PublishOptions, folder: string | undefined): Promise<void> {
  const { publish, dataFiles } = loadConfig(options.config);
  if (!publish && !dataFiles) {
    throw new UsageError(
      `${options.config} has no "publish" key. Add one, such as:\n\npublish:\n  url: https://jobs.example.org/\n  name: Welding jobs\n  title: welder`,
    );
  }
  const signal = stopSignal();
  limitHeapGrowth();
  if (publish) {
    const { url } = publish;
    if (!folder) throw new UsageError("Name the site's folder: jobmirror publish site");
    if (url === undefined) {
      throw new UsageError(
        `${options.config} has no publish.url, which only a stack with CloudFront can do without. Add it.`,
      );
    }
    await writeSite(options, { ...publish, url }, folder, signal);
    if (signal.aborted) return;
  } else if (folder !== undefined) {
    say(`${options.config} describes no site, so nothing goes in ${folder}.`);
  }
  if (dataFiles && !(await writeDataFiles(options, dataFiles, signal))) {
    say("The data files can be read, but are not up to date. Publish again to go on.");
    process.exitCode = signal.reason;
  }
}

async function writeSite(
  options: PublishOptions,
  config: PublishConfig,
  folder: string,
  signal: AbortSignal,
): Promise<void> {
  refusePrivateFolder(folder, options);
  const logo = readLogo(config, options.config);

  const publishing = withMirror(options, async (mirror) => {
    const { store } = mirror;
    const sources = await mirror.sources();
    sayIfNothingMirrored(sources, options);
    await checkPlacesInMirror(config.filter, { store }, "publish.place");
    return withLock(options.data, "publish", signal, async () => {
      const site = await openFolder(folder);
      // Each site has its own state, so that one mirror can keep several.
      const state = await openFolder(join(options.data, "publish", hashOf([resolve(folder), options.stack])));
      return publishSite({ store, sources, config, logo, site, state, shouldStop: () => signal.aborted });
    });
  });
  const result = await publishing.catch((error) => {
    if (!WRONG_FOLDER.includes(error.code)) throw error;
    throw new UsageError(`${folder}: cannot write the site here (${messageOf(error)}). Name another folder.`);
  });

  if (!result?.isComplete) {
    say("The site works, but is not up to date. Publish again to go on.");
    process.exitCode = signal.reason;
    return;
  }
  const { isComplete: _isComplete, warnings, ...counts } = result;
  for (const warning of warnings) say(warning);
  await (options.json ? printJson(counts) : print(describeResult(result, folder, locationFlags(options))));
}

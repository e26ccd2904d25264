import { existsSync } from "node:fs";
import type { MirrorConnection, MirrorReader } from "../shared/mirror/connection.ts";
import type { MirrorLocation } from "../shared/mirror/location.ts";
import { DEFAULT_CONFIG, locationFlags } from "../shared/mirror/location.ts";
import { currencyConfigOf } from "../shared/model/config/config.ts";
import type { OpenConfig } from "./config.ts";
import { diskArchive } from "./crawl/archive.ts";
import type { Tell } from "./errors.ts";
import { hasDatabase } from "./layout.ts";
import { openLocalReader } from "./store.ts";

/** The code that checks a configuration holds every type of source, so loading it takes as long as opening a database. */
async function loadConfigIfAny(location: MirrorLocation, tell: Tell): Promise<OpenConfig | undefined> {
  const isDataAlone = location.config === DEFAULT_CONFIG && !existsSync(location.config) && hasDatabase(location.data);
  if (isDataAlone) return undefined;
  const { openConfig } = await import("./config.ts");
  return openConfig(location, tell);
}

/** It never fails. */
function untilThreadStartsOr(work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    function stopWaiting(): void {
      process.off("worker", stopWaiting);
      resolve();
    }
    process.on("worker", stopWaiting);
    work.then(stopWaiting, stopWaiting);
  });
}

/** Loads something while the database opens on its own thread. */
async function openWhile<T>(location: MirrorLocation, tell: Tell, load: () => Promise<T>): Promise<[T, MirrorReader]> {
  const opening = openLocalReader(location.data, tell, locationFlags(location));
  // Loading code blocks this thread, so it waits until the database's own thread is under way, if one is needed.
  await untilThreadStartsOr(opening);
  const [loaded, reader] = await Promise.allSettled([load(), opening]);
  if (loaded.status === "rejected") {
    if (reader.status === "fulfilled") await reader.value.close();
    throw loaded.reason;
  }
  if (reader.status === "rejected") throw reader.reason;
  return [loaded.value, reader.value];
}

/** A database is not made until the configuration is known to have no mistake. A new one is about to get its rounds. */
async function openBoth(location: MirrorLocation, tell: Tell): Promise<[OpenConfig | undefined, MirrorReader]> {
  if (hasDatabase(location.data)) return openWhile(location, tell, () => loadConfigIfAny(location, tell));
  const config = await loadConfigIfAny(location, tell);
  const [, reader] = await openWhile(location, tell, () => import("./crawl/rounds.ts"));
  return [config, reader];
}

/** A data folder can be read with no configuration at hand. With one, its sources are those that the file names. */
export async function connectToDataFolder(location: MirrorLocation, tell: Tell): Promise<MirrorConnection> {
  const dataDir = location.data;
  const [config, reader] = await openBoth(location, tell);
  const archiveConfig = config?.current().archive;
  const { currency } = reader.store;
  // An edit of `currency` or `rates` shows at once, before a round has stored it.
  const readCurrency = config ? async () => currencyConfigOf(config.current()) : currency.read;
  return {
    ...reader,
    store: { ...reader.store, currency: { ...currency, read: readCurrency } },
    archive: archiveConfig && diskArchive(dataDir, archiveConfig),
    hasConfigMistake: config?.hasMistake,
    async sources() {
      const stored = await reader.sources();
      if (!config) return stored;
      config.refresh();
      return config.appliedTo(stored);
    },
    async runRounds(run) {
      const { runLocalRounds } = await import("./crawl/rounds.ts");
      const { loadConfig } = await import("../shared/config/load.ts");
      const current = config?.current() ?? loadConfig(location.config);
      return runLocalRounds({ store: reader.store, config: current, dataDir }, run);
    },
  };
}

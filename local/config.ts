// Follows the configuration file while a command runs. A long-running command takes up edits, but never a file that is
// half written or has a mistake.
import { readFileSync, statSync } from "node:fs";
import { loadConfig, RefusedFilters } from "../shared/config/load.ts";
import { newSource, reconfigured } from "../shared/crawl/apply-config.ts";
import type { MirrorLocation } from "../shared/mirror/location.ts";
import type { AlertConfig } from "../shared/model/config/alerts.ts";
import type { Config } from "../shared/model/config/config.ts";
import { messageOf } from "../shared/model/errors.ts";
import type { Source } from "../shared/model/mirror/source.ts";
import { SECOND } from "../shared/model/time.ts";
import { readRegistry } from "../shared/notify/alerts/registry.ts";
import type { Tell } from "./errors.ts";
import { hasDatabase } from "./layout.ts";
import { openLocalStore } from "./store.ts";

export interface FollowedConfig {
  /** The last configuration that had no mistake. */
  current(): Config;
  /**
   * Checks the file, and says whether it was loaded again. That counts even if its text is as before, since another
   * command may have applied a different text in between.
   */
  refresh(): boolean;
}

/** A half-written file is shorter, and often free of mistakes. So a file that has shrunk must stay unchanged this long. */
const SETTLE_MS = 10 * SECOND;

const EARLIER_STAYS = "The earlier configuration stays in force until that is mended.";

interface FileState {
  /** Differs after any write to the file. */
  version: string;
  size: number;
}

function stateOf(path: string): FileState {
  const { ino, size = 0, mtimeMs, ctimeMs } = statSync(path, { throwIfNoEntry: false }) ?? {};
  return { version: [ino, size, mtimeMs, ctimeMs].join(), size };
}

const isBlank = (path: string): boolean => readFileSync(path, "utf8").replace(/#.*/g, "").trim() === "";

/** Undefined, with a message to the user, if the file is missing, is empty or has a mistake. */
function tryLoad(path: string, tell: Tell): Config | undefined {
  try {
    const config = loadConfig(path);
    if (!isBlank(path)) return config;
    tell(`${path} is empty. To stop every source, write "sources: []".\n${EARLIER_STAYS}`);
  } catch (error) {
    tell(`${messageOf(error)}\n${EARLIER_STAYS}`);
  }
  return undefined;
}

/** An edit is taken up once two checks in a row find the file the same. */
export function followConfig(path: string, tell: Tell, loadFirst = loadConfig): FollowedConfig {
  let lastSeen = stateOf(path);
  let unchangedSince = performance.now();
  /** The last version that was taken up or refused. */
  let handledVersion = lastSeen.version;
  let sizeInForce = lastSeen.size;
  let config = loadFirst(path);

  function refresh(): boolean {
    const state = stateOf(path);
    if (state.version !== lastSeen.version) {
      lastSeen = state;
      unchangedSince = performance.now();
      return false;
    }
    if (state.version === handledVersion) return false;

    const loaded = tryLoad(path, tell);
    if (!loaded) {
      handledVersion = state.version;
      return false;
    }
    const mayBeHalfWritten = state.size < sizeInForce && performance.now() - unchangedSince < SETTLE_MS;
    if (mayBeHalfWritten || stateOf(path).version !== state.version) return false;

    handledVersion = state.version;
    sizeInForce = state.size;
    config = loaded;
    tell(`Read ${path} again, since it has changed.`);
    return true;
  }

  return { current: () => config, refresh };
}

async function readSavedAlerts(dataDir: string, tell: Tell): Promise<AlertConfig[]> {
  if (!hasDatabase(dataDir)) return [];
  const { store, close } = await openLocalStore(dataDir, tell);
  try {
    return (await readRegistry(store)).alerts.map(({ config }) => config);
  } finally {
    await close();
  }
}

/** The configuration, with the saved version of each alert whose filter is refused. It throws if one has none. */
function loadWithSavedAlerts(saved: AlertConfig[], path: string, tell: Tell): Config {
  try {
    return loadConfig(path);
  } catch (error) {
    if (!(error instanceof RefusedFilters)) throw error;
    const { alertIds, rest, message } = error;
    const kept = saved.filter(({ id }) => alertIds.includes(id) && !rest.alerts?.some((other) => other.id === id));
    if (kept.length < alertIds.length) throw error;
    tell(`${message}\nUntil that is mended, the alert runs as it was last saved.`);
    return { ...rest, alerts: [...(rest.alerts ?? []), ...kept] };
  }
}

/** The stored sources as they will stand once a crawl has taken up the configuration. */
function asConfigured(stored: Source[], config: Config, now: number): Source[] {
  const sources = new Map(stored.map((source) => [source.config.id, { ...source, active: false }]));
  for (const entry of config.sources) {
    const old = sources.get(entry.id);
    if (old) {
      const active = { ...old, active: true };
      sources.set(entry.id, reconfigured(active, entry, now) ?? active);
    } else {
      sources.set(entry.id, newSource(entry, now));
    }
  }
  return [...sources.values()].sort((a, b) => (a.config.id < b.config.id ? -1 : 1));
}

export interface OpenConfig extends FollowedConfig {
  hasMistake?: true;
  appliedTo(stored: Source[]): Source[];
}

/**
 * Follows the configuration. A refused filter stops the command, unless its alert is one that the mirror runs already:
 * that must not stop the rounds or the other alerts. `hasMistake` then says that the command still has to fail.
 */
export async function openConfig(
  { config: path, data }: Pick<MirrorLocation, "config" | "data">,
  tell: Tell,
): Promise<OpenConfig> {
  function opened(followed: FollowedConfig): OpenConfig {
    return { ...followed, appliedTo: (stored) => asConfigured(stored, followed.current(), Date.now()) };
  }

  try {
    return opened(followConfig(path, tell));
  } catch (error) {
    if (!(error instanceof RefusedFilters)) throw error;
    const saved = await readSavedAlerts(data, tell);
    return { ...opened(followConfig(path, tell, () => loadWithSavedAlerts(saved, path, tell))), hasMistake: true };
  }
}

// Makes the configuration's entry for a board: tells whether the board is a source already, and gives it an id.
import { stringify } from "yaml";
import { editConfig } from "../../../shared/config/edit/edit.ts";
import type { ConfigEntry } from "../../../shared/config/edit/splice.ts";
import { schemaOfSource } from "../../../shared/config/schema/source.ts";
import { withoutEmpty } from "../../../shared/config/schema/values.ts";
import { isHomePage, pageKey, siteKey } from "../../../shared/discover/addresses.ts";
import type { LearnedEntry } from "../../../shared/discover/entries.ts";
import { boardKey } from "../../../shared/discover/entries.ts";
import { wholeNameKey } from "../../../shared/discover/names/spelling.ts";
import type { SourceConfig } from "../../../shared/model/config/config.ts";
import { otherRoutes, recognise } from "../../../shared/sources/recognise.ts";
import type { BoardEntry } from "../../../shared/sources/source-type.ts";
import type { ResolvedBoard } from "./resolve.ts";
import { employerOf } from "./samples.ts";

type KnownSource = LearnedEntry & Pick<SourceConfig, "id" | "careers" | "list">;

const MAX_SLUG_LENGTH = 40;

/** `Müller & Söhne` gives `muller-sohne`. */
function slugOf(name = ""): string {
  return name
    .normalize("NFKD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replace(/[^a-z\d]+/g, "-")
    .slice(0, MAX_SLUG_LENGTH)
    .replace(/^-|-$/g, "");
}

/** A name in another script leaves a slug of digits, one letter or nothing. */
const isUsableSlug = (slug: string): boolean => slug.length > 1 && /[a-z]/.test(slug);

/** A source with filters holds only a part of its board. A sitemap's `contains` says which of its pages are the board. */
function readsWholeBoard({ filters }: KnownSource): boolean {
  return Object.keys(filters ?? {}).every((name) => name === "language" || name === "contains");
}

/** The boards that are sources already, and the ids that are taken. */
export class SourceRegistry {
  readonly #takenIds = new Set<string>();
  readonly #idByBoard = new Map<string, string>();
  readonly #idByPage = new Map<string, string>();
  readonly #idBySite = new Map<string, string>();
  readonly #idByEmployer = new Map<string, string>();
  /** Of the sources that are in the mirror and not in the configuration. */
  readonly #stoppedIdByBoard = new Map<string, string>();

  /** `stored` are those that the mirror has jobs of. Another board under one of their ids would close those jobs. */
  constructor(configured: KnownSource[], stored: KnownSource[]) {
    for (const source of configured) this.register(source);
    const stopped = stored.filter(({ id }) => !this.#takenIds.has(id));
    for (const source of stopped) {
      if (readsWholeBoard(source)) this.#stoppedIdByBoard.set(boardKey(source), source.id);
      this.#takenIds.add(source.id);
    }
  }

  register(source: KnownSource): void {
    this.#takenIds.add(source.id);
    if (readsWholeBoard(source)) this.#idByBoard.set(boardKey(source), source.id);
    if (source.employer && readsWholeBoard(source)) this.#idByEmployer.set(wholeNameKey(source.employer), source.id);
    for (const page of [source.careers, source.url, ...(source.seeds ?? [])]) {
      if (!page) continue;
      this.#idByPage.set(pageKey(new URL(page)), source.id);
      // The site of a hiring system belongs to no one employer.
      const isOwnSite = !recognise(page) || source.url;
      if (isOwnSite) this.#idBySite.set(siteKey(new URL(page)), source.id);
    }
  }

  /** The id of the source that reads this board, by any route. */
  sourceOfBoard(board: BoardEntry): string | undefined {
    const routes = [board, ...otherRoutes(board)];
    return routes.map((route) => this.#idByBoard.get(boardKey(route))).find(Boolean);
  }

  /** The id of the source at an address, as far as that can be told with no request. A home page stands for its site. */
  sourceAt(url: URL): string | undefined {
    const found = recognise(url.href);
    if (found?.kind === "source") return this.sourceOfBoard(found.entry);
    return this.#idByPage.get(pageKey(url)) ?? (isHomePage(url) ? this.#idBySite.get(siteKey(url)) : undefined);
  }

  /** The id of a source whose `employer` is this very name. */
  sourceNamed(name: string): string | undefined {
    return this.#idByEmployer.get(wholeNameKey(name));
  }

  isFreeFor(board: BoardEntry, id: string): boolean {
    return !this.#takenIds.has(id) || this.#stoppedIdByBoard.get(boardKey(board)) === id;
  }

  /**
   * A board that was a source before gets its id back, and with it its history. Any other gets the first of `names`
   * that makes an id, such as `acme`, or else `acme-lever`, `acme-lever-2` and so on. With no such name it gets
   * `lever`, `lever-2` and so on.
   */
  idFor(board: BoardEntry, names: (string | undefined)[]): string {
    const name = names.map(slugOf).find(isUsableSlug);
    const withType = name ? `${name}-${board.type}` : board.type;
    let id = this.#stoppedIdByBoard.get(boardKey(board)) ?? name ?? withType;
    for (let attempt = 1; !this.isFreeFor(board, id); attempt++) {
      id = attempt === 1 ? withType : `${withType}-${attempt}`;
    }
    return id;
  }
}

/** What the operator says of a source, in flags or in a row of a file. */
export interface EntryFlags {
  id?: string;
  employer?: string;
  labels: Record<string, string>;
  careers?: string;
}

export type EntryResult =
  | { kind: "new"; entry: ConfigEntry & { id: string } }
  | { kind: "known"; id: string }
  | { kind: "refused"; problem: string };

/** Makes the entry of a board that is no source yet, and registers it. It writes nothing. */
export function createEntry(registry: SourceRegistry, resolved: ResolvedBoard, flags: EntryFlags): EntryResult {
  const board = resolved.entry;
  const knownId = registry.sourceOfBoard(board);
  if (knownId) return { kind: "known", id: knownId };

  const employer = flags.employer ?? board.employer;
  const careers = flags.careers ?? resolved.careers;
  const labels = Object.keys(flags.labels).length > 0 ? flags.labels : undefined;
  const id = flags.id ?? registry.idFor(board, [employer, resolved.name, board.board, employerOf(resolved.sample)]);
  if (!registry.isFreeFor(board, id)) {
    return { kind: "refused", problem: `The id "${id}" is another source's. Choose another.` };
  }
  const entry = { id, ...withoutEmpty({ ...board, employer, labels, careers }) };
  const issue = schemaOfSource(board.type).safeParse(entry).error?.issues[0];
  if (issue) return { kind: "refused", problem: `${issue.path.join(".")} ${issue.message}` };
  registry.register({ id, ...board, careers });
  return { kind: "new", entry };
}

/** Makes a board's entry and writes it. Another command may have added sources meanwhile, so the file is read anew. */
export function writeEntry(
  configPath: string,
  stored: SourceConfig[],
  resolved: ResolvedBoard,
  flags: EntryFlags,
): Promise<EntryResult> {
  return editConfig(configPath, (file) => {
    const result = createEntry(new SourceRegistry(file.sources, stored), resolved, flags);
    if (result.kind === "new") file.append([result.entry]);
    return result;
  });
}

/** An entry as an item of `sources`. */
export function entryAsYaml(entry: ConfigEntry): string {
  return stringify([entry], { lineWidth: 0 }).trimEnd();
}

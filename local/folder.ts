// A folder as the publisher's destination.
import { createReadStream, existsSync, lstatSync, renameSync, writeFileSync } from "node:fs";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { UsageError } from "../shared/model/errors.ts";
import type { Destination } from "../shared/publish/destination.ts";

/** Files are written under such a name in the folder itself, and then renamed. */
const DRAFT_NAME = /^\.jobmirror-\d+-\d+\.tmp$/;
const READ_BYTES = 2 ** 20;

async function namesIn(folder: string): Promise<string[]> {
  return existsSync(folder) ? readdir(folder) : [];
}

/** It deletes the drafts that a killed run left, so the caller must be the only one to write there. */
export async function openFolder(root: string): Promise<Destination> {
  for (const name of await namesIn(root)) {
    if (DRAFT_NAME.test(name)) await rm(join(root, name), { force: true });
  }
  const madeFolders = new Set<string>();
  let drafts = 0;

  return {
    async read(path) {
      const file = join(root, path);
      return existsSync(file) ? createReadStream(file, { highWaterMark: READ_BYTES }) : undefined;
    },

    async write(path, content) {
      const file = join(root, path);
      if (!madeFolders.has(dirname(file))) await mkdir(dirname(file), { recursive: true });
      madeFolders.add(dirname(file));
      drafts++;
      const draft = join(root, `.jobmirror-${process.pid}-${drafts}.tmp`);
      try {
        // For thousands of small files, the thread pool costs more than it saves.
        if (typeof content === "string") writeFileSync(draft, content);
        else await writeFile(draft, content);
        renameSync(draft, file);
      } catch (error) {
        await rm(draft, { force: true });
        throw error;
      }
    },

    delete: (path) => rm(join(root, path), { force: true }),

    async list(folder) {
      const path = join(root, folder);
      // A folder is listed before it is written to, so this keeps every write and deletion inside the root.
      if (folder && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
        throw new UsageError(`${path} is a symbolic link, and publish writes only inside ${root}. Move the link.`);
      }
      const names = await namesIn(path);
      return names.map((name) => posix.join(folder, name));
    },
  };
}

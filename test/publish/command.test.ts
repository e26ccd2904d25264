import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openFolder } from "../../local/folder.ts";
import { readExistingSite } from "../../shared/publish/write-files.ts";
import { entry, servedBoard, workspace } from "../cli/workspace.ts";
import { scratchFolder } from "../local/harness.ts";
import { byIdentity, readDataFolder } from "./data-files.ts";

it("publishes into a folder, with a logo, and refuses a folder that holds the mirror", async () => {
  const { dir, ok, run } = workspace();
  const publish = { url: "https://jobs.example.org/", name: "Jobs", logo: "mark.svg" };
  writeFileSync(
    join(dir, "jobmirror.yaml"),
    JSON.stringify({ sources: [entry("one", await servedBoard(3))], publish }),
  );
  writeFileSync(join(dir, "mark.svg"), "<svg/>");
  mkdirSync(join(dir, "site"));
  writeFileSync(join(dir, "site", ".jobmirror-1-1.tmp"), "left by a kill");
  await ok("sync");

  expect(await ok("publish", "site")).toMatch(/^site.index\.html shows 3 jobs\. Wrote \d+ files/);
  expect(readdirSync(join(dir, "site", "jobs"))).toHaveLength(3);
  expect(readdirSync(join(dir, "site")).filter((name) => name.startsWith("."))).toEqual([]);
  expect(readFileSync(join(dir, "site", "assets", "logo.svg"), "utf8")).toBe("<svg/>");
  symlinkSync(".", join(dir, "here"));
  expect(await run("publish", "here")).toMatchObject({ code: 2, stderr: expect.stringContaining("which is private") });
});

it("follows no symbolic link out of the site's folder", async () => {
  const site = scratchFolder();
  symlinkSync(scratchFolder(), join(site, "jobs"));
  await expect(readExistingSite(await openFolder(site))).rejects.toThrow("jobs is a symbolic link");
});

it("writes data files of the whole mirror that equal the export, outside the site", async () => {
  const { dir, ok, records } = workspace();
  const board = await servedBoard(3);
  const publish = { url: "https://jobs.example.org/", name: "Jobs", title: "nothing", data: true };
  writeFileSync(join(dir, "jobmirror.yaml"), JSON.stringify({ sources: [entry("one", board)], publish }));
  for (const _run of [1, 2]) {
    board.open();
    await ok("sync");
    await ok("publish", "site");
  }
  const folder = join(dir, ".jobmirror", "data-files");
  const { jobs, changes } = await readDataFolder(folder);
  expect(jobs).toHaveLength(5);
  expect(jobs).toEqual(byIdentity(await records("export", "--status", "all")));
  expect(changes).toEqual(await records("changes"));
  expect(readdirSync(join(folder, "jobs"))).toHaveLength(1);
  expect(readdirSync(join(dir, "site"), { recursive: true }).join()).not.toMatch(/parquet|manifest/);
});

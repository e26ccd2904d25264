import { randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { S3Client } from "@aws-sdk/client-s3";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { s3Destination } from "../../shared/aws/publish/s3-destination.ts";
import { DAY, HOUR, MINUTE } from "../../shared/model/time.ts";
import { runProgram } from "../cli/processes.ts";
import { ofType, synthesise } from "../infra/synthesise.ts";
import { scratchFolder } from "../local/harness.ts";
import { addControlPlane } from "../operations/control-plane.ts";
import { byIdentity, readDataFiles } from "../publish/data-files.ts";
import { TestBoard } from "../support/board.ts";
import { entryFor } from "./checks.ts";
import { getFromCloudFront } from "./world/cloudfront.ts";
import { OPERATOR } from "./world/gateway.ts";
import { World } from "./world/world.ts";

const SITE = { name: "Invented jobs", cloudfront: true, data: { keepDays: 2 } };

const board = new TestBoard({ size: 12 });
const other = new TestBoard({ size: 3, seed: 2 });
let world: World;

async function deploy(publish: object): Promise<void> {
  const sources = [entryFor("acme", board), { ...entryFor("other", other), labels: { deal: "secret" } }];
  await world.deploy(synthesise({ sources, publish }));
}

/** Runs the publisher, and gives what it logged. */
async function publish(afterMs = 15 * MINUTE) {
  world.advance(afterMs);
  const from = world.log.length;
  await world.fire("Publish");
  return world.log.slice(from);
}

const get = (path: string) => getFromCloudFront(world, path);
const HEARTBEAT = expect.objectContaining({ Publishes: 1 });

function filesUnder(folder: string): [string, Buffer][] {
  const objects = [...world.s3.objects].filter(([path]) => path.startsWith(folder));
  return objects.map(([path, { body }]) => [path.slice(folder.length), body]);
}

async function printedBy(...args: string[]) {
  const env = { ...process.env, ...world.gateway.environmentOf(OPERATOR), XDG_CACHE_HOME: scratchFolder() };
  const { code, stdout, stderr } = await runProgram([...args, "--stack", "jobmirror"], { cwd: scratchFolder(), env });
  expect(code, stderr).toBe(0);
  return stdout.match(/.+/g).map((line) => JSON.parse(line));
}

/** The files that Athena would read for a table of jobs, by their paths within the data files. */
function listedFor(table: string): string[] {
  const { TableInput } = ofType(world.template, "AWS::Glue::Table").find((each) => each.TableInput.Name === table);
  const lists = filesUnder(TableInput.StorageDescriptor.Location.replace("s3://", ""));
  const addresses = lists.flatMap(([, list]) => list.toString().match(/.+/g));
  return addresses.map((address) => address.replace(`s3://${world.outputs.dataBucket}/data/`, ""));
}

async function expectEqualToExport() {
  const { manifest, jobs, changes } = await readDataFiles(filesUnder(`${world.outputs.dataBucket}/data/`));
  expect(jobs).toEqual(byIdentity(await printedBy("export", "--status", "all")));
  expect(changes).toEqual(await printedBy("changes"));
  expect(listedFor("jobs")).toEqual(manifest.snapshots.at(-1).files);
  expect(listedFor("daily_jobs")).toEqual(manifest.snapshots.flatMap(({ files }) => files));
  return manifest;
}

beforeAll(async () => {
  await Promise.all([board.listen(), other.listen()]);
  world = await World.open();
  addControlPlane(world);
  // The story starts at midnight, so that no day ends before it says so.
  world.advance(DAY - (Date.now() % DAY));
}, 240_000);
afterAll(() => Promise.all([world, board, other].map((each) => each.close())));

// One story: each test goes on from the one before.
describe("a stack that publishes", { timeout: 240_000 }, () => {
  it("serves its site through CloudFront, under CloudFront's own name", async () => {
    await deploy(SITE);
    expect(world.log.at(-1), "the heartbeat starts with the deploy").toEqual(HEARTBEAT);
    await world.tick();
    expect(await publish()).toContainEqual(HEARTBEAT);

    const headers = { "content-type": expect.stringContaining("text/html"), "cache-control": "max-age=300" };
    expect(get("/")).toMatchObject({ status: 200, text: expect.stringContaining("Invented jobs"), headers });
    expect(get("/nothing")).toMatchObject({ status: 404, text: expect.stringContaining("<html") });
    const paths = [...get("/sitemap.xml").text.matchAll(/<loc>https:\/\/d1\.cloudfront\.net(.*?)</g)].map(
      ([, path]) => path,
    );
    expect(paths.filter((path) => path.startsWith("/jobs/"))).toHaveLength(15);
    for (const path of paths) expect(get(path).status, path).toBe(200);
  });

  it("writes Parquet that equals the export, and serves none of it", async () => {
    await expectEqualToExport();
    for (const [path] of filesUnder(`${world.outputs.dataBucket}/`)) expect(get(`/${path}`).status, path).toBe(404);
    for (const [path, bytes] of filesUnder(`${world.outputs.siteBucket}/`))
      expect(bytes.includes("secret"), path).toBe(false);
  });

  it("writes no file when nothing has changed", async () => {
    const before = new Map(world.s3.objects);
    expect(await publish()).toContainEqual(HEARTBEAT);
    expect([...world.s3.objects].filter(([path, object]) => before.get(path) !== object)).toEqual([]);
  });

  it("takes a closed job off the site", async () => {
    const pages = () => filesUnder(`${world.outputs.siteBucket}/jobs/`);
    board.rows.shift();
    await world.tick(2 * HOUR);
    await world.tick(2 * HOUR);
    await publish();
    expect(pages()).toHaveLength(14);
  });

  it("lets no second run start beside a killed one, and then finishes its work", async () => {
    board.open(2);
    await world.tick(DAY);
    world.gateway.intercept = (_call, { method, path }) => {
      if (method === "PUT" && path.includes("/data/jobs/")) world.functions.publisher.timeOut();
      return undefined;
    };
    expect(await world.tolerating(publish)).toEqual([expect.stringContaining("Timedout")]);
    world.gateway.intercept = () => undefined;
    expect(await publish(MINUTE)).toMatchObject([{ message: "another run is publishing" }]);
    expect(await publish()).toContainEqual(HEARTBEAT);
    expect((await expectEqualToExport()).snapshots).toHaveLength(2);
  });

  it("spreads a snapshot over invocations that run out of time, and drops old days", async () => {
    board.open();
    await world.tick(2 * DAY);
    const before = listedFor("jobs");
    const { publisher } = world.functions;
    publisher.timeoutMs = 1;
    const partsOutOfTime = (log) =>
      log.filter(({ message }) => message === "publishing ran out of time").map(({ part }) => part);
    const first = await publish();
    expect(first).toContainEqual(expect.objectContaining({ message: "data published", isComplete: false }));
    expect(partsOutOfTime(first)).toEqual(["site"]);
    expect(first).not.toContainEqual(HEARTBEAT);
    expect(partsOutOfTime(await publish(DAY))).toEqual(["site", "data"]);
    expect(listedFor("jobs")).toEqual(before);
    publisher.timeoutMs = publisher.parts.timeoutMs;
    await publish();
    expect((await expectEqualToExport()).snapshots).toMatchObject([{ files: { length: 3 } }, { files: { length: 1 } }]);
  });

  it("goes on with the data when the site fails, and gives no heartbeat", async () => {
    board.open();
    await world.tick(DAY);
    const denied = { status: 403, body: "<Error><Code>AccessDenied</Code><Message>denied</Message></Error>" };
    world.gateway.intercept = (_call, { path }) => (path.includes(world.outputs.siteBucket) ? denied : undefined);
    const from = world.log.length;
    expect(await world.tolerating(publish)).toEqual(["publisher: publishing failed: denied"]);
    world.gateway.intercept = () => undefined;
    expect(world.log.slice(from)).not.toContainEqual(HEARTBEAT);
    await expectEqualToExport();
  });

  it("serves the data files only while the owner names that", async () => {
    await deploy({ ...SITE, cloudfront: { serveData: true } });
    const { snapshots, changes } = JSON.parse(get("/data/manifest.json").text);
    for (const path of [...snapshots.at(-1).files, ...changes]) expect(get(`/data/${path}`).status).toBe(200);
    await deploy(SITE);
    expect(get("/data/manifest.json").status).toBe(404);
  });

  it("uploads a large file in pieces, and leaves the old one where that fails", async () => {
    const client = world.client(S3Client, world.functions.publisher.parts.role);
    const files = s3Destination(client, world.outputs.siteBucket);
    const bytes = randomBytes(11 * 2 ** 20);
    async function* content(failure?: Error) {
      yield "é";
      yield bytes;
      if (failure) throw failure;
    }
    await files.write("large", content(), "text/plain");
    await expect(files.write("large", content(new Error("cut")), "text/plain")).rejects.toThrow("cut");
    expect((await buffer(await files.read("large"))).equals(Buffer.concat([Buffer.from("é"), bytes]))).toBe(true);
    await world.settle();
  });

  it("is searched from a laptop, through an index in the user's cache", async () => {
    const idsIn = (jobs) => jobs.map(({ source, id }) => `${source}/${id}`).sort();
    const all = await printedBy("export");
    const [{ locations }] = all;
    const wanted = all.filter((job) => job.locations.includes(locations[0]));
    expect(idsIn(await printedBy("export", "--place", locations[0]))).toEqual(idsIn(wanted));
  });
});

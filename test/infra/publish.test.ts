import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parquetOf, parquetOfChanges } from "../../shared/formats/parquet.ts";
import { openDuckDb } from "../formats/duckdb.ts";
import { scratchFolder } from "../local/harness.ts";
import { mayCloudFrontRead } from "../rehearsal/world/cloudfront.ts";
import { refusalOf } from "../rehearsal/world/iam.ts";
import { arnOf, resolved } from "../rehearsal/world/template.ts";
import { appWith, ofType, synthesise } from "./synthesise.ts";

const require = createRequire(import.meta.url);

const certificate = "arn:aws:acm:us-east-1:123456789012:certificate/0a1b";
const site = { url: "https://jobs.example.org/", name: "Jobs" };
const everything = { ...site, data: true, cloudfront: { certificate, serveData: true } };

const templateWith = (publish: object, more = {}) =>
  resolved(synthesise({ sources: [], publish, ...more }, "My-Stack"), "http://127.0.0.1");
const full = templateWith(everything);
const typesIn = ({ Resources }) => Object.values(Resources).map(({ Type }) => Type);

describe("a stack with a publish key", () => {
  it("warns of misspelt places and sources, and counts the publisher against Lambda's quota", () => {
    const { warnings } = synthesise({
      sources: [{ id: "acme", type: "tencent" }],
      alerts: [{ id: "mine", place: ["Leeds", "near Manchestr"], slack: "{ssm:/slack}" }],
      publish: { ...site, place: "Berlinn", source: "acmee" },
    });
    const text = warnings.join("\n");
    expect(text).toMatch(/alert mine: "place" has "Manchestr", which is not a known town.*?Did you mean "Manchester"/);
    expect(text).toMatch(/publish.place has "Berlinn", which is not a known place.*?Did you mean "Berlin"/);
    expect(text).toContain('publish.source names "acmee", which is not in the configuration.');
    expect(text).toContain("quota of 11 instances");
    expect(text).not.toContain('has "Leeds"');
  });

  it("has no public endpoint unless it asks for CloudFront, and no Glue table unless it asks for data", () => {
    const types = typesIn(templateWith(site));
    expect(types.filter((type) => /Url|Api|CloudFront|Glue/.test(type))).toEqual([]);
  });

  it("can write data files with no site", () => {
    const template = templateWith({ data: true }, { aws: { paused: true } });
    expect(ofType(template, "AWS::S3::Bucket")).toHaveLength(1);
    expect(new Set(ofType(template, "AWS::Events::Rule").map(({ State }) => State))).toEqual(new Set(["DISABLED"]));
  });

  it("keeps its buckets private, and lets CloudFront read only the site and the data files that it names", () => {
    for (const { PublicAccessBlockConfiguration } of ofType(full, "AWS::S3::Bucket")) {
      expect(Object.values(PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
    }
    const dataBucket = full.Outputs.JobMirrorDataBucket.Value;
    const keys = ["data/manifest.json", "site-state/state", "athena/latest/symlink.txt"];
    expect(keys.filter((key) => mayCloudFrontRead(full, dataBucket, key))).toEqual(["data/manifest.json"]);
    const closed = templateWith({ ...everything, cloudfront: true, url: undefined });
    expect(keys.filter((key) => mayCloudFrontRead(closed, dataBucket, key))).toEqual([]);
  });

  it("serves its own name over HTTPS, with security headers", () => {
    const [{ DistributionConfig }] = ofType(full, "AWS::CloudFront::Distribution");
    const behaviour = { ViewerProtocolPolicy: "redirect-to-https", ResponseHeadersPolicyId: expect.any(String) };
    expect(DistributionConfig).toMatchObject({
      Aliases: ["jobs.example.org"],
      ViewerCertificate: { AcmCertificateArn: certificate },
      DefaultCacheBehavior: behaviour,
      CacheBehaviors: [behaviour],
    });
  });

  it("lets the publisher write nothing in the table but its lock", () => {
    const { id: role } = ofType(full, "AWS::IAM::Role").find(({ id }) => id.includes("publisher"));
    const resource = arnOf("dynamodb", `table/${full.Outputs.JobMirrorTable.Value}`);
    const refusal = (key: string) =>
      refusalOf(full, role, { action: "dynamodb:PutItem", resource, context: { "dynamodb:LeadingKeys": [key] } });
    expect(refusal("doc/publisher")).toBeUndefined();
    expect(refusal("sources")).toMatch(/not authorized/);
  });

  it("takes a silent publisher as trouble", () => {
    expect(ofType(full, "AWS::CloudWatch::Alarm").find(({ MetricName }) => MetricName === "Publishes")).toMatchObject({
      ComparisonOperator: "LessThanThreshold",
      TreatMissingData: "breaching",
    });
  });

  it("gives Glue the columns that DuckDB finds in the files", async () => {
    const query = await openDuckDb();
    const HIVE_WORDS = [
      [/(\w+)\[\]/g, "array<$1>"],
      [/struct\((.*)\)\[\]/g, "array<struct($1)>"],
      [/timestamp with time zone/g, "timestamp"],
      [/varchar/g, "string"],
      [/, /g, ","],
      [/ /g, ":"],
      [/\(/g, "<"],
      [/\)/g, ">"],
      [/"/g, ""],
    ];
    const inHive = (type: string) =>
      HIVE_WORDS.reduce((text, [from, to]) => text.replace(from, to), type.toLowerCase());
    const files = { jobs: parquetOf([], {}), daily_jobs: parquetOf([], {}), changes: parquetOfChanges([]) };
    const tables = ofType(full, "AWS::Glue::Table").map(({ TableInput }) => TableInput);
    expect(tables.map(({ Name }) => Name)).toEqual(Object.keys(files));
    for (const { Name, StorageDescriptor } of tables) {
      const path = join(scratchFolder(), "file.parquet");
      await writeFile(path, files[Name]);
      const found = await query(`describe from '${path}'`);
      expect(StorageDescriptor.Columns).toEqual(
        found.map((column) => ({ Name: column.column_name.toLowerCase(), Type: inHive(column.column_type) })),
      );
    }
    expect(ofType(full, "AWS::Glue::Database")).toMatchObject([{ DatabaseInput: { Name: "my_stack" } }]);
  });

  it.each([everything, { name: "Jobs", cloudfront: true }])("passes cdk-nag", (publish) => {
    const { AwsSolutionsChecks } = require("cdk-nag");
    const { app } = appWith({ sources: [], publish });
    expect(new AwsSolutionsChecks(app).validateScope(app).violations).toEqual([]);
  });
});

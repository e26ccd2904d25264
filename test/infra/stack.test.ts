import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import validateStateMachine from "asl-validator";
import { describe, expect, it } from "vitest";
import { MONTHLY_ITEMS, maxInstances, spareInstanceCount } from "../../shared/aws/sizing.ts";
import { LEASE } from "../../shared/crawl/round/state.ts";
import { numbersBetween } from "../../shared/model/collections.ts";
import { tableDefinition } from "../../shared/store/table/schema.ts";
import { arnOf, resolved } from "../rehearsal/world/template.ts";
import { appWith, ofType, synthesise } from "./synthesise.ts";

const require = createRequire(import.meta.url);

/** As the template of release 696c115 has it. */
const RELEASED_TABLE = JSON.parse(readFileSync(new URL("table-696c115.json", import.meta.url), "utf8"));

const mail = { from: "mirror@example.org", to: ["admin@example.org"] };
const config = { mail, sources: [{ id: "acme", type: "tencent" }] };
const withEverything = {
  mail,
  aws: { chromiumLayer: "arn:aws:lambda:us-east-1:123456789012:layer:chromium:1", memoryMb: 1024, dashboard: true },
  archive: { keepDays: 7 },
  sources: [{ id: "acme", type: "tencent", render: true, proxies: ["{ssm:/proxy}"] }],
  alerts: [{ id: "mine", slack: "{ssm:/slack}" }],
};
const assembly = synthesise(config);
const template = resolved(assembly, "http://127.0.0.1");
const full = synthesise(withEverything, "second");
const all = (type: string) => ofType(template, `AWS::${type}`);
const alarms = all("CloudWatch::Alarm");
const metricsOf = (alarm) => alarm.Metrics?.flatMap(({ MetricStat }) => MetricStat?.Metric ?? []) ?? [alarm];

describe("the stack", () => {
  it("declares the table that the store expects, encrypted, recoverable and kept", () => {
    const [table] = all("DynamoDB::Table");
    const { TableName, ...definition } = tableDefinition("");
    expect(table).toMatchObject({
      ...definition,
      SSESpecification: { SSEEnabled: true },
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
    });
    expect(assembly.template.Resources[table.id].DeletionPolicy).toBe("RetainExceptOnCreate");
    expect(assembly.template.Resources[table.id].UpdateReplacePolicy).toBe("Retain");
  });

  it("keeps the table of a stack that release 696c115 deployed", () => {
    const { Resources } = assembly.template;
    const { DeletionPolicy, UpdateReplacePolicy, Properties } = Resources[RELEASED_TABLE.id];
    // A change to any other property is made in place.
    for (const name of ["TableName", "KeySchema", "LocalSecondaryIndexes", "ImportSourceSpecification"]) {
      expect(Properties[name]).toEqual(RELEASED_TABLE.Properties[name]);
    }
    // CloudFormation replaces a table whose attributes change their type, and cannot change an index at all.
    expect(Properties.AttributeDefinitions).toEqual(RELEASED_TABLE.Properties.AttributeDefinitions);
    expect(Properties.GlobalSecondaryIndexes).toEqual(RELEASED_TABLE.Properties.GlobalSecondaryIndexes);
    expect([DeletionPolicy, UpdateReplacePolicy]).toEqual(["RetainExceptOnCreate", "Retain"]);
  });

  it("leaves nothing behind when its first deploy fails", () => {
    expect(Object.values(full.template.Resources).filter((each) => each.DeletionPolicy === "Retain")).toEqual([]);
  });

  it("delivers a failed task again within its round's lease, and lets chains of tasks run on", () => {
    const mappings = all("Lambda::EventSourceMapping");
    expect(mappings).toHaveLength(MONTHLY_ITEMS.polledQueues);
    for (const { FunctionName, EventSourceArn, MaximumBatchingWindowInSeconds: window } of mappings) {
      const { Timeout, RecursiveLoop } = template.Resources[FunctionName].Properties;
      const queue = all("SQS::Queue").find(({ id }) => EventSourceArn.endsWith(id));
      const dead = all("SQS::Queue").find(({ id }) => queue.RedrivePolicy.deadLetterTargetArn.endsWith(id));
      expect(RecursiveLoop).toBe("Allow");
      expect(window).toBeGreaterThan(0);
      expect(queue.VisibilityTimeout).toBeGreaterThanOrEqual(6 * Timeout + window);
      expect(1000 * queue.VisibilityTimeout).toBeLessThan(LEASE);
      expect(dead.MessageRetentionPeriod).toBeGreaterThan(queue.MessageRetentionPeriod);
    }
  });

  it("fits a new account's quotas with rendering too, and reserves nothing", () => {
    const each = (type: string) => ofType(full.template, type);
    const functions = each("AWS::Lambda::Function");
    const polled = each("AWS::Lambda::EventSourceMapping").map(({ ScalingConfig }) => ScalingConfig.MaximumConcurrency);
    const others = [...each("AWS::Events::Rule"), ...each("Custom::JobMirrorSources")];
    const instances = polled.reduce((sum, one) => sum + one) + others.length + spareInstanceCount(polled[0]);
    expect(instances).toBe(maxInstances(polled[0], false));
    expect(instances).toBeLessThanOrEqual(10);
    expect(Math.max(...functions.map(({ MemorySize }) => MemorySize))).toBeLessThanOrEqual(3008);
    expect(functions.filter((one) => "ReservedConcurrentExecutions" in one)).toEqual([]);
    expect(full.warnings).toEqual([]);
  });

  it("says which quotas its settings need", () => {
    expect(synthesise({ ...config, aws: { concurrency: 3, memoryMb: 4096 } }).warnings).toEqual([
      expect.stringContaining("quota of 13 instances"),
      expect.stringContaining("above 3008"),
    ]);
  });

  it("gives aws.memoryMb to the planner and the worker, and no less to the heavy function", () => {
    const crawlers = ofType(full.template, "AWS::Lambda::Function").filter(({ RecursiveLoop }) => RecursiveLoop);
    expect(crawlers.map(({ MemorySize }) => MemorySize)).toEqual([2048, 1024, 1024]);
  });

  it("refuses more secrets than a role can name, unless they are under the alerts' path", () => {
    const under = (path: string) => ({
      alerts: numbersBetween(1, 120).map((n) => ({ id: `a${n}`, slack: `{ssm:${path}${n}}` })),
    });
    expect(() => appWith(under("/slack/"))).toThrow("more than IAM lets a role name");
    expect(() => appWith(under("/jobmirror/jobmirror/alerts/"))).not.toThrow();
  });

  it("has no public endpoint, no managed policy and no log that is kept for ever", () => {
    expect(Object.values(template.Resources).filter(({ Type }) => /Url|Api|CloudFront|S3/.test(Type))).toEqual([]);
    for (const permission of all("Lambda::Permission")) expect(permission.SourceArn).toMatch(/^arn:aws:events:/);
    expect(all("IAM::Role").filter((role) => role.ManagedPolicyArns)).toEqual([]);
    for (const { LoggingConfig } of all("Lambda::Function")) {
      expect(template.Resources[LoggingConfig.LogGroup].Properties.RetentionInDays).toBe(30);
    }
  });

  it("shares no name with a second stack in the account", () => {
    const names = ({ Resources, Outputs }) => [
      ...Object.values(Resources).flatMap(({ Properties = {} }) =>
        Object.entries(Properties).flatMap(([key, value]) =>
          // A policy is named within its role.
          /(?<!Policy|Metric|Display)Name$/.test(key) && typeof value === "string" ? value : [],
        ),
      ),
      ...Object.values(Outputs).flatMap(({ Export }) => Export?.Name ?? []),
    ];
    const second = names(full.template);
    expect(second).toContain("second-dead-letters");
    expect(names(assembly.template).filter((name) => second.includes(name))).toEqual([]);
  });

  it("is no larger for 5,000 sources than for one", () => {
    const sources = numbersBetween(1, 5000).map((n) => ({ id: `board-${n}`, type: "tencent" }));
    expect(JSON.stringify(synthesise({ mail, sources }).template)).toHaveLength(
      JSON.stringify(assembly.template).length,
    );
  });

  it("runs nothing and tells nobody while it is paused", () => {
    const paused = synthesise({ ...config, aws: { paused: true } });
    const values = (type: string, key: string) => new Set(ofType(paused.template, type).map((each) => each[key]));
    expect(values("AWS::Events::Rule", "State")).toEqual(new Set(["DISABLED"]));
    expect(values("AWS::Lambda::EventSourceMapping", "Enabled")).toEqual(new Set([false]));
    expect(values("AWS::CloudWatch::Alarm", "ActionsEnabled")).toEqual(new Set([false]));
    expect(paused.warnings).toEqual([expect.stringContaining("aws.paused")]);
  });

  it("reports on the week's sweeps on Sunday at 03:00", () => {
    expect(all("Events::Rule").map((rule) => rule.ScheduleExpression)).toContain("cron(0 3 ? * 1 *)");
  });

  it("has a state machine that asl-validator accepts", () => {
    const [{ DefinitionString }] = all("StepFunctions::StateMachine");
    expect(validateStateMachine(JSON.parse(DefinitionString)).errors).toEqual([]);
  });

  it("passes cdk-nag, which does object to a bucket beside it", () => {
    const { AwsSolutionsChecks } = require("cdk-nag");
    const { app, stack } = appWith(withEverything);
    new (require("aws-cdk-lib/aws-s3").Bucket)(stack, "Bucket");
    const { violations } = new AwsSolutionsChecks(app).validateScope(app);
    const paths = violations.flatMap((each) => each.violatingResources.map(({ constructPath }) => constructPath));
    expect(new Set(paths)).toEqual(new Set(["jobmirror/Bucket/Resource"]));
  });

  it("refuses a second mirror in one stack, and more recipients than it can carry", () => {
    const { stack, file } = appWith(config);
    expect(() => new (require("jobmirror/cdk").JobMirror)(stack, "Other", { config: file })).toThrow(/its own stack/);
    expect(() => appWith({ mail: { ...mail, to: numbersBetween(1, 21).map((n) => `a${n}@example.org`) } })).toThrow(
      /mailing list/,
    );
  });
});

describe("the alarms", () => {
  it("each have a runbook entry, and each entry an alarm", () => {
    const runbook = readFileSync(new URL("../../docs/runbook.md", import.meta.url), "utf8");
    const entries = runbook.split(/^## /m).slice(1);
    const stated = entries.map((entry) => {
      expect(entry).toMatch(/\*\*Look\.\*\*.+\*\*Mend\.\*\*/s);
      const [name, meaning] = entry.split("\n\n");
      return `${meaning} See jobmirror's docs/runbook.md#${name}`;
    });
    const everyAlarm = ofType(synthesise({ ...config, publish: { data: true } }).template, "AWS::CloudWatch::Alarm");
    expect(stated).toEqual(everyAlarm.map(({ AlarmDescription }) => AlarmDescription));
  });

  it("reach the recipients through SNS, which CloudWatch may publish to", () => {
    const [{ TopicArn, Endpoint }] = all("SNS::Subscription");
    expect(Endpoint).toBe(mail.to[0]);
    for (const alarm of alarms) expect(alarm).toMatchObject({ ActionsEnabled: true, AlarmActions: [TopicArn] });
    expect(all("SNS::TopicPolicy")[0].PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({ Effect: "Allow", Principal: { Service: "cloudwatch.amazonaws.com" } }),
    );
  });

  it("mail that they have cleared only where that means that the trouble is over", () => {
    const silent = alarms.filter(({ OKActions }) => !OKActions).map(({ AlarmName }) => AlarmName);
    expect(silent).toEqual(["jobmirror-source-stale", "jobmirror-sweep-failed", "jobmirror-sweep-overdue"]);
  });

  it("watch every queue, and the function that tells of all other trouble", () => {
    const watched = alarms.flatMap(metricsOf).map(({ Dimensions }) => Dimensions[0].Value);
    const monitor = all("Lambda::Function").find(({ Handler }) => Handler === "index.monitor");
    for (const { id } of [monitor, ...all("SQS::Queue")]) expect(watched).toContain(id);
  });

  it("all stand on the dashboard, which is there only on request", () => {
    expect(all("CloudWatch::Dashboard")).toEqual([]);
    const each = (type: string) => ofType(resolved(full, "http://127.0.0.1"), `AWS::CloudWatch::${type}`);
    const { widgets } = JSON.parse(each("Dashboard")[0].DashboardBody);
    const shown = widgets.flatMap(({ properties }) => properties.annotations?.alarms ?? []);
    expect(shown).toEqual(each("Alarm").map(({ AlarmName }) => arnOf("cloudwatch", `alarm:${AlarmName}`)));
  });

  it("take silence as trouble for the heartbeat alone", () => {
    const breaching = alarms.filter(({ TreatMissingData }) => TreatMissingData === "breaching");
    expect(breaching).toMatchObject([{ MetricName: "Ticks", ComparisonOperator: "LessThanThreshold" }]);
  });

  it("read as many metrics as the fixed costs count", () => {
    expect(alarms.flatMap(metricsOf)).toHaveLength(MONTHLY_ITEMS.alarmMetrics);
  });
});

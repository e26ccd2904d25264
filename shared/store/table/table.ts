// The DynamoDB calls that the rest of the store is built on: one shape of item, paging, batching and retries.
import {
  BatchGetItemCommand,
  BatchWriteItemCommand,
  type DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
  type QueryCommandInput,
  ScanCommand,
  type WriteRequest,
} from "@aws-sdk/client-dynamodb";
import { batches } from "../../model/collections.ts";
import { sleep } from "../../model/time.ts";
import { type Attributes, compressValue, decompressValue } from "./encoding.ts";
import { INDEXES, type IndexName } from "./schema.ts";

export interface TableKey {
  pk: string;
  sk: string;
}

/** Every item has this shape. The value is stored as compressed JSON. */
export interface TableItem<T = unknown> extends TableKey, Partial<Record<IndexName, number>> {
  value: T;
  revision: number;
}

interface QueryOptions {
  /** The lowest sort key to give. */
  from?: string;
  descending?: boolean;
  limit?: number;
}

/** All reads are strongly consistent, except `indexed`. */
export interface Table {
  get<T>(key: TableKey): Promise<TableItem<T> | undefined>;
  /** In no order; absent items are left out. */
  getMany<T>(keys: TableKey[]): Promise<TableItem<T>[]>;
  query<T>(pk: string, options?: QueryOptions): AsyncIterable<TableItem<T>>;
  /** The sort keys of items whose index value is at most `upTo`, lowest value first. A hint: indexes lag. */
  indexed(index: IndexName, pk: string, upTo: number): AsyncIterable<string>;
  scan(): AsyncIterable<TableItem>;
  /** Writes only if the stored revision is the one before the item's; revision 1 needs the key to be free. */
  put(item: TableItem): Promise<boolean>;
  /** Has no conditions, so it is for items that never change. */
  putMany(items: TableItem[]): Promise<void>;
  deleteMany(keys: TableKey[]): Promise<void>;
}

/** DynamoDB's limits for one call. */
const MAX_KEYS_IN_READ = 100;
export const MAX_ITEMS_IN_WRITE = 25;

export const CONCURRENT_WRITES = 4;
/** A batch fails after this many calls that processed none of its items. */
const MAX_FRUITLESS_TRIES = 12;
const FIRST_BACKOFF_MS = 25;
const MAX_BACKOFF_MS = 2000;

const keyOf = ({ pk, sk }: TableKey): Attributes => ({ pk: { S: pk }, sk: { S: sk } });

/** DynamoDB fails a batch that holds a key twice. The last one is kept. */
function distinct<K extends TableKey>(keys: K[]): K[] {
  const byKey = new Map(keys.map((key) => [`${key.pk}\n${key.sk}`, key]));
  return [...byKey.values()];
}

function encodeItem(item: TableItem, itemsInWrite = 1): Attributes {
  const attributes = { ...keyOf(item), ...compressValue(item.pk, item.value, itemsInWrite) };
  attributes.rev = { N: String(item.revision) };
  for (const index of INDEXES) {
    if (item[index] !== undefined) attributes[index] = { N: String(item[index]) };
  }
  return attributes;
}

export function decodeItem<T>(attributes: Attributes): TableItem<T> {
  const pk = String(attributes.pk?.S);
  const item: TableItem<T> = {
    pk,
    sk: String(attributes.sk?.S),
    value: decompressValue(pk, attributes) as T,
    revision: Number(attributes.rev?.N),
  };
  for (const index of INDEXES) if (attributes[index]) item[index] = Number(attributes[index].N);
  return item;
}

/**
 * Sends a batch, and then again whatever comes back unprocessed. A partition returns 1 MB a call and accepts about as
 * much a second, so large items need many calls. Only the calls that made no progress count towards giving up.
 */
async function untilProcessed<R>(requests: R[], send: (requests: R[]) => Promise<R[] | undefined>): Promise<void> {
  let left = requests;
  let fruitlessTries = 0;
  for (let tries = 1; ; tries++) {
    const sentCount = left.length;
    left = (await send(left)) ?? [];
    if (left.length === 0) return;
    if (left.length === sentCount) fruitlessTries++;
    if (fruitlessTries === MAX_FRUITLESS_TRIES) {
      throw new Error(`DynamoDB left ${sentCount} items unprocessed after ${tries} tries`);
    }
    await sleep(Math.random() * Math.min(FIRST_BACKOFF_MS * 2 ** tries, MAX_BACKOFF_MS));
  }
}

function conditionFor({ revision }: TableItem) {
  if (revision === 1) return { ConditionExpression: "attribute_not_exists(pk)" };
  return {
    ConditionExpression: "rev = :before",
    ExpressionAttributeValues: { ":before": { N: String(revision - 1) } },
  };
}

export function openTable(client: Pick<DynamoDBClient, "send">, TableName: string): Table {
  async function write(requests: WriteRequest[]): Promise<void> {
    async function send(left: WriteRequest[]): Promise<WriteRequest[] | undefined> {
      const reply = await client.send(new BatchWriteItemCommand({ RequestItems: { [TableName]: left } }));
      return reply.UnprocessedItems?.[TableName];
    }
    const calls = batches(requests, MAX_ITEMS_IN_WRITE);
    for (const together of batches(calls, CONCURRENT_WRITES)) {
      const results = await Promise.allSettled(together.map((batch) => untilProcessed(batch, send)));
      for (const result of results) if (result.status === "rejected") throw result.reason;
    }
  }

  async function* queryAll(input: Omit<QueryCommandInput, "TableName">): AsyncIterable<Attributes> {
    let ExclusiveStartKey: Attributes | undefined;
    let Limit = input.Limit;
    do {
      const reply = await client.send(new QueryCommand({ ...input, TableName, Limit, ExclusiveStartKey }));
      yield* reply.Items ?? [];
      if (Limit !== undefined) Limit -= reply.Items?.length ?? 0;
      ExclusiveStartKey = reply.LastEvaluatedKey;
    } while (ExclusiveStartKey && Limit !== 0);
  }

  return {
    async get<T>(key: TableKey) {
      const reply = await client.send(new GetItemCommand({ TableName, Key: keyOf(key), ConsistentRead: true }));
      return reply.Item && decodeItem<T>(reply.Item);
    },

    async getMany<T>(keys: TableKey[]) {
      const items: TableItem<T>[] = [];
      for (const batch of batches(distinct(keys).map(keyOf), MAX_KEYS_IN_READ)) {
        await untilProcessed(batch, async (Keys) => {
          const RequestItems = { [TableName]: { Keys, ConsistentRead: true } };
          const reply = await client.send(new BatchGetItemCommand({ RequestItems }));
          items.push(...(reply.Responses?.[TableName] ?? []).map(decodeItem<T>));
          return reply.UnprocessedKeys?.[TableName]?.Keys;
        });
      }
      return items;
    },

    async *query<T>(pk: string, { from, descending, limit }: QueryOptions = {}) {
      const values: Attributes = { ":pk": { S: pk } };
      if (from) values[":from"] = { S: from };
      const found = queryAll({
        KeyConditionExpression: from ? "pk = :pk AND sk >= :from" : "pk = :pk",
        ExpressionAttributeValues: values,
        ScanIndexForward: !descending,
        ConsistentRead: true,
        Limit: limit,
      });
      for await (const attributes of found) yield decodeItem<T>(attributes);
    },

    async *indexed(index, pk, upTo) {
      const found = queryAll({
        IndexName: index,
        KeyConditionExpression: "pk = :pk AND #index <= :upTo",
        ExpressionAttributeNames: { "#index": index },
        ExpressionAttributeValues: { ":pk": { S: pk }, ":upTo": { N: String(upTo) } },
      });
      for await (const attributes of found) yield String(attributes.sk?.S);
    },

    async *scan() {
      let ExclusiveStartKey: Attributes | undefined;
      do {
        const reply = await client.send(new ScanCommand({ TableName, ConsistentRead: true, ExclusiveStartKey }));
        yield* (reply.Items ?? []).map(decodeItem);
        ExclusiveStartKey = reply.LastEvaluatedKey;
      } while (ExclusiveStartKey);
    },

    async put(item) {
      try {
        await client.send(new PutItemCommand({ TableName, Item: encodeItem(item), ...conditionFor(item) }));
        return true;
      } catch (error) {
        if (error instanceof Error && error.name === "ConditionalCheckFailedException") return false;
        throw error;
      }
    },

    putMany: (items) =>
      write(distinct(items).map((item) => ({ PutRequest: { Item: encodeItem(item, items.length) } }))),
    deleteMany: (keys) => write(distinct(keys).map((key) => ({ DeleteRequest: { Key: keyOf(key) } }))),
  };
}

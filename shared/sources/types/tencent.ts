// Tencent's present board, a JSON API.
//
// Seen in real replies: the list is two sorted runs end to end, first the rows of Tencent's own system and then another
// system's. A filtered list is unsorted. `IsValid` has been false on live rows, so it is ignored.
// Only reported by others: 100 rows a page work, `Posts` is null past the end, and a removed posting answers 500 with
// the error E1005.
import { z } from "zod";
import { readDay } from "../../extract/dates.ts";
import { readJson } from "../../extract/parse/json.ts";
import { decodeReply } from "../../extract/parse/reply.ts";
import { oneLine, tidyLines, underHeadings } from "../../extract/text/lines.ts";
import { webUrl } from "../../model/address.ts";
import type { BoardRequest, Reply } from "../../model/http.ts";
import type { Fields, Row } from "../../model/mirror/posting.ts";
import { withoutEmptyFields } from "../../model/mirror/posting.ts";
import type { DetailReading, ListReading, SourceType } from "../source-type.ts";
import { count, textAs } from "../toolkit/lenient.ts";
import { blankUnlessChallenge } from "../toolkit/posting-page.ts";
import { NO_LIST, unreadable } from "../toolkit/replies.ts";

const words = textAs(oneLine);
const paragraphs = textAs(tidyLines);

const postSchema = z.object({
  PostId: z.string().regex(/^(?!0$)[\w-]{1,100}$/),
  RecruitPostName: words.refine(Boolean),
  PostURL: words,
  ComName: words,
  CategoryName: words,
  LocationName: words,
  CountryName: words,
  BGName: words,
  ProductName: words,
  RequireWorkYearsName: words,
  LastUpdateTime: words,
  Responsibility: paragraphs,
  /** Only the rows of Tencent's own system, which is 1, have a page. */
  SourceID: z.literal([1, "1"]).optional().catch(undefined),
});

const listSchema = z.object({
  Code: z.literal(200),
  Data: z.object({ Count: count, Posts: z.array(z.unknown()).nullable() }),
});

const errorSchema = z.looseObject({}).refine(({ Code }) => Code !== 200);

const detailSchema = z.object({
  Code: z.literal(200),
  Data: postSchema.extend({
    Requirement: paragraphs,
    ImportantItem: paragraphs,
    PostLightItem: paragraphs,
    Introduction: paragraphs,
    DepartmentIntroduction: paragraphs,
  }),
});

const removedSchema = z.object({ Code: z.literal(500), Data: z.literal("E1005") });

type Post = z.infer<typeof postSchema>;

export const tencent: SourceType = {
  filters: ["keyword", "countryId", "cityId", "bgIds", "productId", "categoryId", "parentCategoryId", "attrId", "area"],
  hasPageSize: true,
  addresses: [
    { pattern: /^(?:careers|hr)\.tencent\.com\//, board: () => ({ name: "tencent" }) },
    { pattern: /^[^/]+\/tencentcareer\/api\/post\//, board: (url) => ({ baseUrl: url.origin, name: "tencent" }) },
  ],
  board: ({ baseUrl: origin = "https://careers.tencent.com", pageSize = 100, filters = {} }) => ({
    origin,
    zone: "Asia/Shanghai",
    extractor: "tencent/1",
    list: {
      paging: "numbered",
      order: Object.keys(filters).length > 0 ? "unsorted" : "several-runs",
      pageSize,
      request: (index, size) =>
        request(origin, "Query", { ...filters, pageIndex: `${index + 1}`, pageSize: `${size}` }),
      read: (reply) => readList(reply, origin),
    },
    detail: {
      request: ({ id }) => request(origin, "ByPostId", { postId: id }),
      read: (reply, { id }) => readDetail(reply, id, origin),
    },
    isAnswer: saysRemoved,
  }),
};

function request(origin: string, name: string, query: Record<string, string>): BoardRequest {
  return { url: `${origin}/tencentcareer/api/post/${name}?${new URLSearchParams({ ...query, language: "zh-cn" })}` };
}

/** An id has 19 digits, more than a number holds. */
const jsonOf = (reply: Reply): unknown => readJson(decodeReply(reply), "PostId");

/** Every reply with an error status is asked this, so the cheap tests come before the parsing. */
function saysRemoved(reply: Reply): boolean {
  if (![200, 500].includes(reply.status) || !reply.body.includes("E1005")) return false;
  return removedSchema.safeParse(jsonOf(reply)).success;
}

function readList(reply: Reply, origin: string): ListReading {
  if (reply.status !== 200) return unreadable(`HTTP ${reply.status}`);
  const list = listSchema.safeParse(jsonOf(reply)).data?.Data;
  if (!list) return NO_LIST;
  const rows: Row[] = [];
  for (const entry of list.Posts ?? []) {
    const post = postSchema.safeParse(entry).data;
    if (!post) return unreadable(`row ${rows.length + 1} has no id or no title`);
    const fields = fieldsOfPost(post, post.Responsibility, origin);
    rows.push({ id: post.PostId, day: readDay(post.LastUpdateTime), fields, hasPage: post.SourceID !== undefined });
  }
  return { kind: "page", rows, total: list.Count };
}

function readDetail(reply: Reply, id: string, origin: string): DetailReading {
  if (saysRemoved(reply)) return { kind: "gone", proof: "E1005" };
  if (reply.status !== 200) return { kind: "refused", reason: `HTTP ${reply.status}` };
  const json = jsonOf(reply);
  const post = detailSchema.safeParse(json).data?.Data;
  if (!post && errorSchema.safeParse(json).success) return { kind: "refused", reason: "the reply is an error message" };
  if (!post) return blankUnlessChallenge(reply, "the reply holds no posting");
  if (post.PostId !== id) return { kind: "blank", reason: "the reply is another posting's" };
  const description = underHeadings([
    ["岗位职责：", post.Responsibility],
    ["岗位要求：", post.Requirement],
    ["加分项：", post.ImportantItem],
    ["岗位亮点：", post.PostLightItem],
    ["岗位介绍：", post.Introduction],
    ["部门介绍：", post.DepartmentIntroduction],
  ]);
  return { kind: "posting", fields: fieldsOfPost(post, description, origin) };
}

function fieldsOfPost(post: Post, description: string, origin: string): Fields {
  return withoutEmptyFields({
    url: urlOf(post, origin),
    title: post.RecruitPostName,
    employer: post.ComName || "Tencent",
    category: post.CategoryName,
    locations: [post.LocationName],
    description,
    extra: {
      businessGroup: post.BGName,
      product: post.ProductName,
      experience: post.RequireWorkYearsName,
      country: post.CountryName,
    },
  });
}

/** Some links end in `postId=0`, which opens nothing. */
function urlOf({ PostURL, PostId }: Post, origin: string): string {
  return webUrl(PostURL.replace(/postId=0$/, `postId=${PostId}`))?.href ?? `${origin}/jobdesc.html?postId=${PostId}`;
}

// Readers for a posting's optional values. One that is missing, null or of another type reads as empty, so that an odd
// value never costs its row.
import { z } from "zod";
import { elementsAt, type XmlElement } from "../../extract/parse/xml.ts";
import { oneLine } from "../../extract/text/lines.ts";

/** A text, as `tidy` makes it. */
export const textAs = (tidy: (text: string) => string) =>
  z.transform((value: unknown) => (typeof value === "string" ? tidy(value) : ""));

/** A text as it is, for HTML and for texts of several lines. */
export const markup = textAs((text) => text);

/** A text or a number, as one line. */
export const line = z.transform((value: unknown) =>
  typeof value === "string" || typeof value === "number" ? oneLine(String(value)) : "",
);

/** A sum of money. A number stays one, since `22.125` as a text may mean 22,125. */
export const amount = z.union([z.number(), line]);

/** One value or a list of them. */
export const lines = z.union([z.array(line), line.transform((value) => [value])]);

export const yesOrNo = z.boolean().optional().catch(undefined);

export const count = z.int().nonnegative().optional().catch(undefined);

/** Where it is missing, each of its values reads as empty. */
export function object<Shape extends z.ZodRawShape>(shape: Shape) {
  return z
    .transform((value): unknown => (typeof value === "object" && value && !Array.isArray(value) ? value : {}))
    .pipe(z.object(shape));
}

/** Not for the list of postings itself: there a missing array must fail, so use `z.array`. */
export function array<Item extends z.ZodType>(item: Item) {
  return z.transform((value): unknown => (Array.isArray(value) ? value : [])).pipe(z.array(item));
}

/** The text of each XML element at a path, as one line. */
export function linesAt(element: XmlElement, ...path: string[]): string[] {
  return elementsAt(element, ...path).map(({ text }) => oneLine(text));
}

export const lineAt = (element: XmlElement, ...path: string[]): string => linesAt(element, ...path)[0] ?? "";

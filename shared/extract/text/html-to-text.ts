// Turns HTML into text. `walk` goes through the tree and feeds a writer, which either lays the text out in lines
// (`formattedText`, `plainText`) or runs it together (`inlineText`, `labelText`).
// Stored hashes depend on every byte of the result: if that changes, so must each source type's `extractor`.

import type { HtmlElement, HtmlNode, HtmlSelection } from "../parse/html.ts";
import { isElement, isTextNode } from "../parse/html.ts";
import { oneLine } from "./lines.ts";

interface TextWriter {
  write(text: string): void;
  /** For a `<br>`. */
  breakLine(): void;
  /** Whether an element is left out, with all that it holds. */
  skips?(tag: string): boolean;
  open?(tag: string): void;
  close?(tag: string): void;
  isFull?(): boolean;
}

function walk(node: HtmlNode, writer: TextWriter): void {
  if (isTextNode(node)) writer.write(node.data);
  if (!("children" in node)) return;
  const tag = isElement(node) ? node.name : "";
  if (tag === "br") {
    writer.breakLine();
    return;
  }
  if (writer.skips?.(tag)) return;
  writer.open?.(tag);
  for (const child of node.children) {
    if (writer.isFull?.()) break;
    walk(child, writer);
  }
  writer.close?.(tag);
}

interface Layout {
  /** The elements that a reader does not see as text. */
  skipped: Set<string>;
  /** The elements that have an empty line around them, and those that only have lines of their own. */
  paragraphs: Set<string>;
  lines: Set<string>;
  /** Whether list items get a bullet or a number, and `<pre>` keeps its line breaks. */
  keepsFormatting: boolean;
}

const tags = (names: string): Set<string> => new Set(names.split(" "));

const FORMATTED: Layout = {
  skipped: tags("script style noscript template head title svg iframe object select textarea button"),
  paragraphs: tags("p h1 h2 h3 h4 h5 h6 ul ol dl table pre blockquote section article hr"),
  lines: tags(
    "div li dt dd tr caption header footer main aside nav figure figcaption address center form details summary",
  ),
  keepsFormatting: true,
};

/** For an element that a rule has picked, so even a button or a title gives its text. */
const PLAIN: Layout = {
  skipped: tags("script style noscript template"),
  paragraphs: FORMATTED.paragraphs,
  lines: tags("div li dt dd tr"),
  keepsFormatting: false,
};

const STARTS_WITH_BULLET = /^[-•·*●▪] /;
const NEW_LINE = 1;
const NEW_PARAGRAPH = 2;

class LayoutWriter implements TextWriter {
  private readonly layout: Layout;
  private text = "";
  private line = "";
  /** How many line breaks, and which bullet or number, go before the next line that has words. */
  private pendingBreaks = 0;
  private pendingMarker = "";
  /** The open elements, outermost first, each with the number of its list items so far. */
  private readonly ancestors: { tag: string; items: number }[] = [];
  private openListItems = 0;
  private openPreBlocks = 0;

  constructor(layout: Layout) {
    this.layout = layout;
  }

  write(text: string): void {
    if (this.openPreBlocks === 0 || !this.layout.keepsFormatting) {
      this.line += text;
      return;
    }
    for (const [index, line] of text.split("\n").entries()) {
      if (index > 0) this.breakLine();
      this.line += line;
    }
  }

  /** A break on an empty line starts a paragraph. */
  breakLine(): void {
    this.endLine(this.line.trim() ? NEW_LINE : NEW_PARAGRAPH);
  }

  skips(tag: string): boolean {
    return this.layout.skipped.has(tag);
  }

  open(tag: string): void {
    this.breakAround(tag);
    if (tag === "pre") this.openPreBlocks++;
    if (tag === "li") this.openListItem();
    this.ancestors.push({ tag, items: 0 });
  }

  close(tag: string): void {
    this.ancestors.pop();
    this.breakAround(tag);
    if (tag === "td" || tag === "th") this.line += " ";
    if (tag === "pre") this.openPreBlocks--;
    if (tag === "li") {
      this.openListItems--;
      this.pendingMarker = "";
    }
  }

  finish(): string {
    this.endLine(NEW_LINE);
    return this.text;
  }

  private openListItem(): void {
    this.openListItems++;
    const list = this.ancestors.at(-1);
    if (!list || !this.layout.keepsFormatting) return;
    list.items++;
    this.pendingMarker = list.tag === "ol" ? `${list.items}. ` : "- ";
  }

  /** Inside a list item, a paragraph gets no empty line. */
  private breakAround(tag: string): void {
    if (this.layout.paragraphs.has(tag)) this.endLine(this.openListItems > 0 ? NEW_LINE : NEW_PARAGRAPH);
    else if (this.layout.lines.has(tag)) this.endLine(NEW_LINE);
  }

  private endLine(breaks: number): void {
    const words = this.line && oneLine(this.line);
    if (words) {
      if (this.text) this.text += "\n".repeat(this.pendingBreaks);
      if (!STARTS_WITH_BULLET.test(words)) this.text += this.pendingMarker;
      this.text += words;
      this.pendingMarker = "";
      this.pendingBreaks = 0;
    }
    this.line = "";
    this.pendingBreaks = Math.max(this.pendingBreaks, breaks);
  }
}

function layOut(node: HtmlNode, layout: Layout): string {
  const writer = new LayoutWriter(layout);
  walk(node, writer);
  return writer.finish();
}

/** Whether an element has lines of its own in `formattedText`. */
export const isBlockTag = (tag: string): boolean => FORMATTED.paragraphs.has(tag) || FORMATTED.lines.has(tag);

/** Text as a reader sees it: an empty line between paragraphs, and a bullet or number before each item of a list. */
export const formattedText = (node: HtmlNode): string => layOut(node, FORMATTED);

/** A line for each node and each block, with no empty lines and no bullets. */
export function plainText(nodes: HtmlSelection | HtmlNode[]): string {
  const texts = Array.from(nodes, (node) => layOut(node, PLAIN)).filter(Boolean);
  // `layOut` has tidied each line, and puts at most one empty line between two.
  return texts.join("\n").replaceAll("\n\n", "\n");
}

/** The first `maxLength` characters below a node. Each piece goes through `tidy`, and a `<br>` is a space. */
function runTogether(node: HtmlNode, maxLength: number, tidy: (piece: string) => string): string {
  let text = "";
  walk(node, {
    write(piece) {
      text += tidy(piece);
    },
    breakLine() {
      text += " ";
    },
    isFull: () => text.length >= maxLength,
  });
  return text.slice(0, maxLength);
}

/** The text below a node as it is written, white space and scripts included. */
export function inlineText(node: HtmlNode, maxLength = Number.POSITIVE_INFINITY): string {
  return runTogether(node, maxLength, (piece) => piece);
}

const MAX_LABEL_LENGTH = 300;
/** Leaves room for indentation, and keeps a huge piece of text cheap. */
const MAX_PIECE_LENGTH = 10 * MAX_LABEL_LENGTH;

/** The start of an element's text, on one line: enough for a heading, a link or a button. */
export function labelText(element: HtmlElement): string {
  const collapseSpaces = (piece: string) => piece.slice(0, MAX_PIECE_LENGTH).replace(/\s+/g, " ");
  return oneLine(runTogether(element, MAX_LABEL_LENGTH, collapseSpaces));
}

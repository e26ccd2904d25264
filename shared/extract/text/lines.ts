// Small operations on plain text.

/** Turns each run of white space and control characters into one space. A lone space is not matched, for speed. */
export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, " ").trim();

/** Keeps line breaks, in one form, and drops empty lines. */
export function tidyLines(text: string): string {
  return text
    .split(/[\r\n]+/)
    .map(oneLine)
    .filter(Boolean)
    .join("\n");
}

/** Length in Latin letters, of which a Chinese, Japanese or Korean character says about three. */
export function textLength(text: string): number {
  const cjkCharacters = text.length - text.replace(/[\u3040-\u9fff\uac00-\ud7af]+/g, "").length;
  return text.replace(/\s+/g, " ").trim().length + 2 * cjkCharacters;
}

/** For comparing two texts whatever their letter case, spacing and punctuation. */
export const comparableText = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** Joins texts under their headings, leaving out the empty ones. */
export function underHeadings(sections: [heading: string, text: string][]): string {
  return sections
    .filter(([, text]) => text)
    .map(([heading, text]) => `${heading}\n${text}`)
    .join("\n\n");
}

/** An empty line starts a paragraph, and any other line break becomes `<br>`. */
export function textToHtml(text: string): string {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return `<p>${escaped.replace(/\n+/g, (breaks) => (breaks.length > 1 ? "</p><p>" : "<br>"))}</p>`;
}

/** Apart from fences.ts, which brings the Markdown parser. */
export const MARKDOWN_EXTENSION = /\.(md|mdx|markdown)$/i;

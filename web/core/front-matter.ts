const FRONT_MATTER = /^\s*(---|\+\+\+)[ \t]*\n(?=\s*[\w#"-].*[:=])([^]*?)\n\1[ \t]*(?=\n|$)/;
const SETTING = /^(\w+)[ \t]*[:=][ \t]*(["']?)(.*?)\2[ \t]*$/gm;

/** The one-line settings at the top of a Markdown file, and the file with blank lines in their place. */
export function splitFrontMatter(source: string): { settings: Map<string, string>; body: string } {
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const [whole = '', , inside = ''] = FRONT_MATTER.exec(text) ?? [];
  return {
    settings: new Map(
      Array.from(inside.matchAll(SETTING), ([, name = '', , value = '']) => [name.toLowerCase(), value]),
    ),
    body: whole.replace(/[^\n]/g, '') + text.slice(whole.length),
  };
}

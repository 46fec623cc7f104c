/** What follows a fence's backticks. Apart from fences.ts, which brings the Markdown parser. */

/** The switches that name a widget's panels. */
export const PANELS = ['keys', 'clock', 'picture', 'lanes', 'nodes'];
/** The words by which an author tells kvlab how to treat a block. */
const SWITCHES = ['static', 'varies', 'autorun', 'readonly', ...PANELS];

/** A line that ends code which has no fence: a shortcode, a component or a fence. */
export const UNFENCED_END = /^(?:\{\{[<%]|\{%|<\/?[A-Z]|```|~~~)/;

export interface FenceInfo {
  /** In lower case; '' if there is none. */
  language: string;
  /** Those of SWITCHES that it has. */
  switches: string[];
}

const LANGUAGE = /^[\s{.]*([^\s{}[\],:]*)(.*)$/s;
/** What other tools read there: `title="…"`, `[a tab's name]`, the numbers of lines. */
const FOREIGN_SETTING =
  /(?<![\w-])[\w-]+=(?:"[^"]*"|'[^']*'|[^\s{},]*)|\[[^[\]]*\]|"[^"]*"|\b\d+(?:-\d+)?\b|\b(?:show|no-)?line-?n(?:umber|o)s\b/gi;

/** Words that are not all switches are a title, as in ```redis Read a static value. Switches may precede its capital. */
export function readInfo(info: string): FenceInfo {
  const [, language = '', rest = ''] = LANGUAGE.exec(info) ?? [];
  const words = rest.replace(FOREIGN_SETTING, ' ').match(/[^\s{},:]+/g) ?? [];
  const titleAt = words.findIndex((word) => !SWITCHES.includes(word.toLowerCase()));
  const leading = titleAt < 0 ? words : words.slice(0, titleAt);
  const isTitle =
    titleAt >= 0 && (/^\p{Ll}/u.test(words[titleAt] ?? '') || leading.some((word) => /^[A-Z]/.test(word)));
  return {
    language: language.toLowerCase(),
    switches: isTitle ? [] : leading.map((word) => word.toLowerCase()),
  };
}

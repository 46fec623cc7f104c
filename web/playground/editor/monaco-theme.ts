import type { Colour } from '../../ui/colours.js';
import { editor } from './monaco.js';

const THEME = 'kvlab';
const darkScheme = matchMedia('(prefers-color-scheme: dark)');

/** The page's colour behind each kind of word. Monaco takes only literal colours, so they are read from the CSS. */
const PROPERTIES: Record<Colour, string> = {
  plain: '--text',
  command: '--accent',
  option: '--script-option',
  string: '--ok',
  number: '--script-number',
  comment: '--text-muted',
  directive: '--warn',
  variable: '--warn',
  prompt: '--text-muted',
  output: '--text-muted',
};
const FONT_STYLES: Partial<Record<Colour, string>> = {
  command: 'bold',
  directive: 'bold',
  comment: 'italic',
};

/** Follows the page's light or dark scheme from now on. */
export function followPageTheme(host: HTMLElement): void {
  const apply = (): void => {
    const style = getComputedStyle(host);
    // The CSS minifier shortens #ffffff to #fff, which Monaco refuses.
    const colour = (property: string): string =>
      style
        .getPropertyValue(property)
        .trim()
        .replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
    editor.defineTheme(THEME, {
      base: darkScheme.matches ? 'vs-dark' : 'vs',
      inherit: true,
      rules: Object.entries({ ...PROPERTIES, keyword: PROPERTIES.option }).map(([token, property]) => ({
        token,
        foreground: colour(property),
        fontStyle: FONT_STYLES[token as Colour],
      })),
      colors: {
        'editor.background': colour('--surface'),
        'editor.foreground': colour('--text'),
        'editor.placeholder.foreground': colour('--text-muted'),
        'editor.lineHighlightBackground': colour('--surface-raised'),
        'editorLineNumber.foreground': colour('--text-muted'),
        'editorLineNumber.activeForeground': colour('--text'),
        'editorWidget.background': colour('--surface-raised'),
      },
    });
    editor.setTheme(THEME);
  };
  apply();
  darkScheme.addEventListener('change', apply);
}

/** What `exercise` and `plot` blocks are made of: sections that each begin with a `[name] heading` line. */

export interface Section<Name extends string = string> {
  name: Name;
  /** The rest of the line that opens it. */
  heading: string;
  /** That line's number. */
  line: number;
  body: string;
}

const OPENING = /^\[([a-z]+)\](?:\s+(.*))?$/i;

export function refuse(line: number, cause: string): never {
  throw new SyntaxError(`line ${line}: ${cause}`);
}

/** The first section, named '', is what stands before any other. Lines count on from `fenceLine`. */
export function readSections<Name extends string>(
  text: string,
  names: readonly Name[],
  fenceLine: number,
): [Section<''>, ...Section<Name>[]] {
  const sections: [Section<''>, ...Section<Name>[]] = [{ name: '', heading: '', line: fenceLine, body: '' }];
  let open: Section = sections[0];
  for (const [index, content] of text.split(/\r?\n/).entries()) {
    const [, word, heading = ''] = OPENING.exec(content.trim()) ?? [];
    if (word === undefined) {
      open.body += `${content}\n`;
      continue;
    }
    const line = fenceLine + index + 1;
    const name =
      names.find((known) => known === word.toLowerCase()) ??
      refuse(line, `there is no section [${word}]; use ${names.map((known) => `[${known}]`).join(', ')}`);
    const section = { name, heading, line, body: '' };
    sections.push(section);
    open = section;
  }
  return sections;
}

/** The `name: value` lines of a text, with the names in lower case. */
export const readSettings = (text: string): [name: string, value: string][] =>
  Array.from(text.matchAll(/^\s*(\w+):(.*)$/gm), ([, name = '', value = '']) => [
    name.toLowerCase(),
    value.trim(),
  ]);

/** Puts values in place of `$name`, inside quotes and heredocs too. Other variables are left to the engine. */
export const fillIn = (script: string, values: ReadonlyMap<string, string>): string =>
  script.replace(/\$([a-z_]\w*)/gi, (whole, name: string) => values.get(name) ?? whole);

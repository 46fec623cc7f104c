import { splitWords, withoutComment } from './words.js';

/** The statement at a line of a script as it was written, without a transcript's prompt or a comment. */
export function statementAt(lines: readonly string[], line: number): string {
  const text = lines[line - 1] ?? '';
  const statement = withoutComment(splitWords(text));
  if (statement[0]?.text.endsWith('>')) statement.shift();
  let end = line;
  for (const word of statement) {
    if (word.quoted || !word.text.startsWith('<<')) continue;
    let closer = end;
    while (closer < lines.length && lines[closer]?.trim() !== word.text.slice(2)) closer++;
    if (closer < lines.length) end = closer + 1;
  }
  return [text.slice(statement[0]?.start, statement.at(-1)?.end), ...lines.slice(line, end)].join('\n');
}

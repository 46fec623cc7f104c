import { continuations, parseSyntax, type Sequence } from '../../../core/assist/syntax.js';

const mayEnd = (rest: Sequence): boolean => rest.every((part) => part.kind === 'group' && part.optional);

/**
 * What each word of a command is in its syntax: a keyword in upper case, or a placeholder such as 'member'.
 * A word that the syntax does not account for has the role ''.
 */
export function rolesOf(argv: readonly string[], syntax: string): string[] {
  let best: string[] = [];
  // Some syntaxes allow many readings of words that fit none to the end.
  let tries = 20_000;
  const read = (rest: Sequence, roles: string[]): boolean => {
    const word = argv[roles.length]?.toUpperCase();
    const complete = word === undefined && mayEnd(rest);
    if (complete || roles.length > best.length) best = roles;
    if (word === undefined || tries-- < 0) return complete;
    const next = continuations(rest);
    return [
      ...next.filter(({ term }) => term.kind === 'literal' && term.text === word),
      ...next.filter(({ term }) => term.kind === 'placeholder'),
    ].some((choice) => read(choice.rest, [...roles, choice.term.text]));
  };
  read(parseSyntax(syntax), []);
  return argv.map((_word, index) => best[index] ?? '');
}

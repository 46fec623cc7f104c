/** The grammar of `CommandDoc.syntax`, and what may follow in it. */

export interface Term {
  kind: 'literal' | 'placeholder';
  text: string;
}

interface Group {
  kind: 'group';
  choices: Sequence[];
  optional: boolean;
  repeats: boolean;
}

export type Sequence = readonly (Term | Group)[];

/** A word that may come next, and what would remain after it. */
export interface Continuation {
  term: Term;
  rest: Sequence;
}

const TOKEN = /[[\]<>|]|\.\.\.|(?:(?!\.\.\.)[^\s[\]<>|])+/g;

export function parseSyntax(syntax: string): Sequence {
  const tokens = [...(syntax.match(TOKEN) ?? [])];
  const readGroup = (closer: string | undefined): Group => {
    let choice: (Term | Group)[] = [];
    const group: Group = { kind: 'group', choices: [choice], optional: closer === ']', repeats: false };
    for (let token = tokens.shift(); token !== undefined && token !== closer; token = tokens.shift()) {
      if (token === '[') choice.push(readGroup(']'));
      else if (token === '<') choice.push(readGroup('>'));
      else if (token === '|') group.choices.push((choice = []));
      else if (token === '...') group.repeats = true;
      else choice.push({ kind: /^[a-z]/.test(token) ? 'placeholder' : 'literal', text: token });
    }
    return group;
  };
  return readGroup(undefined).choices.flat();
}

export function formatSyntax(sequence: Sequence): string {
  return sequence
    .map((part) => {
      if (part.kind !== 'group') return part.text;
      const inside = part.choices.map(formatSyntax).join('|') + (part.repeats ? ' ...' : '');
      return part.optional ? `[${inside}]` : `<${inside}>`;
    })
    .join(' ');
}

/** The ways to begin `part` itself, each followed by `after`. */
function openings(part: Term | Group, after: Sequence): Continuation[] {
  if (part.kind !== 'group') return [{ term: part, rest: after }];
  const following = part.repeats ? [{ ...part, optional: true }, ...after] : after;
  return part.choices
    .flatMap(continuations)
    .map(({ term, rest }) => ({ term, rest: [...rest, ...following] }));
}

/** An optional group that a keyword opens. Such neighbours may come in any order. */
const isOption = (part: Term | Group): boolean =>
  part.kind === 'group' && part.optional && openings(part, []).every(({ term }) => term.kind === 'literal');

export function continuations(sequence: Sequence): Continuation[] {
  const found: Continuation[] = [];
  let skippedOptions: Sequence = [];
  for (const [index, part] of sequence.entries()) {
    const option = isOption(part);
    if (!option) skippedOptions = [];
    found.push(...openings(part, [...skippedOptions, ...sequence.slice(index + 1)]));
    if (part.kind !== 'group' || !part.optional) break;
    if (option) skippedOptions = [...skippedOptions, part];
  }
  return found;
}

/** Every reading of what remains after `words`; none if they do not fit. A keyword wins over a placeholder. */
export function remainders(syntax: Sequence, words: readonly string[]): Sequence[] {
  let readings = [syntax];
  for (const word of words) {
    const next = readings.flatMap(continuations);
    const keywords = next.filter(
      ({ term }) => term.kind === 'literal' && term.text.toUpperCase() === word.toUpperCase(),
    );
    const taken = keywords.length > 0 ? keywords : next.filter(({ term }) => term.kind === 'placeholder');
    readings = [...new Map(taken.map(({ rest }) => [formatSyntax(rest), rest])).values()];
  }
  return readings;
}

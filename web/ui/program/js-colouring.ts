import type { Colour } from '../colours.js';

/** In order: a comment, a string, a number, a method that is called, and any other name. */
const TOKEN =
  /(\/\/.*|\/\*[^]*?(?:\*\/|$))|(`(?:\\.|[^`\\])*`?|'(?:\\.|[^'\\\n])*'?|"(?:\\.|[^"\\\n])*"?)|(\d[\w.]*)|(\.[a-z_$][\w$]*(?=\())|[\p{L}_$][\p{L}\d_$]*/giu;
const KEYWORD =
  /^(?:async|await|break|catch|class|const|continue|default|do|else|export|false|finally|for|from|function|if|import|let|new|null|of|return|throw|true|try|typeof|undefined|while)$/;

/** JavaScript in the colours of a script's own words. */
export function colourProgram(source: string): { text: string; colour: Colour }[] {
  const pieces: { text: string; colour: Colour }[] = [];
  let end = 0;
  for (const { 0: text, 1: comment, 2: string, 3: number, 4: method, index } of source.matchAll(TOKEN)) {
    const colour = comment
      ? 'comment'
      : string
        ? 'string'
        : number
          ? 'number'
          : method
            ? 'command'
            : KEYWORD.test(text) && 'option';
    if (!colour) continue;
    pieces.push({ text: source.slice(end, index), colour: 'plain' }, { text, colour });
    end = index + text.length;
  }
  return [...pieces, { text: source.slice(end), colour: 'plain' }];
}

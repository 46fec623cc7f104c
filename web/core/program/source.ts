/** Tells a program from a script. Apart from the rest, which brings the interpreter. */

/** No script has such a line outside a heredoc, and no Lua has it inside one. */
export const isProgram = (text: string): boolean =>
  /^[ \t\ufeff]*export[ \t]+(default|const|async|function)\b/m.test(text);

/** What follows the backticks of a block that holds one. */
export const isProgramFence = (info: string): boolean =>
  /^[\s{.]*(js|javascript|mjs)\b.*(?<![\w"'=/.-])kvlab(?![\w"'./-])/i.test(info);

export const PROGRAM_EXTENSION = /\.m?js$/i;

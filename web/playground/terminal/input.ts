/** What xterm.js reports, as the actions of a line editor. */

const BINDINGS = {
  enter: ['\r', '\n', '\x1b\r'],
  complete: ['\t'],
  interrupt: ['\x03'],
  clear: ['\x0c'],
  search: ['\x12'],
  escape: ['\x1b', '\x07'],
  older: ['\x1b[A', '\x10'],
  newer: ['\x1b[B', '\x0e'],
  left: ['\x1b[D', '\x02'],
  right: ['\x1b[C', '\x06'],
  wordLeft: ['\x1b[1;5D', '\x1b[1;3D', '\x1bb'],
  wordRight: ['\x1b[1;5C', '\x1b[1;3C', '\x1bf'],
  home: ['\x1b[H', '\x01'],
  end: ['\x1b[F', '\x05'],
  backspace: ['\x7f'],
  delete: ['\x1b[3~', '\x04'],
  killWordLeft: ['\x17', '\x1b\x7f', '\b'],
  killWordRight: ['\x1bd', '\x1b[3;5~', '\x1b[3;3~'],
  killToStart: ['\x15'],
  killToEnd: ['\x0b'],
  yank: ['\x19'],
} as const;

export type Action = keyof typeof BINDINGS;

/** A key's action, or text that was typed or pasted, with `\n` for each line end. */
export type Input = Action | { text: string };

const ACTIONS = new Map<string, Action>(
  Object.entries(BINDINGS).flatMap(([action, keys]) => keys.map((key) => [key, action as Action])),
);

const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';

/** xterm.js reports each key and each paste whole, so nothing inside a paste is ever taken for a key. */
export function readInput(data: string): Input | undefined {
  const action = ACTIONS.get(data);
  if (action) return action;
  const pasted = data.startsWith(PASTE_START);
  const unboundKey = data.startsWith('\x1b') || /^\p{Cc}$/u.test(data);
  if (unboundKey && !pasted) return undefined;
  const text = pasted ? data.slice(PASTE_START.length, -PASTE_END.length) : data;
  return { text: text.replace(/\r\n?/g, '\n') };
}

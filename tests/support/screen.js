// xterm.js with no page: what a terminal makes of the bytes that it is sent.
import unicode11 from '@xterm/addon-unicode11';
import xterm from '@xterm/xterm';

export function createScreen(cols, rows) {
  const terminal = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  terminal.loadAddon(new unicode11.Unicode11Addon());
  terminal.unicode.activeVersion = '11';
  const buffer = terminal.buffer.active;
  const lineAt = (row) => buffer.getLine(row).translateToString(true).trimEnd();
  return {
    write: (data) => new Promise((resolve) => terminal.write(data, resolve)),
    /** Those that have scrolled away too, without the empty ones at the end. */
    lines: () =>
      Array.from({ length: buffer.length }, (_, row) => lineAt(row))
        .join('\n')
        .trimEnd()
        .split('\n'),
    cursor: () => ({ row: buffer.cursorY, column: buffer.cursorX }),
  };
}

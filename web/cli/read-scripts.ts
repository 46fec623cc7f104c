import { createReadStream } from 'node:fs';
import { printable } from '../ui/console-text.js';
import { causeOf, UsageError } from './usage-error.js';

/** The engine's own limit, applied here so that an endless input is refused and not read. */
const MAX_SCRIPT_MIB = 64;
const NOT_UTF8 = 'it is not UTF-8 text. Save it as UTF-8; write other bytes as "\\xNN"';
const CAUSES: Readonly<Record<string, string>> = {
  ERR_ENCODING_INVALID_ENCODED_DATA: NOT_UTF8,
  EISDIR: 'it is a directory',
};

export interface Script {
  /** As messages name it. */
  name: string;
  /** As it was given; '-' is standard input. */
  path: string;
  /** With its byte order mark, if it has one. */
  text: string;
}

export function cannotRead(name: string, error: unknown): UsageError {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? causeOf(error);
  return new UsageError(`cannot read ${name}: ${cause}`);
}

export async function readBytes(
  source: AsyncIterable<Buffer>,
  what: string,
  mostMib: number,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of source) {
    length += chunk.length;
    if (length > mostMib * 2 ** 20) throw new Error(`${what} is limited to ${mostMib} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function readScript(file: string): Promise<Script> {
  const name = file === '-' ? '<stdin>' : printable(file);
  try {
    const bytes = await readBytes(
      file === '-' ? process.stdin : createReadStream(file),
      'a script',
      MAX_SCRIPT_MIB,
    );
    // No script has a zero byte, and UTF-16 with no byte order mark would pass for UTF-8 that is full of them.
    if (bytes.includes(0)) throw new Error(NOT_UTF8);
    return {
      name,
      path: file,
      text: new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes),
    };
  } catch (error) {
    throw cannotRead(name, error);
  }
}

/** Reads every file before any runs. `-`, or no file, is standard input. */
export async function readScripts(files: readonly string[]): Promise<Script[]> {
  const scripts: Script[] = [];
  for (const file of files.length > 0 ? files : ['-']) scripts.push(await readScript(file));
  return scripts;
}

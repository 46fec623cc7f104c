import { createReadStream } from 'node:fs';
import { printable } from '../ui/console-text.js';
import { causeOf, UsageError } from './usage-error.js';

const MAX_SCRIPT_MIB = 256;

export interface Script {
  /** As messages name it. */
  name: string;
  text: string;
}

async function readBytes(source: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of source) {
    length += chunk.length;
    if (length > MAX_SCRIPT_MIB * 2 ** 20) throw new Error(`a script is limited to ${MAX_SCRIPT_MIB} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function readScript(file: string): Promise<Script> {
  const name = file === '-' ? '<stdin>' : printable(file);
  try {
    const bytes = await readBytes(file === '-' ? process.stdin : createReadStream(file));
    return { name, text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) };
  } catch (error) {
    const undecodable = (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    const cause = undecodable
      ? 'it is not UTF-8 text. Save it as UTF-8; write other bytes as "\\xNN"'
      : causeOf(error);
    throw new UsageError(`cannot read ${name}: ${cause}`);
  }
}

/** Reads every file before any runs. `-`, or no file, is standard input. */
export async function readScripts(files: readonly string[]): Promise<Script[]> {
  const scripts: Script[] = [];
  for (const file of files.length > 0 ? files : ['-']) scripts.push(await readScript(file));
  return scripts;
}

import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import type { Bindings } from '../core/bindings.js';
import { findBlocks, passedOverRemarks } from '../core/fences.js';
import { MARKDOWN_EXTENSION } from '../core/markdown-extension.js';
import { isProgram, PROGRAM_EXTENSION } from '../core/program/source.js';
import { surveyScript } from '../core/script-text.js';
import { decodeText } from '../core/text.js';
import { loadBindings } from '../node/load.js';
import { printable } from '../ui/console-text.js';
import { causeOf, UsageError } from './usage-error.js';

/** The engine's own limit, applied here so that an endless input is refused and not read. */
const MAX_SCRIPT_MIB = 64;
const NOT_UTF8 = 'it is not UTF-8 text. Save it as UTF-8; write other bytes as "\\xNN"';
const CAUSES: Readonly<Record<string, string>> = {
  EISDIR: 'it is a directory',
};

export interface Script<Text = string> {
  /** As messages name it. */
  name: string;
  /** As it was given; '-' is standard input. */
  path: string;
  /** With its byte order mark, if it has one. */
  text: Text;
}

/** Raw RESP may have any bytes in its values. */
export interface RunnableScript extends Script<string | Uint8Array> {
  /** It is one block of a Markdown file, so its QUIT or endless wait leaves the later ones to run. */
  isBlock?: true;
}

export const isProgramFile = (script: RunnableScript): script is Script =>
  typeof script.text === 'string' &&
  !script.isBlock &&
  (PROGRAM_EXTENSION.test(script.path) || isProgram(script.text));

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

async function refuseAppendOnlyFolder(path: string): Promise<void> {
  const names = await readdir(path).catch(() => []);
  if (!names.some((name) => name.endsWith('.manifest'))) return;
  throw new Error(
    'it is a directory of append-only files. Give the files that its manifest lists, as with kvlab run --load BASE.rdb INCR.aof',
  );
}

async function contentOf(file: string): Promise<string | Uint8Array> {
  if (file !== '-') await refuseAppendOnlyFolder(file);
  const bytes = await readBytes(
    file === '-' ? process.stdin : createReadStream(file),
    'a script',
    MAX_SCRIPT_MIB,
  );
  // No script has a zero byte, and UTF-16 with no byte order mark would pass for UTF-8 that is full of them.
  if (isUtf8(bytes) && !bytes.includes(0)) return decodeText(bytes);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) throw new Error('this is a gzip archive: unpack it first');
  const { firstRespLine, refusal } = surveyScript(await loadBindings(), bytes);
  if (firstRespLine === 0) throw new Error(refusal ?? NOT_UTF8);
  return bytes;
}

/** Reads every file before any runs. `-`, or no file, is standard input. */
async function readFiles(files: readonly string[]): Promise<RunnableScript[]> {
  const scripts: RunnableScript[] = [];
  for (const path of files.length > 0 ? files : ['-']) {
    const name = path === '-' ? '<stdin>' : printable(path);
    const text = await contentOf(path).catch((error: unknown) => {
      throw cannotRead(name, error);
    });
    scripts.push({ name, path, text });
  }
  return scripts;
}

function blocksIn(script: Script, bindings: Bindings): RunnableScript[] {
  const { blocks, passedOver } = findBlocks(bindings, script.text);
  for (const { line, text } of passedOverRemarks(passedOver))
    console.error('%s', `${script.name}:${line}: warning: ${printable(text)}`);
  if (blocks.length === 0) console.error('%s', `${script.name}: warning: it has no block of Redis commands`);
  // The blank lines give each statement its line in the file.
  return blocks.map(({ text, linesBefore }) => ({
    ...script,
    text: '\n'.repeat(linesBefore) + text,
    isBlock: true,
  }));
}

/** A Markdown file gives a script for each of its blocks. */
export async function readRunnableScripts(files: readonly string[]): Promise<RunnableScript[]> {
  const scripts = await readFiles(files);
  if (!files.some((file) => MARKDOWN_EXTENSION.test(file))) return scripts;
  const bindings = await loadBindings();
  return scripts.flatMap(({ name, path, text }) =>
    typeof text === 'string' && MARKDOWN_EXTENSION.test(path)
      ? blocksIn({ name, path, text }, bindings)
      : { name, path, text },
  );
}

/** Whole files, which must be text. */
export async function readScripts(files: readonly string[]): Promise<Script[]> {
  return (await readFiles(files)).map(({ name, path, text }) => {
    if (typeof text === 'string') return { name, path, text };
    throw new UsageError(
      `cannot read ${name}: it has raw RESP and is not UTF-8 text, so only kvlab run takes it`,
    );
  });
}

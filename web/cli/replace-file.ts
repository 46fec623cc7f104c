import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { access, chmod, constants, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { printable } from '../ui/console-text.js';
import { causeOf, UsageError } from './usage-error.js';

export const cannotWrite = (path: string, error: unknown): UsageError =>
  new UsageError(`cannot write ${printable(path)}: ${causeOf(error)}`);

/** Finds out, before any work is done, whether `replaceFile` can succeed. */
export async function ensureWritable(path: string): Promise<void> {
  try {
    const exists = existsSync(path);
    if (exists ? !(await stat(path)).isFile() : /(^|\/)$/.test(path))
      throw new Error('it is not a regular file');
    if (exists) await access(path, constants.W_OK);
    // The last slash makes a file in the folder's place an error.
    await access(`${dirname(exists ? await realpath(path) : path)}/`, constants.W_OK);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** Whatever happens, the file holds either all of its old content or all of the new. Its mode and symbolic links to it stay. */
export async function replaceFile(path: string, content: string | Uint8Array): Promise<void> {
  await ensureWritable(path);
  const exists = existsSync(path);
  const target = exists ? await realpath(path) : path;
  const draft = join(dirname(target), `.kvlab-${randomUUID()}.tmp`);
  try {
    const mode = exists ? (await stat(target)).mode : undefined;
    await writeFile(draft, content, { flag: 'wx', flush: true, mode });
    if (mode !== undefined) await chmod(draft, mode);
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    throw cannotWrite(path, error);
  }
}

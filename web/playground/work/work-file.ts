/** Work as a `.kvlab` file: JSON that names its format and version. */
import {
  checkVersion,
  parseFields,
  sharedWorkIn,
  UnreadableWork,
  versionFor,
  type SharedWork,
} from '../../core/work.js';
import { download } from '../../ui/download.js';

/** Above what a full history, the largest dump and the largest script come to. */
export const MAX_WORK_FILE_BYTES = 256 * 2 ** 20;

export const workFileText = (work: SharedWork): string =>
  `${JSON.stringify({ format: 'kvlab', version: versionFor(work), ...work })}\n`;

export const downloadWork = (work: SharedWork): void => download(workFileText(work), 'lab.kvlab');

/** Throws UnreadableWork. */
export async function readWorkFile(file: Blob): Promise<SharedWork> {
  if (file.size > MAX_WORK_FILE_BYTES) throw new UnreadableWork('too-large');
  const text = await file
    .arrayBuffer()
    .then((bytes) => new TextDecoder('utf-8', { fatal: true }).decode(bytes))
    .catch(() => '');
  const fields = parseFields(text);
  checkVersion(fields.version);
  return sharedWorkIn(fields);
}

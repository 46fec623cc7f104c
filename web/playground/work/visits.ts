/** Someone else's work is named by the address's fragment: a link holds it, and an opened file is in the store. */
import { UnreadableWork, type SharedWork } from '../../core/work.js';
import { isShareFragment, readShareFragment } from '../../ui/share-link.js';
import { readRecord, storedWorkIn } from './store.js';

const FILE_PREFIX = '#file=';

export const isVisit = (fragment: string): boolean =>
  isShareFragment(fragment) || fragment.startsWith(FILE_PREFIX);

export const fragmentOf = ({ name, size, lastModified }: File): string =>
  `${FILE_PREFIX}${encodeURIComponent(name)}.${size}.${lastModified}`;

export const originalKey = (fragment: string): string => `original:${fragment}`;

/** The work as it was sent; null for a file that this browser does not have. */
export async function readOriginal(fragment: string): Promise<SharedWork | UnreadableWork | null> {
  try {
    if (isShareFragment(fragment)) return await readShareFragment(fragment);
    const record = await readRecord(originalKey(fragment));
    return record === undefined ? null : storedWorkIn(record);
  } catch (error) {
    return error instanceof UnreadableWork ? error : null;
  }
}

export function showFragment(fragment: string): void {
  const address = new URL(location.href);
  address.hash = fragment;
  history.replaceState(history.state, '', address);
}

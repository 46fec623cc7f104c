import { getSystemErrorMap } from 'node:util';

/** A wrong call or an unreadable file: nothing has run, and the exit code is 2. */
export class UsageError extends Error {}

/** A failed system call in plain words, such as 'no such file or directory'. */
export function causeOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

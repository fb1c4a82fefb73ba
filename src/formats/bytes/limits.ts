import { BergyError } from '../../spec/errors';

/** The most that one block or page may take once it is unpacked. */
export const MAX_UNPACKED = 512 * 1024 * 1024;

/** `what` is a noun such as "page". */
export function checkUnpacked(size: number, what: string): void {
  if (size <= MAX_UNPACKED) return;
  throw new BergyError('LIMIT', `A ${what} of the file unpacks to more than 512 MiB, which is more than Bergy reads.`, {
    hint: `Rewrite the file with smaller ${what}s in another engine.`,
  });
}

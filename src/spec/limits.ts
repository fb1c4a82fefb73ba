// The stated limits. What passes one is refused with `LIMIT`, before the memory or the stack is spent.
import { MIB } from './amounts';
import { BergyError, type ErrorDetails } from './errors';

/** Of the text of one call, in UTF-8. */
export const MAX_SQL_BYTES = 16 * MIB;
/** How many levels may lie around an expression, a type, or a part of a JSON or variant value. */
export const MAX_NESTING = 200;
/** Of a table's or a view's metadata file, unpacked. */
export const MAX_METADATA_BYTES = 256 * MIB;
/** Of one block or page of a file, unpacked. */
export const MAX_UNPACKED = 512 * MIB;
/** Of what a share link carries, unpacked. */
export const MAX_LINK_BYTES = MIB;
/** Of what a query's operators hold at one time, and likewise of its result, as `exec/memory.ts` weighs it. */
export const MAX_HELD_BYTES = 2048 * MIB;
/** Of one array value. */
export const MAX_ELEMENTS = 20_000_000;

export function checkSqlSize(text: string): void {
  // A code unit takes one to three bytes.
  if (text.length <= MAX_SQL_BYTES / 3) return;
  if (text.length <= MAX_SQL_BYTES && new TextEncoder().encode(text).length <= MAX_SQL_BYTES) return;
  throw new BergyError('LIMIT', `The SQL text is longer than ${MAX_SQL_BYTES / MIB} MiB.`, {
    hint: 'Run it in parts, or import the rows from a file.',
  });
}

/** `what` starts a sentence, as "A variant" does. */
export function checkDepth(depth: number, what: string, details?: ErrorDetails): void {
  if (depth <= MAX_NESTING) return;
  throw new BergyError('LIMIT', `${what} is nested more than ${MAX_NESTING} levels deep.`, details);
}

export function checkMetadataSize(size: number, location?: string): void {
  if (size <= MAX_METADATA_BYTES) return;
  throw new BergyError('LIMIT', `The metadata file is larger than ${MAX_METADATA_BYTES / MIB} MiB, unpacked.`, {
    hint: 'Expire old snapshots, which shortens it.',
    location,
  });
}

/** `what` is a noun such as "page". */
export function checkUnpacked(size: number, what: string): void {
  if (size <= MAX_UNPACKED) return;
  const message = `A ${what} of the file unpacks to more than ${MAX_UNPACKED / MIB} MiB, which is more than Bergy reads.`;
  throw new BergyError('LIMIT', message, { hint: `Rewrite the file with smaller ${what}s in another engine.` });
}

/** Gives the length back, for an array that is about to be built. */
export function checkLength(length: number): number {
  if (length <= MAX_ELEMENTS) return length;
  throw new BergyError('LIMIT', `An array of ${length} elements is over the limit of ${MAX_ELEMENTS}.`, {
    hint: 'To make many rows, select from range(…).',
  });
}

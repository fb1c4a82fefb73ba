// What Snappy, LZ4 and LZO share: a block is literals, and copies of what came before.
import { BergyError } from '../../spec/errors';

/** Below this, a loop is faster than a call. */
const SHORT = 32;

export function brokenBlock(): BergyError {
  return new BergyError('CORRUPT', 'a compressed block cannot be unpacked');
}

/** Returns where the output now ends. */
export function copyLiterals(input: Uint8Array, from: number, count: number, out: Uint8Array, at: number): number {
  if (!(from + count <= input.length && at + count <= out.length)) throw brokenBlock();
  if (count > SHORT) out.set(input.subarray(from, from + count), at);
  else for (let i = 0; i < count; i++) out[at + i] = input[from + i];
  return at + count;
}

/** Returns where the output now ends. A copy may overlap itself. */
export function copyMatch(out: Uint8Array, at: number, distance: number, count: number): number {
  if (!(distance > 0 && distance <= at && at + count <= out.length)) throw brokenBlock();
  const from = at - distance;
  if (count > SHORT && distance >= count) out.copyWithin(at, from, from + count);
  else for (let i = 0; i < count; i++) out[at + i] = out[from + i];
  return at + count;
}

// Bounds as other writers record them in manifests and manifest lists.
import { compareUuidsSigned } from '../spec/compare';
import { fromBytes } from '../spec/single-value';
import type { PrimitiveType } from '../spec/types';
import { plausibleBounds, type Range } from './range';

type Bounds = Pick<Range, 'lower' | 'upper'>;

/** Decodes a pair of bounds, and leaves out what cannot be trusted. */
export function decodeBounds(type: PrimitiveType, lowerBytes?: Uint8Array, upperBytes?: Uint8Array): Bounds {
  const lower = lowerBytes && fromBytes(type, lowerBytes);
  const upper = upperBytes && fromBytes(type, upperBytes);
  if (type.kind !== 'uuid') return plausibleBounds(type, lower, upper);
  return lower === undefined || upper === undefined ? {} : uuidBounds(lower as string, upper as string);
}

/** Where a uuid's text holds its second 64 bits. */
const SECOND_HALF = 19;

/**
 * Java orders uuids as two signed longs, and others by bytes. Nothing says which wrote a pair,
 * so this gives bounds in byte order that hold under either.
 */
function uuidBounds(lower: string, upper: string): Bounds {
  const isNegative = (uuid: string, half: number): boolean => uuid[half] >= '8';
  if (compareUuidsSigned(lower, upper) > 0) return lower <= upper ? { lower, upper } : {};
  if (isNegative(lower, 0) !== isNegative(upper, 0)) return {};
  const [lowerStart, upperStart] = [lower.slice(0, SECOND_HALF), upper.slice(0, SECOND_HALF)];
  if (lowerStart === upperStart && lower <= upper) return { lower, upper };
  return {
    lower: isNegative(lower, SECOND_HALF) ? `${lowerStart}0000-000000000000` : lower,
    upper: isNegative(upper, SECOND_HALF) ? upper : `${upperStart}ffff-ffffffffffff`,
  };
}

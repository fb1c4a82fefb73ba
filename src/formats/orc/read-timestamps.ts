// Timestamps: seconds from the start of 2015 in the writer's zone, and nanoseconds.
import { BergyError } from '../../spec/errors';
import { isNanos, type PrimitiveType } from '../../spec/types';
import { findZone, type Zone } from '../../spec/zones';
import { longsOf, numberAt, WORD } from '../columns/words';
import type { ColumnStreams } from './streams';
import type { StripeLayout } from './stripe-plan';

export const ORC_EPOCH = Date.UTC(2015, 0) / 1000;
/** By the last three bits of a stored count of nanoseconds. */
const NANO_SCALES = Int32Array.of(1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8);
const JAVA_RULES_START = Date.UTC(1900, 0) / 1000;

/** Undefined for UTC. A file that names no zone is read as a JVM in UTC would read it. */
function writerZone({ timeZone, writer }: StripeLayout): Zone | undefined {
  if (!timeZone || /^(Etc\/)?(UTC|GMT)$/.test(timeZone)) return undefined;
  const zone = findZone(timeZone);
  if (!zone) {
    throw new BergyError(
      'UNSUPPORTED',
      `The ORC file was written in the time zone ${timeZone}, which this browser lacks.`,
    );
  }
  if (writer !== 0) return zone;
  // Before 1900, java.util.TimeZone uses today's standard offset.
  const standard = Math.min(zone(Date.UTC(2037, 0) / 1000), zone(Date.UTC(2037, 6) / 1000));
  return (second) => (second < JAVA_RULES_START ? standard : zone(second));
}

/** Stores `seconds * perSecond + fraction`. Its low word is exact, and a double is near enough to find the high one. */
export function setTicks(words: Int32Array, i: number, seconds: number, perSecond: number, fraction: number): void {
  const low = (Math.imul(seconds, perSecond) + fraction) | 0;
  const high = Math.round((seconds * perSecond + fraction - (low >>> 0)) / WORD);
  if (high !== (high | 0))
    throw new BergyError('CORRUPT', `the stored second ${seconds} does not fit its timestamp type`);
  words[2 * i] = low;
  words[2 * i + 1] = high;
}

/**
 * A `timestamp` gives the writer's wall clock, and an instant gives UTC. The footer's calendar is not applied:
 * Iceberg's Java writer declares the hybrid one, yet stores proleptic days.
 */
export function timestampReader(
  streams: ColumnStreams,
  instant: boolean,
  type: PrimitiveType,
  layout: StripeLayout,
): (count: number) => BigInt64Array {
  const secondRuns = streams.integers('DATA', true);
  const nanoRuns = streams.integers('SECONDARY', false);
  const zone = instant ? undefined : writerZone(layout);
  const epoch = zone ? ORC_EPOCH - zone(ORC_EPOCH - zone(ORC_EPOCH)) : ORC_EPOCH;
  const inNanos = isNanos(type);
  return (count) => {
    const words = secondRuns.readWords(count);
    const coded = nanoRuns.readWords(count);
    for (let i = 0; i < count; i++) {
      const nanos = ((coded[2 * i] >>> 3) | (coded[2 * i + 1] << 29)) * NANO_SCALES[coded[2 * i] & 7];
      let seconds = numberAt(words, i) + epoch;
      // Only the last second of 1969 is spelt with more than a second of nanoseconds.
      if (nanos <= -1e9 || nanos >= (seconds === -2 ? 2e9 : 1e9))
        throw new BergyError('CORRUPT', 'a timestamp is malformed');
      // The writer rounded milliseconds toward zero.
      if (seconds < 0 && nanos > 999_999 && nanos < 1e9) seconds--;
      if (zone) seconds += zone(seconds);
      if (inNanos) setTicks(words, i, seconds, 1e9, nanos);
      else setTicks(words, i, seconds, 1e6, Math.floor(nanos / 1000));
    }
    return longsOf(words);
  };
}

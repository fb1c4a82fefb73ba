// What a stripe's statistics prove, given what its writer is known to get wrong.
import { MICROS_PER_DAY, floorDiv } from '../../spec/text';
import type { PrimitiveType } from '../../spec/types';
import type { Primitive } from '../../spec/values';
import type { ColumnStatistics } from './messages';
import type { OrcLeaf } from './read-schema';
import type { OrcTail } from './read-tail';

type Writer = Pick<OrcTail, 'writer' | 'writerVersion'>;
type Bounds = readonly [Primitive | undefined, Primitive | undefined];

const NONE: Bounds = [undefined, undefined];
const JAVA = 0;
/** The writer versions of ORC's Java library that mended its maxima and string order, then put timestamps in UTC. */
const [SOUND_BOUNDS, UTC_TIMESTAMPS] = [1, 6];
const NANOS_PER_SECOND = 1_000_000_000n;
const NANOS_PER_DAY = 1000n * MICROS_PER_DAY;

function fitLong(value: bigint | undefined): bigint | undefined {
  return value !== undefined && BigInt.asIntN(64, value) === value ? value : undefined;
}

function ticks(nanos: bigint, { kind }: PrimitiveType): bigint | undefined {
  return fitLong(kind.endsWith('_ns') ? nanos : floorDiv(nanos, 1000n));
}

function integerBounds(range: ColumnStatistics['intStatistics'], type: PrimitiveType): Bounds {
  const { minimum, maximum } = range ?? {};
  if (minimum === undefined || maximum === undefined) return NONE;
  if (type.kind !== 'int' && type.kind !== 'date') return [minimum, maximum];
  return minimum < -(2 ** 31) || maximum >= 2 ** 31 ? NONE : [Number(minimum), Number(maximum)];
}

function timestampBounds(stats: ColumnStatistics, leaf: OrcLeaf, type: PrimitiveType, { writer }: Writer): Bounds {
  const { minimumUtc, maximumUtc, minimumNanos, maximumNanos } = stats.timestampStatistics ?? {};
  if (minimumUtc === undefined || maximumUtc === undefined) return NONE;
  // Each count of nanoseconds is stored plus one.
  let lower = minimumUtc * 1_000_000n + BigInt((minimumNanos || 1) - 1);
  let upper = maximumUtc * 1_000_000n + BigInt((maximumNanos || 1_000_000) - 1);
  // Writers have rounded times before 1970 either way, and stored those of its last second as times after it.
  if (lower < NANOS_PER_SECOND) lower -= NANOS_PER_SECOND;
  if (upper < 0n) upper += NANOS_PER_SECOND;
  // Other libraries have not always meant the wall clock. An Iceberg writer's zone is UTC, where it is all one.
  const slack = leaf.storage === 'timestamp' && leaf.id === undefined && writer !== JAVA ? NANOS_PER_DAY : 0n;
  return [ticks(lower - slack, type), ticks(upper + slack, type)];
}

function unscaled(text: string | undefined, scale: number): bigint | undefined {
  const [, whole, fraction = ''] = /^(-?\d{1,40})(?:\.(\d{0,40}))?$/.exec(text ?? '') ?? [];
  if (whole === undefined || /[^0]/.test(fraction.slice(scale))) return undefined;
  return BigInt(whole + fraction.slice(0, scale).padEnd(scale, '0'));
}

function boundsOf(stats: ColumnStatistics, leaf: OrcLeaf, type: PrimitiveType, by: Writer): Bounds {
  switch (leaf.storage) {
    case 'boolean': {
      const trues = stats.bucketStatistics?.count?.[0];
      return trues === undefined ? NONE : [trues === stats.numberOfValues, trues > 0];
    }
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
      return integerBounds(stats.intStatistics, type);
    case 'float':
    case 'double': {
      const { minimum = NaN, maximum = NaN } = stats.doubleStatistics ?? {};
      // The two zeros compare as equal there.
      return minimum <= maximum ? [minimum === 0 ? -0 : minimum, maximum === 0 ? 0 : maximum] : NONE;
    }
    case 'string':
    case 'varchar': {
      const { minimum, maximum, lowerBound, upperBound } = stats.stringStatistics ?? {};
      const bounds = [minimum ?? lowerBound, maximum ?? upperBound] as const;
      // Bytes that are not UTF-8 no longer sort where they did.
      return type.kind !== 'string' || bounds.some((bound) => bound?.includes('\ufffd')) ? NONE : bounds;
    }
    case 'date': {
      const [first, last] = integerBounds(stats.dateStatistics, { kind: 'date' });
      if (type.kind === 'date' || first === undefined) return [first, last];
      return [
        ticks(BigInt(first as number) * NANOS_PER_DAY, type),
        ticks(BigInt(last as number) * NANOS_PER_DAY, type),
      ];
    }
    case 'timestamp':
    case 'timestamp_instant':
      return timestampBounds(stats, leaf, type, by);
    case 'decimal': {
      // ORC 1.5.0 to 1.5.5 got the bounds of short decimals wrong.
      const faulty = by.writer === JAVA && by.writerVersion === UTC_TIMESTAMPS && leaf.precision! <= 18;
      if (faulty || type.kind !== 'decimal') return NONE;
      const { minimum, maximum } = stats.decimalStatistics ?? {};
      return [unscaled(minimum, type.scale), unscaled(maximum, type.scale)];
    }
    default:
      // The bounds of a char are padded, and its values are not.
      return NONE;
  }
}

function nullCountOf({ numberOfValues, hasNull }: ColumnStatistics, rowCount: number): number | undefined {
  if (numberOfValues === undefined || numberOfValues > rowCount) return undefined;
  // A writer that keeps no statistics for a column leaves it with neither values nor nulls.
  if (hasNull ? numberOfValues === rowCount : numberOfValues === 0) return undefined;
  return rowCount - numberOfValues;
}

/** For a leaf outside lists and maps. */
export function trustedStats(
  stats: ColumnStatistics | undefined,
  rowCount: number,
  leaf: OrcLeaf,
  type: PrimitiveType,
  by: Writer,
): { nullCount?: number; lower?: Primitive; upper?: Primitive } {
  if (!stats || (by.writer === JAVA && by.writerVersion < SOUND_BOUNDS)) return {};
  const nullCount = nullCountOf(stats, rowCount);
  const [lower, upper] = stats.numberOfValues ? boundsOf(stats, leaf, type, by) : NONE;
  return lower === undefined || upper === undefined ? { nullCount } : { nullCount, lower, upper };
}

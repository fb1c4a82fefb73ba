// The statistics of a row group, a stripe or a file. A reader passes over bounds that are left out.
import { sumOf } from '../../spec/collections';
import { floorDiv, formatDecimal } from '../../spec/text';
import { isPrimitive, isTimestamp, type PrimitiveType, type Type } from '../../spec/types';
import { mergeSummaries, truncateLower, truncateUpper, type ColumnSummary } from '../columns/summary';
import type { ColumnStatistics } from './messages';

/** ORC allows 1,024 bytes. */
const BOUND_LENGTH = 256;
/** 1582-10-15. Java shifts earlier bounds to another calendar, but not the values. */
const GREGORIAN_START = -141_427;

/** What statistics are made from. Plain data. */
export interface Tally {
  /** Values that are not null. */
  readonly count: number;
  readonly summary: ColumnSummary;
  /** The bytes of strings or binary, the booleans that are true, or the sum of floats. */
  readonly sum: number;
  readonly bytesOnDisk?: number;
}

export function mergeTallies(parts: readonly Tally[], type: Type): Tally {
  const total = (of: (part: Tally) => number): number => sumOf(parts, (part) => of(part));
  const summaries = parts.map((part) => part.summary);
  return {
    count: total((part) => part.count),
    summary: mergeSummaries(summaries, isPrimitive(type) && type.kind !== 'variant' ? type : { kind: 'binary' }),
    sum: total((part) => part.sum),
    bytesOnDisk: total((part) => part.bytesOnDisk ?? 0),
  };
}

function stringStatistics(lower: string, upper: string, sum: number): ColumnStatistics {
  const lowerBound = truncateLower(lower, { kind: 'string' }, BOUND_LENGTH) as string;
  const upperBound = truncateUpper(upper, { kind: 'string' }, BOUND_LENGTH) as string | undefined;
  // Java compares bounds by UTF-16 units, whose order differs from here on.
  if (upperBound === undefined || /[\ud800-\uffff]/.test(lowerBound + upperBound)) return {};
  return {
    stringStatistics: {
      ...(lowerBound === lower ? { minimum: lower } : { lowerBound }),
      ...(upperBound === upper ? { maximum: upper } : { upperBound }),
      sum: BigInt(sum),
    },
  };
}

function timestampStatistics(lower: bigint, upper: bigint, { kind }: PrimitiveType): ColumnStatistics {
  const [first, last] = [lower, upper].map((ticks) => (kind.endsWith('_ns') ? ticks : 1000n * ticks));
  const [minimumUtc, maximumUtc] = [first, last].map((nanos) => floorDiv(nanos, 1_000_000n));
  if (minimumUtc < GREGORIAN_START * 86_400_000) return {};
  const minimumNanos = Number(first - 1_000_000n * minimumUtc) + 1;
  const maximumNanos = Number(last - 1_000_000n * maximumUtc) + 1;
  return { timestampStatistics: { minimumUtc, maximumUtc, minimumNanos, maximumNanos } };
}

function typedStatistics({ summary: { lower, upper, nanCount }, sum }: Tally, type: Type): ColumnStatistics {
  if (lower === undefined || !isPrimitive(type)) return {};
  if (isTimestamp(type)) return timestampStatistics(lower as bigint, upper as bigint, type);
  const range = (): { minimum: bigint; maximum: bigint } => ({
    minimum: BigInt(lower as number),
    maximum: BigInt(upper as number),
  });
  switch (type.kind) {
    case 'boolean':
      return { bucketStatistics: { count: [sum] } };
    case 'int':
    case 'long':
    case 'time':
      return { intStatistics: range() };
    case 'date':
      return (lower as number) < GREGORIAN_START ? {} : { dateStatistics: range() };
    case 'float':
    case 'double':
      // There is no count of NaNs, so bounds would let a reader skip them. A zero bound covers both zeros.
      if (nanCount > 0) return {};
      return {
        doubleStatistics: {
          minimum: lower === 0 ? -0 : (lower as number),
          maximum: upper === 0 ? 0 : (upper as number),
          sum,
        },
      };
    case 'decimal': {
      const [minimum, maximum] = [lower, upper].map((bound) => formatDecimal(bound as bigint, type.scale));
      return { decimalStatistics: { minimum, maximum } };
    }
    case 'string':
      return stringStatistics(lower as string, upper as string, sum);
    default:
      return { binaryStatistics: { sum: BigInt(sum) } };
  }
}

export function statisticsOf(tally: Tally, type: Type): ColumnStatistics {
  const { count, summary, bytesOnDisk } = tally;
  return { numberOfValues: count, hasNull: summary.nullCount > 0, bytesOnDisk, ...typedStatistics(tally, type) };
}

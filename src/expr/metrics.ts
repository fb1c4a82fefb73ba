// Judging files and row groups by their column statistics.
import type { DataFile, Metrics } from '../spec/files';
import { isFloating, type PrimitiveType } from '../spec/types';
import type { Primitive } from '../spec/values';
import { decodeBounds } from './bounds';
import { createEvaluator, type Evaluator } from './evaluator';
import type { Expression, Reference } from './expression';
import { plausibleBounds, type Range } from './range';

/** Statistics of one column, decoded. Whatever is left out is unknown. */
export interface ColumnStats {
  /** Nulls and NaNs included. */
  readonly valueCount?: number;
  readonly nullCount?: number;
  readonly nanCount?: number;
  /** Values of the term's type. */
  readonly lower?: Primitive;
  readonly upper?: Primitive;
}

export type MetricLookup<T> = Pick<ReadonlyMap<number, T>, 'get'>;

/** What judging takes from a manifest entry's metrics. */
export interface JudgedMetrics extends Pick<DataFile, 'recordCount' | 'splitOffsets'> {
  readonly valueCounts?: MetricLookup<number>;
  readonly nullValueCounts?: MetricLookup<number>;
  readonly nanValueCounts?: MetricLookup<number>;
  readonly lowerBounds?: MetricLookup<Uint8Array>;
  readonly upperBounds?: MetricLookup<Uint8Array>;
}

export interface JudgedFile extends JudgedMetrics, Pick<DataFile, 'specId' | 'partition'> {}

export type StatsLookup = (term: Reference) => ColumnStats | undefined;

/** For statistics that a file format has decoded, such as a row group's. */
export function statsEvaluator(filter: Expression): Evaluator<StatsLookup> {
  return createEvaluator(filter, {
    rangeOf(lookup, term) {
      const stats = lookup(term) ?? {};
      return rangeOfStats(term.type, stats, plausibleBounds(term.type, stats.lower, stats.upper));
    },
  });
}

/** For the metrics in a manifest entry, and nothing else. `fileEvaluator` also weighs the partition. */
export function metricsEvaluator(filter: Expression): Evaluator<Metrics> {
  return createEvaluator(filter, { rangeOf: rangeOfMetrics });
}

function rangeOfStats(type: PrimitiveType, counts: ColumnStats, { lower, upper }: ColumnStats): Range {
  const { valueCount = 0, nullCount, nanCount } = counts;
  const hasBounds = lower !== undefined || upper !== undefined;
  const allAccountedFor = valueCount > 0 && (nullCount ?? 0) + (nanCount ?? 0) === valueCount;
  const allNull = valueCount > 0 && nullCount === valueCount && !hasBounds;
  return {
    nulls: nullCount !== 0,
    nans: isFloating(type) && nanCount !== 0 && !allNull,
    values: hasBounds || !allAccountedFor,
    lower,
    upper,
  };
}

const NO_ROWS: Range = { nulls: false, nans: false, values: false };

/** A column without metrics may be absent from the file and read as its default, so nothing is assumed of it. */
export function rangeOfMetrics(metrics: JudgedMetrics, term: Reference): Range {
  if (metrics.recordCount === 0) return NO_ROWS;
  const { fieldId, type } = term;
  const valueCount = metrics.valueCounts?.get(fieldId);
  const counts = {
    valueCount,
    nullCount: metrics.nullValueCounts?.get(fieldId),
    nanCount: metrics.nanValueCounts?.get(fieldId),
  };
  // Java finds each row group's uuid bounds in one order and merges them in another.
  const mixesOrders = type.kind === 'uuid' && (metrics.splitOffsets?.length ?? 0) > 1;
  const bounds = mixesOrders
    ? {}
    : decodeBounds(type, metrics.lowerBounds?.get(fieldId), metrics.upperBounds?.get(fieldId));
  const range = rangeOfStats(type, counts, bounds);
  // Some writers do not count the rows in which an enclosing struct is null.
  const countsEveryRow = valueCount === undefined ? !term.name.includes('.') : valueCount === metrics.recordCount;
  return countsEveryRow ? range : { ...range, nulls: true };
}

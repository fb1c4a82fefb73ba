// Lays a sample out as a rewrite would lay out the table, and prunes the files that result with the real evaluator.
import { writesAvro } from '../../catalog/properties';
import { metricsModes } from '../../commit/write/metrics';
import { fileEvaluator } from '../../expr/partitions';
import { type Batch, type Column, valueAt } from '../../formats/columns/batch';
import { truncateLower, truncateUpper } from '../../formats/columns/summary';
import { sumOf } from '../../spec/collections';
import { comparator } from '../../spec/compare';
import type { DataFile } from '../../spec/files';
import { currentSchema } from '../../spec/metadata';
import type { TableMetadata, Transform } from '../../spec/model';
import { FIRST_PARTITION_FIELD_ID, partitionKey } from '../../spec/partition';
import { toBytes } from '../../spec/single-value';
import { bindTransform } from '../../spec/transforms';
import type { NestedField, PrimitiveType } from '../../spec/types';
import type { Primitive, Value } from '../../spec/values';
import { expectedFiles, type Sizes } from '../rewrite/groups';
import { orderByZ } from '../rewrite/z-order';
import type { WeightedFilter } from './workload';

export interface PartitionChoice {
  readonly sourceId: number;
  readonly transform: Transform;
}

export interface OrderChoice {
  readonly kind: 'none' | 'sort' | 'zorder';
  readonly sourceIds: readonly number[];
}

export interface Trial {
  readonly metadata: TableMetadata;
  /** Primitive columns, and the sample's values of each. */
  readonly fields: readonly NestedField[];
  readonly sample: Batch;
  readonly filters: readonly WeightedFilter[];
  readonly tableBytes: number;
  readonly sizes: Sizes;
}

export interface Prediction {
  /** From 0 to 1. */
  readonly skipped: number;
  readonly files: number;
}

export interface Partitioning {
  readonly fields: readonly PartitionChoice[];
  /** The partition of each row of the sample, as an index of `tuples`. */
  readonly ofRow: Int32Array;
  readonly tuples: readonly Value[][];
}

/** A column as the ranks of its values, which sort and compare as plain numbers. */
interface Ranked {
  readonly field: NestedField;
  readonly column: Column;
  readonly ranks: Int32Array;
  readonly distinct: readonly Primitive[];
}

const NULL_RANK = -1;

function ranked(field: NestedField, column: Column, length: number): Ranked {
  const compare = comparator(field.type);
  const value = (row: number): Primitive => column.values[row] as Primitive;
  const rows = Array.from({ length }, (_, row) => row).filter((row) => valueAt(column, row) !== null);
  const ranks = new Int32Array(length).fill(NULL_RANK);
  const distinct: Primitive[] = [];
  for (const row of rows.sort((a, b) => compare(value(a), value(b)))) {
    if (distinct.length === 0 || compare(distinct.at(-1)!, value(row)) !== 0) distinct.push(value(row));
    ranks[row] = distinct.length - 1;
  }
  return { field, column, ranks, distinct };
}

/** The share of the files' weight that the filters skip, on average. */
export function skippedShare(
  files: readonly DataFile[],
  filters: readonly WeightedFilter[],
  metadata: TableMetadata,
): number {
  const skipped = sumOf(filters, ({ filter, weight }) => {
    const judge = fileEvaluator(filter, metadata);
    return weight * sumOf(files, (file) => (judge.mightMatch(file) ? 0 : file.fileSizeInBytes));
  });
  return skipped / (sumOf(filters, ({ weight }) => weight) * sumOf(files, (file) => file.fileSizeInBytes));
}

export class Simulator {
  private readonly columns: ReadonlyMap<number, Ranked>;
  private readonly orders = new Map<OrderChoice, Int32Array>();

  constructor(private readonly trial: Trial) {
    const { fields, sample } = trial;
    this.columns = new Map(fields.map((field, i) => [field.id, ranked(field, sample.columns[i], sample.length)]));
  }

  distinctValues(fieldId: number): number {
    return this.columns.get(fieldId)!.distinct.length;
  }

  /** Undefined if there would be more than `most` partitions. */
  partition(fields: readonly PartitionChoice[], most: number): Partitioning | undefined {
    const values = fields.map(({ sourceId, transform }) => {
      const { field, ranks, distinct } = this.columns.get(sourceId)!;
      const apply = bindTransform(transform, field.type);
      return (row: number): Value => apply(distinct[ranks[row]] ?? null);
    });
    const indexes = new Map<string, number>();
    const tuples: Value[][] = [];
    const ofRow = new Int32Array(this.trial.sample.length);
    for (let row = 0; row < ofRow.length; row++) {
      const tuple = values.map((valueOf) => valueOf(row));
      const key = partitionKey(tuple);
      if (!indexes.has(key)) indexes.set(key, tuples.push(tuple) - 1);
      if (tuples.length > most) return undefined;
      ofRow[row] = indexes.get(key)!;
    }
    return { fields, ofRow, tuples };
  }

  /** `moves` is whether the spec is another than the table's, as the rewrite then takes all files as one group. */
  predict(partitioning: Partitioning, order: OrderChoice, moves: boolean): Prediction {
    const { sample, tableBytes, sizes, filters } = this.trial;
    const byPartition = partitioning.tuples.map((): number[] => []);
    for (const row of this.rowsIn(order)) byPartition[partitioning.ofRow[row]].push(row);
    const describe = this.describer(order);
    const files = byPartition.flatMap((rows, i) => {
      const groupRows = moves ? sample.length : rows.length;
      const fileRows = Math.ceil(
        groupRows / expectedFiles(Math.floor((tableBytes * groupRows) / sample.length), sizes),
      );
      return Array.from({ length: Math.ceil(rows.length / fileRows) }, (_, n) =>
        describe(partitioning.tuples[i], rows.slice(n * fileRows, (n + 1) * fileRows)),
      );
    });
    const fields = partitioning.fields.map((each, i) => ({
      ...each,
      fieldId: FIRST_PARTITION_FIELD_ID + i,
      name: `p${i}`,
    }));
    const metadata = { ...this.trial.metadata, partitionSpecs: [{ specId: 0, fields }], defaultSpecId: 0 };
    return { skipped: skippedShare(files, filters, metadata), files: files.length };
  }

  private rowsIn(order: OrderChoice): Int32Array {
    let rows = this.orders.get(order);
    if (rows) return rows;
    const keys = order.sourceIds.map((id) => this.columns.get(id)!);
    if (order.kind === 'zorder') {
      rows = orderByZ({
        columns: keys.map(({ field, column }) => ({ ...column, kind: field.type.kind })),
        options: {},
      });
    } else {
      const compare = (a: number, b: number): number =>
        keys.reduce((sofar, { ranks }) => sofar || ranks[a] - ranks[b], 0);
      rows = Int32Array.from(Array.from({ length: this.trial.sample.length }, (_, row) => row).sort(compare));
    }
    this.orders.set(order, rows);
    return rows;
  }

  /** Gives the manifest entry of a file with these rows, whose size is their number. */
  private describer(order: OrderChoice): (partition: readonly Value[], rows: readonly number[]) => DataFile {
    const { metadata } = this.trial;
    const sorted = (order.kind === 'sort' ? order.sourceIds : []).map(
      (sourceId) =>
        ({ sourceId, transform: { kind: 'identity' }, direction: 'asc', nullOrder: 'nulls-first' }) as const,
    );
    const modes = writesAvro(metadata.properties)
      ? () => 'none' as const
      : metricsModes(metadata.properties, currentSchema(metadata), { orderId: 0, fields: sorted });
    return (partition, rows) => {
      const metrics = {
        valueCounts: new Map<number, number>(),
        nullValueCounts: new Map<number, number>(),
        nanValueCounts: new Map<number, number>(),
        lowerBounds: new Map<number, Uint8Array>(),
        upperBounds: new Map<number, Uint8Array>(),
      };
      for (const [id, { field, ranks, distinct }] of this.columns) {
        const [mode, type] = [modes(id), field.type as PrimitiveType];
        if (mode === 'none') continue;
        const nanRank = Number.isNaN(distinct.at(-1)) ? distinct.length - 1 : Infinity;
        let [nulls, nans, lowest, highest] = [0, 0, Infinity, NULL_RANK];
        for (const row of rows) {
          const rank = ranks[row];
          if (rank === NULL_RANK) nulls++;
          else if (rank === nanRank) nans++;
          else {
            lowest = Math.min(lowest, rank);
            highest = Math.max(highest, rank);
          }
        }
        metrics.valueCounts.set(id, rows.length);
        metrics.nullValueCounts.set(id, nulls);
        metrics.nanValueCounts.set(id, nans);
        if (mode === 'counts' || highest === NULL_RANK) continue;
        metrics.lowerBounds.set(id, toBytes(type, truncateLower(distinct[lowest], type, mode)));
        const ceiling = truncateUpper(distinct[highest], type, mode);
        if (ceiling !== undefined) metrics.upperBounds.set(id, toBytes(type, ceiling));
      }
      const sizes = { recordCount: rows.length, fileSizeInBytes: rows.length };
      return { content: 'data', filePath: '', fileFormat: 'PARQUET', specId: 0, partition, ...sizes, ...metrics };
    };
  }
}

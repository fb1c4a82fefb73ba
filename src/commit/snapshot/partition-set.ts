import { decodeBounds } from '../../expr/bounds';
import { comparator } from '../../spec/compare';
import type { DataFile, FieldSummary, ManifestFile } from '../../spec/files';
import { specById } from '../../spec/metadata';
import type { TableMetadata } from '../../spec/model';
import { partitionOf, partitionType } from '../../spec/partition';
import { isFloating, isPrimitive, type Type } from '../../spec/types';
import type { Primitive, Value } from '../../spec/values';
import { promoteValue } from '../promote';

type Partitioned = Pick<DataFile, 'specId' | 'partition'>;

function summaryTest(summary: FieldSummary, type: Type): (value: Value) => boolean {
  if (!isPrimitive(type) || isFloating(type)) return () => true;
  const { lower, upper } = decodeBounds(type, summary.lowerBound, summary.upperBound);
  const compare = comparator(type);
  return (value) => {
    if (value === null) return summary.containsNull;
    const held = promoteValue(value as Primitive, type);
    return (lower === undefined || compare(held, lower) >= 0) && (upper === undefined || compare(held, upper) <= 0);
  };
}

/** The partitions of some files, each under its own spec. */
export class PartitionSet {
  readonly #members: ReadonlyMap<string, Partitioned>;

  constructor(files: readonly Partitioned[]) {
    this.#members = new Map(files.map((file) => [partitionOf(file), file]));
  }

  has(file: Partitioned): boolean {
    return this.#members.size > 0 && this.#members.has(partitionOf(file));
  }

  /** False only if the manifest's summaries rule out every member. */
  mayBeIn({ partitionSpecId, partitions }: ManifestFile, metadata: TableMetadata): boolean {
    const members = [...this.#members.values()].filter((member) => member.specId === partitionSpecId);
    if (members.length === 0) return false;
    const { fields } = partitionType(specById(metadata, partitionSpecId), metadata);
    if (partitions?.length !== fields.length) return true;
    const tests = fields.map((field, i) => summaryTest(partitions[i], field.type));
    return members.some(({ partition }) => tests.every((test, i) => test(partition[i])));
  }
}

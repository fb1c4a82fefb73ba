// Values and names as the inspector's sentences spell them.
import { currentSchema, findFieldInHistory, specById } from '../spec/metadata';
import { memoize } from '../spec/memo';
import type { DataFile } from '../spec/files';
import type { PartitionField, PartitionSpec, TableMetadata, Transform } from '../spec/model';
import { partitionType } from '../spec/partition';
import { indexSchema } from '../spec/schema';
import { fromBytes } from '../spec/single-value';
import { formatFloating, toHex } from '../spec/text';
import { humanString, transformName } from '../spec/transforms';
import type { Type } from '../spec/types';
import type { Value } from '../spec/values';
import { encoderOf } from './encode';

export function instantText(ms: number): string {
  const date = new Date(ms);
  return Number.isNaN(date.getTime()) ? `${ms} ms` : date.toISOString().replace('T', ' ').replace('Z', ' UTC');
}

export function valueText(type: Type, value: Value): string {
  if (value instanceof Uint8Array) return toHex(value);
  if (type.kind === 'unknown' || value === null) return String(value);
  if (type.kind === 'float' || type.kind === 'double') return formatFloating(value as number, type.kind);
  const json = encoderOf(type)(value);
  if (typeof json === 'object') return JSON.stringify(json);
  return type.kind.startsWith('time') ? String(json).replace(/\.0+(?=\+|$)/, '') : String(json);
}

/** An ordinal of days, months, years or hours reads as its date. */
export function partitionValueText(transform: Transform, type: Type, value: Value): string {
  const isOrdinal = ['year', 'month', 'day', 'hour'].includes(transform.kind);
  return isOrdinal ? humanString(transform, type, value) : valueText(type, value);
}

/** Bytes of no known type, or that are no value of theirs, are shown in hex. */
export function boundText(
  type: Type | undefined,
  bytes: Uint8Array,
  transform: Transform = { kind: 'identity' },
): string {
  const value = type && fromBytes(type, bytes);
  return value === undefined ? `0x${toHex(bytes)}` : partitionValueText(transform, type!, value);
}

/** The dotted name, or for a dropped column the last one that it had. */
export function columnName(metadata: TableMetadata, fieldId: number): string {
  const current = indexSchema(currentSchema(metadata)).byId.get(fieldId);
  return current?.name ?? findFieldInHistory(metadata, fieldId)?.name ?? `field ${fieldId}`;
}

/** Such as `day(ts)`. */
export function termText(
  metadata: TableMetadata,
  { sourceId, transform }: Pick<PartitionField, 'sourceId' | 'transform'>,
): string {
  const column = columnName(metadata, sourceId);
  switch (transform.kind) {
    case 'identity':
      return column;
    case 'bucket':
      return `bucket(${transform.count}, ${column})`;
    case 'truncate':
      return `truncate(${transform.width}, ${column})`;
    default:
      return `${transformName(transform)}(${column})`;
  }
}

/** Version 1 keeps a `void` field in place of a dropped one. */
export function activeFields({ fields }: PartitionSpec): PartitionField[] {
  return fields.filter(({ transform }) => transform.kind !== 'void');
}

export function specText(metadata: TableMetadata, spec: PartitionSpec): string {
  return (
    activeFields(spec)
      .map((field) => termText(metadata, field))
      .join(', ') || 'unpartitioned'
  );
}

const typesBySpec = memoize(
  (metadata: TableMetadata) =>
    new Map(
      metadata.partitionSpecs.map((spec) => [
        spec.specId,
        partitionType(spec, metadata).fields.map(({ type }) => type),
      ]),
    ),
);

/** The types of a spec's partition values. */
export function partitionTypes(metadata: TableMetadata, specId: number): Type[] {
  return typesBySpec(metadata).get(specById(metadata, specId).specId)!;
}

/** `ts_day=2024-03-01/region=East`, with nothing escaped. */
export function partitionLabel(
  metadata: TableMetadata,
  { specId, partition }: Pick<DataFile, 'specId' | 'partition'>,
): string {
  const types = partitionTypes(metadata, specId);
  return specById(metadata, specId)
    .fields.flatMap(({ name, transform }, i) =>
      transform.kind === 'void' ? [] : `${name}=${partitionValueText(transform, types[i], partition[i])}`,
    )
    .join('/');
}

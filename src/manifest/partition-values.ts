// Partition tuples to and from the record in a manifest entry.
import type { AvroField, AvroRecord, AvroSchema } from '../formats/avro/schema';
import { BergyError } from '../spec/errors';
import { decimalByteLength, fromBytes, unscaledToBytes } from '../spec/single-value';
import { MICROS_PER_DAY, toHex, uuidToBytes } from '../spec/text';
import { isNanos, type NestedField, type StructType, type Type } from '../spec/types';
import type { Value } from '../spec/values';
import { avroName } from '../formats/avro/write-schema';
import { definitionOf, fieldIdOf } from './layout';

const NANOS_PER_UNIT = new Map([
  ['date', MICROS_PER_DAY * 1000n],
  ['time-millis', 1_000_000n],
  ['timestamp-millis', 1_000_000n],
  ['local-timestamp-millis', 1_000_000n],
  ['timestamp-micros', 1000n],
  ['local-timestamp-micros', 1000n],
]);

/** Converts a stored value, which may be of a type that has since been promoted. Undefined if it does not fit. */
function convert(type: Type, stored: unknown, logicalType: string | undefined): Value | undefined {
  if (stored instanceof Uint8Array) {
    if (type.kind === 'unknown') return stored;
    return fromBytes(type, stored) ?? (type.kind === 'string' ? toHex(stored) : undefined);
  }
  const isNumeric = typeof stored === 'number' || typeof stored === 'bigint';
  const isInteger = typeof stored === 'bigint' || Number.isInteger(stored);
  switch (type.kind) {
    case 'boolean':
      return typeof stored === 'boolean' ? stored : undefined;
    case 'int':
    case 'date':
    case 'float':
    case 'double':
      return isNumeric ? Number(stored) : undefined;
    case 'long':
    case 'decimal':
      return isInteger ? BigInt(stored as number) : undefined;
    case 'time':
    case 'timestamp':
    case 'timestamptz':
    case 'timestamp_ns':
    case 'timestamptz_ns': {
      const wanted = isNanos(type) ? 1n : 1000n;
      return isInteger
        ? (BigInt(stored as number) * (NANOS_PER_UNIT.get(logicalType ?? '') ?? wanted)) / wanted
        : undefined;
    }
    case 'string':
      return String(stored);
    case 'uuid':
      return typeof stored === 'string' ? stored.toLowerCase() : undefined;
    case 'unknown':
      // The source column is gone, but deletes still match data by this value.
      return stored as Value;
    default:
      return undefined;
  }
}

/** Version 1 did not track partition field ids, so a manifest's may be absent or differ from the table's. */
function findWritten(
  written: readonly AvroField[],
  wanted: readonly NestedField[],
  position: number,
): AvroField | undefined {
  const { id, name } = wanted[position];
  const idsAgree = written.every((each) => wanted.some((field) => field.id === fieldIdOf(each)));
  if (idsAgree) return written.find((each) => fieldIdOf(each) === id);
  return (
    written.find((each) => [name, avroName(name)].includes(String(each['iceberg-field-name'] ?? each.name))) ??
    written.find((each) => fieldIdOf(each) === id) ??
    (written.length === wanted.length ? written[position] : undefined)
  );
}

/** Gives what one record stores for a field of the writer's schema, which is at `position` there. */
type StoredValues = (field: AvroField, position: number) => unknown;

export function partitionReader(
  schema: AvroSchema | undefined,
  { fields }: StructType,
): (record: StoredValues) => Value[] {
  const written = definitionOf(schema).fields ?? [];
  const readers = fields.map(({ name, type }, position) => {
    const field = findWritten(written, fields, position);
    const { logicalType } = definitionOf(field?.type);
    const writtenAt = written.indexOf(field!);
    return (record: StoredValues): Value => {
      const stored = (field && record(field, writtenAt)) ?? null;
      const value = stored === null ? null : convert(type, stored, logicalType);
      if (value === undefined) throw new BergyError('CORRUPT', `a value of partition field ${name} is no ${type.kind}`);
      return value;
    };
  });
  return (record) => readers.map((read) => read(record));
}

function toStored({ name, type }: NestedField, value: Value): unknown {
  if (value === null) return null;
  switch (type.kind) {
    case 'decimal':
      return unscaledToBytes(value as bigint, decimalByteLength(type.precision));
    case 'uuid':
      return uuidToBytes(value as string);
    case 'unknown':
      throw new BergyError(
        'UNSUPPORTED',
        `Partition field ${name} cannot be written: no schema has its source column.`,
      );
    default:
      return value;
  }
}

export function partitionWriter({ fields }: StructType): (partition: readonly Value[]) => AvroRecord {
  const names = fields.map((field) => avroName(field.name));
  return (partition) => Object.fromEntries(fields.map((field, i) => [names[i], toStored(field, partition[i])]));
}

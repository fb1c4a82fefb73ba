// Carrying work that was done under one schema over to a later one.
import type { Expression } from '../expr/expression';
import { mapPredicates } from '../expr/rewrite';
import { BergyError } from '../spec/errors';
import type { DataFile } from '../spec/files';
import { currentSchema, specById } from '../spec/metadata';
import type { TableMetadata } from '../spec/model';
import { partitionType } from '../spec/partition';
import { canPromote, findField, indexSchema } from '../spec/schema';
import { MICROS_PER_DAY } from '../spec/text';
import { isPrimitive, type Schema, type Type } from '../spec/types';
import type { Value } from '../spec/values';

/** Of the promotions, only those of an int or a date change how a value is held. */
export function promoteValue<Held extends Value>(value: Held, type: Type): Held | bigint {
  if (typeof value !== 'number') return value;
  if (type.kind === 'timestamp' || type.kind === 'timestamp_ns')
    return BigInt(value) * MICROS_PER_DAY * (type.kind === 'timestamp' ? 1n : 1000n);
  return type.kind === 'long' ? BigInt(value) : value;
}

export function promoteFilter(filter: Expression, metadata: TableMetadata): Expression {
  return mapPredicates(filter, (predicate) => {
    const type = findField(currentSchema(metadata), predicate.term.fieldId)?.type;
    if (!type || !isPrimitive(type) || !canPromote(predicate.term.type, type)) return predicate;
    const term = { ...predicate.term, type };
    if ('value' in predicate) return { ...predicate, term, value: promoteValue(predicate.value, type) };
    if (!('values' in predicate)) return { ...predicate, term };
    return { ...predicate, term, values: predicate.values.map((value) => promoteValue(value, type)) };
  });
}

export function promotePartition(file: DataFile, metadata: TableMetadata): DataFile {
  const { fields } = partitionType(specById(metadata, file.specId), metadata);
  return { ...file, partition: file.partition.map((value, i) => promoteValue(value, fields[i].type)) };
}

/**
 * Refuses files that `metadata` would misread. Schema evolution never causes that, but `REPLACE TABLE` can
 * give a column another type under the same id, and other engines can make a column required.
 */
export function checkStillReadable(written: Schema, metadata: TableMetadata): void {
  if (written === currentSchema(metadata)) return;
  for (const { field, parent, name } of indexSchema(currentSchema(metadata)).byId.values()) {
    const old = findField(written, field.id);
    const isInFiles = !parent || findField(written, parent.field.id) !== undefined;
    const mayBeNull = old ? !old.required : isInFiles && (field.initialDefault ?? null) === null;
    const fits = !old || (isPrimitive(old.type) ? canPromote(old.type, field.type) : old.type.kind === field.type.kind);
    if (fits && !(field.required && mayBeNull)) continue;
    const change = fits ? `made column ${name} required` : `changed the type of column ${name}`;
    throw new BergyError('COMMIT_CONFLICT', `Another commit ${change} after these rows were read or written.`, {
      hint: 'Write the rows again, under the new schema.',
    });
  }
}

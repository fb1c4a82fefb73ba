import { valueAt, type Batch, type Column } from '../../formats/columns/batch';
import { fieldColumn } from '../../formats/columns/nested';
import { BergyError } from '../../spec/errors';
import type { Transform } from '../../spec/model';
import { childFields, indexSchema, type HasFields, type IndexedField } from '../../spec/schema';
import { bindTransform, resultType } from '../../spec/transforms';
import type { PrimitiveType } from '../../spec/types';
import type { Value } from '../../spec/values';

/** The values of a partition field or a sort field. */
export interface Transformed {
  readonly type: PrimitiveType;
  valuesOf(batch: Batch): Value[];
}

export function sourceColumn(schema: HasFields, batch: Batch, { field, parent }: IndexedField): Column {
  if (!parent) return batch.columns[schema.fields.indexOf(field)];
  return fieldColumn(sourceColumn(schema, batch, parent), childFields(parent.field.type).indexOf(field));
}

export function transformed(schema: HasFields, sourceId: number, transform: Transform): Transformed {
  // The source of a void field may have been dropped.
  if (transform.kind === 'void')
    return { type: { kind: 'int' }, valuesOf: ({ length }) => new Array<Value>(length).fill(null) };
  const source = indexSchema(schema).byId.get(sourceId);
  if (!source || source.repeated) {
    throw new BergyError(
      'CORRUPT',
      `The table is partitioned or sorted by field ${sourceId}, which is no column of it.`,
    );
  }
  const apply = bindTransform(transform, source.field.type);
  return {
    type: resultType(transform, source.field.type),
    valuesOf(batch) {
      const column = sourceColumn(schema, batch, source);
      const values = new Array<Value>(batch.length);
      for (let row = 0; row < values.length; row++) values[row] = apply(valueAt(column, row));
      return values;
    },
  };
}

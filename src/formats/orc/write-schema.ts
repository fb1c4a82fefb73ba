// From Iceberg's types to ORC's, as Appendix A of the spec has it.
import { BergyError } from '../../spec/errors';
import { childFields } from '../../spec/schema';
import { isNanos, type NestedField, type Type } from '../../spec/types';
import { TYPE_KINDS, type TypeKind, type TypeMessage } from './messages';

/** A column to write. */
export interface ColumnNode {
  readonly column: number;
  readonly kind: TypeKind;
  readonly type: Type;
  readonly name: string;
  /** Absent for the root and for the two parts of a variant. */
  readonly field?: NestedField;
  /** Its place among its parent's Iceberg fields, some of which may have no column. */
  readonly place: number;
  readonly children: readonly ColumnNode[];
}

type Attributes = Record<string, string>;

function storageOf(type: Type): [TypeKind, Attributes?] {
  switch (type.kind) {
    case 'long':
    case 'time':
      return ['bigint', { 'iceberg.long-type': type.kind.toUpperCase() }];
    case 'timestamp':
    case 'timestamptz':
    case 'timestamp_ns':
    case 'timestamptz_ns':
      return [
        type.kind.includes('tz') ? 'timestamp_instant' : 'timestamp',
        { 'iceberg.timestamp-unit': isNanos(type) ? 'NANOS' : 'MICROS' },
      ];
    case 'fixed':
      return ['binary', { 'iceberg.binary-type': 'FIXED', 'iceberg.length': String(type.length) }];
    case 'uuid':
    case 'binary':
    case 'geometry':
    case 'geography':
      return ['binary', { 'iceberg.binary-type': type.kind.toUpperCase() }];
    case 'variant':
      return ['struct', { 'iceberg.struct-type': 'VARIANT' }];
    case 'unknown':
      throw new BergyError('UNSUPPORTED', 'An ORC file cannot hold a list or a map of the unknown type.', {
        hint: 'Give its elements a type first.',
      });
    default:
      return [type.kind];
  }
}

/** The root, whose children are the fields. */
export function orcSchema(fields: readonly NestedField[]): ColumnNode {
  let columns = 0;
  function node(type: Type, name: string, place: number, field?: NestedField): ColumnNode {
    const column = columns++;
    const children =
      type.kind === 'variant'
        ? ['metadata', 'value'].map((part, i) => node({ kind: 'binary' }, part, i))
        : childFields(type).flatMap((child, i) =>
            type.kind === 'struct' && child.type.kind === 'unknown' ? [] : node(child.type, child.name, i, child),
          );
    return { column, kind: storageOf(type)[0], type, name, field, place, children };
  }
  return node({ kind: 'struct', fields }, '', 0);
}

/** In the order of their columns. */
export function nodesOf(node: ColumnNode): ColumnNode[] {
  return [node, ...node.children.flatMap(nodesOf)];
}

export function typeMessage({ kind, type, field, children }: ColumnNode, plain: boolean): TypeMessage {
  const attributes = field && {
    ...storageOf(type)[1],
    ...(!plain && { 'iceberg.id': String(field.id), 'iceberg.required': String(field.required) }),
  };
  return {
    kind: TYPE_KINDS.indexOf(kind),
    subtypes: children.map((child) => child.column),
    fieldNames: kind === 'struct' ? children.map((child) => child.name) : undefined,
    ...(type.kind === 'decimal' && { precision: type.precision, scale: type.scale }),
    attributes: Object.entries(attributes ?? {}).map(([key, value]) => ({ key, value })),
  };
}

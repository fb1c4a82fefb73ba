// A statement's rows as they leave the engine, where only Iceberg's types exist.
import { nullableCast } from '../exec/cast/cast';
import type { DataType } from '../exec/types';
import { columnOf, valueAt, type Batch, type Column } from '../formats/columns/batch';
import { encoderOf } from '../inspect/encode';
import { sumOf } from '../spec/collections';
import { assignFreshIds } from '../spec/schema';
import { typeToJson } from '../spec/type-json';
import type { NestedField, Type } from '../spec/types';
import type { StatementResult } from '../sql/context';
import type { Json, ResultColumn } from './api';

export interface Output {
  readonly fields: readonly NestedField[];
  readonly batches: readonly Batch[];
}

/** Its ids are all 0, until they are assigned. */
function icebergType(type: DataType): Type {
  switch (type.kind) {
    case 'byte':
    case 'short':
      return { kind: 'int' };
    case 'calendar':
    case 'year-month':
    case 'day-time':
      return { kind: 'string' };
    case 'struct':
      return { kind: 'struct', fields: type.fields.map((field) => optional(field.name, field.type)) };
    case 'list':
      return { kind: 'list', elementId: 0, element: icebergType(type.element), elementRequired: false };
    case 'map': {
      const [key, value] = [icebergType(type.key), icebergType(type.value)];
      return { kind: 'map', keyId: 0, key, valueId: 0, value, valueRequired: false };
    }
    default:
      return type;
  }
}

function optional(name: string, type: DataType): NestedField {
  return { id: 0, name, type: icebergType(type), required: false };
}

function holdsInterval(type: DataType): boolean {
  if (type.kind === 'struct') return type.fields.some((field) => holdsInterval(field.type));
  if (type.kind === 'list') return holdsInterval(type.element);
  if (type.kind === 'map') return holdsInterval(type.key) || holdsInterval(type.value);
  return type.kind === 'calendar' || type.kind === 'year-month' || type.kind === 'day-time';
}

function intervalsAsText(column: Column, length: number, from: DataType, to: Type): Column {
  const cast = nullableCast(from, to);
  return columnOf(Array.from({ length }, (_, row) => cast(valueAt(column, row))));
}

export function outputOf(result: StatementResult): Output {
  const { fields } = assignFreshIds(result.fields.map((field) => optional(field.name, field.type)));
  const batches = result.batches.map(({ length, columns }) => ({
    length,
    columns: result.fields.map(({ type }, i) =>
      holdsInterval(type) ? intervalsAsText(columns[i], length, type, fields[i].type) : columns[i],
    ),
  }));
  return { fields, batches };
}

export function columnsOf({ fields }: Output): ResultColumn[] {
  return fields.map(({ name, type }) => ({ name, type: typeToJson(type) }));
}

export function countRows({ batches }: Output): number {
  return sumOf(batches, (batch) => batch.length);
}

/** The rows from `start` up to `end`, or as many of them as there are. */
export function encodeRows({ fields, batches }: Output, start: number = 0, end: number = Infinity): Json[][] {
  const encoders = fields.map((field) => encoderOf(field.type));
  const rows: Json[][] = [];
  let first = 0;
  for (const { length, columns } of batches) {
    for (let row = Math.max(0, start - first); row < Math.min(length, end - first); row++) {
      rows.push(encoders.map((encode, i) => encode(valueAt(columns[i], row))));
    }
    first += length;
  }
  return rows;
}

// A result as CSV or JSON. Numbers keep every digit.
import { nodeJson } from '../../exec/variant/json';
import { valueAt } from '../../formats/columns/batch';
import type { Variant } from '../../formats/variant/model';
import { decodeVariant } from '../../formats/variant/read';
import { encoderOf } from '../../inspect/encode';
import { inertInSheet } from '../../spec/quote';
import { isPrimitive, type Type } from '../../spec/types';
import type { Value } from '../../spec/values';
import type { Output } from '../output';

type Spell = (value: Value) => string;
type Items = readonly Value[];

const ROWS_PER_PIECE = 10_000;

function presentAsJson(type: Type): (value: never) => string {
  switch (type.kind) {
    case 'long':
    case 'decimal':
      return encoderOf(type) as Spell;
    case 'variant':
      return (value: Variant) => nodeJson(decodeVariant(value));
    case 'list': {
      const element = asJson(type.element);
      return (items: Items) => `[${items.map((item) => element(item)).join(',')}]`;
    }
    case 'map': {
      const [key, value] = [asJson(type.key), asJson(type.value)];
      if (type.key.kind === 'string')
        return (pairs: Items[]) => `{${pairs.map((pair) => `${key(pair[0])}:${value(pair[1])}`).join(',')}}`;
      return (pairs: Items[]) => `[${pairs.map((pair) => `[${key(pair[0])},${value(pair[1])}]`).join(',')}]`;
    }
    case 'struct': {
      const members = type.fields.map((field) => [JSON.stringify(field.name), asJson(field.type)] as const);
      return (items: Items) => `{${members.map(([name, spell], i) => `${name}:${spell(items[i])}`).join(',')}}`;
    }
    default: {
      const encode = encoderOf(type);
      return (value: Value) => JSON.stringify(encode(value));
    }
  }
}

function asJson(type: Type): Spell {
  const spell = presentAsJson(type);
  return (value) => (value === null ? 'null' : spell(value as never));
}

/** Semicolons and tabs are quoted too, since some spreadsheets split on them. */
function quoted(text: string): string {
  return /^$|^\s|\s$|[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function asCell(type: Type): Spell {
  const encode = isPrimitive(type) && type.kind !== 'variant' ? encoderOf(type) : asJson(type);
  const spell = type.kind === 'string' ? inertInSheet : String;
  return (value) => (value === null ? '' : quoted(spell(encode(value) as string)));
}

function* lines({ batches }: Output, line: (row: Value[]) => string): Generator<string[]> {
  for (const { length, columns } of batches) {
    for (let start = 0; start < length; start += ROWS_PER_PIECE) {
      const count = Math.min(ROWS_PER_PIECE, length - start);
      yield Array.from({ length: count }, (_, i) => line(columns.map((column) => valueAt(column, start + i))));
    }
  }
}

export function toCsv(output: Output): Blob {
  const cells = output.fields.map(({ type }) => asCell(type));
  const pieces: Blob[] = [];
  let isAscii = true;
  const add = (rows: string[]): void => {
    const text = `${rows.join('\r\n')}\r\n`;
    isAscii &&= !/[\u0080-\uffff]/.test(text);
    pieces.push(new Blob([text]));
  };
  add([output.fields.map(({ name }) => quoted(inertInSheet(name))).join(',')]);
  // A blank line would not be read as a row.
  for (const rows of lines(output, (row) => row.map((value, i) => cells[i](value)).join(',') || '""')) add(rows);
  // Without the mark, Excel reads the file in a legacy code page.
  return new Blob(isAscii ? pieces : ['\ufeff', ...pieces]);
}

export function toJson(output: Output): Blob {
  const pieces: Blob[] = [];
  for (const rows of lines(output, asJson({ kind: 'struct', fields: output.fields }))) {
    pieces.push(new Blob([pieces.length > 0 ? ',\n' : '\n', rows.join(',\n')]));
  }
  return new Blob(['[', ...pieces, '\n]\n']);
}

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { createNameMapping } from '../../../src/spec/name-mapping';
import { childFields } from '../../../src/spec/schema';
import { formatDate, formatDecimal, formatTime, formatTimestamp, toHex } from '../../../src/spec/text';
import { typeFromJson } from '../../../src/spec/type-json';
import type { NestedField, Type } from '../../../src/spec/types';
import { rowAt } from '../../../src/formats/columns/batch';
import { decodeBlock, fetchBlocks } from '../../../src/formats/data-file';
import type { StoredField } from '../../../src/formats/stored';
import { FileProjector } from '../../../src/scan/project';
import { openOrc } from '../../support/orc';
import type { Kind } from './kind';

const ROWS_GIVEN = 1000;

function toJson(value: any, type: Type): unknown {
  if (value === null) return null;
  const children = childFields(type);
  switch (type.kind) {
    case 'struct':
      return Object.fromEntries(children.map((child, i) => [child.name, toJson(value[i], child.type)]));
    case 'list':
      return value.map((element: unknown) => toJson(element, type.element));
    case 'map':
      return value.map((entry: unknown[]) => children.map((child, i) => toJson(entry[i], child.type)));
    case 'float':
    case 'double':
      return Number.isFinite(value) ? value : String(value);
    case 'long':
      return String(value);
    case 'decimal':
      return formatDecimal(value, type.scale);
    case 'date':
      return formatDate(value);
    case 'time':
      return formatTime(value);
    default:
      if (!type.kind.startsWith('timestamp')) return value instanceof Uint8Array ? toHex(value) : value;
      return formatTimestamp(value, type.kind.endsWith('_ns') ? 9 : 6) + (type.kind.includes('tz') ? '+00:00' : '');
  }
}

/** The expected field ids are made up, so columns are matched by name. */
function withoutIds(node: StoredField): StoredField {
  return node.kind === 'leaf'
    ? { ...node, id: undefined }
    : { ...node, id: undefined, children: node.children.map(withoutIds) };
}

export const orc: Kind = (folder) => {
  const read = (name: string) => readFileSync(path.join(folder, name));
  return JSON.parse(read('cases.json').toString()).map((expected: any) => ({
    name: expected.file,
    async check() {
      const fields: NestedField[] = expected.columns.map(({ name, type }: any, i: number) => {
        return { id: 1_000_000 + i, name, type: typeFromJson(type), required: false };
      });
      const file = await openOrc(read(expected.file));
      const context = { location: expected.file, mapping: createNameMapping({ fields }) };
      const projector = new FileProjector(file.stored, context, file.stored.fields.map(withoutIds));
      const lines = read(expected.rows).toString().split('\n').filter(Boolean);
      assert.equal(lines.length, Math.min(ROWS_GIVEN, expected.rowCount));
      let count = 0;
      for await (const block of fetchBlocks(
        file,
        fields.map((field) => projector.project(field)),
      )) {
        const batch = await decodeBlock(block);
        for (let row = 0; row < batch.length && count + row < lines.length; row++) {
          const values = rowAt(batch, row).map((value, i) => toJson(value, fields[i].type));
          assert.deepEqual(values, JSON.parse(lines[count + row]));
        }
        count += batch.length;
      }
      assert.equal(count, expected.rowCount);
    },
  }));
};

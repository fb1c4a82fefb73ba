import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FORMATS } from '../../../src/formats/registry';
import { currentSchema } from '../../../src/spec/metadata';
import { childFields, withChildFields } from '../../../src/spec/schema';
import { typeFromJson } from '../../../src/spec/type-json';
import type { NestedField, Type } from '../../../src/spec/types';
import type { Value } from '../../../src/spec/values';
import { field, list, map, memoryTable, readRows, struct, writeRows } from '../../support/data-files';

const PRIMITIVES = [
  ...['boolean', 'int', 'long', 'float', 'double', 'date', 'time', 'timestamp', 'timestamptz', 'string', 'uuid'],
  ...['timestamp_ns', 'timestamptz_ns', 'variant', 'geometry', 'geography'],
  ...['binary', 'fixed[3]', ...[1, 9, 10, 18, 19, 21, 26, 38].map((precision) => `decimal(${precision}, 1)`)],
];
const NAMES = ['a', '__proto__', 'a.b', 'list', 'element', 'array', 'é 😀'];

const { fields: anyFields } = fc.letrec<{ type: Type; fields: NestedField[] }>((tie) => ({
  type: fc.oneof(
    { maxDepth: 3 },
    { arbitrary: fc.constantFrom(...PRIMITIVES).map(typeFromJson), weight: 4 },
    tie('fields').map((fields) => struct(...fields)),
    fc.tuple(tie('type'), fc.boolean()).map(([element, required]) => list(0, element, required)),
    fc.tuple(tie('type'), tie('type'), fc.boolean()).map(([key, value, required]) => map(0, key, 0, value, required)),
  ),
  fields: fc.uniqueArray(
    fc
      .tuple(fc.constantFrom(...NAMES), tie('type'), fc.boolean())
      .map(([name, type, required]) => field(0, name, type, { required })),
    { minLength: 1, maxLength: 4, selector: ({ name }) => name },
  ),
}));

function valuesOf(type: Type): fc.Arbitrary<Value> {
  const children = childFields(type).map(({ type, required }) =>
    required ? valuesOf(type) : fc.option(valuesOf(type)),
  );
  switch (type.kind) {
    case 'struct':
      return fc.tuple(...children);
    case 'list':
      return fc.array(children[0], { maxLength: 3 });
    case 'map':
      return fc.array(fc.tuple(...children), { maxLength: 3 });
    case 'boolean':
      return fc.boolean();
    case 'int':
    case 'date':
      return fc.integer();
    case 'float':
      return fc.float();
    case 'double':
      return fc.double();
    case 'decimal':
      return fc.bigInt(1n - 10n ** BigInt(type.precision), 10n ** BigInt(type.precision) - 1n);
    case 'string':
      return fc.oneof(fc.string(), fc.string({ unit: 'binary' }), fc.constantFrom('', '\ufeffa', 'x'.repeat(100)));
    case 'uuid':
      return fc.uuid();
    case 'variant':
      return fc.tuple(fc.uint8Array(), fc.uint8Array());
    case 'geometry':
    case 'geography':
    case 'binary':
      return fc.uint8Array();
    case 'fixed':
      return fc.uint8Array({ minLength: 3, maxLength: 3 });
    default:
      return fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n);
  }
}

/** Keeps only the last field of every struct. */
function pruneType(type: Type): Type {
  const children = childFields(type).map((child) => ({ ...child, type: pruneType(child.type) }));
  return withChildFields(type, type.kind === 'struct' ? children.slice(-1) : children);
}

function pruneValue(value: any, type: Type): Value {
  if (value === null) return null;
  if (type.kind === 'struct') return [pruneValue(value.at(-1), type.fields.at(-1)!.type)];
  if (type.kind === 'list') return value.map((element: Value) => pruneValue(element, type.element));
  if (type.kind === 'map') return value.map(([k, v]: Value[]) => [pruneValue(k, type.key), pruneValue(v, type.value)]);
  return value;
}

const tables = anyFields.chain((fields) =>
  fc.tuple(fc.constant(fields), fc.array(valuesOf(struct(...fields)), { minLength: 1, maxLength: 20 })),
);

const RUNS = FORMATS.flatMap(({ name }) => [1, 2].map((seed) => [name, seed] as const));

it.each(RUNS)('reads back %s, whole and pruned, for random nested schemas (seed %i)', async (format, seed) => {
  const property = fc.asyncProperty(tables, async ([fields, rows]) => {
    const table = memoryTable(fields, { properties: { 'write.format.default': format, 'format-version': '3' } });
    const files = await writeRows(table, rows as Value[][]);
    expect(await readRows(table, files)).toEqual(rows);

    const whole = struct(...currentSchema(table.metadata).fields);
    const pruned = await readRows(table, files, { fields: childFields(pruneType(whole)) });
    expect(pruned).toEqual(rows.map((row) => pruneValue(row, whole)));
  });
  await fc.assert(property, { seed, numRuns: 80 });
});

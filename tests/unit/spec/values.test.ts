import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { comparator } from '../../../src/spec/compare';
import {
  createNameMapping,
  findMappedField,
  parseNameMapping,
  serializeNameMapping,
} from '../../../src/spec/name-mapping';
import { assignFreshIds, canPromote, findField, indexSchema } from '../../../src/spec/schema';
import { decimalByteLength, fromBytes, toBytes } from '../../../src/spec/single-value';
import { formatDate, formatDecimal, formatTimestamp, parseIsoDate, toHex } from '../../../src/spec/text';
import { schemaFromJson, schemaToJson, typeFromJson, typeToJson } from '../../../src/spec/type-json';
import { valueFromJson, valueToJson } from '../../../src/spec/value-json';

const type = typeFromJson;

describe('single values', () => {
  it.each([
    ['boolean', true, '01'],
    ['int', -2, 'feffffff'],
    ['long', 34n, '2200000000000000'],
    ['float', 1.1, 'cdcc8c3f'],
    ['double', '-Infinity', '000000000000f0ff'],
    ['decimal(9, 2)', '-1.28', '80'],
    ['decimal(9, 2)', '1.28', '0080'],
    ['date', '1969-12-31', 'ffffffff'],
    ['time', '00:00:00.000001', '0100000000000000'],
    ['timestamptz', '1969-12-31T23:59:59.999999+00:00', 'ffffffffffffffff'],
    ['timestamp_ns', '1970-01-01T00:00:00.000000001', '0100000000000000'],
    ['string', '\uFEFFa', 'efbbbf61'],
    ['uuid', 'f79c3e09-677c-4bbd-a479-3f349cb785e7', 'f79c3e09677c4bbda4793f349cb785e7'],
    ['fixed[2]', '00ff', '00ff'],
  ])('go to bytes and to JSON and back as a %s', (text, json, hex) => {
    const value = valueFromJson(type(text), json) as any;
    expect(toHex(toBytes(type(text), value))).toBe(hex);
    expect(valueToJson(type(text), fromBytes(type(text), toBytes(type(text), value))!)).toEqual(json);
    expect(typeToJson(type(text))).toBe(text);
  });

  it('are decoded by their length after a promotion (pitfall 20)', () => {
    expect(fromBytes(type('long'), Uint8Array.of(0x22, 0, 0, 0))).toBe(34n);
    expect(fromBytes(type('double'), toBytes(type('float'), 0.1))).toBe(0.10000000149011612);
    expect(fromBytes(type('timestamp'), toBytes(type('date'), 1))).toBe(86_400_000_000n);
    expect(fromBytes(type('timestamp_ns'), toBytes(type('date'), -1))).toBe(-86_400_000_000_000n);
  });

  it('are unknown when the bytes are no such value', () => {
    expect(fromBytes(type('int'), Uint8Array.of(1, 2))).toBeUndefined();
    expect(fromBytes(type('string'), Uint8Array.of(0x61, 0xf0, 0x9f))).toBeUndefined();
  });

  it('sort by code point, with -0 below 0 and NaN last (pitfall 21)', () => {
    expect(['😀', '｡'].sort(comparator(type('string')))).toEqual(['｡', '😀']);
    expect([NaN, 0, Infinity, -0, -1].sort(comparator(type('double')))).toEqual([-1, -0, 0, Infinity, NaN]);
  });

  it('print dates as Date does, and further', () => {
    const agrees = (days: number) => {
      expect(formatDate(days)).toBe(new Date(days * 86_400_000).toISOString().slice(0, 10));
      expect(parseIsoDate(formatDate(days))).toBe(days);
    };
    fc.assert(fc.property(fc.integer({ min: -719_528, max: 2_932_896 }), agrees), { seed: 1, numRuns: 500 });
    expect(formatTimestamp(2n ** 63n - 1n)).toBe('+294247-01-10T04:00:54.775807');
    expect(parseIsoDate('2023-02-29')).toBeUndefined();
  });

  it('print and size decimals', () => {
    expect([formatDecimal(-5n, 2), formatDecimal(0n, 1), formatDecimal(12n, 0)]).toEqual(['-0.05', '0.0', '12']);
    expect([2, 3, 9, 10, 18, 19, 38].map(decimalByteLength)).toEqual([1, 2, 4, 5, 8, 9, 16]);
  });
});

describe('schemas', () => {
  const field = (id: number, name: string, fieldType: unknown, more = {}) => ({
    id,
    name,
    required: false,
    type: fieldType,
    ...more,
  });
  const point = {
    type: 'struct',
    fields: [field(21, 'x', 'int', { 'initial-default': 7 }), field(22, 'y', 'geography(srid:4269, karney)')],
  };
  const list = { type: 'list', 'element-id': 31, element: 'variant', 'element-required': true };
  const map = { type: 'map', 'key-id': 41, key: 'string', 'value-id': 42, value: list, 'value-required': false };
  const json = {
    type: 'struct',
    'schema-id': 3,
    fields: [
      field(20, 'p', point, { 'initial-default': {} }),
      field(40, 'm', map, { doc: 'A map' }),
      field(50, 'P', 'int'),
    ],
  };
  const schema = schemaFromJson(json);

  it('go to JSON and back, and fill a struct default from its children', () => {
    expect(schemaToJson(schema)).toEqual(json);
    expect(schema.fields[0].initialDefault).toEqual([7, null]);
  });

  it('find a field by id, name or path, and prefer the exact case', () => {
    expect([21, 'p', 'P', 'M.value.element', ['p', 'X'], ['p', 'z']].map((key) => findField(schema, key)?.id)).toEqual([
      21,
      20,
      50,
      31,
      21,
      undefined,
    ]);
  });

  it('number a level before what is inside it, and reuse ids by name', () => {
    const ids = (fields: any) =>
      [...indexSchema({ fields }).byName].map(([name, each]) => `${name}=${each.field.id}`).join(' ');
    expect(ids(assignFreshIds(schema.fields).fields)).toBe(
      'p=1 p.x=4 p.y=5 m=2 m.key=6 m.value=7 m.value.element=8 P=3',
    );
    const replaced = assignFreshIds([{ ...schema.fields[2], name: 'q' }, schema.fields[0]], 50, schema);
    expect([ids(replaced.fields), replaced.lastColumnId]).toEqual(['q=51 p=20 p.x=21 p.y=22', 51]);
  });

  it('refuse two fields with one id', () => {
    expect(() => schemaFromJson({ fields: [field(21, 'a', point)] })).toThrow('gives the id 21 to two fields');
  });

  it.each([
    ['int', 'long', 2, true],
    ['long', 'int', 2, false],
    ['float', 'double', 2, true],
    ['decimal(9,2)', 'decimal(10,2)', 2, true],
    ['decimal(9,2)', 'decimal(10,3)', 2, false],
    ['date', 'timestamp', 2, false],
    ['date', 'timestamp', 3, true],
    ['date', 'timestamptz', 3, false],
  ])('promote %s to %s in v%i: %s', (from, to, version, allowed) => {
    expect(canPromote(type(from), type(to), version)).toBe(allowed);
  });

  it('map names to ids at every depth', () => {
    const mapping = parseNameMapping(serializeNameMapping(createNameMapping(schema)));
    expect(findMappedField(findMappedField(mapping, 'm')?.fields, 'value')?.fieldId).toBe(42);
    expect(findMappedField(mapping, 'p.x')).toBeUndefined();
    expect(() => parseNameMapping('[{"names": "id"}]')).toThrow('schema.name-mapping.default');
  });
});

import { describe, expect, it } from 'vitest';
import { currentSpec } from '../../../src/spec/metadata';
import { partitionKey, partitionPath, partitionType, unifiedPartitionType } from '../../../src/spec/partition';
import { bindTransform, bucketHash, humanString, parseTransform, transformName } from '../../../src/spec/transforms';
import { typeFromJson } from '../../../src/spec/type-json';
import { valueFromJson } from '../../../src/spec/value-json';
import { emptyTable, schemaJson } from '../../support/manifests';

function apply(transform: string, typeText: string, json: unknown) {
  const type = typeFromJson(typeText);
  return bindTransform(parseTransform(transform), type)(valueFromJson(type, json));
}

describe('transforms', () => {
  it.each(['year', 'month', 'day', 'hour'])('round down before 1970 in %s (pitfall 12)', (unit) => {
    expect(apply(unit, 'timestamp', '1969-12-31T23:59:59.999999')).toBe(-1);
    expect(apply(unit, 'timestamp_ns', '1969-12-31T23:59:59.999999999')).toBe(-1);
    expect(apply(unit, 'timestamp', '1970-01-01T00:00:00')).toBe(0);
  });

  it('count days in UTC (pitfall 12)', () => {
    expect(apply('day', 'timestamptz', '2024-01-01T04:30:00+05:30')).toBe(19722);
    expect(apply('month', 'date', '1968-12-31')).toBe(-13);
  });

  it.each([
    ['int', 34, 2017239379, 3],
    ['long', 34, 2017239379, 3],
    ['decimal(4,2)', '14.20', -500754589, 3],
    ['date', '2017-11-16', -653330422, 10],
    ['time', '22:31:08', -662762989, 3],
    ['timestamp', '2017-11-16T22:31:08', -2047944441, 7],
    ['timestamp', '2017-11-16T22:31:08.000001', -1207196810, 6],
    ['timestamptz', '2017-11-16T14:31:08-08:00', -2047944441, 7],
    ['timestamp_ns', '2017-11-16T22:31:08.000001001', -1207196810, 6],
    ['string', 'iceberg', 1210000089, 9],
    ['uuid', 'f79c3e09-677c-4bbd-a479-3f349cb785e7', 1488055340, 12],
    ['fixed[4]', '00010203', -188683207, 9],
    ['binary', '00010203', -188683207, 9],
    ['decimal(4,2)', '-1.28', 267099677, 13],
    ['decimal(4,2)', '1.28', 1544076949, 5],
    ['decimal(4,2)', '0.00', 1364076727, 7],
  ])('hash the %s %s as the spec does (pitfall 13)', (typeText, json, hash, bucket) => {
    const type = typeFromJson(typeText);
    expect(bucketHash(type, valueFromJson(type, json) as any)).toBe(hash);
    expect(apply('bucket[16]', typeText, json)).toBe(bucket);
  });

  it('truncate numbers downward, strings by code point and binary by byte (pitfall 14)', () => {
    expect(apply('truncate[10]', 'int', -1)).toBe(-10);
    expect(apply('truncate[10]', 'long', -1)).toBe(-10n);
    expect(apply('truncate[50]', 'decimal(9,2)', '10.65')).toBe(1050n);
    expect(apply('truncate[50]', 'decimal(9,2)', '-0.01')).toBe(-50n);
    expect(apply('truncate[2]', 'string', 'a😀b')).toBe('a😀');
    expect(apply('truncate[2]', 'binary', '010203')).toEqual(Uint8Array.of(1, 2));
  });

  it('keep null, and refuse a type or a transform that does not fit', () => {
    expect(apply('bucket[4]', 'int', null)).toBeNull();
    expect(() => apply('hour', 'date', null)).toThrow(expect.objectContaining({ code: 'ANALYSIS' }));
    expect(() => apply('zorder', 'int', 1)).toThrow(expect.objectContaining({ code: 'UNSUPPORTED' }));
    for (const text of ['bucket[4]', 'truncate[2]', 'void', 'Zorder'])
      expect(transformName(parseTransform(text))).toBe(text);
  });

  it.each([
    ['month', 'int', -1, '1969-12'],
    ['hour', 'int', -1, '1969-12-31-23'],
    ['identity', 'timestamptz', '2024-01-01T10:00:00', '2024-01-01T10:00:00+00:00'],
    ['identity', 'timestamp', '2024-01-01T10:00:00.120', '2024-01-01T10:00:00.12'],
    ['identity', 'time', '10:00:00', '10:00'],
    ['identity', 'time', '10:00:00.12', '10:00:00.120'],
    ['identity', 'float', 0.1, '0.1'],
    ['identity', 'double', 1e10, '1.0E10'],
    ['identity', 'binary', '01ff', 'Af8='],
  ])('show a %s value of %s as Java does', (transform, typeText, json, text) => {
    const type = typeFromJson(typeText);
    expect(humanString(parseTransform(transform), type, valueFromJson(type, json))).toBe(text);
  });
});

describe('partitions', () => {
  it('form-encode both sides of a directory name (pitfall 39)', () => {
    const { metadata } = emptyTable(
      ['s string', 'd date'],
      [
        [
          ['a b', 'identity', 1],
          ['d_day', 'day', 2],
        ],
      ],
    );
    expect(partitionPath(currentSpec(metadata), metadata, ['x/y+z', 19723])).toBe('a+b=x%2Fy%2Bz/d_day=2024-01-01');
    expect(partitionPath(currentSpec(metadata), metadata, ["~'*é", null])).toBe('a+b=%7E%27*%C3%A9/d_day=null');
  });

  it('keep the type of a field that became void (pitfall 23)', () => {
    const { metadata } = emptyTable(['c string'], [[['c_bucket', 'bucket[4]', 1]], [['gone', 'void', 1]]]);
    expect(unifiedPartitionType(metadata).fields).toMatchObject([{ id: 1000, name: 'gone', type: { kind: 'int' } }]);
  });

  it('type a dropped source from an older schema, and leave it out of the unified type (pitfall 22)', () => {
    const schemas = [schemaJson(['b int', 'a string']), schemaJson(['b int'], 1)];
    const { metadata } = emptyTable([], [[['a', 'identity', 2]], [['b', 'identity', 1, 1001]]], {
      schemas,
      'current-schema-id': 1,
    });
    expect(partitionType(metadata.partitionSpecs[0], metadata).fields[0].type.kind).toBe('string');
    expect(unifiedPartitionType(metadata).fields.map(({ name }) => name)).toEqual(['b']);
  });

  it('have keys that tell near misses apart', () => {
    const tuples = [
      ['a,', 'b'],
      ['a', ',b'],
      [null, 'b'],
      ['null', 'b'],
      [0, 'b'],
      [-0, 'b'],
      [NaN, 'b'],
    ];
    expect(new Set(tuples.map(partitionKey)).size).toBe(tuples.length);
  });
});

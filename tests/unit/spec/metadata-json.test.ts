import { describe, expect, it } from 'vitest';
import { parseJson, stringifyJson } from '../../../src/spec/json';
import {
  ancestorsOf,
  currentSchema,
  currentSnapshot,
  schemaOfSnapshot,
  snapshotAsOf,
  snapshotOfRef,
} from '../../../src/spec/metadata';
import { parseTableMetadata, serializeTableMetadata } from '../../../src/spec/metadata-json';
import { metadataJson, schemaJson } from '../../support/manifests';

const parse = (overrides: object) =>
  parseTableMetadata(metadataJson(['a int', 'b string'], [[]], overrides), 'v1.json');
const snapshot = (id: bigint | number, more = {}) => ({
  'sequence-number': 1,
  'snapshot-id': id,
  'timestamp-ms': 1,
  summary: { operation: 'append' },
  'manifest-list': 'list.avro',
  ...more,
});

describe('table metadata JSON', () => {
  it.each([9007199254740993n, 2n ** 63n - 1n, 2n ** 63n + 5n, -9007199254740993n])(
    'keeps the id %s exact everywhere, and writes it bare (pitfall 1)',
    (id) => {
      const field = { id: 1, name: 'a', required: false, type: 'long', 'initial-default': id };
      const blob = { type: 'theta', 'snapshot-id': id, 'sequence-number': 1, fields: [1] };
      const file = { 'snapshot-id': id, 'statistics-path': 's', 'file-size-in-bytes': 1 };
      const metadata = parse({
        schemas: [{ type: 'struct', 'schema-id': 0, fields: [field] }],
        'current-snapshot-id': id,
        snapshots: [snapshot(id), snapshot(7, { 'parent-snapshot-id': id })],
        'snapshot-log': [{ 'snapshot-id': id, 'timestamp-ms': 1 }],
        statistics: [{ ...file, 'file-footer-size-in-bytes': 1, 'blob-metadata': [blob] }],
        'partition-statistics': [file],
      });
      expect(currentSnapshot(metadata)?.snapshotId).toBe(id);
      expect(currentSchema(metadata).fields[0].initialDefault).toBe(id);
      const text = serializeTableMetadata(metadata);
      expect(text.match(new RegExp(`:${id}[,}]`, 'g'))).toHaveLength(9);
      expect(parseTableMetadata(text)).toEqual(metadata);
    },
  );

  it.each([-1, null, undefined])('takes a current-snapshot-id of %s for no snapshot (pitfall 2)', (id) => {
    expect(currentSnapshot(parse({ 'current-snapshot-id': id }))).toBeUndefined();
  });

  it('reads a v1 file with only a schema and a partition-spec (pitfall 2)', () => {
    const metadata = parseTableMetadata(
      stringifyJson({
        'format-version': 1,
        location: '/t',
        'last-updated-ms': 5,
        'last-column-id': 2,
        schema: { type: 'struct', fields: schemaJson(['a int', 'b string']).fields },
        'partition-spec': [
          { name: 'a', transform: 'identity', 'source-id': 1 },
          { name: 'b_bucket', transform: 'bucket[4]', 'source-id': 2 },
        ],
        'current-snapshot-id': 9,
        snapshots: [{ 'snapshot-id': 9, 'timestamp-ms': 5, manifests: ['m.avro'] }],
      }),
    );
    expect(metadata.partitionSpecs[0].fields.map((field) => field.fieldId)).toEqual([1000, 1001]);
    expect(metadata).toMatchObject({ lastPartitionId: 1001, lastSequenceNumber: 0n, sortOrders: [{ orderId: 0 }] });
    expect(currentSnapshot(metadata)).toMatchObject({
      sequenceNumber: 0n,
      manifests: ['m.avro'],
      operation: undefined,
    });
    expect(schemaOfSnapshot(metadata, currentSnapshot(metadata))).toBe(currentSchema(metadata));
    const written = JSON.parse(serializeTableMetadata(metadata));
    expect(Object.keys(written)).toEqual(expect.arrayContaining(['schema', 'schemas', 'partition-spec', 'refs']));
    expect(written).not.toHaveProperty('last-sequence-number');
  });

  it('writes an empty table with -1 up to v2, and with null and a row id in v3', () => {
    expect(JSON.parse(serializeTableMetadata(parse({})))['current-snapshot-id']).toBe(-1);
    const v3 = JSON.parse(serializeTableMetadata(parse({ 'format-version': 3, 'next-row-id': 10 })));
    expect(v3).toMatchObject({ 'current-snapshot-id': null, 'next-row-id': 10 });
  });

  it('keeps any text in keys and values', () => {
    const properties = new Map([
      ['__proto__', 'x'],
      ['n', '12n'],
      ['quote', 'a"12n'],
      ['big', '9007199254740993'],
    ]);
    const refs = new Map([['__proto__', { 'snapshot-id': 1, type: 'tag' }]]);
    const again = parseTableMetadata(serializeTableMetadata(parse({ properties, refs, snapshots: [snapshot(1)] })));
    expect(again.properties).toEqual(properties);
    expect([...again.refs.keys()]).toEqual(['__proto__']);
  });

  it('takes a summary without an operation for an overwrite', () => {
    const [{ operation }] = parse({ snapshots: [snapshot(1, { summary: { 'total-records': '1' } })] }).snapshots;
    expect(operation).toBe('overwrite');
  });

  it.each([
    [{ location: undefined }, 'location is missing'],
    [{ 'last-column-id': 'two' }, 'last-column-id should be a whole number, but is "two"'],
    [{ 'current-schema-id': 4 }, 'current-schema-id is 4, which is not among the schemas'],
    [{ 'default-spec-id': 4 }, 'default-spec-id is 4'],
    [{ 'current-snapshot-id': 4 }, 'current-snapshot-id is 4, which is not among the snapshots'],
    [
      { snapshots: [snapshot(1), snapshot(2, { 'manifest-list': undefined })] },
      'snapshots[1].manifest-list is missing',
    ],
    [{ schemas: [{ fields: [{ id: 1, name: 'a', type: 'int' }] }] }, 'schemas[0].fields[0].required is missing'],
    [
      {
        snapshots: [snapshot(1), snapshot(2)],
        'current-snapshot-id': 1,
        refs: { main: { 'snapshot-id': 2, type: 'branch' } },
      },
      'but the main branch is at 2',
    ],
  ])('names the damaged field and the file: %j', (overrides, message) => {
    expect(() => parse(overrides)).toThrow(
      expect.objectContaining({ code: 'CORRUPT', location: 'v1.json', message: expect.stringContaining(message) }),
    );
  });

  it.each(['', '<html>', '[]', '{"format-version": 2'])('refuses the text %j as corrupt', (text) => {
    expect(() => parseTableMetadata(text)).toThrow(expect.objectContaining({ code: 'CORRUPT' }));
  });

  it.each([
    [{ 'format-version': 4, location: undefined }, 'format version 4'],
    [{ properties: { 'encryption.key-id': 'k' } }, 'encrypted'],
    [{ 'format-version': 3, 'encryption-keys': [{ 'key-id': 'k' }] }, 'encrypted'],
    [{ schemas: [schemaJson(['a tensor'])] }, 'tensor'],
  ])('refuses by name what it does not support: %j', (overrides, message) => {
    expect(() => parse(overrides)).toThrow(
      expect.objectContaining({ code: 'UNSUPPORTED', message: expect.stringContaining(message) }),
    );
  });

  it('keeps the sign of a zero', () => {
    expect(parseJson(stringifyJson([-0]), 'test').value).toEqual([-0]);
  });
});

describe('choosing a snapshot', () => {
  const metadata = parse({
    schemas: [schemaJson(['a int', 'b string']), schemaJson(['a int'], 1)],
    'current-schema-id': 1,
    'current-snapshot-id': 1,
    snapshots: [
      snapshot(1, { 'schema-id': 0, 'timestamp-ms': 100 }),
      snapshot(2, { 'parent-snapshot-id': 1, 'timestamp-ms': 200 }),
    ],
    refs: { main: { 'snapshot-id': 1, type: 'branch' }, v1: { 'snapshot-id': 1, type: 'tag' } },
    'snapshot-log': [
      [1, 100],
      [2, 200],
      [1, 300],
    ].map(([id, ms]) => ({ 'snapshot-id': id, 'timestamp-ms': ms })),
  });

  it('goes by current-snapshot-id and the snapshot log, across a rollback (pitfall 47)', () => {
    expect(currentSnapshot(metadata)?.snapshotId).toBe(1n);
    expect([50, 100, 250, 350].map((ms) => snapshotAsOf(metadata, ms)?.snapshotId)).toEqual([undefined, 1n, 2n, 1n]);
  });

  it('gives a snapshot the schema that it was written with (pitfall 46)', () => {
    expect(schemaOfSnapshot(metadata, snapshotOfRef(metadata, 'v1')).fields.map(({ name }) => name)).toEqual([
      'a',
      'b',
    ]);
    expect(currentSchema(metadata).fields.map(({ name }) => name)).toEqual(['a']);
  });

  it('lists ancestors newest first, and refuses a cycle', () => {
    expect(ancestorsOf(metadata, 2n).map((each) => each.snapshotId)).toEqual([2n, 1n]);
    expect(() => ancestorsOf(parse({ snapshots: [snapshot(1, { 'parent-snapshot-id': 1 })] }), 1n)).toThrow('cycle');
  });
});

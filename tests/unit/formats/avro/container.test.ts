import { describe, expect, it } from 'vitest';
import { readAvro, readAvroHeader, writeAvro } from '../../../../src/formats/avro/container';
import type { AvroSchema } from '../../../../src/formats/avro/schema';
import { WriteTap } from '../../../../src/formats/avro/taps';
import { fixture } from '../../../support/data-files';

const record = (...fields: any[]): AvroSchema => ({ type: 'record', name: 'r', fields });
const intMap = {
  type: 'array',
  items: {
    type: 'record',
    name: 'kv',
    fields: [
      { name: 'key', type: 'int' },
      { name: 'value', type: 'bytes' },
    ],
  },
};
const schema = record(
  { name: 'id', type: 'long', 'field-id': 1 },
  { name: 'note', type: ['null', 'string'], default: null, 'field-id': 2 },
  { name: 'bounds', type: ['null', intMap], 'field-id': 3 },
  { name: 'hash', type: { type: 'fixed', name: 'two', size: 2 }, 'field-id': 4 },
  { name: 'again', type: 'two', 'field-id': 5 },
);
const entry = (key: number) => ({ key, value: Uint8Array.of(key) });
const row = (id: bigint) => ({
  id,
  note: '\ufeff😀',
  bounds: [entry(1), entry(2)],
  hash: Uint8Array.of(1, 2),
  again: Uint8Array.of(3, 4),
});
const corrupt = expect.objectContaining({ code: 'CORRUPT', location: 'm.avro' });

/** A container around one block that is given as it is stored. */
function container(of: AvroSchema, count: number, block: Uint8Array, codec = 'null'): Uint8Array {
  const sync = new Uint8Array(16);
  const file = new WriteTap();
  file.put(writeAvro(of, [], { sync, metadata: [['avro.codec', codec]] }));
  file.writeLong(count);
  file.writeBytes(block);
  file.put(sync);
  return file.finish();
}

describe('reading', () => {
  it.each(['absent', 'null', 'deflate', 'snappy', 'zstandard'])(
    'decodes alike with the codec %s (pitfall 10)',
    (codec) => {
      const block = [
        { id: 2n ** 53n + 1n, path: 'a'.repeat(200) },
        { id: -(2n ** 63n), path: 'é' },
      ];
      expect(readAvro(fixture(`${codec}.avro`)).records).toEqual([...block, ...block]);
    },
  );

  it('checks the CRC of a snappy block (pitfall 10)', () => {
    const bytes = fixture('snappy.avro');
    bytes[bytes.length - 17] ^= 1;
    expect(() => readAvro(bytes)).toThrow(/checksum/);
  });

  it('skips fields by id', () => {
    const { records } = readAvro(writeAvro(schema, [row(1n)]), { skipFieldIds: [2, 4] });
    expect(records).toEqual([{ ...row(1n), note: null, hash: null }]);
  });

  it('names a codec that it lacks', () => {
    expect(() => readAvro(container(schema, 0, new Uint8Array(), 'xz'))).toThrow(
      expect.objectContaining({ code: 'UNSUPPORTED' }),
    );
  });

  it('reports a file that is cut short anywhere but between blocks', () => {
    const bytes = writeAvro(schema, [row(1n)]);
    const headerSize = writeAvro(schema, []).length;
    for (let end = 0; end < bytes.length; end++) {
      if (end !== headerSize) expect(() => readAvro(bytes.subarray(0, end), { location: 'm.avro' })).toThrow(corrupt);
    }
  });

  it('allocates nothing for a length that the data cannot back', () => {
    const huge = Uint8Array.of(0xfe, 0xff, 0xff, 0xff, 0x0f);
    const zstdFrame = Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0xff, 0xff, 0xff, 0x7f, 1, 0, 0);
    for (const bytes of [
      container(record({ name: 'a', type: { type: 'array', items: 'null' } }), 1, huge),
      container(record({ name: 'a', type: 'bytes' }), 1, huge),
      container(record(), 2 ** 40, new Uint8Array()),
      container(schema, 1, Uint8Array.of(...huge, 0, 0, 0, 0), 'snappy'),
      container(schema, 1, zstdFrame, 'zstandard'),
    ]) {
      expect(() => readAvro(bytes, { location: 'm.avro' })).toThrow(corrupt);
    }
  });
});

describe('writing', () => {
  it.each(['null', 'deflate', 'snappy'] as const)('keeps every long exact over many blocks, with %s', (codec) => {
    const edges = Array.from({ length: 63 }, (_, bit) => 1n << BigInt(bit)).flatMap((n) => [n, n - 1n, -n, -n - 1n]);
    const rows = Array.from({ length: 20 }, () => [...edges, 2n ** 63n - 1n, -(2n ** 63n)].map(row)).flat();
    expect(readAvro(writeAvro(schema, rows, { codec })).records).toEqual(rows);
  });

  it('uses deflate, and keeps the schema as it was given (pitfall 10)', () => {
    const header = readAvroHeader(writeAvro(schema, [], { metadata: [['content', 'data']] }));
    expect(header.schema).toEqual(schema);
    expect(Object.fromEntries(header.metadata)).toMatchObject({ 'avro.codec': 'deflate', content: 'data' });
  });

  it('takes any field name as text', () => {
    const names = ['名前', '__proto__', 'a b; c'];
    const value = Object.fromEntries(names.map((name, i) => [name, i]));
    const [read] = readAvro(writeAvro(record(...names.map((name) => ({ name, type: 'int' }))), [value])).records;
    expect(Object.entries(read)).toEqual(Object.entries(value));
  });
});

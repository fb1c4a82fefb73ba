import { deflateRawSync } from 'node:zlib';
import { describe, expect, it, vi } from 'vitest';
import { writeAvro, writeHeader } from '../../../../src/formats/avro/container';
import { WriteTap } from '../../../../src/formats/avro/taps';
import { openDataFile } from '../../../../src/formats/data-file';
import { openLooseFile } from '../../../../src/inspect/decode/open';
import { POSITION_COLUMN } from '../../../../src/scan/metadata-columns';
import { readBatches } from '../../../../src/scan/read';
import type { NestedField } from '../../../../src/spec/types';
import { addFile, field, list, memoryTable, planOf, readRows, struct, writeRows } from '../../../support/data-files';
import { testJob } from '../../../support/job';
import { openSession } from '../../../support/session';

const ID = field(1, 'id', 'long');
const record = (...fields: any[]) => ({ type: 'record', name: 'r', fields });
const avroTable = (fields: NestedField[], codec = 'uncompressed') =>
  memoryTable(fields, { properties: { 'write.format.default': 'avro', 'write.avro.compression-codec': codec } });

async function read(bytes: Uint8Array, fields = [ID], properties = {}) {
  const table = memoryTable(fields, { properties });
  return readRows(table, [await addFile(table, 'a.avro', bytes, { fileFormat: 'AVRO' })]);
}

/** A file of one block, which claims to hold `count` rows of the type. */
function oneBlock(codec: string, count: number, block: Uint8Array, type: unknown = 'long') {
  const [file, sync] = [new WriteTap(), new Uint8Array(16)];
  file.put(writeHeader(JSON.stringify(record({ name: 'id', type, 'field-id': 1 })), codec, [], sync));
  file.writeLong(count);
  file.writeBytes(block);
  file.put(sync);
  return file.finish();
}

describe("other writers' files", () => {
  const schema = record(
    { name: 'mixed', type: ['int', 'string', 'null'] },
    { name: 'suit', type: { type: 'enum', name: 'suit', symbols: ['clubs', 'hearts'] } },
    { name: 'at', type: [{ type: 'long', logicalType: 'timestamp-millis' }, 'null'] },
    { name: 'price', type: { type: 'bytes', logicalType: 'decimal', precision: 5, scale: 2 } },
    { name: 'n', type: 'int' },
  );
  const rows = [
    { mixed: 1, suit: 'hearts', at: 5, price: Uint8Array.of(0xff), n: -(2 ** 31) },
    { mixed: null, suit: 'clubs', at: null, price: Uint8Array.of(1, 0), n: 7 },
  ];

  it('match by name when they have no ids, with wider types, past a union that Iceberg lacks', async () => {
    const fields = [
      field(0, 'n', 'long'),
      field(0, 'price', 'decimal(9,2)'),
      field(0, 'at', 'timestamp'),
      field(0, 'suit', 'string'),
    ];
    expect(await read(writeAvro(schema, rows), fields)).toEqual([
      [-(2n ** 31n), -1n, 5000n, 'hearts'],
      [7n, 256n, null, 'clubs'],
    ]);
  });

  it('match through a name mapping (pitfall 26)', async () => {
    const properties = { 'schema.name-mapping.default': '[{"field-id": 1, "names": ["n"]}]' };
    expect(await read(writeAvro(schema, rows.slice(1)), [ID, field(2, 'suit', 'string')], properties)).toEqual([
      [7n, null],
    ]);
  });

  it('may give a list in parts that state their size', async () => {
    const bytes = oneBlock('null', 1, Uint8Array.of(3, 4, 2, 4, 2, 6, 0), { type: 'array', items: 'int' });
    expect(await read(bytes, [field(1, 'id', list(2, 'int'))])).toEqual([[[1, 2, 3]]]);
  });
});

it('reads a large file in pieces, each byte once, and only its start for the first rows', async () => {
  const table = avroTable([ID, field(2, 's', struct(field(3, 'text', 'string')))]);
  const rows = Array.from({ length: 3000 }, (_, i) => [BigInt(i), ['x'.repeat(5000)]]);
  const [file] = await writeRows(table, rows);
  const ranges = vi.spyOn(table.io, 'readRange');
  const sizes = () => ranges.mock.calls.map(([, start, end]) => end - start);
  for await (const batch of readBatches(planOf(table, [file]), [ID], testJob())) if (batch.length < rows.length) break;
  expect(sizes()).toEqual([4 * 1024 * 1024]);
  ranges.mockClear();
  expect(await readRows(table, [file], { fields: [ID, POSITION_COLUMN] })).toEqual(rows.map(([id]) => [id, id]));
  expect(Math.max(...sizes())).toBeLessThanOrEqual(4 * 1024 * 1024);
  expect(sizes().reduce((a, b) => a + b)).toBe(file.fileSizeInBytes);
});

it('shows its blocks, and rows from the middle of one', async () => {
  const table = avroTable([ID], 'zstd');
  const [file] = await writeRows(
    table,
    Array.from({ length: 40_000 }, (_, i) => [BigInt(i)]),
  );
  const opened = await openLooseFile('a.avro', await table.io.read(file.filePath));
  expect(opened.decoded).toMatchObject({ kind: 'data', records: { title: 'Blocks', count: 3 } });
  expect(opened.record!(1).title).toBe('Block 1');
  const { items, total } = await opened.rows!({ offset: 30_000, limit: 2 }, testJob());
  expect([total, ...items.map(({ values }) => values[0])]).toEqual([40_000, '30000', '30001']);
});

it('mixes with Parquet and ORC in one table, delete files included', async () => {
  const db = openSession();
  await db.sql(
    "CREATE TABLE t (id INT) STORED BY ICEBERG STORED AS AVRO TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')",
  );
  for (const [i, next] of ['orc', 'parquet', 'avro'].entries()) {
    await db.sql(
      `INSERT INTO t VALUES (${i}), (${i + 10}); ALTER TABLE t SET TBLPROPERTIES ('write.format.default' = '${next}')`,
    );
  }
  await db.sql(
    "DELETE FROM t WHERE id = 11; ALTER TABLE t SET TBLPROPERTIES ('write.delete.format.default' = 'orc'); DELETE FROM t WHERE id = 0",
  );
  expect(await db.column('SELECT concat(content, file_format) FROM t.files ORDER BY 1')).toEqual([
    '0AVRO',
    '0ORC',
    '0PARQUET',
    '1AVRO',
    '1ORC',
  ]);
  expect(await db.column('SELECT id FROM t ORDER BY id')).toEqual([1, 2, 10, 12]);
  expect(await db.rows("CALL system.verify_table('t')")).toEqual([]);
});

describe('bad input', () => {
  const location = 'bergy://w/db/t/data/a.avro';
  const rle = (last: number) => [2 | last, 0, 0x10, 0];
  const zstdBomb = Uint8Array.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x50, ...Array(4096).fill(rle(0)).flat(), ...rle(1)]);

  it.each([
    ['CORRUPT', /impossible count/, oneBlock('null', 2 ** 40, Uint8Array.of(2))],
    ['CORRUPT', /last record/, oneBlock('null', 2, Uint8Array.of(2))],
    ['CORRUPT', /last record/, oneBlock('null', 1, Uint8Array.of(2, 2))],
    ['CORRUPT', /middle of a block/, oneBlock('null', 1, Uint8Array.of(2)).slice(0, -1)],
    ['CORRUPT', /checksum/, oneBlock('snappy', 1, Uint8Array.of(1, 0, 2, 0, 0, 0, 0))],
    ['CORRUPT', /claims more/, oneBlock('snappy', 1, Uint8Array.of(0xff, 0xff, 0xff, 0x7f, 0, 0, 0, 0))],
    ['CORRUPT', /cannot be unpacked/, oneBlock('deflate', 1, deflateRawSync(Uint8Array.of(2)).subarray(0, 1))],
    ['LIMIT', /512 MiB/, oneBlock('zstandard', 1, zstdBomb)],
    ['UNSUPPORTED', /codec bzip2/, oneBlock('bzip2', 1, Uint8Array.of(2))],
    ['UNSUPPORTED', /recursive/, oneBlock('null', 1, Uint8Array.of(0), ['null', 'r'])],
  ])('is %s: %s', async (code, message, bytes) => {
    await expect(read(bytes)).rejects.toMatchObject({ code, location, message: expect.stringMatching(message) });
  });

  it('cannot make an endless list of items that take no bytes', async () => {
    const bytes = oneBlock('null', 1, Uint8Array.of(0xfe, 0xff, 0xff, 0xff, 0x0f, 0), { type: 'array', items: 'null' });
    await expect(read(bytes, [field(1, 'id', list(2, 'int'))])).rejects.toMatchObject({ code: 'CORRUPT', location });
  });

  it('includes a file that was cut between two blocks', async () => {
    const table = avroTable([ID]);
    const [file] = await writeRows(
      table,
      Array.from({ length: 40_000 }, (_, i) => [BigInt(i)]),
    );
    const { blocks } = await (await openDataFile(table.io, file, {})).stored.describe(String);
    const cut = await addFile(table, 'a.avro', (await table.io.read(file.filePath)).slice(0, -blocks.at(-1)!.size));
    await expect(readRows(table, [{ ...file, filePath: cut.filePath }])).rejects.toMatchObject({
      code: 'CORRUPT',
      location,
    });
  });
});

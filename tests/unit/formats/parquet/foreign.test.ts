import { describe, expect, it } from 'vitest';
import { MAGIC } from '../../../../src/formats/parquet/model';
import { readFooter } from '../../../../src/formats/parquet/read-footer';
import {
  binary,
  i32,
  i64,
  list as items,
  optional,
  struct as thrift,
  writeThrift,
  type Thrift,
} from '../../../../src/formats/parquet/thrift';
import { withParquetWasm } from '../../../../src/formats/parquet/wasm';
import { concatBytes } from '../../../../src/spec/bytes';
import { formatTimestamp } from '../../../../src/spec/text';
import type { Type } from '../../../../src/spec/types';
import type { Value } from '../../../../src/spec/values';
import {
  addFile,
  field,
  fixture,
  list,
  map,
  memoryTable,
  readRows,
  struct,
  term,
  writeRows,
} from '../../../support/data-files';

async function open(name: string, types: string[]) {
  const table = memoryTable(types.map((type, i) => field(0, `c${i}`, type)));
  return { table, files: [await addFile(table, name, fixture(name))] };
}

function withFooter(start: Uint8Array, metadata: Thrift, magic = MAGIC): Uint8Array {
  const footer = writeThrift(metadata);
  return concatBytes([start, footer, new Uint8Array(Uint32Array.of(footer.length).buffer), magic]);
}

describe('types', () => {
  it('reads INT96 beyond the range of nanoseconds (pitfall 29)', async () => {
    const { table, files } = await open('int96.parquet', ['timestamptz']);
    const rows = await readRows(table, files, { filter: { op: 'gt', term: term(table, 'c0'), value: 10n ** 16n } });
    expect(rows.map(([micros]) => micros && formatTimestamp(micros as bigint))).toEqual([
      '3332-12-14T11:33:10.965000',
      '1969-12-31T23:59:59.999999',
      '0001-01-01T00:00:00.000000',
      null,
    ]);
  });

  it('scales other units to microseconds, statistics too (pitfall 29)', async () => {
    const { table, files } = await open('units.parquet', ['timestamp', 'timestamp', 'time']);
    const rows = [
      [-1000n, -1n, 0n],
      [1_000_000n, 1n, 1000n],
      [5_000_000n, null, 86_399_999_000n],
      [6_000_000n, 0n, null],
    ];
    expect(await readRows(table, files)).toEqual(rows);
    expect(
      await readRows(table, files, { filter: { op: 'gt-eq', term: term(table, 'c0'), value: 5_000_000n } }),
    ).toEqual(rows.slice(2));
  });

  it('reads small, unsigned and unannotated columns, whatever Arrow schema the file embeds', async () => {
    const types = ['int', 'int', 'long', 'decimal(20, 0)', 'string', 'decimal(9, 2)', 'string', 'string'];
    const { table, files } = await open('physical.parquet', types);
    expect(await readRows(table, files, { filter: { op: 'gt', term: term(table, 'c2'), value: 2n ** 31n } })).toEqual([
      [-128, 0, 1n, 1n, 'é', -128n, 'a', 'x'],
      [127, 65535, 2n ** 32n - 1n, 2n ** 64n - 1n, '', 999_999_999n, 'a', 'y'],
      types.map(() => null),
    ]);
  });

  it.each([
    [['int', 'int', 'int'], /4294967295 does not fit/],
    [['int', 'int', 'long', 'long'], /18446744073709551615 does not fit/],
    [['string'], /c0 is string in the table, but INT32/],
    [['int', 'int', 'long', 'decimal(20, 0)', 'string', 'decimal(9, 3)'], /but decimal\(9, 2\)/],
  ])('refuses to read its columns as %j', async (types, message) => {
    const { table, files } = await open('physical.parquet', types);
    await expect(readRows(table, files)).rejects.toMatchObject({
      code: 'CORRUPT',
      location: files[0].filePath,
      message: expect.stringMatching(message),
    });
  });

  it('reads every codec, in version 2 pages', async () => {
    const codecs = ['none', 'snappy', 'gzip', 'brotli', 'lz4', 'zstd'];
    const { table, files } = await open(
      'codecs.parquet',
      codecs.map(() => 'string'),
    );
    expect(await readRows(table, files)).toEqual([codecs.map((codec) => codec.repeat(20)), codecs.map(() => null)]);
  });
});

describe('older layouts', () => {
  const [REQUIRED, OPTIONAL, REPEATED] = [0, 1, 2];
  const [MAP_KEY_VALUE, LIST] = [2, 3];
  const int = (name: string, repetition: number, id?: number) =>
    thrift({ 1: i32(1), 3: i32(repetition), 4: binary(name), 9: optional(i32, id) });
  const group = (name: string, repetition: number, count: number, converted?: number, id?: number) =>
    thrift({ 3: i32(repetition), 4: binary(name), 5: i32(count), 6: optional(i32, converted), 9: optional(i32, id) });
  const member = (name: string) => field(0, name, 'int');

  // Each layout has the levels of a standard one, so its pages can come from Bergy's writer.
  it.each<[string, Type, boolean, Thrift[], Value[]]>([
    [
      'two levels',
      list(0, 'int', true),
      false,
      [group('c', OPTIONAL, 1, LIST, 1), int('array', REPEATED)],
      [[1, 2], [], null],
    ],
    ['a bare repeated field', list(0, 'int', true), true, [int('c', REPEATED, 1)], [[1, 2], []]],
    [
      "Hive's bag",
      list(0, 'int'),
      false,
      [group('c', OPTIONAL, 1, LIST, 1), group('bag', REPEATED, 1), int('array_element', OPTIONAL)],
      [[1, null], null],
    ],
    [
      'a struct called array',
      list(0, struct(member('x')), true),
      false,
      [group('c', OPTIONAL, 1, LIST, 1), group('array', REPEATED, 1), int('x', OPTIONAL, 3)],
      [[[1], [null]], null],
    ],
    [
      'a struct of two fields',
      list(0, struct(member('x'), member('y')), true),
      false,
      [group('c', OPTIONAL, 1, LIST, 1), group('item', REPEATED, 2), int('x', OPTIONAL, 3), int('y', OPTIONAL, 4)],
      [[[1, 2]], []],
    ],
    [
      'MAP_KEY_VALUE outside',
      map(0, 'int', 0, 'int'),
      false,
      [group('c', OPTIONAL, 1, MAP_KEY_VALUE, 1), group('map', REPEATED, 2), int('k', REQUIRED), int('v', OPTIONAL)],
      [
        [
          [1, null],
          [2, 3],
        ],
        null,
      ],
    ],
  ])('reads %s', async (_, type, required, elements, values) => {
    const table = memoryTable([field(0, 'c', type, { required })]);
    const rows = values.map((value) => [value]);
    const bytes = await table.io.read((await writeRows(table, rows))[0].filePath);
    const chunks = readFooter(bytes).rowGroups[0].chunks.map(({ codec, valueCount, size, start }) =>
      thrift({
        3: thrift({
          2: items([], i32(0)),
          4: i32(codec),
          5: i64(valueCount),
          6: i64(size),
          7: i64(size),
          9: i64(start),
        }),
      }),
    );
    const metadata = thrift({
      2: items([group('root', REQUIRED, 1), ...elements]),
      4: items([thrift({ 1: items(chunks), 3: i64(rows.length) })]),
    });
    expect(await readRows(table, [await addFile(table, 'old.parquet', withFooter(bytes, metadata))])).toEqual(rows);
  });
});

describe('bad files', () => {
  it.each([
    ['footer', withFooter(MAGIC, thrift({}), new TextEncoder().encode('PARE'))],
    ['columns', withFooter(MAGIC, thrift({ 8: thrift({ 1: thrift({}) }) }))],
  ])('refuses one with encrypted %s', async (_, bytes) => {
    const table = memoryTable([field(1, 'a', 'int')]);
    const file = await addFile(table, 'secret.parquet', bytes);
    await expect(readRows(table, [file])).rejects.toMatchObject({
      code: 'UNSUPPORTED',
      location: file.filePath,
      message: expect.stringContaining('encrypted'),
    });
  });

  it('names the file whichever byte is damaged, and reads on afterwards', async () => {
    const table = memoryTable([field(0, 'a', 'string'), field(0, 'b', list(0, 'long'))], {
      properties: { 'write.parquet.compression-codec': 'uncompressed' },
    });
    const rows = [
      ['x', [1n, 2n]],
      [null, null],
    ];
    const files = await writeRows(table, rows);
    const bytes = await table.io.read(files[0].filePath);
    let failures = 0;
    for (let at = 0; at < bytes.length; at++) {
      const file = await addFile(table, 'bad.parquet', bytes.with(at, bytes[at] ^ 0xff));
      await readRows(table, [file]).catch((error) => {
        failures++;
        expect(error, `byte ${at}`).toMatchObject({
          code: expect.stringMatching(/CORRUPT|UNSUPPORTED/),
          location: file.filePath,
        });
      });
    }
    expect(failures).toBeGreaterThan(100);
    expect(await readRows(table, files)).toEqual(rows);
  });

  it('gets a fresh codec after a trap, and only then', async () => {
    const memory = () => withParquetWasm((wasm) => wasm.wasmMemory());
    const before = await memory();
    await expect(withParquetWasm((wasm) => wasm.readParquet(MAGIC))).rejects.toThrow();
    expect((await memory()) === before).toBe(true);
    await expect(
      withParquetWasm(() => {
        throw new WebAssembly.RuntimeError('unreachable');
      }),
    ).rejects.toThrow('unreachable');
    expect((await memory()) === before).toBe(false);
  });
});

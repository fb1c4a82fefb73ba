import { describe, expect, it, vi } from 'vitest';
import { writeDataFiles } from '../../../../src/commit/write/data-files';
import { writePositionDeletes } from '../../../../src/commit/write/position-deletes';
import { batchOfRows } from '../../../../src/formats/columns/batch';
import { decodeUtf8 } from '../../../../src/formats/bytes/utf8';
import { leavesOf } from '../../../../src/formats/stored';
import { footerSize, readFooter } from '../../../../src/formats/parquet/read-footer';
import { readThrift } from '../../../../src/formats/parquet/thrift';
import { inlineRunner } from '../../../../src/runtime/task';
import { DELETE_FILE_PATH, DELETE_FILE_POS } from '../../../../src/scan/metadata-columns';
import { toHex } from '../../../../src/spec/text';
import { evolve, field, list, map, memoryTable, readRows, struct, writeRows } from '../../../support/data-files';
import { testJob } from '../../../support/job';

const ID = field(1, 'id', 'int');
const IDENTITY = { kind: 'identity' } as const;
const range = (count: number) => Array.from({ length: count }, (_, i) => [i]);
const byId = (values?: ReadonlyMap<number, number | Uint8Array>) =>
  Object.fromEntries([...(values ?? [])].map(([id, value]) => [id, typeof value === 'number' ? value : toHex(value)]));

describe('the Parquet file', () => {
  it('has an id on every field, and the standard names in lists and maps (pitfall 36)', async () => {
    const table = memoryTable([
      field(1, 'l', list(3, struct(field(4, 'x', 'int')))),
      field(2, 'm', map(5, 'int', 6, 'int')),
    ]);
    const bytes = await table.io.read((await writeRows(table, [[null, null]]))[0].filePath);
    const elements = readThrift(bytes.subarray(-footerSize(bytes)!))[2] as any[];
    expect(elements.map((element) => `${decodeUtf8(element[4])} ${element[9] ?? '-'}`)).toEqual([
      'table -',
      'l 1',
      'list -',
      'element 3',
      'x 4',
      'm 2',
      'key_value -',
      'key 5',
      'value 6',
    ]);
  });

  it('has the bloom filters that Spark writes for the same rows', async () => {
    const enabled = ['s', 'l.element', 'd', 'gone'].map((c) => [
      `write.parquet.bloom-filter-enabled.column.${c}`,
      'true',
    ]);
    const table = memoryTable(
      [ID, field(2, 's', 'string'), field(3, 'l', list(5, 'long')), field(4, 'd', 'decimal(20, 2)')],
      {
        properties: { ...Object.fromEntries(enabled), 'write.parquet.bloom-filter-max-bytes': '32' },
      },
    );
    const rows = range(3).map(([i]) => [i, `é${i}`, [BigInt(i), null], BigInt(-100 * i)]);
    const files = await writeRows(table, rows);
    const bytes = await table.io.read(files[0].filePath);
    const [group] = readThrift(bytes.subarray(-footerSize(bytes)!))[4] as any[];
    const filters = group[1].map(
      ({ 3: meta }: any) => meta[14] && toHex(bytes.subarray(meta[14], meta[14] + meta[15])),
    );
    expect(filters).toEqual([
      undefined,
      '15401c1c00001c1c00001c1c0000000028004001004040040000508081000000000418404000040420100000600001',
      '15401c1c00001c1c00001c1c0000000002100800000406002400020000060210004004000000984040002020410000',
      '15401c1c00001c1c00001c1c0000000048000400180800000088100010001800040820500000108082000030800000',
    ]);
    expect(await readRows(table, files)).toEqual(rows);
  });

  it('stores each type as the spec says (pitfall 36)', async () => {
    const types = ['decimal(1, 0)', 'decimal(18, 2)', 'decimal(19, 2)', 'uuid', 'time', 'timestamp', 'timestamptz'];
    const table = memoryTable(types.map((type, i) => field(0, `c${i}`, type)));
    const [file] = await writeRows(table, [types.map(() => null)]);
    expect(leavesOf(readFooter(await table.io.read(file.filePath)).fields)).toMatchObject([
      { physical: 'INT32', annotation: { kind: 'decimal', precision: 1, scale: 0 } },
      { physical: 'INT64', annotation: { kind: 'decimal', precision: 18, scale: 2 } },
      { physical: 'FIXED_LEN_BYTE_ARRAY', length: 9 },
      { physical: 'FIXED_LEN_BYTE_ARRAY', length: 16, annotation: { kind: 'uuid' } },
      { physical: 'INT64', annotation: { kind: 'time', unit: 6, utc: false } },
      { physical: 'INT64', annotation: { kind: 'timestamp', unit: 6, utc: false } },
      { physical: 'INT64', annotation: { kind: 'timestamp', unit: 6, utc: true } },
    ]);
  });

  it.each(
    ['uncompressed', 'snappy', 'gzip', 'brotli', 'lz4', 'ZSTD'].map(
      (name, i) => [name, [0, 1, 2, 4, 5, 6][i]] as const,
    ),
  )('is compressed with %s on request', async (name, codec) => {
    const table = memoryTable([ID], { properties: { 'write.parquet.compression-codec': name } });
    const files = await writeRows(table, range(3));
    expect(readFooter(await table.io.read(files[0].filePath)).rowGroups[0].chunks[0].codec).toBe(codec);
    expect(await readRows(table, files)).toEqual(range(3));
  });

  it('ends at the target size, and records where its row groups start', async () => {
    const properties = {
      'write.parquet.row-group-size-bytes': '1',
      'write.target-file-size-bytes': '800',
      'write.parquet.compression-codec': 'uncompressed',
    };
    const table = memoryTable([ID], { properties });
    const files = await writeRows(table, range(450));
    expect(files.map((file) => file.recordCount)).toEqual([200, 200, 50]);
    const { rowGroups } = readFooter(await table.io.read(files[0].filePath));
    expect(files[0].splitOffsets).toEqual([4, rowGroups[1].chunks[0].start]);
    expect(await readRows(table, files)).toEqual(range(450));
  });

  it('is not written for no rows', async () => {
    expect(await writeRows(memoryTable([ID]), [])).toEqual([]);
  });
});

describe('metrics', () => {
  it('count and bound every primitive outside lists and maps (pitfall 19)', async () => {
    const fields = [
      field(1, 's', 'string'),
      field(2, 'p', struct(field(4, 'x', 'float'))),
      field(3, 'l', list(5, 'int')),
    ];
    const table = memoryTable(fields, { properties: { 'write.metadata.metrics.column.s': 'truncate(2)' } });
    const [file] = await writeRows(table, [
      ['abc', [1], [1]],
      [null, [NaN], null],
      ['abb', null, []],
    ]);
    expect([...file.columnSizes!.keys()]).toEqual([1, 4, 5]);
    expect(
      [file.valueCounts, file.nullValueCounts, file.nanValueCounts, file.lowerBounds, file.upperBounds].map(byId),
    ).toEqual([{ 1: 3, 4: 3 }, { 1: 1, 4: 1 }, { 4: 1 }, { 1: '6162', 4: '0000803f' }, { 1: '6163', 4: '0000803f' }]);
  });

  it.each([
    [{ 'write.metadata.metrics.default': 'none' }, [3], [3]],
    [{ 'write.metadata.metrics.default': 'counts', 'write.metadata.metrics.column.a': 'full' }, [1, 2, 3], [1, 3]],
    [{ 'write.metadata.metrics.max-inferred-column-defaults': '1' }, [1, 3], [1, 3]],
    [{ 'write.metadata.metrics.column.sorted': 'none' }, [1, 2], [1, 2]],
  ])('follow the modes %j', async (properties, counted, bounded) => {
    const sortBy = [{ column: ['sorted'], transform: IDENTITY, direction: 'asc', nullOrder: 'nulls-first' } as const];
    const table = memoryTable(
      ['a', 'b', 'sorted'].map((name) => field(0, name, 'int')),
      { properties, sortBy },
    );
    const [file] = await writeRows(table, [[1, 2, 3]]);
    expect([[...file.valueCounts!.keys()], [...file.upperBounds!.keys()]]).toEqual([counted, bounded]);
  });
});

describe('layout', () => {
  const partitionBy = [{ column: ['a b'], transform: IDENTITY }];

  it('has a file for each partition, under an escaped path (pitfall 39)', async () => {
    const table = memoryTable([field(1, 'a b', 'string')], { partitionBy });
    const files = await writeRows(table, [['x/y+z'], [null], ['null'], ['x/y+z']]);
    expect(files.map(({ partition, recordCount }) => [...partition, recordCount])).toEqual([
      ['x/y+z', 2],
      [null, 1],
      ['null', 1],
    ]);
    expect(files[0].filePath).toMatch(
      /^bergy:\/\/w\/db\/t\/data\/a\+b=x%2Fy%2Bz\/00000-0-[0-9a-f-]{36}-00001\.parquet$/,
    );
  });

  const ENTROPY = '[01]{4}/[01]{4}/[01]{4}/[01]{8}';
  it.each([
    [{ 'write.data.path': 'bergy://w/other/' }, 'w/other/a\\+b=v/00000'],
    [{ 'write.object-storage.enabled': 'true' }, `t/data/${ENTROPY}/a\\+b=v/00000`],
    [
      { 'write.object-storage.enabled': 'true', 'write.object-storage.partitioned-paths': 'false' },
      `t/data/${ENTROPY}-00000`,
    ],
    [
      { 'write.object-storage.enabled': 'true', 'write.data.path': 'bergy://w/other' },
      `other/${ENTROPY}/db/t/a\\+b=v/00000`,
    ],
  ])('follows %j', async (properties, pattern) => {
    const [file] = await writeRows(memoryTable([field(1, 'a b', 'string')], { partitionBy, properties }), [['v']]);
    expect(file.filePath).toMatch(new RegExp(pattern));
  });

  it('sorts across batches by the sort order', async () => {
    const table = memoryTable([ID, field(2, 's', 'string')], {
      sortBy: [
        { column: ['id'], transform: { kind: 'truncate', width: 10 }, direction: 'desc', nullOrder: 'nulls-last' },
        { column: ['s'], transform: IDENTITY, direction: 'asc', nullOrder: 'nulls-first' },
      ],
    });
    const batches = [
      [
        [null, 'a'],
        [1, 'b'],
      ],
      [
        [12, 'z'],
        [2, null],
        [3, 'a'],
      ],
    ].map((rows) => batchOfRows(rows, 2));
    const files = await writeDataFiles(table, batches, testJob());
    expect(files).toMatchObject([{ sortOrderId: 1 }]);
    expect(await readRows(table, files)).toEqual([
      [12, 'z'],
      [2, null],
      [3, 'a'],
      [1, 'b'],
      [null, 'a'],
    ]);
  });

  it('sorts more rows than it can hold into files that do not overlap, and leaves no other file', async () => {
    const table = memoryTable([ID, field(2, 'bulk', 'string'), field(3, 'n', 'int')], {
      sortBy: [{ column: ['id'], transform: IDENTITY, direction: 'desc', nullOrder: 'nulls-last' }],
      properties: { 'write.target-file-size-bytes': '1' },
    });
    const rows = range(12_000).map(([n]) => [n % 50 === 0 ? null : (n * 7919) % 3001, 'x'.repeat(10_000), n]);
    const batches = range(12).map(([i]) => batchOfRows(rows.slice(1000 * i, 1000 * (i + 1)), 3));
    const onFile = vi.fn();
    const files = await writeDataFiles(table, batches, testJob({ codecs: inlineRunner }), { onFile });
    const read = await readRows(table, files, { fields: [ID, field(3, 'n', 'int')] });
    const descending = (a: any, b: any) => (b ?? -1) - (a ?? -1);
    expect(read.map(([id]) => id)).toEqual(rows.map(([id]) => id).sort(descending));
    expect(read.toSorted((a: any, b: any) => a[1] - b[1])).toEqual(rows.map(([id, , n]) => [id, n]));
    expect(onFile.mock.calls.length).toBeGreaterThan(files.length + 1);
    expect(await table.io.list('bergy://w/db/t/data')).toHaveLength(files.length);
  }, 30_000);

  it('encodes rows while more arrive, and still writes one file for each partition', async () => {
    const table = memoryTable([ID, field(2, 'bulk', 'string')], {
      partitionBy: [{ column: ['id'], transform: IDENTITY }],
    });
    const job = testJob({ codecs: { ...inlineRunner } });
    const encodes = vi.spyOn(job.codecs, 'run');
    function* batches() {
      const columns = [
        { values: Int32Array.from(range(1000), ([i]) => i % 10), nulls: null },
        { values: range(1000).map(([i]) => `${i}`.padEnd(15_000, 'x')), nulls: null },
      ];
      for (let i = 0; i < 6; i++) yield { length: 1000, columns };
      expect(encodes).toHaveBeenCalled();
    }
    const files = await writeDataFiles(table, batches(), job);
    expect(files.map((file) => file.recordCount)).toEqual(Array(10).fill(600));
  });
});

describe('failure', () => {
  const required = { required: true };
  it.each([
    ['c', field(1, 'c', 'int', required), null],
    ['c.x', field(1, 'c', struct(field(2, 'x', 'int', required))), [null]],
    ['c.element', field(1, 'c', list(2, 'int', true)), [1, null]],
    ['c.key', field(1, 'c', map(2, 'int', 3, 'int')), [[null, 1]]],
    [
      'c.value.x',
      field(1, 'c', map(2, 'int', 3, struct(field(4, 'x', 'int', required)))),
      [
        [1, null],
        [2, [null]],
      ],
    ],
  ])('names %s when it is required and null', async (name, column, value) => {
    await expect(writeRows(memoryTable([column]), [[value]])).rejects.toMatchObject({
      code: 'EXECUTION',
      message: expect.stringContaining(`Column ${name} is required`),
    });
  });

  it('reports a location before writing to it', async () => {
    const table = memoryTable([ID]);
    const write = vi.spyOn(table.io, 'write').mockRejectedValue(new Error('full'));
    const onFile = vi.fn();
    await expect(writeDataFiles(table, [batchOfRows([[1]], 1)], testJob(), { onFile })).rejects.toThrow('full');
    expect(onFile.mock.calls).toEqual([[write.mock.calls[0][0]]]);
  });

  it.each([{ 'write.format.default': 'csv' }, { 'write.parquet.compression-codec': 'lzo' }])(
    'refuses %j',
    async (properties) => {
      await expect(writeRows(memoryTable([ID], { properties }), [[1]])).rejects.toMatchObject({ code: 'UNSUPPORTED' });
    },
  );
});

describe('position delete files', () => {
  const partitionBy = [{ column: ['id'], transform: IDENTITY }];
  const dataFile = (name: string, id: number) => ({
    filePath: `bergy://w/db/t/data/id=${id}/${name}.parquet`,
    specId: 0,
    partition: [id],
  });
  const [a, b, c] = [dataFile('a', 1), dataFile('b', 1), dataFile('c', 2)];
  const deletes = [
    { file: b, positions: [10n, 9n, 9n] },
    { file: c, positions: [] },
    { file: a, positions: [3] },
    { file: b, positions: [0] },
  ];

  it('cover one data file each, which their bounds name in full', async () => {
    const files = await writePositionDeletes(memoryTable([ID], { partitionBy }), deletes, testJob());
    expect(files).toMatchObject(
      [3, 1].map((recordCount) => ({ content: 'position-deletes', partition: [1], recordCount })),
    );
    expect(files[0].filePath).toMatch(/\/id=1\/.*-00001-deletes\.parquet$/);
    expect(files.map((file) => decodeUtf8(file.upperBounds!.get(DELETE_FILE_PATH.id)!))).toEqual([
      b.filePath,
      a.filePath,
    ]);
  });

  it('cover a partition on request, sorted by path and position', async () => {
    const table = memoryTable([ID], { partitionBy, properties: { 'write.delete.granularity': 'partition' } });
    const files = await writePositionDeletes(table, deletes, testJob());
    expect(files.map((file) => file.lowerBounds)).toEqual([undefined]);
    expect(await readRows(evolve(table, [DELETE_FILE_PATH, DELETE_FILE_POS]), files)).toEqual([
      [a.filePath, 3n],
      [b.filePath, 0n],
      [b.filePath, 9n],
      [b.filePath, 10n],
    ]);
  });
});

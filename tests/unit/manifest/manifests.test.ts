import { describe, expect, it, vi } from 'vitest';
import { readAvro, writeAvro } from '../../../src/formats/avro/container';
import { BoundedCache } from '../../../src/io/bounded-cache';
import { readManifest, readManifestList } from '../../../src/manifest/read';
import { currentSnapshot } from '../../../src/spec/metadata';
import { toHex } from '../../../src/spec/text';
import { cloningRunner, testJob } from '../../support/job';
import {
  dataFile,
  emptyTable,
  metricsOf,
  nameOf,
  planOf,
  ROOT,
  schemaJson,
  snapshotOf,
  where,
  withSnapshot,
} from '../../support/manifests';

/** Rewrites a file as another writer might have made it. */
async function rewrite(table: any, path: string, edit: (file: any) => void, codec?: any) {
  const { schema, records, metadata } = readAvro(await table.io.read(path));
  const file = {
    schema: schema as any,
    records,
    header: new Map([...metadata].filter(([key]) => !key.startsWith('avro.'))),
  };
  edit(file);
  await table.io.delete(path);
  await table.io.write(path, writeAvro(file.schema, file.records, { metadata: file.header, codec }));
}

const fieldOf = (record: any, name: string) => record.fields.find((field: any) => field.name === name);
const dropFields = (record: any, pattern: RegExp) =>
  (record.fields = record.fields.filter((field: any) => !pattern.test(field.name)));
const listOf = (table: any) => readManifestList(table, currentSnapshot(table.metadata)!, testJob());
const LIST = `${ROOT}/metadata/snap-1.avro`;
const existing = (name: string, number: bigint) =>
  ({
    status: 'existing',
    dataFile: dataFile(name),
    snapshotId: 9n,
    sequenceNumber: number,
    fileSequenceNumber: number,
  }) as const;

describe('writing', () => {
  it.each([1, 2])('gives back in v%i every partition type and every metric', async (version) => {
    const types = [
      'boolean',
      'int',
      'long',
      'float',
      'double',
      'decimal(9,2)',
      'decimal(9,2)',
      'date',
      'time',
      'timestamp',
      'timestamptz',
      'string',
      'uuid',
      'fixed[2]',
      'binary',
    ];
    const values = [
      true,
      -1,
      2n ** 62n + 1n,
      NaN,
      -0,
      -128n,
      5n,
      -3,
      4n,
      -5n,
      6n,
      '😀',
      'f79c3e09-677c-4bbd-a479-3f349cb785e7',
      Uint8Array.of(0, 255),
      Uint8Array.of(),
    ];
    const empty = emptyTable(
      types.map((type, i) => `c${i} ${type}`),
      [types.map((_, i): any => [`c${i}`, 'identity', i + 1])],
      { 'format-version': version },
    );
    const files = [
      dataFile('a', {
        ...metricsOf(empty, [values]),
        partition: values,
        columnSizes: new Map([[1, 2 ** 40]]),
        splitOffsets: [4],
        sortOrderId: 0,
      }),
      dataFile('b', { partition: values.map(() => null) }),
    ];
    const { table, manifests } = await snapshotOf(empty, [files]);
    expect(await listOf(table)).toEqual(manifests);
    expect((await readManifest(table, manifests[0], testJob())).map((entry) => entry.dataFile)).toEqual(files);
    expect(manifests[0].manifestLength).toBe((await table.io.read(manifests[0].manifestPath)).length);
  });

  it('summarises partitions in the result type, and counts files and rows (pitfall 37)', async () => {
    const empty = emptyTable(
      ['s string', 'x double'],
      [
        [
          ['s_bucket', 'bucket[8]', 1],
          ['x', 'identity', 2],
        ],
      ],
    );
    const files = [
      [5, NaN],
      [2, 0],
      [null, -0],
    ].map((partition, i) => dataFile(`f${i}`, { partition, recordCount: 10 }));
    const [manifest] = await listOf((await snapshotOf(empty, [files])).table);
    expect(manifest).toMatchObject({
      addedFilesCount: 3,
      addedRowsCount: 30,
      existingFilesCount: 0,
      minSequenceNumber: 1n,
    });
    expect(
      manifest.partitions!.map((each) => [
        each.containsNull,
        each.containsNan,
        toHex(each.lowerBound!),
        toHex(each.upperBound!),
      ]),
    ).toEqual([
      [true, false, '02000000', '05000000'],
      [false, true, '0000000000000080', '0000000000000000'],
    ]);
  });

  it('escapes partition names, writes a day as a date, and fills the header (pitfall 11)', async () => {
    const empty = emptyTable(
      ['s string', 't timestamp'],
      [
        [
          ['a.b', 'identity', 1],
          ['1st', 'day', 2],
          ['__proto__', 'bucket[2]', 1],
        ],
      ],
    );
    const { table, manifests } = await snapshotOf(empty, [[dataFile('f', { partition: ['x', 19723, 1] })]]);
    const { schema, metadata } = readAvro(await table.io.read(manifests[0].manifestPath));
    expect(fieldOf(fieldOf(schema, 'data_file').type, 'partition').type.fields.slice(0, 2)).toEqual([
      { name: 'a_x2Eb', type: ['null', 'string'], default: null, 'field-id': 1000, 'iceberg-field-name': 'a.b' },
      {
        name: '_1st',
        type: ['null', { type: 'int', logicalType: 'date' }],
        default: null,
        'field-id': 1001,
        'iceberg-field-name': '1st',
      },
    ]);
    expect(Object.fromEntries(metadata)).toMatchObject({
      'avro.codec': 'deflate',
      'schema-id': '0',
      'partition-spec-id': '0',
      'format-version': '2',
      content: 'data',
    });
    expect(JSON.parse(metadata.get('partition-spec')!)).toHaveLength(3);
    expect((await readManifest(table, manifests[0], testJob()))[0].dataFile.partition).toEqual(['x', 19723, 1]);
  });

  it('refuses to copy an entry without its sequence number (pitfall 9)', async () => {
    await expect(
      snapshotOf(emptyTable(['a int']), [[{ status: 'existing', dataFile: dataFile('f') }]]),
    ).rejects.toThrow('sequence number');
  });

  it('counts the entries of an old manifest before it lists it again', async () => {
    const first = await snapshotOf(emptyTable(['a int']), [[dataFile('a'), dataFile('b')]]);
    const second = await snapshotOf(
      first.table,
      [],
      [{ ...first.manifests[0], addedFilesCount: undefined, addedRowsCount: undefined }],
    );
    expect(await listOf(second.table)).toEqual(first.manifests);
  });
});

describe('reading', () => {
  it.each([true, false])('finds a count under its older name, with ids: %s (pitfall 7)', async (hasIds) => {
    const { table } = await snapshotOf(emptyTable(['a int']), [[dataFile('f')]]);
    await rewrite(table, LIST, ({ schema, records }) => {
      fieldOf(schema, 'added_files_count').name = 'added_data_files_count';
      records[0].added_data_files_count = 1;
      if (!hasIds) for (const field of schema.fields) delete field['field-id'];
    });
    expect((await listOf(table))[0].addedFilesCount).toBe(1);
  });

  it('reads a manifest whose counts are null and whose length is wrong (pitfall 7)', async () => {
    const { table } = await snapshotOf(emptyTable(['a int'], [[]], { 'format-version': 1 }), [[dataFile('f')]]);
    await rewrite(table, LIST, ({ records }) =>
      Object.assign(records[0], { added_files_count: null, manifest_length: 3 }),
    );
    expect((await planOf(table)).counters).toMatchObject({ filesTotal: 1, filesPlanned: 1 });
  });

  it('inherits for added entries alone, and never scans a deleted one (pitfall 9)', async () => {
    const entries = [dataFile('new'), existing('old', 3n), { ...existing('gone', 2n), status: 'deleted' as const }];
    const { table, manifests } = await snapshotOf(emptyTable(['a int']), [entries]);
    await rewrite(table, manifests[0].manifestPath, ({ records }) => (records[0].snapshot_id = null));
    const read = await readManifest(table, { ...manifests[0], sequenceNumber: 7n }, testJob());
    expect(read.map((each) => [each.snapshotId, each.sequenceNumber, each.fileSequenceNumber])).toEqual([
      [101n, 7n, 7n],
      [9n, 3n, 3n],
      [9n, 2n, 2n],
    ]);
    expect(manifests[0].minSequenceNumber).toBe(3n);
    expect((await planOf(table)).tasks.map((task) => nameOf(task.file))).toEqual(['new', 'old']);
  });

  it('reads a v1 manifest in a v2 table as data with sequence number 0 (pitfall 8)', async () => {
    const v1 = await snapshotOf(emptyTable(['a int'], [[]], { 'format-version': 1 }), [
      [dataFile('a'), existing('b', 0n)],
    ]);
    const upgraded = { ...v1.table, metadata: { ...v1.table.metadata, formatVersion: 2 as const } };
    const { tasks } = await planOf((await snapshotOf(upgraded, [[dataFile('c')]], v1.manifests)).table);
    expect(tasks.map(({ file, sequenceNumber }) => [nameOf(file), file.content, sequenceNumber])).toEqual([
      ['c', 'data', 2n],
      ['a', 'data', 0n],
      ['b', 'data', 0n],
    ]);
  });

  it('inherits for entries that have only a status and a file (pitfall 8)', async () => {
    const { table, manifests } = await snapshotOf(emptyTable(['a int']), [[dataFile('a')]]);
    await rewrite(table, manifests[0].manifestPath, ({ schema }) => dropFields(schema, /snapshot_id|sequence_number/));
    expect(await readManifest(table, manifests[0], testJob())).toMatchObject([
      { snapshotId: 101n, sequenceNumber: 1n, fileSequenceNumber: 1n },
    ]);
  });

  it.each(['null', 'deflate', 'snappy'])('decodes alike under the %s codec (pitfall 10)', async (codec) => {
    const { table, manifests } = await snapshotOf(emptyTable(['a int']), [[dataFile('a')]]);
    await rewrite(table, manifests[0].manifestPath, () => {}, codec);
    expect((await readManifest(table, manifests[0], testJob()))[0].dataFile).toEqual(dataFile('a'));
  });

  it('matches partition fields by id, and takes a day as a plain int (pitfall 11)', async () => {
    const empty = emptyTable(
      ['t timestamp', 'n int'],
      [
        [
          ['t_day', 'day', 1],
          ['n', 'identity', 2],
        ],
      ],
    );
    const { table, manifests } = await snapshotOf(empty, [[dataFile('a', { partition: [19723, 7] })]]);
    await rewrite(table, manifests[0].manifestPath, ({ schema, records }) => {
      fieldOf(fieldOf(schema, 'data_file').type, 'partition').type.fields = [
        { name: 't_day', type: 'int', 'field-id': 1001 },
        { name: 'n', type: 'int', 'field-id': 1000 },
      ];
      records[0].data_file.partition = { t_day: 7, n: 19723 };
    });
    expect((await readManifest(table, manifests[0], testJob()))[0].dataFile.partition).toEqual([19723, 7]);
  });

  it('types partition values by the schema that is asked for (pitfall 20)', async () => {
    const schemas = [schemaJson(['a int']), schemaJson(['a long'], 1)];
    const { table, manifests } = await snapshotOf(emptyTable([], [[['a', 'identity', 1]]], { schemas }), [
      [dataFile('f', { partition: [34] })],
    ]);
    const partitionAs = async (i: number) =>
      (await readManifest(table, manifests[0], testJob(), { schema: table.metadata.schemas[i] }))[0].dataFile.partition;
    expect([await partitionAs(0), await partitionAs(1)]).toEqual([[34], [34n]]);
  });

  it('takes the spec of an embedded v1 manifest from its header', async () => {
    const empty = emptyTable(['a int'], [[], [['a', 'identity', 1]]], { 'format-version': 1 });
    const { manifests } = await snapshotOf(empty, [
      [1, 2].map((a) => dataFile(`f${a}`, { specId: 1, partition: [a] })),
    ]);
    const table = withSnapshot(empty, {
      snapshotId: 5n,
      sequenceNumber: 0n,
      timestampMs: 1,
      summary: new Map(),
      manifests: [manifests[0].manifestPath],
    });
    expect((await planOf(table, where(table, 'a', 'eq', 2))).tasks.map((task) => nameOf(task.file))).toEqual(['f2']);
  });

  it('numbers the rows of a v3 manifest from its first row id', async () => {
    const { table, manifests } = await snapshotOf(emptyTable(['a int']), [
      [dataFile('a', { recordCount: 3 }), dataFile('b')],
    ]);
    const entries = await readManifest(table, { ...manifests[0], firstRowId: 10n }, testJob());
    expect(entries.map((entry) => entry.dataFile.firstRowId)).toEqual([10n, 13n]);
  });

  it('names a manifest list that refers to an unknown partition spec', async () => {
    const { manifests } = await snapshotOf(emptyTable(['a int']), [[dataFile('a')]]);
    const { table } = await snapshotOf(emptyTable(['a int']), [], [{ ...manifests[0], partitionSpecId: 7 }]);
    await expect(planOf(table)).rejects.toMatchObject({ code: 'CORRUPT', location: LIST });
  });

  it('names a file that is missing, cut short or of another kind', async () => {
    const { table, manifests } = await snapshotOf(emptyTable(['a int']), [[dataFile('a')]]);
    const location = manifests[0].manifestPath;
    const bytes = await table.io.read(location);
    await table.io.delete(location);
    await expect(planOf(table)).rejects.toMatchObject({ code: 'NOT_FOUND', location });
    for (const wrong of [bytes.slice(0, -20), await table.io.read(LIST)]) {
      await table.io.write(location, wrong);
      await expect(planOf(table)).rejects.toMatchObject({ code: 'CORRUPT', location });
      await table.io.delete(location);
    }
  });

  it('hands a large manifest to the codec workers, and decodes only the wanted metrics', async () => {
    const empty = emptyTable(['a int', 'b int'], [[]], {
      properties: { 'write.manifest.compression-codec': 'uncompressed' },
    });
    const files = Array.from({ length: 400 }, (_, i) => dataFile(`f${i}`, metricsOf(empty, [[i, i]])));
    const { table, manifests } = await snapshotOf(empty, [files]);
    const run = vi.fn(cloningRunner.run);
    const job = testJob({ codecs: { parallelism: 1, run } as any });
    const boundsOf = async (columns?: number[]) => [
      ...((await readManifest(table, manifests[0], job, { columns }))[0].dataFile.lowerBounds?.keys() ?? []),
    ];
    expect([
      await boundsOf([]),
      await boundsOf([2]),
      await boundsOf([2]),
      await boundsOf(),
      await boundsOf([1]),
    ]).toEqual([[], [2], [2], [1, 2], [1]]);
    expect(run).toHaveBeenCalledTimes(3);
  });
});

describe('the cache', () => {
  it('keeps apart two warehouses that have the same paths and ids', async () => {
    for (const name of ['first', 'other']) {
      const { table } = await snapshotOf(emptyTable(['a int']), [[dataFile(name)]]);
      expect(nameOf((await planOf(table)).tasks[0].file)).toBe(name);
    }
  });

  it('drops what was used least recently', () => {
    const cache = new BoundedCache<number>(10);
    cache.set('a', 1, 4);
    cache.set('b', 2, 4);
    cache.get('a');
    cache.set('c', 3, 4);
    cache.set('huge', 4, 11);
    expect(['a', 'b', 'c', 'huge'].map((key) => cache.get(key))).toEqual([1, undefined, 3, undefined]);
  });
});

import { describe, expect, it } from 'vitest';
import { rowsOf } from '../../../src/formats/columns/batch';
import { decodeBlock, fetchBlocks, openDataFile } from '../../../src/formats/data-file';
import { hash, murmur128 } from '../../../src/formats/sketches/murmur128';
import { FileProjector } from '../../../src/scan/project';
import { testJob } from '../../support/job';
import { openStore } from '../../support/retention';

type Store = Awaited<ReturnType<typeof openStore>>;

const metadataOf = async (db: Store) =>
  (await db.warehouse.catalog.loadTable({ namespace: ['db'], name: 't' }, testJob())).metadata;

async function distinctCounts(db: Store, args = '') {
  const path = await db.value(`CALL system.compute_table_stats('t'${args})`);
  const { blobMetadata } = (await metadataOf(db)).statistics.find((file) => file.statisticsPath === path)!;
  return Object.fromEntries(blobMetadata.map(({ fields, properties }) => [fields[0], Number(properties.get('ndv'))]));
}

it.each([
  ['', '0000000000000000'],
  ['hello', 'cbd8a7b341bd9b02'],
  ['The quick brown fox jumps over the lazy dog', 'e34bbc7bbc071b6c'],
])("hashes '%s' as MurmurHash3 does", (text, expected) => {
  murmur128(new TextEncoder().encode(`__${text}__`), 2, 2 + text.length, 0);
  expect([hash.high, hash.low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('')).toBe(expected);
});

describe('compute_table_stats', () => {
  it('counts the live values of primitive columns, of any snapshot', async () => {
    const db = await openStore(`CREATE TABLE t (id INT, name STRING, s STRUCT<a: INT, b: DECIMAL(5, 1)>, l ARRAY<INT>)
      TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')`);
    expect(await db.rows(`CALL system.compute_table_stats('t')`)).toEqual([]);
    await db.sql(`INSERT INTO t VALUES (1, 'a', struct(1, 1.5), NULL), (2, NULL, NULL, NULL), (3, 'b', struct(1, 2.5), NULL);
      INSERT INTO t VALUES (1, 'c', NULL, NULL); DELETE FROM t WHERE id = 3`);
    expect(await distinctCounts(db)).toEqual({ 1: 2, 2: 2 });
    expect(await distinctCounts(db, `, ${(await db.ids())[0]}, array('s.b', 'id', 's.a', 'id')`)).toEqual({
      1: 3,
      5: 1,
      6: 2,
    });
    await db.sql(`CALL system.compute_table_stats('t')`);
    expect((await metadataOf(db)).statistics).toHaveLength(2);
    expect((await db.rows(`CALL system.expire_snapshots('t', now())`))[0][5]).toBe('1');
  });

  it('estimates many values to within 5%, whatever files they are in', async () => {
    const counts = [];
    for (const layout of ['', 'PARTITIONED BY (bucket(5, id))']) {
      const db = await openStore(
        `CREATE TABLE t ${layout} AS SELECT id, concat('n', id % 30000) AS name FROM range(60000)`,
      );
      counts.push(await distinctCounts(db));
    }
    expect(counts[0]).toEqual(counts[1]);
    expect(Math.abs(counts[0][1] / 60_000 - 1)).toBeLessThan(0.05);
    expect(Math.abs(counts[0][2] / 30_000 - 1)).toBeLessThan(0.05);
  });

  it.each([
    [`columns => array('nmae')`, 'ANALYSIS', 'no column named nmae'],
    [`columns => array('l')`, 'ANALYSIS', 'Cannot count'],
    [`columns => array('l.element')`, 'ANALYSIS', 'Cannot count'],
    ['columns => array()', 'ANALYSIS', 'no primitive column'],
    ['snapshot_id => 7', 'NOT_FOUND', 'no snapshot 7'],
  ])('refuses %s', async (argument, code, words) => {
    const db = await openStore(`CREATE TABLE t AS SELECT 'a' AS name, array(1) AS l`);
    expect(await db.error(`CALL system.compute_table_stats('t', ${argument})`)).toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
  });

  it('leaves no file if its snapshot expires first', async () => {
    const db = await openStore('CREATE TABLE t AS SELECT 1 AS id');
    const computing = await db.pausedAt('write', `CALL system.compute_table_stats('t')`);
    await db.sql(`INSERT INTO t VALUES (2); CALL system.expire_snapshots('t', now())`);
    await expect(computing.finish()).rejects.toMatchObject({ code: 'COMMIT_CONFLICT' });
    expect(db.stored(/stats$/)).toEqual([]);
  });
});

describe('compute_partition_stats', () => {
  it('writes a sorted row for each partition of each spec, once for a snapshot', async () => {
    const db = await openStore(`CREATE TABLE t (id INT, p STRING) PARTITIONED BY (p)
        TBLPROPERTIES ('format-version' = '3', 'write.delete.mode' = 'merge-on-read');
      INSERT INTO t VALUES (1, 'b'), (2, 'b'), (3, NULL); ALTER TABLE t ADD PARTITION FIELD id;
      INSERT INTO t VALUES (4, 'a'); DELETE FROM t WHERE id = 1`);
    const filePath = await db.value(`CALL system.compute_partition_stats('t')`);
    const stored = db.stored();
    expect(await db.value(`CALL system.compute_partition_stats('t')`)).toBe(filePath);
    expect(db.stored()).toEqual(stored);

    const field = (id: number, kind: string, fields?: object[]): any => ({
      id,
      name: '',
      required: false,
      type: { kind, fields },
    });
    const fields = [
      field(1, 'struct', [field(1000, 'string'), field(1001, 'int')]),
      ...[2, 3, 6, 7, 13, 12].map((id) => field(id, 'long')),
    ];
    const file = await openDataFile(db.io, { filePath, fileFormat: 'PARQUET', fileSizeInBytes: 0 }, {});
    const projector = new FileProjector(file.stored, { location: filePath });
    const { value: block } = await fetchBlocks(
      file,
      fields.map((each) => projector.project(each)),
    ).next();
    const ids = (await db.ids()).map(BigInt);
    expect(rowsOf(await decodeBlock(block))).toEqual([
      [[null, null], 0n, 1n, 0n, 0n, 0n, ids[0]],
      [['a', 4], 1n, 1n, 0n, 0n, 0n, ids[1]],
      [['b', null], 0n, 2n, 1n, 0n, 1n, ids[2]],
    ]);
  });

  it('refuses a table that was never partitioned', async () => {
    const db = await openStore('CREATE TABLE t AS SELECT 1 AS id');
    expect((await db.error(`CALL system.compute_partition_stats('t')`)).message).toContain('not partitioned');
  });
});

import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { metadataText } from '../../../src/catalog/metadata-file';
import { readPages } from '../../../src/formats/parquet/pages';
import { i32, struct, writeThrift } from '../../../src/formats/parquet/thrift';
import { MemoryIO } from '../../../src/io/memory';
import { memoryWarehouse } from '../../../src/session/warehouse';
import { openSession } from '../../support/session';
import { GROWTHS, nest, NESTINGS } from '../../support/sizes';

const MIB = 2 ** 20;

describe('a stated limit', () => {
  it('on SQL text counts bytes, and lets 16 MiB through', async () => {
    const db = openSession();
    const statement = (filler: string, count: number) => `SELECT 1 --${filler.repeat(count)}`;
    expect(await db.value(statement('x', 16 * MIB - 11))).toBe(1);
    expect((await db.error(statement('x', 16 * MIB - 10))).code).toBe('LIMIT');
    expect((await db.error(statement('é', 8 * MIB))).code).toBe('LIMIT');
  });

  it.each(Object.keys(NESTINGS))(
    'on nesting lets 190 levels of %s through, and refuses 201 and 20,000',
    async (name) => {
      const db = openSession();
      expect(Number(await db.value(NESTINGS[name](190)))).toBe(1);
      for (const depth of [201, 20_000]) {
        expect(await db.error(NESTINGS[name](depth))).toMatchObject({
          code: 'LIMIT',
          message: expect.stringContaining('200'),
        });
      }
    },
  );

  const deepTable = (depth: number, format: string) =>
    `CREATE OR REPLACE TABLE t (c ${nest(depth, 'struct<a: ', 'int', '>')}) TBLPROPERTIES ('write.format.default' = '${format}');
    INSERT INTO t VALUES (NULL); SELECT * FROM t`;

  it.each(['orc', 'avro'])('on types lets a table of 200 levels be written and read in %s', async (format) => {
    const db = openSession();
    expect(await db.rows(deepTable(200, format))).toEqual([[null]]);
    expect((await db.error(`ALTER TABLE t ADD COLUMN c${'.a'.repeat(199)}.b array<int>`)).code).toBe('LIMIT');
  });

  it('on types is 60 levels where Parquet is written', async () => {
    const db = openSession();
    expect(await db.rows(deepTable(60, 'parquet'))).toEqual([[null]]);
    expect(await db.error(deepTable(61, 'parquet'))).toMatchObject({
      code: 'LIMIT',
      hint: expect.stringContaining('orc'),
    });
  });

  it('on a metadata file stops unpacking at 256 MiB', async () => {
    const bomb = gzipSync(Buffer.alloc(257 * MIB, ' '), { level: 1 });
    // Its end is cut off, which only a reader that went on would notice.
    await expect(metadataText(bomb.subarray(0, -20), 'v1.gz.metadata.json')).rejects.toMatchObject({ code: 'LIMIT' });
  });

  it('on a page goes by its header, before anything is allocated', () => {
    const header = (size: number) =>
      writeThrift(struct({ 1: i32(0), 2: i32(size), 3: i32(0), 5: struct({ 1: i32(1) }) }));
    expect(readPages(header(512 * MIB), 1)).toHaveLength(1);
    expect(() => readPages(header(512 * MIB + 1), 1)).toThrow(expect.objectContaining({ code: 'LIMIT' }));
  });
});

describe('below the limits', () => {
  it.each(Object.keys(GROWTHS))('a statement may have many %s', async (name) => {
    const [db, size] = [openSession(), GROWTHS[name].large / 10];
    const steps = Object.values(GROWTHS[name].steps(size));
    for (const step of steps.slice(0, -1)) await db.sql(step);
    expect(Number(await db.value(steps.at(-1)!))).toBe(size);
  });
});

describe('a cycle of snapshots', () => {
  it('is an error wherever ancestors are followed, and the rows stay readable', async () => {
    const files = new MemoryIO();
    const db = openSession({ warehouse: memoryWarehouse({ files }) });
    await db.sql('CREATE TABLE t AS SELECT 1 AS n; INSERT INTO t VALUES (2)');
    const [first, second] = await db.column('SELECT snapshot_id FROM t.snapshots ORDER BY parent_id NULLS FIRST');
    const location = await db.value('SELECT max(file) FROM t.metadata_log_entries');
    const text = new TextDecoder().decode(await files.read(location));
    const looped = text.replace(new RegExp(`("snapshots":\\s*\\[\\s*\\{)`), `$1"parent-snapshot-id":${second},`);
    const copy = location.replace(/[^/]*$/, 'looped.metadata.json');
    await files.write(copy, new TextEncoder().encode(looped));
    await db.sql(`CALL system.register_table('looped', '${copy}')`);

    expect(await db.column('SELECT n FROM looped ORDER BY n')).toEqual([1, 2]);
    for (const statement of [
      'SELECT * FROM looped.history',
      "CALL system.ancestors_of('looped')",
      `CALL system.ancestors_of('looped', ${first})`,
      'SELECT * FROM looped.changes',
    ]) {
      expect(await db.error(statement), statement).toMatchObject({
        code: 'CORRUPT',
        message: expect.stringContaining('cycle'),
      });
    }
  });
});

import { describe, expect, it } from 'vitest';
import type { CommitStep } from '../../../src/commit/steps';
import { openDataFile } from '../../../src/formats/data-file';
import { FORMATS } from '../../../src/formats/registry';
import { leavesOf } from '../../../src/formats/stored';
import { addDropped } from '../../../src/io/dropped';
import { MemoryIO } from '../../../src/io/memory';
import { memoryWarehouse } from '../../../src/session/warehouse';
import { openSession } from '../../support/session';

const AT = 'bergy://local/lake/h';

async function hive(format = 'PARQUET', onStep?: (step: CommitStep) => unknown) {
  const files = new MemoryIO();
  const warehouse = memoryWarehouse({ files });
  const db = openSession({ warehouse });
  await db.sql(`CREATE TABLE h (id INT, s STRING) USING hive PARTITIONED BY (p STRING) STORED AS ${format} LOCATION '${AT}';
    INSERT INTO h VALUES (1, 'a', 'x'), (2, 'b', 'y'), (3, 'c', 'z')`);
  const writer = openSession({ warehouse, onStep: onStep as any });
  const paths = async (folder = AT) => (await files.list(folder)).map((path) => path.slice(folder.length + 1));
  const ids = (table = 'h') => db.column(`SELECT id FROM ${table} ORDER BY id`);
  return { db, writer, files, paths, ids };
}

describe.each(FORMATS.map(({ name }) => name))('in %s', (format) => {
  it('a Hive table is folders of files with no field ids and no partition columns', async () => {
    const { db, files, paths } = await hive(format);
    expect((await paths()).map((path) => path.replace(/\/.*\./, '/*.'))).toEqual(
      ['x', 'y', 'z'].map((p) => `p=${p}/*.${format.toLowerCase()}`),
    );
    const [filePath] = await files.list(AT);
    const { stored } = await openDataFile(files, { filePath, fileSizeInBytes: 0, fileFormat: format }, {});
    expect(leavesOf(stored.fields).map(({ name, id }) => [name, id])).toEqual([
      ['id', undefined],
      ['s', undefined],
    ]);
    expect(await db.rows("SELECT * FROM h WHERE p > 'x' AND s < 'c'")).toEqual([[2, 'b', 'y']]);
    expect(await db.rows(`CREATE TABLE again USING hive LOCATION '${AT}/'; SELECT * FROM again WHERE id = 3`)).toEqual([
      [3, 'c', 'z'],
    ]);
  });

  it('migrate rewrites no data, and a rename then loses none', async () => {
    const { db, files, ids } = await hive(format);
    const before = await files.list(AT);
    expect(await db.rows("CALL system.migrate('h')")).toEqual([['3']]);
    expect(await db.column('SELECT file_path FROM h.files ORDER BY 1')).toEqual(before);
    await db.sql(
      "ALTER TABLE h RENAME COLUMN s TO text; INSERT INTO h VALUES (4, 'd', 'x'); DELETE FROM h WHERE id = 3",
    );
    expect(await db.column('SELECT text FROM h ORDER BY id')).toEqual(['a', 'b', 'd']);
    if (format !== 'AVRO') expect((await db.sql('SELECT * FROM h WHERE id = 2')).stats.filesRead).toBe(1);
    expect(await ids('h_BACKUP_')).toEqual([1, 2, 3]);
  });
});

describe("a Hive table's weaknesses", () => {
  it('take a listing for each partition that a query may need', async () => {
    const { db } = await hive();
    await db.run(1, "SELECT * FROM h WHERE p <> 'y'");
    const { items } = await db.inspect.requests(1, { offset: 0, limit: 99 });
    expect(items.filter(({ operation }) => operation === 'list').map(({ location }) => location)).toEqual([
      `${AT}/p=x/`,
      `${AT}/p=z/`,
    ]);
    expect((await db.rows("EXPLAIN SELECT * FROM h WHERE p = 'y'"))[0].slice(1, 4)).toEqual(['partitions', '3', '1']);
    const { steps, predicates } = (await db.inspect.trace(1)).scans[0];
    expect([steps.map(({ step }) => step), predicates[0].byPartition]).toEqual([
      ['catalog', 'listings', 'data files'],
      true,
    ]);
  });

  it('let a reader see half of a write', async () => {
    const seen: unknown[] = [];
    const { writer, ids } = await hive('PARQUET', async () => seen.push(await ids()));
    await writer.sql("INSERT OVERWRITE h VALUES (7, '', 'x'), (8, '', 'new')");
    expect(seen).toEqual([
      [2, 3],
      [2, 3, 7],
      [2, 3, 7, 8],
    ]);
  });

  it('keep half of a write that fails', async () => {
    const { writer, ids, paths } = await hive('PARQUET', () => Promise.reject(new Error('power cut')));
    await writer.error("INSERT INTO h VALUES (7, '', 'x'), (8, '', 'y')");
    expect([await ids(), (await paths()).length]).toEqual([[1, 2, 3, 7], 4]);
  });

  it('lose a renamed column, and bring back a dropped one', async () => {
    const { db } = await hive();
    expect(await db.rows('ALTER TABLE h RENAME COLUMN s TO text; SELECT text FROM h WHERE id = 1')).toEqual([[null]]);
    await db.sql('ALTER TABLE h DROP COLUMN text; ALTER TABLE h ADD COLUMN S STRING');
    expect(await db.rows('SELECT * FROM h WHERE id = 1')).toEqual([[1, 'a', 'x']]);
  });
});

describe('a Hive table', () => {
  it('escapes folder names as Hive does, and reads an empty string back as null', async () => {
    const { db, paths } = await hive();
    await db.sql(`INSERT OVERWRITE h VALUES (4, '', 'a/b=c:d%41 é'), (5, '', NULL), (6, '', '')`);
    const folders = ['p=__HIVE_DEFAULT_PARTITION__', 'p=a%2Fb%3Dc%3Ad%2541 é', 'p=x', 'p=y', 'p=z'];
    expect([...new Set((await paths()).map((path) => path.split('/')[0]))]).toEqual(folders);
    expect(await db.column('SHOW PARTITIONS h')).toEqual(folders);
    expect(await db.column('SELECT p FROM h WHERE id > 3 ORDER BY id')).toEqual(['a/b=c:d%41 é', null, null]);
  });

  it('overwrites from its own rows, empties a named partition, and changes nothing if the query fails', async () => {
    const { db, ids, paths } = await hive();
    await db.sql(
      "INSERT OVERWRITE h SELECT id + 10, s, p FROM h WHERE p < 'z' UNION ALL SELECT * FROM h WHERE p = 'x'",
    );
    expect(await ids()).toEqual([1, 3, 11, 12]);
    await db.sql("INSERT OVERWRITE h PARTITION (p = 'x') SELECT id, s FROM h WHERE false");
    await db.error('INSERT OVERWRITE h SELECT 1 / (id - 3), s, p FROM h');
    expect([await ids(), (await paths()).length]).toEqual([[3, 12], 2]);
    await db.sql("ALTER TABLE h DROP PARTITION (p < 'z'); TRUNCATE TABLE h");
    expect([await db.column('SHOW PARTITIONS h'), await paths()]).toEqual([['p=z'], []]);
  });

  it('is made from a query, described, renamed and dropped', async () => {
    const { db, paths } = await hive();
    await db.sql(
      "CREATE TABLE c USING hive PARTITIONED BY (id) COMMENT 'copy' AS SELECT * FROM h; ALTER TABLE c RENAME TO d",
    );
    expect(await db.column('SHOW COLUMNS IN d')).toEqual(['s', 'p', 'id']);
    expect(await db.rows('DESCRIBE EXTENDED d')).toContainEqual(['Provider', 'hive', '']);
    const text = await db.value('SHOW CREATE TABLE d');
    expect(await db.rows(`DROP TABLE d; ${text}; SELECT * FROM d WHERE id = 2`)).toEqual([['b', 'y', 2]]);
    expect((await db.catalogs())[0].namespaces[0].tables.map(({ name, kind }) => [name, kind])).toEqual([
      ['d', 'hive'],
      ['h', 'hive'],
    ]);
    await db.sql('DROP TABLE h PURGE');
    expect(await paths()).toEqual([]);
  });

  it("infers the types of a folder's partitions, passes over hidden files, and finds new folders on request", async () => {
    const { db, files } = await hive();
    const bytes = await files.read((await files.list(AT))[0]);
    const put = (path: string) => files.write(`bergy://local/f/${path}`, bytes);
    await put('i=01/l=1/d=1/x=1/day=2024-03-01/ts=2024-03-01/m=1/000000_0');
    await put(
      `i=__HIVE_DEFAULT_PARTITION__/l=3000000000/d=1.5/x=${'9'.repeat(21)}/day=2024-03-02/ts=2024-03-01 10%3A00%3A00/m=one/000000_0`,
    );
    await Promise.all(['_SUCCESS', '.staging/i=2/a', '_temporary/0/a'].map(put));
    const { columns, rows } = await db.sql(
      "CREATE TABLE f USING hive LOCATION 'bergy://local/f'; SELECT * FROM f ORDER BY l",
    );
    expect(columns.slice(2).map(({ type }) => type)).toEqual([
      'int',
      'long',
      'double',
      'decimal(21, 0)',
      'date',
      'timestamptz',
      'string',
    ]);
    expect(rows.map((row) => row[2])).toEqual([1, null]);
    await put('i=2/l=1/d=1/x=1/day=2024-03-01/ts=2024-03-01/m=1/000000_0');
    expect(await db.value('SELECT count(*) FROM f')).toBe('2');
    expect(await db.value('MSCK REPAIR TABLE f; SELECT count(*) FROM f')).toBe('3');
    await put('other=1/a');
    expect((await db.error("CREATE TABLE g USING hive LOCATION 'bergy://local/f'")).message).toMatch(
      'partitioned both by',
    );
  });

  it("reads another table's files by name, and add_files refuses their field ids", async () => {
    const { db } = await hive();
    await db.sql(`CREATE TABLE i LOCATION 'bergy://local/i' AS SELECT 1 a, 2 b;
      CREATE TABLE swapped (b INT, a INT) USING hive LOCATION 'bergy://local/i/data'; CREATE TABLE u (b INT, a INT)`);
    expect(await db.rows('TABLE swapped')).toEqual([[2, 1]]);
    expect((await db.error("CALL system.add_files('u', 'swapped')")).message).toMatch('field id');
  });

  it.each([
    ['DELETE FROM h WHERE id = 1', 'is a Hive table'],
    ['SELECT * FROM h.snapshots', 'is a Hive table'],
    ['SELECT * FROM h VERSION AS OF 1', 'is a Hive table'],
    ["CALL system.remove_orphan_files('h')", 'is a Hive table'],
    ['ALTER TABLE h CREATE BRANCH b', 'Only the columns'],
    ['ALTER TABLE h RENAME COLUMN p TO q', 'cannot be renamed'],
    ["BEGIN; INSERT INTO h VALUES (1, '', '')", 'transaction'],
    ['CREATE TABLE n (a INT, t DATE) USING hive PARTITIONED BY (month(t))', 'whole columns'],
    ['CREATE TABLE n (a INT) USING hive PARTITIONED BY (a)', 'not a partition column'],
    ["CREATE TABLE n USING hive LOCATION 'bergy://local/none'", 'no data file'],
    [`CREATE TABLE n (id INT) USING hive PARTITIONED BY (p INT) LOCATION '${AT}'`, 'not of type int'],
    ['CREATE TABLE h (a INT)', 'already exists'],
  ])('refuses %s', async (sql, message) => {
    const { db } = await hive();
    expect((await db.error(sql)).message).toMatch(message);
  });
});

describe('turning it into Iceberg', () => {
  it('add_files takes some partitions of a table or a path, once', async () => {
    const { db, ids } = await hive();
    await db.sql(
      'CREATE TABLE t (ID BIGINT, s STRING, extra INT, p STRING) PARTITIONED BY (p) TBLPROPERTIES ("format-version" 1)',
    );
    expect(await db.rows("CALL system.add_files('t', 'h', map('p', 'y'))")).toEqual([['1', '1']]);
    expect(await db.rows('TABLE t')).toEqual([['2', 'b', null, 'y']]);
    const all = `CALL system.add_files('t', '\`parquet\`.\`${AT}\`'`;
    expect((await db.error(`${all})`)).code).toBe('ALREADY_EXISTS');
    expect(await db.rows(`${all}, check_duplicate_files => false)`)).toEqual([['3', '3']]);
    expect(await ids('t')).toEqual(['1', '2', '2', '3']);
    expect(await db.column("SELECT readable_metrics.id.upper_bound FROM t.files WHERE partition.p = 'z'")).toEqual([
      '3',
    ]);
  });

  it.each([
    ['(id INT, s STRING, p STRING)', '', 'no partition spec'],
    ['(id STRING, p STRING) PARTITIONED BY (p)', '', 'is string in the table'],
    ['(id INT, p INT) PARTITIONED BY (p)', '', 'not of type int'],
    ['(n INT NOT NULL, p STRING) PARTITIONED BY (p)', '', 'required column n'],
    ['(id INT, p STRING) PARTITIONED BY (p)', ", map('id', '1')", 'not a partition column'],
    ['(id INT, p STRING) PARTITIONED BY (p)', ", map('p', 'none')", 'No partition'],
  ])('add_files refuses a table %s%s', async (definition, more, message) => {
    const { db } = await hive();
    expect((await db.error(`CREATE TABLE t ${definition}; CALL system.add_files('t', 'h'${more})`)).message).toMatch(
      message,
    );
    expect(await db.rows('TABLE t.snapshots')).toEqual([]);
  });

  it('add_files takes a single file', async () => {
    const { db, files } = await hive();
    const [file] = await files.list(AT);
    expect(
      await db.rows(`CREATE TABLE t (id INT); CALL system.add_files('t', 'parquet.\`${file}\`'); TABLE t`),
    ).toEqual([[1]]);
  });

  it('a dropped folder is read-only, and migrates to a table that writes beside it and never deletes its files', async () => {
    const { db, files, ids } = await hive();
    const dropped = [...files.files].map(([path, bytes]) => ({
      path: path.slice(AT.length + 1),
      size: bytes.length,
      open: async () => bytes,
    }));
    await db.sql(`CREATE TABLE d USING hive LOCATION '${addDropped('sales', dropped)}'`);
    expect((await db.error("INSERT INTO d VALUES (4, '', 'x')")).code).toBe('READ_ONLY');
    await db.sql("CALL system.migrate('d'); INSERT INTO d VALUES (4, '', 'x'); DELETE FROM d WHERE id = 1");
    expect(await ids('d')).toEqual([2, 3, 4]);
    expect((await db.error('DROP TABLE d PURGE')).message).toMatch('gc.enabled');
  });

  it('snapshot shares the files, and neither table can delete them', async () => {
    const { db, ids } = await hive();
    expect(
      await db.rows("CALL system.snapshot('h', 'try'); DELETE FROM try WHERE id = 1; TABLE try.refs"),
    ).toHaveLength(1);
    expect((await db.error('DROP TABLE try PURGE')).message).toMatch('gc.enabled');
    for (const sql of ['DROP TABLE h PURGE', "INSERT OVERWRITE h VALUES (0, '', 'x')"])
      expect((await db.error(sql)).message).toMatch('the Iceberg table db.try uses');
    expect([await ids(), await ids('try')]).toEqual([
      [1, 2, 3],
      [2, 3],
    ]);
  });

  it('remove_orphan_files on a migrated table spares the files that it took', async () => {
    const { db, ids } = await hive();
    await db.sql("CALL system.migrate('h')");
    await db.clock.sleep(4 * 86_400_000);
    expect([await db.rows("CALL system.remove_orphan_files('h')"), await ids()]).toEqual([[], [1, 2, 3]]);
  });

  it('remove_orphan_files spares what was written to the backup, until that is dropped', async () => {
    const { db, files, ids } = await hive();
    await db.sql("CALL system.migrate('h'); INSERT INTO h_BACKUP_ VALUES (4, 'd', 'x'), (5, 'e', 'new')");
    await files.write(`${AT}/data/stray`, Uint8Array.of(1), { clock: db.clock });
    await db.clock.sleep(4 * 86_400_000);
    expect(await db.column("CALL system.remove_orphan_files('h')")).toEqual([`${AT}/data/stray`]);
    expect(await ids('h_BACKUP_')).toEqual([1, 2, 3, 4, 5]);
    expect(await db.rows("DROP TABLE h_BACKUP_; CALL system.remove_orphan_files('h')")).toHaveLength(2);
    expect(await ids()).toEqual([1, 2, 3]);
  });

  it('a purge spares the files that another table imported too', async () => {
    const { db, ids, paths } = await hive();
    await db.sql(`CALL system.snapshot('h', 'try'); CALL system.migrate('h', drop_backup => true);
      INSERT INTO h VALUES (4, 'd', 'x'); DROP TABLE h PURGE`);
    expect([await ids('try'), await paths()]).toMatchObject([[1, 2, 3], { length: 3 }]);
  });

  it("a Hive table's plan claims no bounds", async () => {
    const { db } = await hive();
    await db.run(1, "SELECT * FROM h WHERE p > 'x' AND id = 2");
    expect((await db.inspect.trace(1)).scans[0].predicates).toMatchObject([
      { byPartition: true, byBounds: false, reason: undefined },
      { byPartition: false, byBounds: false },
    ]);
  });

  it('a dry run changes nothing, and a migration that fails gives the name back', async () => {
    const { db, files, paths } = await hive();
    const { preview } = await db.run(1, "CALL system.migrate('h', drop_backup => true, dry_run => true)");
    expect(preview).toMatchObject({ groups: { length: 3 }, storage: { addedBytes: 0 } });
    await files.write(`${AT}/p=x/broken`, new Uint8Array(20));
    expect((await db.error(preview!.statement!)).code).toBe('CORRUPT');
    expect([await db.column('SHOW PARTITIONS h'), await paths()]).toMatchObject([{ length: 3 }, { length: 4 }]);
    await files.delete(`${AT}/p=x/broken`);
    expect(await db.rows(`${preview!.statement!.replace(/;$/, '')}; SHOW TABLES`)).toEqual([['db', 'h', false]]);
    expect(await db.rows("SHOW TBLPROPERTIES h ('migrated')")).toEqual([['migrated', 'true']]);
  });
});

import { beforeAll, describe, expect, it } from 'vitest';
import { append } from '../../../../src/commit/actions/append';
import { commitChange } from '../../../../src/commit/transaction';
import { MemoryIO } from '../../../../src/io/memory';
import { memoryWarehouse } from '../../../../src/session/warehouse';
import { testJob } from '../../../support/job';
import { openSession } from '../../../support/session';
import { writeRows } from '../../../support/tables';

describe('a scan', () => {
  const db = openSession();
  // Each table has four files, one for each value of `k`.
  beforeAll(
    () =>
      db.sql(`CREATE TABLE a USING iceberg PARTITIONED BY (k) AS SELECT int(id % 4) AS k, id AS x, 'a' AS pad FROM range(8);
        CREATE TABLE b USING iceberg PARTITIONED BY (k) AS SELECT int(id) AS k, id * 10 AS y, 'b' AS pad FROM range(4)`),
    60_000,
  );

  it.each([
    ['SELECT x FROM a WHERE k = 1 OR k = 2', 2],
    ['SELECT x FROM a WHERE k > 2.5', 1],
    ['SELECT x, y FROM a JOIN b ON a.k = b.k WHERE a.k = 1', 2],
    ['SELECT x, y FROM a, b WHERE a.k = b.k AND y = 10', 2],
    ['SELECT x, y FROM a LEFT JOIN b USING (k) WHERE k = 1', 2],
    ['SELECT x, y FROM a FULL JOIN b ON a.k = b.k WHERE y = 10', 2],
    ['SELECT x FROM a LEFT JOIN b ON a.k = b.k WHERE y IS NULL', 8],
    ['WITH t AS (SELECT k AS key, x FROM a) SELECT * FROM t l JOIN t r ON l.x < r.x WHERE l.key = 0 AND r.key = 3', 2],
    ['SELECT * FROM (SELECT k, x FROM a UNION ALL SELECT k, y FROM b) WHERE k = 0', 2],
    ['SELECT k, sum(x) FROM a GROUP BY k HAVING k < 2', 2],
    ['SELECT * FROM (SELECT k, rank() OVER (PARTITION BY k ORDER BY x) FROM a) WHERE k = 2', 1],
    ['SELECT * FROM (SELECT k, rank() OVER (ORDER BY x) FROM a) WHERE k = 2', 4],
    ['SELECT x FROM a WHERE k IN (SELECT k FROM b WHERE y = 20)', 2],
    ['SELECT x FROM a WHERE k = (SELECT max(k) FROM b)', 1],
    ['SELECT count(*) FROM a WHERE k < 2', 0],
    ['SELECT * FROM a LIMIT 1', 1],
    ['SELECT * FROM a LIMIT 0', 0],
  ])('for %s opens %i files', async (sql, files) => {
    expect((await db.sql(sql)).stats.filesRead).toBe(files);
  });

  it('reads only the columns that are used, through joins and WITH', async () => {
    const { meter } = await db.run(1, 'WITH t AS (SELECT * FROM a JOIN b USING (k)) SELECT sum(y) FROM t WHERE k = 3');
    const { scans } = await db.inspect.trace(1);
    expect(scans.map(({ table, columns }) => `${table.name} ${columns}`).sort()).toEqual(['a k', 'b k,y']);
    expect(meter).toMatchObject({ filesTotal: 8, filesRead: 2 });
  });

  it('fetches only the fields of a struct that are used', async () => {
    let fetched = 0;
    class CountingIO extends MemoryIO {
      override async readRange(location: string, start: number, end: number) {
        fetched += end - start;
        return super.readRange(location, start, end);
      }
    }
    const warehouse = memoryWarehouse({ files: new CountingIO() });
    await openSession({ warehouse }).sql(`CREATE TABLE t USING iceberg AS
      SELECT named_struct('text', sha2(string(id), 512), 'inner', named_struct('n', id % 2)) AS s FROM range(12000)`);
    const bytesFor = async (sql: string, expected: unknown) => {
      fetched = 0;
      expect(await openSession({ warehouse }).value(sql)).toBe(expected);
      return fetched;
    };
    const narrow = await bytesFor('WITH u AS (SELECT * FROM t) SELECT sum(s.inner.n) FROM u', '6000');
    expect(narrow).toBeLessThan((await bytesFor('SELECT max(length(s.text)) FROM t', 128)) / 10);
  }, 60_000);

  it('filters on an identity partition value that the file lacks (pitfall 27)', async () => {
    await db.sql(`CREATE TABLE bare (id INT) USING iceberg;
      CREATE TABLE sales (id INT, region STRING) USING iceberg PARTITIONED BY (region)`);
    const { catalog } = db.warehouse;
    const load = (name: string) => catalog.loadTable({ namespace: ['db'], name }, testJob());
    const [file] = await writeRows(await load('bare'), [[7]]);
    await commitChange(catalog, await load('sales'), append([{ ...file, partition: ['East'] }]), { job: testJob() });
    expect(await db.rows("SELECT * FROM sales WHERE region = 'East'")).toEqual([[7, 'East']]);
    expect(await db.column("SELECT id FROM sales WHERE lower(region) = 'east'")).toEqual([7]);
    expect(await db.rows('SELECT id FROM sales WHERE region IS NULL')).toEqual([]);
  });
});

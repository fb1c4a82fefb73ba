import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../support/random';
import { openSession } from '../../../support/session';

const VALUES = {
  p: ["'a'", "'b'"],
  n: ['-7', '0', '5', '2147483647'],
  x: ["float('NaN')", "float('-0.0')", 'float(0)', 'float(1.1)', 'float(-3)', "float('Infinity')"],
  d: ['-1.25', '0.00', '99.99'],
  s: ["''", "'short'", `'${'z'.repeat(20)}'`, `'${'a'.repeat(20)}b'`],
  ts: ["TIMESTAMP '1969-12-31 23:59:59.999999'", "TIMESTAMP '2024-03-01 10:00:00.000123'"],
  b: ['true', 'false'],
};
const COLUMNS = 'p STRING, n INT, x FLOAT, d DECIMAL(4,2), s STRING, ts TIMESTAMP, b BOOLEAN';
const CHANGES = [
  'DELETE FROM t WHERE n = 5',
  'DELETE FROM t WHERE d < 0',
  'ALTER TABLE t ALTER COLUMN n TYPE BIGINT',
  'ALTER TABLE t ALTER COLUMN x TYPE DOUBLE',
  'ALTER TABLE t ADD PARTITION FIELD p',
  'ALTER TABLE t ADD PARTITION FIELD n',
  'ALTER TABLE t DROP COLUMN b; ALTER TABLE t ADD COLUMN b BOOLEAN',
  ...['none', 'counts', 'truncate(2)'].map(
    (mode) => `ALTER TABLE t SET TBLPROPERTIES ('write.metadata.metrics.default' = '${mode}')`,
  ),
  ...['orc', 'avro'].map((format) => `ALTER TABLE t SET TBLPROPERTIES ('write.format.default' = '${format}')`),
];
const FILTERS = ['true', 'true', "p = 'a'", 'n >= 0', 'n IS NOT NULL', 'x > 0', "s < 'b'", 'n % 2 = 1', 'false'];

describe('count, min and max', () => {
  it.each([1, 2, 3, 4, 5, 6])('equal those of the rows (seed %i)', async (seed) => {
    const random = seededRandom(seed);
    const db = openSession();
    const properties = `'format-version' = '${2 + (seed % 2)}', 'write.delete.mode' = 'merge-on-read'`;
    const script = [`CREATE TABLE t (${COLUMNS}) TBLPROPERTIES (${properties})`];
    await db.sql(script[0]);
    const row = () =>
      `(${Object.values(VALUES).map((values) => (random.chance(0.25) ? 'NULL' : random.pick(values)))})`;
    let filesSpared = 0;
    for (const change of random.some(CHANGES, 5)) {
      script.push(`INSERT INTO t VALUES ${random.times(1, 3, row)}; ${change}`);
      await db.sql(script.at(-1)!);
      for (let i = 0; i < 10; i++) {
        const calls = random.times(
          1,
          2,
          () => `${random.pick(['min', 'max', 'count'])}(${random.pick(Object.keys(VALUES))})`,
        );
        const from = `FROM t WHERE ${random.pick(FILTERS)}`;
        const quick = await db.sql(`SELECT count(*), ${calls} ${from}`);
        // No manifest knows a sum.
        const plain = await db.sql(`SELECT count(*), ${calls}, sum(d) ${from}`);
        expect(quick.rows[0], [...script, `${calls} ${from}`].join(';\n')).toEqual(plain.rows[0].slice(0, -1));
        filesSpared += plain.stats.filesRead - quick.stats.filesRead;
      }
    }
    expect(filesSpared).toBeGreaterThan(0);
  });

  it.each([
    ['min(n), max(n), count(n), count(*) FROM t', [1, 9, '4', '5'], 0],
    ['min(p), max(p), count(s) FROM t', ['a', 'b', '5'], 0],
    ['max(m) FROM (SELECT n AS m FROM t)', [9], 0],
    ['max(n) FROM (SELECT -n AS n FROM t)', [-1], 2],
    ['min(n) FROM t WHERE n > 2', [3], 1],
    ['max(x) FROM t', ['NaN'], 1],
    ['min(s) FROM t', ['k'], 2],
  ])('of SELECT %s open only the files that prove nothing', async (query, row, filesRead) => {
    const db = openSession();
    await db.sql(`CREATE TABLE t (p STRING, n INT, x DOUBLE, s STRING) PARTITIONED BY (p);
      INSERT INTO t VALUES ('a', 1, 1, 'k'), ('a', 3, 2, 'l'), ('a', NULL, 3, 'm'), ('b', 7, double('NaN'), 'n'), ('b', 9, 4, 'o')`);
    expect(await db.sql(`SELECT ${query}`)).toMatchObject({ rows: [row], stats: { filesRead } });
  });
});

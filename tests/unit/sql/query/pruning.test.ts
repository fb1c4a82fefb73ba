import { describe, expect, it } from 'vitest';
import { seededRandom, type Random } from '../../../support/random';
import { openSession } from '../../../support/session';

/** Each column's values, literals near them or of other types, and the transforms that it can be partitioned by. */
const COLUMNS = {
  i: {
    type: 'INT',
    values: ['-2147483648', '-11', '-10', '-1', '0', '9', '10', '2147483647'],
    near: ['9.5', '-10.5', '10.0', '2147483648', '-3000000000', '9.5D', "'10'", "double('NaN')"],
    transforms: ['i', 'bucket(3, i)', 'truncate(10, i)'],
  },
  n: {
    type: 'DECIMAL(5,2)',
    values: ['-0.51', '-0.50', '0.00', '0.49', '0.50', '999.99'],
    near: ['0.495', '-0.505', '0', '1000', '0.5D', '999.995'],
    transforms: ['n', 'bucket(2, n)', 'truncate(50, n)'],
  },
  f: {
    type: 'FLOAT',
    values: ["float('NaN')", "float('-0.0')", '0F', '0.1F', '3F', "float('-Infinity')"],
    near: ['0.1D', '0.1', '0', '1e300', '-1e300', "double('NaN')", "double('-0.0')"],
    transforms: ['f'],
  },
  s: {
    type: 'STRING',
    values: ["''", "'a'", "'ab'", "'abc'", "'a%'", "'｡'", "'😀'", `'${'😀'.repeat(17)}x'`, `'${'a'.repeat(20)}'`],
    near: ["'aa'", "'b'", `'${'😀'.repeat(16)}'`, `'${'a'.repeat(17)}'`],
    transforms: ['s', 'bucket(3, s)', 'truncate(1, s)', 'truncate(2, s)'],
  },
  d: {
    type: 'DATE',
    values: ["DATE '1969-12-31'", "DATE '1970-01-01'", "DATE '2024-02-29'", "DATE '2024-03-01'"],
    near: ["TIMESTAMP '1969-12-31 12:00:00'", "TIMESTAMP '2024-03-01 00:00:00'", "'2024-02-29'"],
    transforms: ['d', 'years(d)', 'months(d)', 'days(d)'],
  },
  ts: {
    type: 'TIMESTAMP',
    values: ['1969-12-31 23:59:59.999999', '1970-01-01', '2024-02-29 23:00:00', '2024-03-01'].map(
      (text) => `TIMESTAMP '${text}'`,
    ),
    near: ["DATE '1970-01-01'", "DATE '2024-02-29'", "TIMESTAMP_NTZ '2024-02-29 23:00:00.000001'"],
    transforms: ['months(ts)', 'days(ts)', 'hours(ts)', 'bucket(2, ts)'],
  },
  b: { type: 'BOOLEAN', values: ['true', 'false'], near: ["'true'"], transforms: ['b'] },
};
const NAMES = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
const OPERATORS = ['=', '<>', '<', '<=', '>', '>=', '<=>'];

function atom({ pick, chance, times }: Random): string {
  const name = pick(NAMES);
  const { values, near } = COLUMNS[name];
  const term = name === 'i' && chance(0.3) ? 'p.i' : name;
  const literal = () => (chance(0.05) ? 'NULL' : pick(chance(0.6) ? values : near));
  return pick([
    () => `${term} ${pick(OPERATORS)} ${literal()}`,
    () => `${literal()} ${pick(OPERATORS)} ${term}`,
    () => `${term} IN (${times(1, 3, () => (chance(0.1) ? 'NULL' : pick(values)))})`,
    () => `${term} IN (${pick(near)})`,
    () => `${term} BETWEEN ${literal()} AND ${literal()}`,
    () => `${term} IS NULL`,
    () => `s LIKE '${pick(['', 'a', 'ab', '😀', 'a\\\\%', 'a'.repeat(17)])}${pick(['', '%', '_', '%c'])}'`,
    () => `${pick(['date(ts)', 'to_date(ts)'])} ${pick(OPERATORS)} ${pick(COLUMNS.d.values)}`,
    () => pick(['b', 'isnan(f)', "startswith(s, 'ab')", "startswith(s, '')", 'p IS NULL']),
  ])();
}

function predicate(random: Random, depth = 2): string {
  const sub = () => `(${predicate(random, depth - 1)})`;
  if (depth === 0 || random.chance(0.5)) return random.chance(0.3) ? `NOT (${atom(random)})` : atom(random);
  return random.pick([() => `NOT ${sub()}`, () => `${sub()} AND ${sub()}`, () => `${sub()} OR ${sub()}`])();
}

async function randomTable(random: Random) {
  const { pick, chance, some, times } = random;
  const db = openSession();
  const [later, ...first] = some(NAMES, 1 + random.int(3)).map((name) => pick(COLUMNS[name].transforms));
  const columns = NAMES.map((name) => `${name} ${COLUMNS[name].type}`);
  await db.sql(`CREATE TABLE t (id INT, ${columns}, p STRUCT<i: INT>) USING iceberg
    ${first.length > 0 ? `PARTITIONED BY (${first})` : ''}`);
  let id = 0;
  const value = (name: keyof typeof COLUMNS) => (chance(0.15) ? 'NULL' : pick(COLUMNS[name].values));
  const row = () => `(${id++}, ${NAMES.map(value)}, ${chance(0.2) ? 'NULL' : `named_struct('i', ${value('i')})`})`;
  for (let insert = 0; insert < 6; insert++) {
    if (insert === 3) await db.sql(`ALTER TABLE t ADD PARTITION FIELD ${later}`);
    await db.sql(`INSERT INTO t VALUES ${times(1, 3, row)}`);
  }
  return db;
}

describe('pruning', () => {
  it.each([1, 2, 3, 4, 5, 6])(
    'never drops or miscounts a matching row (seed %i)',
    { timeout: 120_000 },
    async (seed) => {
      const random = seededRandom(seed);
      const db = await randomTable(random);
      const predicates = random.times(40, 40, () => predicate(random));
      // Nothing is pushed from a select list.
      const verdicts = await db.rows(`SELECT id, ${predicates} FROM t ORDER BY id`);
      let skipped = 0;
      for (const [i, where] of predicates.entries()) {
        const ids = verdicts.filter((row) => row[i + 1] === true).map(([id]) => id);
        const { rows, stats } = await db.sql(`SELECT id FROM t WHERE ${where} ORDER BY id`);
        expect(rows.flat(), where).toEqual(ids);
        expect(await db.value(`SELECT count(*) FROM t WHERE ${where}`), where).toBe(String(ids.length));
        skipped += stats.filesTotal - stats.filesRead;
      }
      expect(skipped).toBeGreaterThan(40);
    },
  );

  it('keeps a file whose NaN matches although its bounds do not (pitfall 15)', async () => {
    const db = openSession();
    await db.sql(`CREATE TABLE t (x DOUBLE) USING iceberg;
      INSERT INTO t VALUES (3.0), (double('NaN')); INSERT INTO t VALUES (3.0)`);
    for (const where of ['x > 10', 'x <> 3', 'isnan(x)', "x = double('NaN')", 'NOT (x <= 10)']) {
      expect(await db.column(`SELECT x FROM t WHERE ${where}`), where).toEqual(['NaN']);
    }
    expect((await db.sql('SELECT x FROM t WHERE x > 10')).stats.filesRead).toBe(1);
  });

  it('widens old values and never narrows the literal (pitfall 20)', async () => {
    const db = openSession();
    await db.sql(`CREATE TABLE t (x INT, f FLOAT) USING iceberg; INSERT INTO t VALUES (34, 0.1);
      ALTER TABLE t ALTER COLUMN x TYPE BIGINT; ALTER TABLE t ALTER COLUMN f TYPE DOUBLE`);
    expect(await db.rows('SELECT * FROM t WHERE x < 2147483648 AND f > 0.1D')).toEqual([['34', 0.10000000149011612]]);
    expect((await db.sql('SELECT * FROM t WHERE x = 4294967330')).stats.filesRead).toBe(0);
    expect(await db.rows('SELECT * FROM t WHERE f = 0.1D')).toEqual([]);
  });

  it('orders strings by code point in filters, sorts and aggregates (pitfall 21)', async () => {
    const db = openSession();
    await db.sql("CREATE TABLE t (s STRING) USING iceberg; INSERT INTO t VALUES ('😀'), ('｡')");
    expect(await db.column("SELECT s FROM t WHERE s > '｡'")).toEqual(['😀']);
    expect(await db.column("SELECT s FROM t WHERE s < '😀'")).toEqual(['｡']);
    expect(await db.column('SELECT s FROM t ORDER BY s')).toEqual(['｡', '😀']);
    expect(await db.rows('SELECT min(s), max(s) FROM t')).toEqual([['｡', '😀']]);
  });

  it('counts from manifests only the files that no delete touches (pitfall 35)', async () => {
    const db = openSession();
    await db.sql(`CREATE TABLE t (id INT) USING iceberg TBLPROPERTIES ('write.delete.mode' = 'merge-on-read');
      INSERT INTO t VALUES (1), (2), (3); INSERT INTO t VALUES (4), (5); DELETE FROM t WHERE id = 2`);
    expect(await db.value('SELECT count(*) FROM t.delete_files')).toBe('1');
    expect(await db.value('SELECT count(*) FROM t')).toBe('4');
    expect(await db.value('SELECT count(*) FROM t WHERE id < 4')).toBe('2');
  });
});

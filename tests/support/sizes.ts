// Statements of a given size, for the tests of the limits and for the benchmark of growth.
const each = (count: number, make: (i: number) => string, separator = ', ') =>
  Array.from({ length: count }, (_, i) => make(i)).join(separator);

export const nest = (depth: number, open: string, core: string, close: string) =>
  open.repeat(depth) + core + close.repeat(depth);

/** Each gives the one value 1, from a statement that is nested `depth` deep. */
export const NESTINGS: Record<string, (depth: number) => string> = {
  parentheses: (depth) => `SELECT ${nest(depth, '(', '1', ')')}`,
  calls: (depth) => `SELECT ${nest(depth, 'abs(', 'x', ')')} FROM VALUES 1 t(x)`,
  arithmetic: (depth) => `SELECT ${nest(depth, '1 * (', 'x', ')')} FROM VALUES 1 t(x)`,
  casts: (depth) => `SELECT ${nest(depth, 'try_cast(', 'x', ' AS int)')} FROM VALUES 1 t(x)`,
  CASE: (depth) => `SELECT ${nest(depth, 'CASE WHEN x > 0 THEN ', 'x', ' END')} FROM VALUES 1 t(x)`,
  'CASE of a value': (depth) =>
    `SELECT ${nest(depth, 'CASE ', 'x', ' WHEN 0 THEN 0 WHEN 1 THEN 1 END')} FROM VALUES 1 t(x)`,
  nullif: (depth) => `SELECT ${nest(depth, 'nullif(', 'x', ', 0)')} FROM VALUES 1 t(x)`,
  BETWEEN: (depth) => `SELECT 1 FROM VALUES true t(x) WHERE ${nest(depth, '(', 'x', ') BETWEEN true AND true')}`,
  'AND and OR': (depth) => `SELECT x FROM VALUES 1 t(x) WHERE ${nest(depth, 'x = 0 OR x > 0 AND (', 'x < 2', ')')}`,
  'derived tables': (depth) => nest(depth, 'SELECT abs_x * 1 abs_x FROM (', 'SELECT 1 abs_x', ')'),
  'scalar subqueries': (depth) => nest(depth, 'SELECT (', 'SELECT 1', ')'),
  'IN subqueries': (depth) =>
    nest(depth, 'SELECT x FROM VALUES 1 AS t WHERE 1 IN (', 'SELECT 1', ')').replaceAll(' x ', ' col1 '),
  WITH: (depth) => nest(depth, 'WITH t AS (', 'SELECT 1', ') SELECT * FROM t'),
  unions: (depth) => nest(depth, 'SELECT 1 UNION (', 'SELECT 1', ')'),
  types: (depth) => `SELECT 1 WHERE NULL::${nest(depth, 'struct<a: ', 'int', '>')} IS NULL`,
  JSON: (depth) => `SELECT json_array_length('${nest(depth, '[', '1', ']')}')`,
  variants: (depth) =>
    `SELECT variant_get(parse_json('${nest(depth, '{"a":', '1', '}')}'), '$${'.a'.repeat(depth)}', 'int')`,
};

export interface Growth {
  /** Ten times the usual. */
  large: number;
  /** Statements in order, by name, on a table `t` that does not exist yet. The last one gives the one value `size`. */
  steps(size: number): Record<string, string>;
}

const numbers = (size: number) => `CREATE TABLE t USING iceberg AS SELECT id, -id AS other FROM range(${2 * size})`;

export const GROWTHS: Record<string, Growth> = {
  'VALUES rows': {
    large: 100_000,
    steps: (size) => ({
      create: 'CREATE TABLE t (id BIGINT, name STRING, price DOUBLE) USING iceberg',
      insert: `INSERT INTO t VALUES ${each(size, (i) => `(${i}, 'n${i}', ${i}.5)`)}`,
      select: 'SELECT count(DISTINCT name) FROM t',
    }),
  },
  'items of IN': {
    large: 10_000,
    steps: (size) => ({
      create: numbers(size),
      delete: `DELETE FROM t WHERE id IN (${each(size, (i) => `${2 * i}`)})`,
      select: `SELECT count(*) FROM t WHERE id IN (${each(size, (i) => `${2 * i + 1}`)})`,
    }),
  },
  'terms of OR': {
    large: 10_000,
    steps: (size) => ({
      create: numbers(50),
      pairs: `SELECT count(*) FROM t WHERE ${each(size, (i) => `(id = ${i} AND other < ${i})`, ' OR ')}`,
      update: `UPDATE t SET other = 1 WHERE ${each(size, (i) => `id BETWEEN ${i} AND ${i + 1}`, ' OR ')}`,
      select: `SELECT count(*) FROM range(${2 * size}) WHERE ${each(size, (i) => `id = ${2 * i}`, ' OR ')}`,
    }),
  },
  columns: {
    large: 2000,
    steps: (size) => ({
      create: `CREATE TABLE t (${each(size, (i) => `c${i} INT`)}) USING iceberg`,
      insert: `INSERT INTO t (${each(size, (i) => `c${i}`)}) VALUES ${each(3, () => `(${each(size, String)})`)}`,
      select: `SELECT ${each(size, (i) => `c${i} + 1 AS d${i}`)} FROM t ORDER BY c0`,
      group: `SELECT c0, ${each(size, (i) => `sum(c${i})`)} FROM t GROUP BY c0`,
      update: `UPDATE t SET ${each(size, (i) => `c${i} = c${i} + 1`)} WHERE c0 = 0`,
      merge: 'MERGE INTO t USING (SELECT DISTINCT * FROM t) s ON t.c0 = s.c0 WHEN MATCHED THEN UPDATE SET *',
      alter: `ALTER TABLE t ADD COLUMNS (${each(size, (i) => `e${i} INT`)})`,
      drop: `ALTER TABLE t DROP COLUMNS (${each(size, (i) => `e${i}`)})`,
      read: `SELECT max(c${size - 1}) FROM t`,
    }),
  },
};

/** Each would fill the tab's memory if nothing stopped it. */
export const GLUTTONS: Record<string, string> = {
  'a result': 'SELECT id, repeat(string(id), 500) FROM range(100000000)',
  'a sort': 'SELECT max(n) FROM (SELECT row_number() OVER (ORDER BY -id) AS n FROM range(2000000000))',
  'a join': 'SELECT count(*) FROM range(3000000000) a JOIN range(2000000000) b ON a.id = -b.id',
  groups: 'SELECT count(*) FROM (SELECT count(*) FROM range(2000000000) GROUP BY id)',
  'a list': 'SELECT size(collect_list(repeat(string(id), 100))) FROM range(1000000000)',
  'an array of arrays': 'SELECT size(transform(sequence(1, 100000), n -> sequence(n, 1000000)))',
};

/** Each keeps another part of the engine busy for many seconds. */
export const SLOW: Record<string, string> = {
  parsing: `SELECT count(*) FROM VALUES ${each(200_000, (i) => `(${i}+1)`, ',')}`,
  'a regular expression': `SELECT '${'a'.repeat(60)}!' RLIKE '(a+)+$'`,
  'a pattern of SHOW': `SHOW FUNCTIONS LIKE '${'(.?){0,9}'.repeat(30)}!'`,
  'a join': 'SELECT sum(hash(a.id, b.id)) FROM range(1000000) a CROSS JOIN range(1000000) b',
  'a write':
    'CREATE TABLE endless PARTITIONED BY (bucket(8, id)) AS SELECT id, sha2(string(id), 256) FROM range(10000000000)',
};

import { describe, expect, it } from 'vitest';
import { parseScript } from '../../../../src/sql/parser/parse';
import { parseError, tree } from '../../../support/syntax';

const from = (text: string) => tree(`SELECT * FROM ${text}`).body.from;

describe('queries', () => {
  it.each([
    ['TABLE t', 'SELECT * FROM t'],
    ['FROM t', 'SELECT * FROM t'],
    ['FROM t SELECT a WHERE b ORDER BY c', 'SELECT a FROM t WHERE b ORDER BY c'],
    ['SELECT /*+ BROADCAST(t) */ ALL a b FROM t u LIMIT ALL', 'SELECT a AS b FROM t AS u'],
    ['SELECT a FROM t CLUSTER BY a', 'SELECT a FROM t ORDER BY a'],
    ['SELECT a FROM t DISTRIBUTE BY b SORT BY a', 'SELECT a FROM t ORDER BY a'],
    ['SELECT 1 MINUS DISTINCT SELECT 2', 'SELECT 1 EXCEPT SELECT 2'],
    ['VALUES 1, 2', 'VALUES (1), (2)'],
    ['VALUES (1) t(a)', 'SELECT * FROM VALUES (1) AS t(a)'],
    ['SELECT 1 FROM t GROUP BY a, b WITH ROLLUP', 'SELECT 1 FROM t GROUP BY ROLLUP(a, (b))'],
    ['SELECT 1 FROM t GROUP BY GROUPING SETS (a, ())', 'SELECT 1 FROM t GROUP BY GROUPING SETS ((a), ())'],
    ['SELECT a FROM t ORDER BY a WINDOW w AS ()', 'SELECT a FROM t WINDOW w AS () ORDER BY a'],
    ['SELECT * FROM a, b JOIN c ON x', 'SELECT * FROM (a CROSS JOIN b) INNER JOIN c ON x'],
    ['SELECT * FROM a ANTI JOIN b USING (x)', 'SELECT * FROM a LEFT ANTI JOIN b USING (x)'],
    [`SELECT * FROM t FOR SYSTEM_TIME AS OF 'x' u`, `SELECT * FROM t TIMESTAMP AS OF 'x' AS u`],
    [`SELECT * FROM t FOR SYSTEM_VERSION AS OF 1`, `SELECT * FROM t VERSION AS OF '1'`],
    ['SELECT * FROM t TABLESAMPLE (BUCKET 1 OUT OF 4)', 'SELECT * FROM t TABLESAMPLE (25 PERCENT)'],
    ['SELECT * FROM t LATERAL VIEW explode(a) v x, y', 'SELECT * FROM t LATERAL VIEW explode(a) v AS x, y'],
  ])('reads %s as %s', (text, plain) => expect(tree(text)).toEqual(tree(plain)));

  it.each(
    'order group limit offset end table values user date timestamp left window all case filter from to'.split(' '),
  )('takes %s for a name', (word) => {
    const text = (name: string) =>
      `SELECT ${name}, t.${name}, max(${name}) AS ${name} FROM test.db.${name} t WHERE ${name} = 1 ORDER BY ${name} DESC`;
    expect(tree(text(word))).toEqual(tree(text(`\`${word}\``)));
  });

  it('binds INTERSECT more tightly than UNION, and gives ORDER BY to the whole', () => {
    expect(tree('SELECT 1 UNION ALL SELECT 2 INTERSECT SELECT 3 EXCEPT SELECT 4 ORDER BY 1')).toMatchObject({
      body: { op: 'except', left: { op: 'union', all: true, right: { op: 'intersect', all: false } } },
      orderBy: [{ expr: { value: 1 } }],
    });
  });

  it('keeps the keys that come before GROUPING SETS', () => {
    const [element] = tree('SELECT 1 FROM t GROUP BY a, b GROUPING SETS (a)').body.groupBy;
    expect(element).toMatchObject({ kind: 'sets', keys: [{ parts: ['a'] }, { parts: ['b'] }], sets: [{}] });
  });

  it('tells EXCEPT after a star from the set operation', () => {
    expect(tree('SELECT * EXCEPT (a, b.c) FROM t').body.items[0].except).toEqual([['a'], ['b', 'c']]);
    expect(tree('SELECT * EXCEPT (SELECT 1)').body.op).toBe('except');
  });

  it('keeps every digit of a snapshot id (pitfall 1)', () => {
    expect(from('t VERSION AS OF 9007199254740993').asOf).toEqual({ kind: 'version', version: '9007199254740993' });
  });

  it('reads WITH, GROUP BY ALL and QUALIFY', () => {
    expect(
      tree('WITH RECURSIVE c(n) AS (SELECT 1), d (SELECT 2) SELECT n FROM c GROUP BY ALL QUALIFY q'),
    ).toMatchObject({
      recursive: true,
      ctes: [{ name: 'c', columns: ['n'] }, { name: 'd' }],
      body: { groupBy: 'all', qualify: { parts: ['q'] } },
    });
  });

  it.each([
    ['range(3) r(n)', { kind: 'aliased', columns: ['n'], input: { kind: 'call' } }],
    ['a, LATERAL (SELECT 1)', { kind: 'join', lateral: true, right: { kind: 'query' } }],
    ['a NATURAL FULL OUTER JOIN b', { type: 'full', using: 'natural' }],
    ['((SELECT 1) a JOIN b)', { kind: 'join', left: { alias: 'a' } }],
    ['t TABLESAMPLE (2 ROWS) REPEATABLE (7) u', { input: { kind: 'sample', seed: 7, size: { rows: { value: 2 } } } }],
    ['t LATERAL VIEW OUTER explode(a) v', { kind: 'lateral-view', outer: true, alias: 'v', columns: [] }],
    [`t PIVOT (sum(a) s FOR (b, c) IN ((1, 2) AS x))`, { columns: [{}, {}], values: [{ operand: { kind: 'row' } }] }],
    ['t UNPIVOT INCLUDE NULLS (v FOR n IN (a AS x, b))', { includeNulls: true, sets: [{ alias: 'x' }, {}] }],
  ])('reads FROM %s', (text, relation) => expect(from(text)).toMatchObject(relation));

  it('records where each node starts', () => {
    const [, second] = parseScript(`SELECT 'a\nb';\r\n  SELECT\n\tx`) as any[];
    expect([second.at, second.body.items[0].at]).toEqual([
      { line: 3, column: 3 },
      { line: 4, column: 2 },
    ]);
  });
});

describe('large statements', () => {
  it('reads 100,000 rows', { timeout: 60_000 }, () => {
    const rows = Array.from({ length: 100_000 }, (_, i) => `(${i}, 'x')`);
    const [insert] = parseScript(`INSERT INTO t VALUES ${rows.join()}`) as any[];
    expect(insert.query.body.rows).toHaveLength(100_000);
  });

  it.each([' OR ', ' + '])('reads 10,000 terms joined by%s', (operator) => {
    expect(parseScript(`SELECT ${Array(10_000).fill('a').join(operator)}`)).toHaveLength(1);
  });

  it('nests subqueries deeply, and then gives LIMIT', () => {
    const nested = (depth: number) => `${'SELECT * FROM ('.repeat(depth)}SELECT 1${')'.repeat(depth)}`;
    expect(parseScript(nested(100))).toHaveLength(1);
    expect(parseError(nested(201)).code).toBe('LIMIT');
  });

  const nestings = [
    ['SELECT ', '(', '1', ')'],
    ['SELECT ', 'f(', '1', ')'],
    ['SELECT ', 'CASE WHEN a THEN ', '1', ' END'],
    ['SELECT ', 'NOT ', 'a', ''],
    ['SELECT a::', 'array<', 'int', '>'],
  ];

  it.each(nestings)('nests %s%s up to 200 deep', (start, open, core, close) => {
    const nested = (depth: number) => start + open.repeat(depth) + core + close.repeat(depth);
    expect(parseScript(nested(200))).toHaveLength(1);
    for (const depth of [201, 5000]) expect(() => parseScript(nested(depth))).toThrow('nested more than 200 levels');
  });
});

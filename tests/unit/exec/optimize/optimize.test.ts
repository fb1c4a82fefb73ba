// Random queries over partitioned tables of many files, against nested loops over plain arrays.
import { describe, expect, it } from 'vitest';
import { seededRandom, type Random } from '../../../support/random';
import { openSession } from '../../../support/session';

type Cell = number | null;
type Row = Record<string, Cell>;
type Truth = boolean | null;

/** A relation's rows may depend on the row of an enclosing query. */
interface Relation {
  sql: string;
  columns: string[];
  rows(outer: Row): Row[];
}
interface Term<T> {
  sql: string;
  of(row: Row): T;
}

const every = (truths: Truth[]) => (truths.includes(false) ? false : truths.includes(null) ? null : true);
const negate = (truth: Truth) => (truth === null ? null : !truth);
const any = (truths: Truth[]) => negate(every(truths.map(negate)));
const equal = (a: Cell, b: Cell) => (a === null || b === null ? null : a === b);
const present = (cells: Cell[]) => cells.filter((cell) => cell !== null);
const blank = ({ columns }: Relation) => Object.fromEntries(columns.map((name) => [name, null]));

const COMPARISONS: Record<string, (a: Cell, b: Cell) => Truth> = {
  '=': equal,
  '<>': (a, b) => negate(equal(a, b)),
  '<': (a, b) => (a === null || b === null ? null : a < b),
  '<=>': (a, b) => a === b,
};
const AGGREGATES: Record<string, (values: number[]) => Cell> = {
  'count(#)': (values) => values.length,
  'count(DISTINCT #)': (values) => new Set(values).size,
  'sum(#)': (values) => (values.length > 0 ? values.reduce((a, b) => a + b) : null),
  'max(#)': (values) => (values.length > 0 ? Math.max(...values) : null),
};

function queryMaker({ int, pick, chance }: Random, tables: Record<string, Cell[][]>) {
  let names = 0;
  const fresh = () => `c${names++}`;
  const column = (name: string): Term<Cell> => ({ sql: name, of: (row) => row[name] });
  const constant = (value: number): Term<Cell> => ({ sql: `${value}`, of: () => value });

  function value(columns: string[]): Term<Cell> {
    const name = pick(columns);
    return chance(0.8) ? column(name) : { sql: `coalesce(${name}, 1)`, of: (row) => row[name] ?? 1 };
  }

  function compare(a: Term<Cell>, b: Term<Cell>, op = pick(['=', ...Object.keys(COMPARISONS)])): Term<Truth> {
    return { sql: `${a.sql} ${op} ${b.sql}`, of: (row) => COMPARISONS[op](a.of(row), b.of(row)) };
  }

  function connect(a: Term<Truth>, b: Term<Truth>): Term<Truth> {
    const [word, combine] = pick([
      ['AND', every],
      ['OR', any],
    ] as const);
    return { sql: `(${a.sql} ${word} ${b.sql})`, of: (row) => combine([a.of(row), b.of(row)]) };
  }

  function subquery(columns: string[], depth: number): Term<Truth> {
    const inner = filtered(relation(depth - 1, columns), 0, chance(0.8) ? columns : []);
    const [name, operand, call] = [pick(inner.columns), value(columns), pick(Object.keys(AGGREGATES))];
    const cells = (row: Row) => inner.rows(row).map((each) => each[name]);
    const scalar: Term<Cell> = {
      sql: `(SELECT ${call.replace('#', name)} FROM ${inner.sql})`,
      of: (row) => AGGREGATES[call](present(cells(row))),
    };
    return pick<Term<Truth>>([
      { sql: `EXISTS (SELECT 1 FROM ${inner.sql})`, of: (row) => cells(row).length > 0 },
      {
        sql: `${operand.sql} IN (SELECT ${name} FROM ${inner.sql})`,
        of: (row) => any(cells(row).map((cell) => equal(operand.of(row), cell))),
      },
      compare(operand, scalar),
    ]);
  }

  function condition(columns: string[], depth: number): Term<Truth> {
    const name = pick(columns);
    const test = pick<() => Term<Truth>>([
      () => compare(value(columns), constant(int(4))),
      () => compare(value(columns), value(columns)),
      () => ({ sql: `${name} IS NULL`, of: (row) => row[name] === null }),
      () => connect(condition(columns, 0), condition(columns, depth)),
      ...(depth > 0 ? [0, 1, 2].map(() => () => subquery(columns, depth)) : []),
    ])();
    return chance(0.7) ? test : { sql: `NOT (${test.sql})`, of: (row) => negate(test.of(row)) };
  }

  function scan(): Relation {
    const [name, columns] = [pick(Object.keys(tables)), [fresh(), fresh()]];
    const rows = tables[name].map(([k, v]) => ({ [columns[0]]: k, [columns[1]]: v }));
    return { sql: `${name} AS ${fresh()}(${columns})`, columns, rows: () => rows };
  }

  function filtered(input: Relation, depth: number, outside: string[]): Relation {
    const test = outside.length > 0 ? compare(value(input.columns), value(outside)) : condition(input.columns, depth);
    return {
      ...input,
      sql: `(SELECT * FROM ${input.sql} WHERE ${test.sql})`,
      rows: (outer) => input.rows(outer).filter((row) => test.of({ ...outer, ...row })),
    };
  }

  function joined(left: Relation, right: Relation, type: string): Relation {
    const both = [...left.columns, ...right.columns];
    const key = compare(value(left.columns), value(right.columns));
    const on = chance(0.5) ? key : connect(key, condition(both, 0));
    const onlyLeft = type === 'SEMI' || type === 'ANTI';
    return {
      sql: `(${left.sql} ${type} JOIN ${right.sql} ON ${on.sql})`,
      columns: onlyLeft ? left.columns : both,
      rows(outer) {
        const [as, bs] = [left.rows(outer), right.rows(outer)];
        const matches = (a: Row, b: Row) => on.of({ ...a, ...b }) === true;
        if (onlyLeft) return as.filter((a) => bs.some((b) => matches(a, b)) === (type === 'SEMI'));
        const lone = [
          ...(/LEFT|FULL/.test(type) ? as.filter((a) => !bs.some((b) => matches(a, b))) : []),
          ...(/RIGHT|FULL/.test(type) ? bs.filter((b) => !as.some((a) => matches(a, b))) : []),
        ];
        const pairs = as.flatMap((a) => bs.filter((b) => matches(a, b)).map((b) => ({ ...a, ...b })));
        return [...pairs, ...lone.map((row) => ({ ...blank(left), ...blank(right), ...row }))];
      },
    };
  }

  function aggregated(input: Relation, overWindow: boolean): Relation {
    const [key, argument, call] = [pick(input.columns), pick(input.columns), pick(Object.keys(AGGREGATES))];
    const text = overWindow ? 'sum(#)' : call;
    const [result, written] = [fresh(), text.replace('#', argument)];
    const withResult = (row: Row, rows: Row[]) => ({
      ...row,
      [result]: AGGREGATES[text](present(rows.filter((each) => each[key] === row[key]).map((each) => each[argument]))),
    });
    const groups = (rows: Row[]) => [...new Set(rows.map((row) => row[key]))].map((cell) => ({ [key]: cell }));
    return {
      sql: overWindow
        ? `(SELECT *, int(${written} OVER (PARTITION BY ${key})) AS ${result} FROM ${input.sql})`
        : `(SELECT ${key}, int(${written}) AS ${result} FROM ${input.sql} GROUP BY ${key})`,
      columns: [...(overWindow ? input.columns : [key]), result],
      rows(outer) {
        const rows = input.rows(outer);
        return (overWindow ? rows : groups(rows)).map((row) => withResult(row, rows));
      },
    };
  }

  function union(left: Relation, right: Relation): Relation {
    const [a, b, name] = [value(left.columns), value(right.columns), fresh()];
    return {
      sql: `(SELECT ${a.sql} AS ${name} FROM ${left.sql} UNION ALL SELECT ${b.sql} FROM ${right.sql})`,
      columns: [name],
      rows: (outer) =>
        [...left.rows(outer).map(a.of), ...right.rows(outer).map(b.of)].map((cell) => ({ [name]: cell })),
    };
  }

  function top(input: Relation): Relation {
    const [name, count, offset] = [pick(input.columns), 1 + int(4), int(2)];
    return {
      sql: `(SELECT ${name} FROM ${input.sql} ORDER BY ${name} DESC LIMIT ${count} OFFSET ${offset})`,
      columns: [name],
      rows: (outer) =>
        input
          .rows(outer)
          .map((row) => ({ [name]: row[name] }))
          .sort((a, b) => (b[name] ?? -1) - (a[name] ?? -1))
          .slice(offset, offset + count),
    };
  }

  function relation(depth: number, outside: string[]): Relation {
    if (depth <= 0) return outside.length > 0 && chance(0.3) ? filtered(scan(), 0, outside) : scan();
    const sub = () => relation(depth - 1, outside);
    const types = ['INNER', 'INNER', 'LEFT', 'RIGHT', 'SEMI', 'ANTI', ...(outside.length > 0 ? [] : ['FULL'])];
    const join = () => joined(sub(), sub(), pick(types));
    const filter = () => filtered(sub(), depth, []);
    return pick([
      join,
      join,
      join,
      filter,
      () => aggregated(sub(), chance(0.3)),
      () => union(sub(), sub()),
      () => top(sub()),
    ])();
  }

  return () => filtered(relation(2, []), 2, []);
}

describe('the optimiser', () => {
  it.each([1, 2, 3, 4, 5])('never changes a result (seed %i)', { timeout: 120_000 }, async (seed) => {
    const random = seededRandom(seed);
    const db = openSession();
    const cell = () => (random.chance(0.15) ? null : random.int(4));
    const tables: Record<string, Cell[][]> = {};
    for (const [name, spec, size] of [
      ['a', 'k', 4],
      ['b', 'bucket(2, v)', 3],
      ['c', 'truncate(2, k)', 1],
    ] as const) {
      await db.sql(`CREATE TABLE ${name} (k INT, v INT) USING iceberg PARTITIONED BY (${spec})`);
      const inserts = random.times(2, 2, () => random.times(size, size, () => [cell(), cell()]));
      for (const rows of inserts) await db.sql(`INSERT INTO ${name} VALUES ${rows.map(([k, v]) => `(${k}, ${v})`)}`);
      tables[name] = inserts.flat();
    }
    const nextQuery = queryMaker(random, tables);
    let rowsSeen = 0;
    for (let run = 0; run < 40; run++) {
      const query = nextQuery();
      const columns = random.some(query.columns, 3);
      const sql = `SELECT ${columns} FROM ${query.sql}`;
      const expected = query.rows({}).map((row) => JSON.stringify(columns.map((name) => row[name])));
      expect((await db.rows(sql)).map((row) => JSON.stringify(row)).sort(), sql).toEqual(expected.sort());
      rowsSeen += expected.length;
    }
    expect(rowsSeen).toBeGreaterThan(40);
  });
});

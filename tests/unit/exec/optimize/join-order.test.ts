// Inner joins of four tables under an OR that spans them, against nested loops in the written order.
import { expect, it } from 'vitest';
import { seededRandom } from '../../../support/random';
import { openSession } from '../../../support/session';

const NAMES = ['a', 'b', 'c', 'd'];
type Row = (number | null)[];

it.each([1, 2, 3])(
  'reorders joins and filters by an OR without changing a row (seed %i)',
  async (seed) => {
    const { int, pick, chance, times, some } = seededRandom(seed);
    const db = openSession();
    const cell = () => (chance(0.1) ? null : int(3));
    const tables = some([3, 6, 12, 24], 4).map((size) => times(size, size, () => [cell(), cell()]));
    for (const [i, rows] of tables.entries()) {
      await db.sql(`CREATE TABLE ${NAMES[i]} (c0 INT, c1 INT) USING iceberg PARTITIONED BY (c1);
      INSERT INTO ${NAMES[i]} VALUES ${rows.map(([c0, c1]) => `(${c0}, ${c1})`)}`);
    }
    const product = tables.reduce(
      (rows: Row[], table) => rows.flatMap((row) => table.map((own) => [...row, ...own])),
      [[]],
    );
    const name = (at: number) => `${NAMES[at >> 1]}.c${at & 1}`;
    const equality = (table: number) => {
      const [left, right] = [int(2 * table), 2 * table + int(2)];
      return {
        sql: `${name(left)} = ${name(right)}`,
        holds: (row: Row) => row[left] !== null && row[left] === row[right],
      };
    };
    const test = (at: number, value = int(3)) =>
      pick([
        { sql: `${name(at)} = ${value}`, holds: (row: Row) => row[at] === value },
        { sql: `${name(at)} <> ${value}`, holds: (row: Row) => row[at] !== null && row[at] !== value },
        { sql: `${name(at)} IS NULL`, holds: (row: Row) => row[at] === null },
      ]);

    let rowsSeen = 0;
    for (let run = 0; run < 25; run++) {
      const keys = [1, 2, 3].flatMap((table) =>
        Array.from({ length: pick([0, 1, 1, 1, 1, 2]) }, () => equality(table)),
      );
      // A table gets a filter of its own only if every branch tests it, so some branches leave one out.
      const tested = some([...product[0].keys()], 3);
      const branches = times(2, 3, () => some(tested, chance(0.7) ? 3 : 2).map((at) => test(at)));
      const either = branches.map((branch) => branch.map(({ sql }) => sql).join(' AND ')).join(' OR ');
      const sql = `SELECT a.*, b.*, c.*, d.* FROM ${some(NAMES, 4)} WHERE ${[...keys.map((key) => key.sql), `(${either})`].join(' AND ')}`;
      const expected = product.filter(
        (row) => keys.every(({ holds }) => holds(row)) && branches.some((all) => all.every(({ holds }) => holds(row))),
      );
      expect((await db.rows(sql)).map(String).sort(), sql).toEqual(expected.map(String).sort());
      rowsSeen += expected.length;
    }
    expect(rowsSeen).toBeGreaterThan(100);
  },
  60_000,
);

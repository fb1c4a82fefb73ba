import { describe, expect, it } from 'vitest';
import { seededIds } from '../../../../src/runtime/ids';
import { openSession } from '../../../support/session';

async function oneRowInEachFile(seed: number) {
  const db = openSession({ ids: seededIds(seed) });
  await db.sql('CREATE TABLE t PARTITIONED BY (id) AS SELECT id FROM range(6)');
  return db;
}

describe('random functions', () => {
  it.each(['range(6)', 't', 't.files'])("repeat with the session's id source, over %s", async (source) => {
    const query = `SELECT uuid(), uuid(), rand(), randn(), randstr(9), shuffle(sequence(1, 20)) FROM ${source}`;
    const [db, twin, other] = await Promise.all([1, 1, 2].map(oneRowInEachFile));
    const rows = await db.rows(query);
    expect(await twin.rows(query)).toEqual(rows);
    const values = [rows, await db.rows(query), await other.rows(query)].flat(2).map(String);
    expect(new Set(values).size).toBe(3 * 6 * 6);
  });

  it('do not start a seeded sequence afresh in each file', async () => {
    const db = await oneRowInEachFile(1);
    const values = await db.column('SELECT rand(42) FROM t');
    expect(new Set(values).size).toBe(6);
    expect(values[0]).toBe(await db.value('SELECT rand(42)'));
    expect(await db.column('SELECT rand(42) FROM t')).toEqual(values);
  });
});

// Replays random histories from their changelogs. `CHANGELOG_SEEDS=200` runs more of them.
import { describe, expect, it } from 'vitest';
import { seededRandom, type Random } from '../../../support/random';
import { openSession } from '../../../support/session';

const SEEDS = Array.from({ length: Number(process.env.CHANGELOG_SEEDS ?? 3) }, (_, i) => i + 1);
const MOR = ['delete', 'update', 'merge'].map((verb) => `'write.${verb}.mode' = 'merge-on-read'`).join();

/** Ids stay unique, so that updates can be paired. */
function statements(random: Random, withUpserts: boolean) {
  let next = 0;
  const row = (id: number) => `(${id}, ${id % 2}, ${random.pick(["'a'", "'b'", 'CAST(NULL AS STRING)'])})`;
  const fresh = () => random.times(1, 4, () => row(next++));
  const mixed = () => [...random.some([...Array(next).keys()], 3).map(row), ...fresh()];
  const some = () => `id % ${2 + random.int(3)} = ${random.int(2)}`;
  const upsert = () =>
    `CREATE OR REPLACE TEMP VIEW s AS FROM VALUES ${mixed()} s(id, p, v); CALL system.upsert('t', 's')`;
  const makers = [
    () => `INSERT INTO t VALUES ${fresh()}`,
    () => `DELETE FROM t WHERE ${some()}`,
    () => `UPDATE t SET v = ${random.pick(["'a'", "'c'"])} WHERE ${some()}`,
    () =>
      `MERGE INTO t USING (FROM VALUES ${mixed()} s(id, p, v)) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *`,
    () => `BEGIN; INSERT INTO t VALUES ${fresh()}; DELETE FROM t WHERE ${some()}; COMMIT`,
    () => random.pick([`DELETE FROM t WHERE p = ${random.int(2)}`, 'INSERT OVERWRITE t SELECT * FROM t']),
    ...(withUpserts ? [upsert, upsert, upsert] : []),
  ];
  return [makers[0](), ...random.times(9, 9, () => random.pick(makers)())];
}

/** Applies changes in order, and fails on the removal of a row that is not there. */
function replay(changes: any[][]) {
  const rows: string[] = [];
  for (const [type, ...values] of changes) {
    const row = JSON.stringify(values);
    if (type === 'INSERT' || type === 'UPDATE_AFTER') rows.push(row);
    else expect(rows.splice(rows.indexOf(row), 1)).toEqual([row]);
  }
  return rows.sort();
}

describe.each([
  ['copy-on-write', "'format-version' = '2'", false, []],
  ['position deletes', MOR, false, [1]],
  ['equality deletes', MOR, true, [2]],
  ['deletion vectors', `${MOR}, 'format-version' = '3'`, true, [1]],
])('replaying a changelog with %s', (_, properties, withUpserts, deleteContents) => {
  it.each(SEEDS)('gives the final table, for seed %i', async (seed) => {
    const db = openSession();
    await db.sql(
      `CREATE TABLE t (id INT, p INT, v STRING, PRIMARY KEY (id, p)) PARTITIONED BY (p) TBLPROPERTIES (${properties})`,
    );
    for (const sql of statements(seededRandom(seed), withUpserts)) await db.sql(sql);
    if (seed === 1)
      expect(await db.column('SELECT content FROM t.all_delete_files')).toEqual(expect.arrayContaining(deleteContents));
    const final = (await db.rows('TABLE t')).map((row) => JSON.stringify(row)).sort();
    await db.sql(`CALL system.create_changelog_view('t', 'plain'); CALL system.create_changelog_view('t', 'net', net_changes => true);
      CALL system.create_changelog_view('t', 'updates', compute_updates => true)`);
    for (const log of ['t.changes', 'plain', 'net', 'updates']) {
      const order = "_change_ordinal, _change_type IN ('INSERT', 'UPDATE_AFTER')";
      expect(replay(await db.rows(`SELECT _change_type, id, p, v FROM ${log} ORDER BY ${order}`)), log).toEqual(final);
    }
    expect(await db.value('SELECT count(*) FROM net')).toBe(String(final.length));
  });
});

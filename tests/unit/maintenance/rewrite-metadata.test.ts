import { describe, expect, it } from 'vitest';
import { inspecting, MERGE_ON_READ } from '../../support/inspect';
import { openSession } from '../../support/session';

type Db = Awaited<ReturnType<typeof inspecting>>;

const create = (properties = '') =>
  `CREATE TABLE t (id INT, p STRING) PARTITIONED BY (p) TBLPROPERTIES (${MERGE_ON_READ}${properties})`;
const files = (letters: string) =>
  [...letters].map((p, i) => `INSERT INTO t SELECT id, '${p}' FROM range(${10 * i}, ${10 * i + 10})`).join(';');
const deletes = (...ids: number[]) => ids.map((id) => `DELETE FROM t WHERE id = ${id}`).join(';');
const BY_PARTITION = ", 'write.delete.granularity' = 'partition'";
const ALL = "options => map('rewrite-all', 'true')";
const contents = (db: Db) => db.rows('SELECT * FROM t ORDER BY id');

/** Gives the two counts, having checked that no row changed and that a dry run foretold them and touched nothing. */
async function run(db: Db, procedure: string, ...args: string[]) {
  const call = (...more: string[]) => `CALL system.${procedure}(${["'db.t'", ...args, ...more]})`;
  const [rows, stored] = [await contents(db), [...db.io.files.keys()]];
  const [foretold] = await db.rows(call('dry_run => true'));
  expect([...db.io.files.keys()]).toEqual(stored);
  const [result] = await db.rows(call());
  expect(result.slice(0, 3)).toEqual(foretold.slice(0, 3));
  expect(await contents(db)).toEqual(rows);
  return result.slice(0, 2);
}

describe('rewrite_manifests', () => {
  it.each([1, 2, 3])('merges manifests, and keeps what their entries inherited, in version %i', async (version) => {
    const db = await inspecting(`${create(`, 'format-version' = '${version}'`)}; ${files('bab')}`);
    if (version > 1) await db.sql(deletes(1, 11));
    const entries = () =>
      db.rows(
        'SELECT data_file.file_path, snapshot_id, sequence_number, file_sequence_number, data_file.first_row_id, readable_metrics FROM t.entries ORDER BY 1',
      );
    const before = await entries();
    expect(await run(db, 'rewrite_manifests')).toEqual(version > 1 ? [5, 2] : [3, 1]);
    expect(await entries()).toEqual(before);
    expect(await db.column('SELECT DISTINCT status FROM t.entries')).toEqual([0]);
    expect(await run(db, 'rewrite_manifests')).toEqual([0, 0]);
    expect(await db.value("SELECT count(*) FROM t.snapshots WHERE operation = 'replace'")).toBe('1');
  });

  it('gives each manifest a range of partitions, for one spec at a time', async () => {
    const db = await inspecting(
      `${create(", 'commit.manifest-merge.enabled' = 'false'")}; ${files('dacbcadb')}; ALTER TABLE t ADD PARTITION FIELD id; INSERT INTO t VALUES (99, 'a')`,
    );
    const half = await db.value('SELECT int(sum(length) / 2) + 1 FROM t.manifests WHERE partition_spec_id = 0');
    await db.sql(`ALTER TABLE t SET TBLPROPERTIES ('commit.manifest.target-size-bytes' = '${half}')`);
    expect(await run(db, 'rewrite_manifests')).toEqual([0, 0]);
    expect(await run(db, 'rewrite_manifests', 'spec_id => 0', "sort_by => array('p')")).toEqual([8, 2]);
    const bounds = 'partition_summaries[0].lower_bound || partition_summaries[0].upper_bound';
    expect(await db.column(`SELECT ${bounds} FROM t.manifests WHERE partition_spec_id = 0`)).toEqual(['ab', 'cd']);
    for (const bad of ['spec_id => 5', "sort_by => array('q')", 'sort_by => array()']) {
      expect((await db.error(`CALL system.rewrite_manifests('db.t', ${bad})`)).code).toBe('ANALYSIS');
    }
  });

  it('starts again after a lost race, and brings back no file', async () => {
    const db = await inspecting(`${create()}; ${files('abc')}`);
    const rival = openSession({
      warehouse: db.warehouse,
      onStep: async ({ kind, attempt }) =>
        void (kind === 'prepare' && attempt === 1 && (await db.sql("DELETE FROM t WHERE p = 'a'"))),
    });
    await rival.sql("CALL system.rewrite_manifests('db.t')");
    expect(await db.rows('SELECT count(*), (SELECT count(*) FROM t.manifests) FROM t')).toEqual([['20', '1']]);
  });
});

describe('rewrite_position_delete_files', () => {
  const NAME = 'rewrite_position_delete_files';

  it("merges a partition's files under the newest one's sequence number", async () => {
    const db = await inspecting(`${create(BY_PARTITION)}; ${files('aab')}; ${deletes(1, 2, 11, 12, 13, 21, 22)}`);
    expect(await run(db, NAME)).toEqual([5, 1]);
    const merged = 'FROM t.entries WHERE status = 1 AND data_file.record_count = 5';
    expect(await db.rows(`SELECT sequence_number, file_sequence_number ${merged}`)).toEqual([['8', '11']]);
    expect(await run(db, NAME, ALL, `where => "p = 'b'"`)).toEqual([2, 1]);
  });

  it('drops the positions whose data file is gone', async () => {
    const db = await inspecting(`${create(BY_PARTITION)}; ${files('aab')}; DELETE FROM t WHERE id IN (1, 11, 21);
      CALL system.rewrite_data_files('db.t', ${ALL}, where => 'id > 10')`);
    expect(await run(db, NAME, ALL)).toEqual([2, 1]);
    expect(await db.column('SELECT pos FROM t.position_deletes')).toEqual(['1']);
  });

  it('turns files into one vector for each data file in version 3, and then has nothing to do', async () => {
    const db = await inspecting(`${create(BY_PARTITION)}; ${files('aa')}; ${deletes(1, 2, 11)};
      ALTER TABLE t SET TBLPROPERTIES ('format-version' = '3'); ${deletes(12)}`);
    const options = "options => map('rewrite-all', 'true', 'max-file-group-input-files', '1')";
    expect(await run(db, NAME, options)).toEqual([3, 2]);
    expect(await db.rows('SELECT file_format, record_count FROM t.delete_files')).toEqual(
      Array(2).fill(['PUFFIN', '2']),
    );
    expect(await run(db, NAME, ALL)).toEqual([0, 0]);
  });

  it('keeps in a vector the positions of files that it was told to leave', async () => {
    const db = await inspecting(`${create(BY_PARTITION)}; ${files('a')}; ${deletes(1, 2, 3)};
      ALTER TABLE t SET TBLPROPERTIES ('format-version' = '3')`);
    expect(await run(db, NAME, "options => map('rewrite-all', 'true', 'max-files-to-rewrite', '1')")).toEqual([1, 1]);
  });

  it('loses to a delete that gives the same data file a vector', async () => {
    const db = await inspecting(`${create(BY_PARTITION)}; ${files('aa')}; DELETE FROM t WHERE id IN (1, 11);
      ALTER TABLE t SET TBLPROPERTIES ('format-version' = '3')`);
    const rival = openSession({
      warehouse: db.warehouse,
      onStep: async ({ kind }) => void (kind === 'write' && (await db.sql(deletes(2)))),
    });
    expect((await rival.error(`CALL system.${NAME}('db.t', ${ALL})`)).code).toBe('COMMIT_CONFLICT');
    expect(await db.value('SELECT count(*) FROM t')).toBe('17');
  });
});

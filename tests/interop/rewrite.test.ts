// Both engines build the same table and rewrite it. Lockstep compares their snapshots, summaries and rows after each step.
import { expect, it } from 'vitest';
import { freshNamespace, openBergy, openSpark } from './support/engines';
import { Lockstep } from './support/lockstep';

const create = (layout: string, version = 2, more = '') => `CREATE TABLE t (id INT, p STRING) USING iceberg ${layout}
  TBLPROPERTIES ('format-version' = '${version}', 'write.delete.mode' = 'merge-on-read'${more})`;
const insert = (from: number, p = "if(id % 2 = 0, 'a', 'b')") =>
  `INSERT INTO t SELECT id, ${p} FROM range(${from}, ${from + 10}, 1, 1)`;
const call = (name: string, args = '') => `CALL system.${name}(table => 'db.t'${args && `, ${args}`})`;
const options = (pairs: string) => `options => map(${pairs.split(' ').map((word) => `'${word}'`)})`;
const FILES = 'SELECT content, spec_id, record_count, sort_order_id FROM db.t.data_files';
const ENTRIES =
  'SELECT data_file.content, data_file.record_count, sequence_number, file_sequence_number FROM db.t.entries WHERE status < 2';

const SCRIPTS: Record<string, string[]> = {
  'compaction, manifests and position deletes': [
    create('PARTITIONED BY (p)', 2, ", 'write.delete.granularity' = 'partition'"),
    insert(0),
    insert(10),
    'DELETE FROM t WHERE id IN (2, 3, 12)',
    'DELETE FROM t WHERE id = 4',
    call('rewrite_data_files'),
    call('rewrite_position_delete_files', options('min-input-files 2')),
    call('rewrite_manifests'),
    ENTRIES,
    insert(20, "'b'"),
    call('rewrite_data_files', `${options('min-input-files 2 remove-dangling-deletes true')}, where => 'p = "a"'`),
    call(
      'rewrite_data_files',
      options(
        'rewrite-all true partial-progress.enabled true rewrite-job-order files-asc max-concurrent-file-group-rewrites 1',
      ),
    ),
    ENTRIES,
  ],
  'a change of spec, a sort and a branch': [
    create(''),
    insert(0),
    insert(10),
    'ALTER TABLE t CREATE BRANCH b',
    'ALTER TABLE t ADD PARTITION FIELD p',
    call('rewrite_data_files', options('min-input-files 2')),
    'ALTER TABLE t WRITE ORDERED BY id DESC',
    call('rewrite_data_files', `strategy => 'sort', ${options('rewrite-all true')}`),
    'SELECT id, _pos FROM t',
    FILES,
    call('rewrite_data_files', `sort_order => 'id', branch => 'b', ${options('rewrite-all true output-spec-id 0')}`),
  ],
  'version 3': [
    create(''),
    insert(0),
    insert(10),
    'DELETE FROM t WHERE id IN (2, 12)',
    "ALTER TABLE t SET TBLPROPERTIES ('format-version' = '3')",
    call('rewrite_position_delete_files', options('rewrite-all true')),
    call('rewrite_manifests'),
    call('rewrite_data_files', options('min-input-files 2')),
    ENTRIES,
    'SELECT id, _last_updated_sequence_number FROM t',
  ],
};

it.each(Object.entries(SCRIPTS))('Bergy and Spark agree on %s', async (_, script) => {
  const pair = await Lockstep.open();
  for (const statement of script) expect(await pair.run(statement), statement).toBe(true);
  await pair.crossRead();
});

it("z-orders a table of Spark's as Spark does, with the same output, and keeps the row ids that Spark reads", async () => {
  const namespace = freshNamespace();
  const [spark, bergy] = [await openSpark(namespace), await openBergy(namespace)];
  const rows = `SELECT id, int(id % 5) - 2 AS n, hash(id, 1) / 7e3 AS d, substr(md5(string(id)), 1, 2) || 'é€' AS s, id % 3 = 0 AS b,
    timestamp_seconds(hash(id, 2) DIV 1000) AS ts FROM range(0, 200, 1, 2)`;
  for (const name of ['ours', 'theirs']) {
    await spark.sql(`CREATE TABLE ${name} USING iceberg TBLPROPERTIES ('format-version' = '3') AS ${rows}`);
  }
  const ids = () =>
    spark
      .sql('REFRESH TABLE ours')
      .then(() => spark.sql('SELECT id, _row_id, _last_updated_sequence_number FROM ours ORDER BY id'));
  const before = await ids();
  for (const columns of ['n, ts', 'b, s, d']) {
    const zOrder = (name: string) =>
      `CALL system.rewrite_data_files(table => '${namespace}.${name}', sort_order => 'zorder(${columns})', ${options('rewrite-all true var-length-contribution 5')})`;
    const [[ours], [theirs]] = [await bergy.sql(zOrder('ours')), await spark.sql(zOrder('theirs'))];
    expect(ours.toSpliced(2, 1)).toEqual(theirs.toSpliced(2, 1));
    expect(await ids()).toEqual(before);
    const order = (name: string) => spark.sql(`SELECT id FROM ${name} ORDER BY _pos`);
    expect(await order('ours')).toEqual(await order('theirs'));
  }
});

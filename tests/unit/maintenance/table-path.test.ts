import { describe, expect, it } from 'vitest';
import { moveInto } from '../../../src/maintenance/table-path/destination';
import { relocateTable } from '../../../src/maintenance/table-path/relocate';
import { testJob } from '../../support/job';
import { openStore } from '../../support/retention';

type Store = Awaited<ReturnType<typeof openStore>>;

const [SOURCE, TARGET] = ['bergy://local/db/t', 'bergy://local/a longer, other place/t'];
const rewrite = (args = '') => `CALL system.rewrite_table_path('t', '${SOURCE}', '${TARGET}'${args && `, ${args}`})`;

function table(version: number, properties = '') {
  const mode = version > 1 ? 'merge-on-read' : 'copy-on-write';
  return `CREATE TABLE t (id INT, p INT) PARTITIONED BY (p) LOCATION '${SOURCE}'
      TBLPROPERTIES ('format-version' = '${version}', 'write.delete.mode' = '${mode}'${properties});
    INSERT INTO t SELECT id, id % 2 FROM range(6); INSERT INTO t SELECT id, id % 2 FROM range(6, 12);
    ALTER TABLE t CREATE TAG whole; DELETE FROM t WHERE id IN (1, 2, 7); CALL system.compute_table_stats('t')`;
}

async function history(db: Pick<Store, 'rows' | 'ids'>, name: string, columns = '*') {
  const ids = await db.ids(name);
  return Promise.all(ids.map((id) => db.rows(`SELECT ${columns} FROM ${name} VERSION AS OF ${id} ORDER BY id`)));
}

/** Copies what the list names into another warehouse, which lacks the source. */
async function copy(db: Store, fileList: string, into: Store) {
  const lines = new TextDecoder().decode(db.io.files.get(fileList)).trimEnd().split('\n');
  const pairs = lines.map((line) => /^([^,]*),"(.*)"$/.exec(line)!.slice(1));
  for (const [from, to] of pairs) await into.io.write(to, db.io.files.get(from)!);
  return pairs.map(([, to]) => to);
}

describe('rewrite_table_path', () => {
  it.each([
    [1, '', 0],
    [2, '', 3],
    [2, `, 'write.delete.granularity' = 'partition', 'write.metadata.compression-codec' = 'gzip'`, 2],
    [2, `, 'write.format.default' = 'avro', 'write.data.path' = '${SOURCE}/rows'`, 3],
    [2, `, 'write.format.default' = 'orc'`, 3],
    [3, '', 3],
  ])('stages a sound copy of version %i%s', async (version, properties, deletes) => {
    const [db, other] = [await openStore(table(version, properties)), await openStore('CREATE TABLE t (id INT)')];
    const before = new Map(db.io.files);
    const [foretold] = await db.rows(rewrite('dry_run => true'));
    expect(db.io.files).toEqual(before);
    const [[latest, fileList, ...counts]] = await db.rows(rewrite());
    expect(foretold).toEqual([latest, 'N/A', ...counts]);
    expect(counts).toEqual([Number(await db.value('SELECT count(DISTINCT path) FROM t.all_manifests')), deletes]);
    expect((await copy(db, fileList, other)).sort()).toEqual(
      [...before.keys()].map((file) => file.replace(SOURCE, TARGET)).sort(),
    );

    await other.sql(`CALL system.register_table('c', '${TARGET}/metadata/${latest}')`);
    const columns = version === 3 ? '*, _row_id, _last_updated_sequence_number' : '*';
    expect(await history(other, 'c', columns)).toEqual(await history(db, 't', columns));
    expect(await other.rows(`CALL system.verify_table('c')`)).toEqual([]);
  });

  it('brings a copy up to date from a version, or stops at one', async () => {
    const [db, other] = [await openStore(table(2)), await openStore('CREATE TABLE t (id INT)')];
    const first = await db.value(`SELECT max(regexp_extract(file, '[^/]*$', 0)) FROM t.metadata_log_entries`);
    await db.sql('INSERT INTO t VALUES (20, 0); DELETE FROM t WHERE id = 3');
    const [[until, whole]] = await db.rows(
      rewrite(`end_version => '${first}', staging_location => 'bergy://local/staged'`),
    );
    expect([until, whole]).toEqual([first, 'bergy://local/staged/file-list']);
    const copied = await copy(db, whole, other);
    const [[latest, rest]] = await db.rows(rewrite(`start_version => '${first}'`));
    expect((await copy(db, rest, other)).filter((file) => copied.includes(file))).toEqual([
      expect.stringMatching(/stats$/),
    ]);
    await other.sql(`CALL system.register_table('c', '${TARGET}/metadata/${latest}')`);
    expect(await history(other, 'c')).toEqual(await history(db, 't'));
    expect(await other.rows(`CALL system.verify_table('c')`)).toEqual([]);
  });

  it.each([
    [`CALL system.rewrite_table_path('t', '${SOURCE}', '${SOURCE}')`, 'ANALYSIS', 'the same'],
    [`CALL system.rewrite_table_path('t', 'bergy://local/d', 'x')`, 'ANALYSIS', 'not below bergy://local/d/'],
    [rewrite(`staging_location => '${SOURCE}/'`), 'ANALYSIS', "the table's own"],
    [rewrite(`start_version => 'v9.metadata.json'`), 'NOT_FOUND', 'v9.metadata.json'],
  ])('refuses %s', async (text, code, words) => {
    const db = await openStore(table(2));
    const before = new Map(db.io.files);
    expect(await db.error(text)).toMatchObject({ code, message: expect.stringContaining(words) });
    expect(db.io.files).toEqual(before);
  });
});

it("gathers a fork's own and inherited files below one root, without writing", async () => {
  const db = await openStore(
    `${table(2)}; CALL system.snapshot('t', 'f'); INSERT INTO f VALUES (20, 0); DELETE FROM f WHERE id = 4`,
  );
  const other = await openStore('CREATE TABLE t (id INT)');
  const [job, before] = [testJob(), db.stored()];
  const fork = await db.warehouse.catalog.loadTable({ namespace: ['db'], name: 'f' }, job);
  let last;
  for await (const { source, target, bytes } of relocateTable(fork, { to: moveInto(fork, TARGET) }, job)) {
    await other.io.write((last = target), bytes ?? (await fork.io.read(source)));
  }
  expect(db.stored()).toEqual(before);
  await other.sql(`CALL system.register_table('c', '${last}')`);
  expect(await history(other, 'c')).toEqual(await history(db, 'f'));
  expect(await other.rows(`CALL system.verify_table('c')`)).toEqual([]);

  const { file } = moveInto(fork, '/r');
  const paths = ['s3://a/data/x', 's3://b/data/x', 's3://a/data/x', 's3://a/data/../../y', 'z'];
  expect(paths.map((path) => file(path))).toEqual(['/r/data/x', '/r/data/2/x', '/r/data/x', '/r/data/y', '/r/data/z']);
});

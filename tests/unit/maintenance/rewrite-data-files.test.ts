import { describe, expect, it } from 'vitest';
import { expectedFiles, sizesOf } from '../../../src/maintenance/rewrite/groups';
import { inspecting, MERGE_ON_READ } from '../../support/inspect';
import { openSession } from '../../support/session';
import { equalityDelete } from '../../support/tables';

type Db = Awaited<ReturnType<typeof inspecting>>;

const PLAIN = 'CREATE TABLE t (id INT, p STRING)';
const BY_P = `${PLAIN} PARTITIONED BY (p)`;
const mor = (version = 2) => `TBLPROPERTIES (${MERGE_ON_READ}, 'format-version' = '${version}')`;
/** A file of ten rows for each letter, which is their `p`. */
const files = (letters: string) =>
  [...letters].map((p, i) => `INSERT INTO t SELECT id, '${p}' FROM range(${10 * i}, ${10 * i + 10})`).join(';');
const map = (options: Record<string, unknown>) =>
  `options => map(${Object.entries(options).flatMap(([key, value]) => [`'${key}'`, `'${String(value)}'`])})`;
const call = (...args: string[]) => `CALL system.rewrite_data_files(${["table => 'db.t'", ...args]})`;
const ALL = map({ 'rewrite-all': true });
const contents = (db: Db) => db.rows('SELECT * FROM t ORDER BY ALL');
const withoutBytes = ([rewritten, added, , failed, deletes]: unknown[]) => [rewritten, added, failed, deletes];

/** Rewrites, and checks that no row changed and that a dry run foretold the outcome and touched nothing. */
async function rewrite(db: Db, ...args: string[]) {
  const [rows, stored] = [await contents(db), [...db.io.files.keys()]];
  const { preview } = await db.run(1, call(...args, 'dry_run => true'));
  const [foretold] = await db.session.rows(1, 0, 1);
  expect([...db.io.files.keys()]).toEqual(stored);
  const [result] = await db.rows(preview!.statement ?? call(...args));
  expect(result).toEqual(foretold);
  expect(await contents(db)).toEqual(rows);
  const after = preview!.kinds.reduce((sum, { kept, added }) => sum + kept.files + added.files, 0);
  expect(await db.value('SELECT int(count(*)) FROM t.files')).toBe(after);
  return withoutBytes(result);
}

describe('rewrite_data_files', () => {
  it('packs the partitions that have five small files, in one replace snapshot', async () => {
    const db = await inspecting(`${BY_P}; ${files('aaaaabbbb')}`);
    const bytes = await db.value("SELECT sum(file_size_in_bytes) FROM t.files WHERE partition.p = 'a'");
    expect((await db.rows(call('dry_run => true')))[0][2]).toBe(bytes);
    expect(await rewrite(db)).toEqual([5, 1, 0, 0]);
    expect(await db.value('SELECT max_by(operation, committed_at) FROM t.snapshots')).toBe('replace');
    expect(await rewrite(db)).toEqual([0, 0, 0, 0]);
    expect(await db.value('SELECT count(*) FROM t.snapshots')).toBe('10');
  });

  it.each<[string, number[]]>([
    [map({ 'min-input-files': 2 }), [5, 2, 0, 0]],
    [ALL, [6, 3, 0, 0]],
    [map({ 'min-input-files': 2, 'min-file-size-bytes': 10 }), [0, 0, 0, 0]],
    [map({ 'rewrite-all': true, 'max-file-group-input-files': 2 }), [6, 4, 0, 0]],
    [map({ 'rewrite-all': true, 'max-file-group-size-bytes': 1 }), [6, 6, 0, 0]],
    [map({ 'min-input-files': 3, 'max-files-to-rewrite': 2 }), [2, 1, 0, 0]],
    [`${ALL}, where => 'p = "a" AND id > 12'`, [2, 1, 0, 0]],
    [`${ALL}, where => '1 = 0'`, [0, 0, 0, 0]],
  ])('chooses files by %s', async (args, expected) => {
    expect(await rewrite(await inspecting(`${BY_P}; ${files('aaabbc')}`), args)).toEqual(expected);
  });

  it("spreads a small remainder over the other files, as Java's planner does", () => {
    const sizes = sizesOf({}, 1000);
    expect([999, 1099, 1100, 10_100, 10_800].map((bytes) => expectedFiles(bytes, sizes))).toEqual([1, 1, 2, 10, 11]);
  });

  it('splits an oversized file into even ones', async () => {
    const db = await inspecting(`${PLAIN}; INSERT INTO t SELECT id, md5(string(id)) FROM range(8000)`);
    const target = Math.floor((await db.value('SELECT int(file_size_in_bytes) FROM t.files')) / 4);
    expect(await rewrite(db, map({ 'target-file-size-bytes': target }))).toEqual([1, 4, 0, 0]);
    expect(await db.column('SELECT record_count FROM t.files')).toEqual(Array(4).fill('2000'));
  });

  it('applies deletes, and takes a file for its deletes alone', async () => {
    const db = await inspecting(`${BY_P} ${mor()}; ${files('abc')}; DELETE FROM t WHERE id IN (0, 1, 2, 10, 11)`);
    expect(await rewrite(db)).toEqual([1, 1, 0, 0]);
    expect(await rewrite(db, map({ 'delete-ratio-threshold': 0.25 }))).toEqual([0, 0, 0, 0]);
    const options = map({
      'delete-file-threshold': 1,
      'remove-dangling-deletes': true,
      'use-starting-sequence-number': false,
    });
    expect(await rewrite(db, options)).toEqual([1, 1, 0, 1]);
    expect(await db.value('SELECT sum(record_count) FROM t.data_files')).toBe('25');
  });

  it.each(['parquet', 'avro', 'orc'])('turns the files of a version 1 table into %s', async (format) => {
    const db = await inspecting(`${BY_P} TBLPROPERTIES ('format-version' = '1'); ${files('aa')};
      ALTER TABLE t SET TBLPROPERTIES ('write.format.default' = '${format}')`);
    expect(await rewrite(db, ALL)).toEqual([2, 1, 0, 0]);
    expect(await db.column('SELECT lower(file_format) FROM t.files')).toEqual([format]);
  });

  it('writes no file where every row is deleted', async () => {
    const db = await inspecting(
      `${PLAIN} ${mor()}; ${files('a')}; DELETE FROM t WHERE id % 2 = 0; DELETE FROM t WHERE id % 2 = 1`,
    );
    expect(await rewrite(db)).toEqual([1, 0, 0, 0]);
  });

  it('never takes a global equality delete for dangling while it still applies', async () => {
    const db = await inspecting(
      `${PLAIN}; ALTER TABLE t ADD PARTITION FIELD p; ${files('aab')}; ALTER TABLE t DROP PARTITION FIELD p`,
    );
    await db.commit(equalityDelete('1a'));
    await db.sql('ALTER TABLE t ADD PARTITION FIELD p');
    const options = map({ 'rewrite-all': true, 'remove-dangling-deletes': true });
    expect(await rewrite(db, options, `where => "p = 'b'"`)).toEqual([1, 1, 0, 0]);
    expect(await db.value('SELECT count(*) FROM t')).toBe('29');
  });

  it('moves files of older specs into the current one, or into the one it is given', async () => {
    const db = await inspecting(`${PLAIN}; ${files('abcab')}; ALTER TABLE t ADD PARTITION FIELD p`);
    expect(await rewrite(db)).toEqual([5, 3, 0, 0]);
    expect(await db.column('SELECT partition.p FROM t.files ORDER BY 1')).toEqual(['a', 'b', 'c']);
    expect(await rewrite(db, map({ 'rewrite-all': true, 'output-spec-id': 0 }))).toEqual([3, 3, 0, 0]);
    expect(await db.column('SELECT DISTINCT spec_id FROM t.files')).toEqual([0]);
  });

  it('rewrites a branch and leaves main, and can be rolled back in a transaction', async () => {
    const db = await inspecting(`${PLAIN}; ${files('aaaaa')}; ALTER TABLE t CREATE BRANCH b`);
    const stored = db.io.files.size;
    await db.sql(`BEGIN; ${call()}; ROLLBACK`);
    expect(db.io.files.size).toBe(stored);
    await db.sql(call("branch => 'b'", map({ 'max-files-to-rewrite': 2 })));
    const { preview } = await db.run(1, `CALL system.rewrite_data_files('t.branch_b', ${ALL}, dry_run => true)`);
    await db.sql(preview!.statement!);
    expect(
      await db.rows('SELECT count(DISTINCT _file) FROM t UNION ALL SELECT count(DISTINCT _file) FROM t.branch_b'),
    ).toEqual([['5'], ['1']]);
  });

  it('sorts into files that do not overlap, and marks them only with an order that the table has', async () => {
    const db = await inspecting(
      `${PLAIN}; INSERT INTO t SELECT pmod(id * 7919, 3000), md5(string(id)) FROM range(3000)`,
    );
    const target = Math.floor((await db.value('SELECT int(file_size_in_bytes) FROM t.files')) / 3);
    expect(await rewrite(db, "sort_order => 'id DESC'", map({ 'target-file-size-bytes': target }))).toEqual([
      1, 3, 0, 0,
    ]);
    expect(await db.rows('SELECT min_by(id, _pos), max_by(id, _pos) FROM t GROUP BY _file ORDER BY 1')).toEqual([
      [999, 0],
      [1999, 1000],
      [2999, 2000],
    ]);
    expect(await db.column('SELECT DISTINCT sort_order_id FROM t.files')).toEqual([0]);
    await db.sql('ALTER TABLE t WRITE ORDERED BY p');
    await rewrite(db, "strategy => 'SORT'", ALL);
    expect(await db.column('SELECT sort_order_id FROM t.files')).toEqual([1]);
    expect(await db.column('SELECT p FROM t ORDER BY _pos')).toEqual(await db.column('SELECT p FROM t ORDER BY p'));
  });

  it('z-orders by interleaved bits, up to max-output-size', async () => {
    const db = await inspecting('CREATE TABLE t AS SELECT int(id % 4) - 2 AS x, int(id DIV 4) - 2 AS y FROM range(16)');
    const cells = async () => (await db.column('SELECT concat(x + 2, y + 2) FROM t ORDER BY _pos')).join(' ');
    await rewrite(db, "sort_order => 'zorder(x, y)'", map({ 'rewrite-all': true, 'max-output-size': 1 }));
    expect(await cells()).toBe('00 10 01 11 02 12 03 13 20 30 21 31 22 32 23 33');
    await rewrite(db, "sort_order => 'ZORDER(x, y)'", ALL);
    expect(await cells()).toBe('00 01 10 11 02 03 12 13 20 21 30 31 22 23 32 33');
  });

  it('keeps row ids and sequence numbers in version 3, and drops deletion vectors (pitfall 40)', async () => {
    const db = await inspecting(
      `${PLAIN} ${mor(3)}; ${files('abcde')}; UPDATE t SET p = 'z' WHERE id = 3; DELETE FROM t WHERE id = 14`,
    );
    const lineage = () => db.rows('SELECT id, _row_id, _last_updated_sequence_number FROM t ORDER BY id');
    const before = await lineage();
    expect(before.slice(2, 4)).toEqual([
      [2, '2', '1'],
      [3, '3', '6'],
    ]);
    expect(await rewrite(db)).toEqual([6, 1, 0, 2]);
    expect(await lineage()).toEqual(before);
    expect(await db.rows('SELECT * FROM t.delete_files')).toEqual([]);
    for (const order of ['id DESC', 'zorder(p, id)']) {
      await rewrite(db, ALL, `sort_order => '${order}'`);
      expect(await lineage()).toEqual(before);
    }
  });

  it.each([
    [
      "options => map('min-input-file', '2')",
      /no option named min-input-file.*Did you mean min-input-files.*rewrite-all/,
    ],
    [map({ 'max-output-size': 2 }), /no option named max-output-size/],
    [map({ 'rewrite-all': 'yes' }), /must be true or false/],
    [map({ 'delete-ratio-threshold': 2 }), /at most 1/],
    [map({ 'min-file-size-bytes': 9, 'target-file-size-bytes': 9 }), /must be below/],
    [map({ 'output-spec-id': 7 }), /no partition spec 7/],
    ["stratgy => 'sort'", /Did you mean strategy.*\[sort_order\]/],
    ["strategy => 'zorder'", /zorder\(a, b\)/],
    ["strategy => 'sort'", /no sort order/],
    ["strategy => 'binpack', sort_order => 'id'", /takes no sort_order/],
    ["sort_order => 'zorder(id), p'", /cannot mix/],
    ["sort_order => 'zorder(p)'", /nothing to z-order/],
    ["sort_order => 'day(id)'", /Cannot sort by day of id/],
    ["sort_order => 'idd'", /no column idd/],
    ["sort_order => 'id sideways'", /sort_order is not valid/],
    ["where => 'id + 1 > 3'", /cannot choose files/],
    ["where => 'nope = 1'", /where is not valid/],
  ])('refuses %s', async (args, expected) => {
    const { code, message, hint } = await (await inspecting(BY_P)).error(call(args));
    expect([code, `${message} ${hint}`]).toEqual(['ANALYSIS', expect.stringMatching(expected)]);
  });

  it('chooses files by transforms in where', async () => {
    const db = await inspecting(`CREATE TABLE t (id INT, ts TIMESTAMP) PARTITIONED BY (bucket(2, id), months(ts));
      INSERT INTO t VALUES (1, TIMESTAMP '1970-01-01'), (3, TIMESTAMP '1970-01-02'), (3, TIMESTAMP '1970-02-01'), (3, NULL)`);
    const taken = (where: string) => db.value(call(ALL, `where => "${where}"`, 'dry_run => true'));
    expect(await taken('test.system.bucket(2, id) = 0')).toBe(1);
    expect(await taken('system.bucket(2, id) = 1 AND system.months(ts) < 1')).toBe(1);
    expect(await taken('system.bucket(2, id) = 0 OR system.months(ts) IN (1, 7)')).toBe(2);
    expect(await taken('NOT system.months(ts) = 0')).toBe(1);
    expect(await taken("system.days(ts) = DATE '1970-01-02'")).toBe(1);
    // No partition tells, so any file may match.
    expect(await taken('system.bucket(4, id) = 0')).toBe(4);
    expect(await rewrite(db, ALL, "where => 'system.bucket(2, id) = 1'")).toEqual([3, 3, 0, 0]);
  });

  it.each([{ 'max-files-to-rewrite': 1 }, { 'max-file-group-input-files': 1, 'partial-progress.enabled': true }])(
    'keeps the rows of a file that was added twice, with %o',
    async (options) => {
      const add = "CALL system.add_files('t', 'h', check_duplicate_files => false)";
      const db = await inspecting(`${PLAIN}; CREATE TABLE h USING hive AS SELECT 1 AS id, 'a' AS p; ${add}; ${add}`);
      await db.sql(call(map({ 'rewrite-all': true, ...options })));
      expect(await db.column('SELECT id FROM t')).toEqual([1, 1]);
    },
  );

  it('refuses a tag, a missing branch and a read-only table, whose dry run still works', async () => {
    const db = await inspecting(`${PLAIN}; ${files('aaaaa')}; ALTER TABLE t CREATE TAG v`);
    expect((await db.error(call("branch => 'v'"))).code).toBe('READ_ONLY');
    expect((await db.error(call("branch => 'w'"))).code).toBe('NOT_FOUND');
    const remote = await db.overHttp();
    expect((await remote.error(call())).code).toBe('READ_ONLY');
    expect(await remote.value(call('dry_run => true'))).toBe(5);
  });

  it('counts its work up to the whole', async () => {
    const db = await inspecting(`${BY_P} ${mor()}; ${files('aab')}; DELETE FROM t WHERE id = 1`);
    expect((await db.run(1, call(ALL))).meter.work).toEqual({ label: 'Rewriting 3 data files', done: 58, total: 58 });
  });
});

describe('a compaction that races another writer', () => {
  /** Runs `rival` once the compaction has written its first files, and before it commits them. */
  async function race(db: Db, statement: string, rival: () => Promise<unknown>) {
    let pending: typeof rival | undefined = rival;
    let expected: unknown;
    const compactor = openSession({
      warehouse: db.warehouse,
      clock: db.clock,
      async onStep({ kind }) {
        const run = kind === 'write' ? pending : undefined;
        if (!run) return;
        pending = undefined;
        await run();
        expected = await contents(db);
      },
    });
    const outcome = await compactor.rows(statement).then(
      ([row]) => withoutBytes(row),
      (error) => error.code,
    );
    expect(await contents(db)).toEqual(expected);
    const stored = [...db.io.files.keys()].filter((path) => path.includes('/data/'));
    expect(stored.sort()).toEqual(await db.column('SELECT DISTINCT file_path FROM t.all_files ORDER BY 1'));
    return outcome;
  }

  it.each([
    ['a position delete', mor()],
    ['a deletion vector', mor(3)],
    ['a copy-on-write delete', ''],
  ])('loses to %s (pitfall 43)', async (_, properties) => {
    const db = await inspecting(`${PLAIN} ${properties}; ${files('aa')}`);
    expect(await race(db, call(ALL), () => db.sql('DELETE FROM t WHERE id = 1'))).toBe('COMMIT_CONFLICT');
  });

  it.each([
    ['commits under', '', ALL, [2, 1, 0, 0]],
    [
      'with a new sequence number loses to',
      '',
      map({ 'rewrite-all': true, 'use-starting-sequence-number': false }),
      'COMMIT_CONFLICT',
    ],
    [
      'into another spec loses to',
      'ALTER TABLE t ADD PARTITION FIELD id; ALTER TABLE t DROP PARTITION FIELD id',
      map({ 'rewrite-all': true, 'output-spec-id': 1 }),
      'COMMIT_CONFLICT',
    ],
  ])('%s an equality delete', async (_, change, args, expected) => {
    const db = await inspecting(`${BY_P}; ${files('aa')}; ${change}`);
    expect(await race(db, call(args), () => db.commit(equalityDelete('1a')))).toEqual(expected);
    expect(await db.value('SELECT count(*) FROM t')).toBe('19');
  });

  it('leaves no file behind when it is cancelled', async () => {
    const db = await inspecting(`${BY_P}; ${files('aabb')}`);
    const stored = [...db.io.files.keys()];
    const compactor = openSession({
      warehouse: db.warehouse,
      onStep: async ({ kind }): Promise<void> => void (kind === 'write' && (await compactor.cancel(1))),
    });
    await expect(
      compactor.run(1, call(map({ 'rewrite-all': true, 'partial-progress.enabled': true }))),
    ).rejects.toMatchObject({ code: 'CANCELLED' });
    expect([...db.io.files.keys()]).toEqual(stored);
  });

  it('commits beside an append', async () => {
    const db = await inspecting(`${PLAIN}; ${files('aa')}`);
    expect(await race(db, call(ALL), () => db.sql(files('a')))).toEqual([2, 1, 0, 0]);
  });

  it.each([
    [{}, [3, 2, 0, 0]],
    [{ 'rewrite-job-order': 'files-desc', 'partial-progress.max-commits': 2 }, [1, 1, 0, 0]],
    [{ 'partial-progress.max-failed-commits': 0 }, 'COMMIT_CONFLICT'],
  ])('with partial progress loses only the commit that conflicts (%o)', async (more, expected) => {
    const db = await inspecting(`${BY_P} ${mor()}; ${files('aaabbc')}`);
    const args = map({ 'rewrite-all': true, 'partial-progress.enabled': true, ...more });
    expect(await race(db, call(args), () => db.sql('DELETE FROM t WHERE id = 1'))).toEqual(expected);
  });
});

describe('a compaction that cannot read a file', () => {
  it('changes nothing, or with partial progress counts the group as failed', async () => {
    const db = await inspecting(`${BY_P}; ${files('aabbb')}`);
    db.io.files.delete(await db.value("SELECT min(file_path) FROM t.files WHERE partition.p = 'a'"));
    const stored = [...db.io.files.keys()];
    expect((await db.error(call(ALL))).code).toBe('NOT_FOUND');
    expect([...db.io.files.keys()]).toEqual(stored);
    const [row] = await db.rows(call(map({ 'rewrite-all': true, 'partial-progress.enabled': true })));
    expect(withoutBytes(row)).toEqual([3, 1, 2, 0]);
  });
});

describe('OPTIMIZE TABLE', () => {
  const SETUP = `${BY_P} ${mor()}; ${files('aabc')}; DELETE FROM t WHERE id = 21`;

  it.each([
    ['OPTIMIZE TABLE t', [4, 3, 0, 1]],
    ['OPTIMIZE TABLE db.t REWRITE DATA', [4, 3, 0, 1]],
    ["ALTER TABLE t COMPACT 'major' AND WAIT", [4, 3, 0, 1]],
    ['OPTIMIZE TABLE t (FILE_SIZE_THRESHOLD_MB = 1000)', [3, 2, 0, 1]],
    ['OPTIMIZE TABLE t (file_size_threshold_mb=0)', [1, 1, 0, 1]],
  ])('%s leaves the same rows and no delete file', async (statement, expected) => {
    const db = await inspecting(SETUP);
    const rows = await contents(db);
    expect(withoutBytes((await db.rows(statement))[0])).toEqual(expected);
    expect(await contents(db)).toEqual(rows);
    expect(await db.rows('SELECT * FROM t.delete_files')).toEqual([]);
  });
});

import { expect, it } from 'vitest';
import { append } from '../../../src/commit/actions/append';
import { inspecting, MERGE_ON_READ, TABLE } from '../../support/inspect';
import { equalityDelete, writeRows } from '../../support/tables';

type Db = Awaited<ReturnType<typeof inspecting>>;

const PLAIN = 'CREATE TABLE t (id INT, p STRING)';
const BY_P = `${PLAIN} PARTITIONED BY (p)`;
const MOR = `${PLAIN} TBLPROPERTIES (${MERGE_ON_READ})`;
const set = (key: string, value: unknown) => `ALTER TABLE t SET TBLPROPERTIES ('${key}' = '${String(value)}')`;
const inserts = (count: number) =>
  Array.from({ length: count }, (_, i) => `INSERT INTO t SELECT id, 'a' FROM range(${10 * i}, ${10 * i + 10})`).join(
    ';',
  );
const DELETE_IN_EACH = 'DELETE FROM t WHERE id % 10 = 0';
/** One table shows all the findings that take a hundred commits. */
const LONG_HISTORY = ['fragmented-manifests', 'old-or-many-snapshots', 'metadata-files-pile-up', 'no-partitioning'];

const CASES: [checks: string[], script: string, more?: (db: Db) => Promise<unknown>][] = [
  [['small-files'], `${PLAIN}; ${inserts(5)}`],
  [
    ['oversized-files'],
    `${PLAIN}; INSERT INTO t SELECT id, md5(string(id)) FROM range(3000); ${set('write.target-file-size-bytes', 15_000)}`,
  ],
  [['mostly-deleted-files'], `${MOR}; ${inserts(1)}; DELETE FROM t WHERE id < 3`],
  [['many-delete-files'], `${MOR}; ${inserts(11)}; ${DELETE_IN_EACH}`],
  [['many-delete-files'], `${MOR}; ${set('format-version', 3)}; ${inserts(11)}; ${DELETE_IN_EACH}`],
  [['small-position-delete-files'], `${MOR}; ${inserts(5)}; ${DELETE_IN_EACH}`],
  [['small-position-delete-files'], `${MOR}; ${inserts(5)}; ${DELETE_IN_EACH}; ${set('format-version', 3)}`],
  [['dangling-deletes'], `${MOR}; ${inserts(1)}; DELETE FROM t WHERE id < 3; CALL system.rewrite_data_files('t')`],
  [['dangling-deletes'], `${BY_P}; ${inserts(1)}`, (db) => db.commit(equalityDelete('1b'))],
  [
    ['dangling-deletes'],
    `${PLAIN}; ${inserts(5)}`,
    (db) => db.commit(equalityDelete('1a')).then(() => db.sql("CALL system.rewrite_data_files('t')")),
  ],
  [['old-or-many-snapshots'], `${PLAIN}; ${inserts(2)}`, (db) => db.clock.sleep(6 * 86_400_000)],
  [LONG_HISTORY, `${PLAIN}; ${set('commit.manifest-merge.enabled', false)}; ${inserts(101)}`],
  [['refs-pin-history'], `${PLAIN}; ${inserts(1)}; ALTER TABLE t CREATE TAG \`v 1\`; DELETE FROM t`],
  [['partition-skew'], `${BY_P}; INSERT INTO t SELECT hash(id), if(id < 2, string(id), 'hot') FROM range(5000)`],
  [['too-many-partitions'], `${BY_P}; INSERT INTO t SELECT id, string(id) FROM range(11)`],
  [
    ['no-sort-order'],
    PLAIN,
    // A reader finds the footer from the file's real end, so the recorded size can stand in for a gibibyte.
    (db) =>
      db.commit(async (table) =>
        append((await writeRows(table, '1a')).map((file) => ({ ...file, fileSizeInBytes: 2 ** 30 + 1 }))),
      ),
  ],
  [['missing-bounds'], `${PLAIN}; ${set('write.metadata.metrics.column.p', 'counts')}; ${inserts(1)}`],
  [
    ['missing-bounds'],
    `${PLAIN}; ${set('write.format.default', 'avro')}; ${inserts(1)}`,
    (db) => db.traced('SELECT * FROM t WHERE id = 1'),
  ],
  [['format-v1'], `${PLAIN} TBLPROPERTIES ('format-version' = '1')`],
];

it.each(CASES)(
  'the fix of %j makes the finding go, and keeps the rows (%#)',
  { timeout: 120_000 },
  async (checks, script, more) => {
    const db = await inspecting(script);
    await more?.(db);
    const rows = await db.rows('SELECT * FROM t ORDER BY id');
    const fixOf = async (check: string) =>
      (await db.inspect.health(TABLE)).findings.find((each) => each.check === check)?.fix;
    for (const check of checks) {
      const fix = await fixOf(check);
      expect(fix, check).toBeDefined();
      // The screen tries a leading call first.
      if (fix!.startsWith('CALL')) {
        const { preview } = await db.run(1, fix!.split(';')[0].replace(/\)$/, ', dry_run => true)'));
        expect(preview?.statement, check).toBeDefined();
      }
      await db.sql(fix!);
      expect(await fixOf(check), check).toBeUndefined();
    }
    expect(await db.rows('SELECT * FROM t ORDER BY id')).toEqual(rows);
  },
);

it('has a case for every check', async () => {
  const { passed } = await (await inspecting(PLAIN)).inspect.health(TABLE);
  expect(new Set(CASES.flatMap(([checks]) => checks))).toEqual(new Set(passed.map(({ check }) => check)));
});

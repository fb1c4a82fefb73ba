import { describe, expect, it } from 'vitest';
import { append } from '../../../src/commit/actions/append';
import { parseScript } from '../../../src/sql/parser/parse';
import { inspecting, MERGE_ON_READ, TABLE } from '../../support/inspect';
import { equalityDelete, writeRows } from '../../support/tables';

type Db = Awaited<ReturnType<typeof inspecting>>;

const MIB = 2 ** 20;
const PLAIN = 'CREATE TABLE t (id INT, p STRING)';
const BY_P = `${PLAIN} PARTITIONED BY (p)`;
const MOR = `${PLAIN} TBLPROPERTIES (${MERGE_ON_READ})`;
const times = (count: number, make: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => make(i)).join(';');

/** Health reads no data file, so entries of any size and number will do. */
const withSizes =
  (sizes: number[], partition = (_: number) => 'a') =>
  (db: Db) =>
    db.commit(async (table) => {
      const [file] = await writeRows(table, '1a');
      return append(
        sizes.map((fileSizeInBytes, i) => ({
          ...file,
          filePath: `${file.filePath}.${i}.${db.io.files.size}`,
          fileSizeInBytes,
          partition: file.partition.map(() => partition(i)),
        })),
      );
    });
const run = (text: string) => (db: Db) => db.sql(text);
const deleteInEach = (count: number) =>
  run(
    `${times(count, (i) => `INSERT INTO t SELECT id, 'a' FROM range(${10 * i}, ${10 * i + 10})`)}; DELETE FROM t WHERE id % 10 = 0`,
  );
const commits = (count: number) => async (db: Db) => {
  const [file] = await writeRows(await db.load(), '1a');
  for (let i = 0; i < count; i++) await db.commit(() => append([{ ...file, filePath: `${file.filePath}.${i}` }]));
};
const afterDays = (days: number) => async (db: Db) => {
  await commits(2)(db);
  await db.clock.sleep(days * 86_400_000);
};
const UNMERGED = `${PLAIN} TBLPROPERTIES ('commit.manifest-merge.enabled' = 'false')`;

/** Each check, with a table just short of its threshold and one just past it. */
const CASES: [string, string, (db: Db) => unknown, (db: Db) => unknown, string][] = [
  ['small-files', PLAIN, withSizes([1, 1, 1, 1]), withSizes([1, 1, 1, 1, 1]), 'rewrite_data_files'],
  ['small-files', PLAIN, withSizes([250 * MIB, 250 * MIB]), withSizes([300 * MIB, 300 * MIB]), 'rewrite_data_files'],
  [
    'oversized-files',
    `${PLAIN} TBLPROPERTIES ('write.target-file-size-bytes' = '10000')`,
    withSizes([18_000]),
    withSizes([18_001]),
    'rewrite_data_files',
  ],
  [
    'mostly-deleted-files',
    `${MOR}; INSERT INTO t SELECT id, 'a' FROM range(10)`,
    run('DELETE FROM t WHERE id < 2'),
    run('DELETE FROM t WHERE id < 3'),
    'rewrite_data_files',
  ],
  ['many-delete-files', MOR, deleteInEach(10), deleteInEach(11), "map('delete-file-threshold', '1'"],
  ['small-position-delete-files', MOR, deleteInEach(4), deleteInEach(5), 'rewrite_position_delete_files'],
  [
    'dangling-deletes',
    `${BY_P}; INSERT INTO t VALUES (1, 'a')`,
    (db) => db.commit(equalityDelete('1a')),
    (db) => db.commit(equalityDelete('1b')),
    'remove-dangling-deletes',
  ],
  ['fragmented-manifests', UNMERGED, commits(99), commits(100), 'rewrite_manifests'],
  ['old-or-many-snapshots', PLAIN, afterDays(4), afterDays(6), 'expire_snapshots'],
  ['old-or-many-snapshots', UNMERGED, commits(100), commits(101), 'retain_last => 100'],
  [
    'refs-pin-history',
    `${PLAIN}; INSERT INTO t VALUES (1, 'a'); ALTER TABLE t CREATE TAG \`v 1\``,
    run("INSERT INTO t VALUES (2, 'a')"),
    run('DELETE FROM t'),
    'DROP TAG `v 1`',
  ],
  ['metadata-files-pile-up', UNMERGED, commits(99), commits(100), 'delete-after-commit'],
  [
    'partition-skew',
    BY_P,
    withSizes([10, 10, 50], String),
    withSizes([10, 10, 51], String),
    'ADD PARTITION FIELD bucket(16, id)',
  ],
  [
    'too-many-partitions',
    BY_P,
    withSizes(Array(10).fill(9), String),
    withSizes(Array(11).fill(9), String),
    'DROP PARTITION FIELD p',
  ],
  ['no-partitioning', PLAIN, withSizes(Array(100).fill(9)), withSizes(Array(101).fill(9)), 'ADD PARTITION FIELD'],
  ['no-sort-order', PLAIN, withSizes([512 * MIB, 512 * MIB]), withSizes([512 * MIB, 513 * MIB]), 'WRITE ORDERED BY id'],
  [
    'missing-bounds',
    PLAIN,
    run('INSERT INTO t VALUES (1, NULL)'),
    run(
      "ALTER TABLE t SET TBLPROPERTIES ('write.metadata.metrics.column.p' = 'counts'); INSERT INTO t VALUES (1, 'a')",
    ),
    "column.p' = 'full'",
  ],
  [
    'format-v1',
    `${PLAIN} TBLPROPERTIES ('format-version' = '1')`,
    run("ALTER TABLE t SET TBLPROPERTIES ('format-version' = '2')"),
    () => {},
    "'format-version' = '2'",
  ],
];

describe('health', () => {
  it.each(CASES)(
    'finds %s only past its threshold (%#)',
    { timeout: 120_000 },
    async (check, script, short, past, fix) => {
      const [well, ill] = [await inspecting(script), await inspecting(script)];
      await short(well);
      await past(ill);
      expect((await well.inspect.health(TABLE)).passed.map((each) => each.check)).toContain(check);
      const [[statements]] = await ill.rows(`SELECT fix FROM t.health WHERE check_name = '${check}'`);
      expect(statements).toContain(fix);
      const texts: string[] = statements.split(';\n');
      expect(parseScript(statements)).toHaveLength(texts.length);
      for (const text of texts.filter((each) => each.startsWith('ALTER'))) await ill.sql(text);
    },
  );

  it('ranks findings, and names the property that set a threshold', async () => {
    const db = await inspecting(
      `${PLAIN} TBLPROPERTIES ('format-version' = '1', 'write.target-file-size-bytes' = '100000')`,
    );
    await withSizes([...Array(11).fill(100), 80_000])(db);
    const { findings, fileSizes } = await db.inspect.health(TABLE);
    expect(findings).toMatchObject([
      { check: 'small-files', severity: 'critical', source: 'write.target-file-size-bytes' },
      { check: 'format-v1' },
    ]);
    expect(fileSizes.buckets.filter(({ files }) => files > 0)).toMatchObject([
      { files: 11, fit: 'small' },
      { files: 1, fit: 'good' },
    ]);
  });

  it("counts small files of older specs as one group, as Iceberg's rewrite does", async () => {
    const db = await inspecting(BY_P);
    await withSizes([1, 1, 1, 1, 1], String)(db);
    const smallFiles = async () =>
      (await db.inspect.health(TABLE)).findings.find(({ check }) => check === 'small-files');
    expect(await smallFiles()).toBeUndefined();
    await db.sql('ALTER TABLE t DROP PARTITION FIELD p');
    expect(await smallFiles()).toMatchObject({
      evidence: expect.stringContaining('5 of 5'),
      effect: expect.stringContaining('current spec'),
    });
  });

  it('measures how far the ranges of each column overlap', async () => {
    const { inspect } = await inspecting(
      `${PLAIN}; ${times(3, (i) => `INSERT INTO t VALUES (${2 * i}, 'a'), (${2 * i + 1}, 'z'), (NULL, 'm')`)}`,
    );
    const { clustering, growth } = await inspect.health(TABLE);
    expect(clustering).toMatchObject([
      { name: 'id', depth: 1, overlap: 0 },
      { name: 'p', depth: 3, overlap: 1 },
    ]);
    expect(growth.map(({ records }) => records)).toEqual([3, 6, 9]);
    expect((await inspect.columns(TABLE)).columns[0]).toMatchObject({
      lower: '0',
      upper: '5',
      nulls: 3,
      filesWithoutBounds: 0,
    });
  });
});

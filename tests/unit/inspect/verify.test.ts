import { describe, expect, it } from 'vitest';
import { append } from '../../../src/commit/actions/append';
import { toBytes } from '../../../src/spec/single-value';
import { ALL, inspecting, MERGE_ON_READ, TABLE } from '../../support/inspect';
import { writeRows } from '../../support/tables';

const SCRIPT = `CREATE TABLE t (id INT, p STRING) PARTITIONED BY (p) TBLPROPERTIES (${MERGE_ON_READ});
  INSERT INTO t VALUES (1, 'a'), (2, 'a'), (NULL, 'b'); INSERT INTO t VALUES (3, 'c'); DELETE FROM t WHERE id = 2`;
const VERIFY = "CALL system.verify_table('db.t')";

async function damageable() {
  const db = await inspecting(SCRIPT);
  const head = await db.head();
  const paths = {
    data: (await db.files())[0].file.path,
    'position-deletes': (await db.files('position-deletes'))[0].file.path,
    manifest: (await db.inspect.manifests(TABLE, head, ALL)).items[0].file.path,
    'manifest-list': (await db.inspect.snapshot(TABLE, head)).manifestList!.path,
  };
  return { ...db, paths, problems: async () => (await db.rows(VERIFY)).map((row) => row.slice(0, 3)) };
}

describe('verify_table', () => {
  it('finds nothing in a sound table', async () => {
    const { rows } = await inspecting(`${SCRIPT}; ALTER TABLE t ADD COLUMN s STRUCT<x: DOUBLE>;
      INSERT INTO t VALUES (5, 'a string that is longer than a bound', named_struct('x', double('NaN'))), (6, NULL, NULL)`);
    expect(await rows(VERIFY)).toEqual([]);
  });

  it.each(['data', 'position-deletes', 'manifest', 'manifest-list'] as const)(
    'finds a missing and a cut %s file, though it was read before',
    async (kind) => {
      const { io, paths, problems } = await damageable();
      const bytes = io.files.get(paths[kind])!;
      io.files.delete(paths[kind]);
      expect(await problems()).toEqual([[paths[kind], kind, 'missing']]);
      io.files.set(paths[kind], bytes.slice(0, -20));
      expect(await problems()).toEqual(
        [...(kind === 'manifest-list' ? [] : ['size']), 'unreadable'].map((problem) => [paths[kind], kind, problem]),
      );
    },
  );

  it('finds a damaged page behind a sound footer', async () => {
    const { io, paths, problems } = await damageable();
    io.files.get(paths.data)!.fill(0xff, 4, 40);
    expect(await problems()).toEqual([[paths.data, 'data', 'unreadable']]);
  });

  const int = (value: number) => new Map([[1, toBytes({ kind: 'int' }, value)]]);
  it.each([
    [{ recordCount: 3 }, 'count', 'The manifest records 3 rows, and the file has 2.'],
    [{ nullValueCounts: new Map([[1, 1]]) }, 'count', 'The manifest counts 1 null in id, and the file has 0.'],
    [{ lowerBounds: int(8) }, 'bounds', 'The lower bound of id is 8, but the file has 7.'],
    [{ upperBounds: int(8) }, 'bounds', 'The upper bound of id is 8, but the file has 9.'],
    [{ fileSizeInBytes: 10 }, 'size', expect.stringContaining('The manifest records 10 bytes')],
  ])('finds an entry that does not describe its file: %#', async (lie, problem, detail) => {
    const { commit, rows } = await inspecting(SCRIPT);
    await commit(async (table) => append([{ ...(await writeRows(table, '7x 9x'))[0], ...lie }]));
    expect((await rows(VERIFY)).map((row) => row.slice(2))).toEqual([[problem, detail]]);
  });

  it('finds a manifest that its list does not describe', async () => {
    const { io, inspect, head, rows } = await inspecting(SCRIPT);
    const { items } = await inspect.manifests(TABLE, await head(), ALL);
    const [one, two] = [1, 2].map(
      (count) => items.find(({ content, counts }) => content === 'data' && counts!.added === count)!.file.path,
    );
    io.files.set(one, io.files.get(two)!);
    const details = (await rows(VERIFY)).map((row) => row[3]).join('\n');
    expect(details).toContain('The manifest list counts 1 added file, and the manifest has 2.');
    expect(details).toContain("The manifest list's range of p leaves out 2 files");
    expect(details).toMatch(/The summary of snapshot \d+ counts 3 data files, and its manifests have 4/);
  });
});

import { describe, expect, it } from 'vitest';
import { readBlob, readPuffinFooter } from '../../../../src/formats/puffin/container';
import { inspecting, MERGE_ON_READ } from '../../../support/inspect';
import { openSession } from '../../../support/session';

const create = (version: number, more = '') =>
  `CREATE TABLE t (id int, p string) PARTITIONED BY (p) TBLPROPERTIES ('format-version' = '${version}', ${MERGE_ON_READ}${more});
   INSERT INTO t VALUES (0, 'a'), (1, 'a'), (2, 'a'), (3, 'a'), (10, 'b'), (11, 'b')`;
const UPGRADE = "ALTER TABLE t SET TBLPROPERTIES ('format-version' = '3')";
const IDS = 'SELECT id FROM t ORDER BY id';
const DELETES = 'SELECT partition.p, file_format, record_count FROM t.delete_files ORDER BY 1, 2';
const SUMMARY = 'SELECT summary FROM t.snapshots ORDER BY committed_at DESC LIMIT 1';

describe('deletion vectors', () => {
  it('keeps one for each data file, with all of its deleted positions (pitfall 34)', async () => {
    const db = await inspecting(`${create(3)}; DELETE FROM t WHERE id IN (0, 10); DELETE FROM t WHERE id = 2`);
    expect(await db.column(IDS)).toEqual([1, 3, 11]);
    expect(await db.rows(DELETES)).toEqual([
      ['a', 'PUFFIN', '2'],
      ['b', 'PUFFIN', '1'],
    ]);
    expect(await db.rows('SELECT partition.p, pos FROM t.position_deletes ORDER BY 1, 2')).toEqual([
      ['a', '0'],
      ['a', '2'],
      ['b', '0'],
    ]);
    expect(Object.fromEntries(await db.value(SUMMARY))).toMatchObject({
      'added-dvs': '1',
      'removed-dvs': '1',
      'total-delete-files': '2',
      'total-position-deletes': '3',
    });

    const [[path, data]] = await db.rows(
      "SELECT file_path, referenced_data_file FROM t.delete_files WHERE partition.p = 'a'",
    );
    const file = await db.io.read(path);
    const [blob] = readPuffinFooter(file).blobs;
    expect(blob).toMatchObject({ type: 'deletion-vector-v1', snapshotId: -1n, sequenceNumber: -1n, offset: 4 });
    expect(Object.fromEntries(blob.properties)).toEqual({ 'referenced-data-file': data, cardinality: '2' });
    const bitmap = '0100000000000000' + '00000000' + '3a300000' + '01000000' + '00000100' + '10000000' + '00000200';
    expect(Buffer.from(readBlob(file, blob)).toString('hex').slice(0, -8)).toBe(`00000024d1d33964${bitmap}`);
  });

  it.each([
    [
      'file',
      [
        ['a', 'PUFFIN', '2'],
        ['b', 'PARQUET', '1'],
      ],
    ],
    [
      'partition',
      [
        ['a', 'PARQUET', '2'],
        ['a', 'PUFFIN', '2'],
        ['b', 'PARQUET', '1'],
      ],
    ],
  ])('takes in position delete files of %s granularity from before an upgrade (pitfall 34)', async (scope, files) => {
    const second = scope === 'partition' ? "INSERT INTO t VALUES (4, 'a'), (5, 'a');" : '';
    const db = await inspecting(`${create(2, `, 'write.delete.granularity' = '${scope}'`)}; ${second}
      DELETE FROM t WHERE id IN (0, 4, 10); ${UPGRADE}; DELETE FROM t WHERE id = 2`);
    expect(await db.column(IDS)).toEqual([1, 3, ...(second ? [5] : []), 11]);
    expect(await db.rows(DELETES)).toEqual(files);
    expect(await db.rows("CALL system.verify_table('t')")).toEqual([]);
  });

  it.each([
    "DELETE FROM t WHERE p = 'b'",
    "INSERT OVERWRITE t PARTITION (p = 'b') VALUES (12)",
    "ALTER TABLE t SET TBLPROPERTIES ('write.update.mode' = 'copy-on-write'); UPDATE t SET id = 12 WHERE id = 11",
  ])('leaves with its data file in %s', async (statement) => {
    const db = await inspecting(`${create(3)}; DELETE FROM t WHERE id IN (0, 10); ${statement}`);
    expect(await db.rows(DELETES)).toEqual([['a', 'PUFFIN', '1']]);
    expect(await db.column('SELECT id FROM t WHERE id < 11 ORDER BY id')).toEqual([1, 2, 3]);
  });

  it('names the file whose checksum fails', async () => {
    const db = await inspecting(`${create(3)}; DELETE FROM t WHERE id = 0`);
    const path = await db.value('SELECT file_path FROM t.delete_files');
    const bytes = await db.io.read(path);
    bytes[40] ^= 1;
    await db.io.write(path, bytes);
    const error = await db.error(IDS);
    expect(error).toMatchObject({ code: 'CORRUPT', location: path });
    expect(error.message).toBe(`The deletion vector in ${path} is damaged: it fails its checksum.`);
    expect(await db.rows("CALL system.verify_table('t')")).toEqual([
      [path, 'position-deletes', 'unreadable', error.message],
    ]);
  });

  it('reads the vectors of one file in one request', async () => {
    const remote = await (await inspecting(`${create(3)}; DELETE FROM t WHERE id IN (0, 10)`)).overHttp();
    expect(await remote.column(IDS)).toEqual([1, 2, 3, 11]);
    expect(remote.server.requests.filter(({ url }) => url.endsWith('.puffin'))).toHaveLength(1);
  });
});

describe('a DELETE that another commit overtakes', () => {
  async function race(version: number, rival: string) {
    const db = await inspecting(create(version));
    const onStep = async ({ kind }: { kind: string }) => void (kind === 'write' && (await db.sql(rival)));
    const late = openSession({ warehouse: db.warehouse, clock: db.clock, onStep });
    const outcome = await late.sql('DELETE FROM t WHERE id = 0').then(
      () => 'committed',
      (error) => `${error.code} ${error.message}`,
    );
    return [outcome, await db.column(IDS)];
  }

  it('fails if that gave the same data file a vector', async () => {
    expect(await race(3, 'DELETE FROM t WHERE id = 1')).toEqual([
      expect.stringMatching(/^COMMIT_CONFLICT .*deletion vectors.*\.puffin/),
      [0, 2, 3, 10, 11],
    ]);
  });

  it('commits if that gave another data file a vector', async () => {
    expect(await race(3, 'DELETE FROM t WHERE id = 10')).toEqual(['committed', [1, 2, 3, 11]]);
  });

  it('fails if that upgraded the table', async () => {
    expect((await race(2, UPGRADE))[0]).toMatch(/^COMMIT_CONFLICT .*format version 3/);
  });
});

describe('merge_branch', () => {
  const MERGE = "CALL system.merge_branch('t', 'b')";

  it('unites the vectors that both branches gave a data file', async () => {
    const db = await inspecting(`${create(3)}; DELETE FROM t WHERE id = 0; ALTER TABLE t CREATE BRANCH b;
      DELETE FROM t.branch_b WHERE id IN (1, 10); DELETE FROM t WHERE id = 2; ${MERGE}`);
    expect(await db.column(IDS)).toEqual([3, 11]);
    expect(await db.rows(DELETES)).toEqual([
      ['a', 'PUFFIN', '3'],
      ['b', 'PUFFIN', '1'],
    ]);
  });

  it('turns position delete files from before an upgrade into vectors', async () => {
    const db =
      await inspecting(`${create(2)}; ALTER TABLE t CREATE BRANCH b; DELETE FROM t.branch_b WHERE id IN (1, 10);
      ${UPGRADE}; DELETE FROM t WHERE id = 2; ${MERGE}`);
    expect(await db.column(IDS)).toEqual([0, 3, 11]);
    expect(await db.rows(DELETES)).toEqual([
      ['a', 'PUFFIN', '2'],
      ['b', 'PUFFIN', '1'],
    ]);
  });
});

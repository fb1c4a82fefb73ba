import { describe, expect, it } from 'vitest';
import { ALL, inspecting, MERGE_ON_READ } from '../../support/inspect';

/** Three manifests, one for each month, with two days in each. */
const TRIPS = `CREATE TABLE t (id INT, ts TIMESTAMP, fare DOUBLE, city STRING) PARTITIONED BY (days(ts)) TBLPROPERTIES (${MERGE_ON_READ});
  ${[1, 2, 3]
    .map(
      (m) =>
        `INSERT INTO t VALUES (${m}1, TIMESTAMP '2024-0${m}-01 10:00:00', 48.5, 'Oslo'), (${m}2, TIMESTAMP '2024-0${m}-02 10:00:00', 150, 'Bern'), (${m}3, TIMESTAMP '2024-0${m}-02 11:00:00', 160, 'Rome')`,
    )
    .join(';')}`;
const QUERY = "SELECT id FROM t WHERE ts >= '2024-02-02' AND fare > 100";

describe('the funnel', () => {
  it.each([
    [QUERY, 2, 2],
    ["SELECT * FROM t WHERE ts < '2024-01-02'", 1, 1],
    ["SELECT * FROM t WHERE lower(city) = 'oslo'", 3, 6],
    ['SELECT * FROM t WHERE id = 99', 3, 0],
  ])('counts what a server is asked for: %s', async (query, manifestCount, fileCount) => {
    const { inspect, run, asked, server, served } = await (await inspecting(TRIPS)).overHttp();
    await run(1, query);
    const { scans, requests } = await inspect.trace(1);
    const [manifests, files, , bytes] = scans[0].funnel;
    const data = asked().filter((path) => path.endsWith('.parquet'));
    expect(asked().filter((path) => /-m\d+\.avro$/.test(path))).toHaveLength(manifestCount);
    expect(data).toHaveLength(fileCount);
    expect(manifests).toMatchObject({ total: 3, kept: manifestCount, read: manifestCount });
    expect(files).toMatchObject({ total: 6, kept: fileCount, read: fileCount });
    expect(bytes.read).toBe(data.reduce((sum, path) => sum + served.get(path)!.length, 0));
    expect(requests.count).toBe(server.requests.length);
    const { items } = await inspect.requests(1, ALL);
    expect(items.map(({ kind }) => kind)).toEqual([
      'manifest-list',
      ...Array(manifestCount).fill('manifest'),
      ...Array(fileCount).fill('data'),
    ]);
    expect(items.every(({ startMs, endMs }) => endMs! >= startMs)).toBe(true);
  });

  it('is what EXPLAIN gives without opening a data file, and ANALYZE adds what was read', async () => {
    const { sql, asked } = await (await inspecting(TRIPS)).overHttp();
    const planned = await sql(`EXPLAIN ${QUERY}`);
    expect(asked().filter((path) => path.endsWith('.parquet'))).toEqual([]);
    expect(planned.columns.map(({ name }) => name)).toEqual(['table', 'level', 'total', 'kept', 'detail']);
    expect(planned.rows.slice(0, 3).map((row) => row.slice(1, 4))).toEqual([
      ['manifests', '3', '2'],
      ['files', '6', '2'],
      ['row groups', null, null],
    ]);
    const analysed = await sql(`EXPLAIN ANALYZE ${QUERY}`);
    expect(analysed.rows.slice(0, 3).map((row) => row[4])).toEqual(['2', '2', '2']);
    expect(analysed.stats).toEqual(planned.stats);
  });

  it('tells kept files from opened ones', async () => {
    const { traced, files } = await inspecting(TRIPS);
    expect((await traced('SELECT count(*) FROM t')).scans[0].funnel[1]).toMatchObject({ kept: 6, read: 0 });
    const [{ file }] = await files();
    expect((await traced(`SELECT * FROM t WHERE _file = '${file.path}'`)).scans[0].funnel[1]).toMatchObject({
      kept: 6,
      read: 1,
    });
  });
});

describe('a scan', () => {
  it('gives the reason for each verdict, a page at a time', async () => {
    const { traced, inspect } = await inspecting(TRIPS);
    const { runId, scans } = await traced(QUERY);
    const scan = { runId, scan: 0 };
    expect(scans[0].steps.map(({ remaining }) => remaining.files)).toEqual([6, 6, 4, 2, 2]);
    expect(scans[0].projections[0]).toMatchObject({ spec: 'day(ts)', filter: 'ts_day >= 2024-02-02' });
    const manifests = await inspect.scanManifests(scan, { only: 'skipped' }, ALL);
    expect(manifests.items.map(({ reason }) => reason)).toEqual([
      'max of ts_day is 2024-01-02, the filter needs >= 2024-02-02',
    ]);
    const skipped = await inspect.scanFiles(scan, { only: 'skipped' }, ALL);
    expect(skipped.items.map(({ skippedBy }) => skippedBy).sort()).toEqual([
      'bounds',
      'manifest',
      'manifest',
      'partition',
    ]);
    expect(skipped.items.find(({ skippedBy }) => skippedBy === 'bounds')!.reason).toBe(
      'fare is 48.5, the filter needs > 100',
    );
    expect(await inspect.scanFiles(scan, { only: 'skipped' }, { offset: 1, limit: 2 })).toEqual({
      total: 4,
      items: skipped.items.slice(1, 3),
    });
    const [kept] = (await inspect.scanFiles(scan, { only: 'kept' }, ALL)).items;
    expect((await inspect.scanRowGroups(scan, kept.file.path, ALL)).items).toMatchObject([{ kept: true, rows: 2 }]);
  });

  it.each([
    ["lower(city) = 'oslo'", 'It tests lower(city), and bounds describe only the column itself'],
    ['fare > id', 'compares columns with each other'],
    ["city LIKE '%o'", 'before its first wildcard'],
    ['id = 11 OR length(city) = 3', 'An OR can skip only'],
    ['_pos = 0', 'metadata column'],
    ['fare > 1', "every file's bounds allow a match"],
  ])('says why %s could not prune', async (condition, reason) => {
    const { scans } = await (await inspecting(TRIPS)).traced(`SELECT * FROM t WHERE ${condition}`);
    expect(scans[0].predicates.map((each) => each.reason)).toEqual([expect.stringContaining(reason)]);
  });

  it('says that a bucket cannot serve a range, and that bounds are missing', async () => {
    const { traced } = await inspecting(`CREATE TABLE t (id INT) PARTITIONED BY (bucket(4, id))
      TBLPROPERTIES ('write.metadata.metrics.default' = 'counts'); INSERT INTO t VALUES (1)`);
    const [scan] = (await traced('SELECT * FROM t WHERE id > 5')).scans;
    expect(scan.predicates).toMatchObject([
      { byPartition: false, byBounds: false, reason: expect.stringMatching(/scatters.*no bounds in 1 file/) },
    ]);
    expect(scan.funnel[2]).toMatchObject({ total: 1, kept: 0, read: 0 });
  });

  it('is recorded for a change too, with the steps of its commit', async () => {
    const { scans, commits } = await (await inspecting(TRIPS)).traced('UPDATE t SET fare = 0 WHERE id = 22');
    expect(scans[0].funnel[1]).toMatchObject({ total: 6, kept: 1, read: 1 });
    expect(commits[0].steps.map(({ kind }) => kind)).toEqual(['read', 'write', 'read', 'validate', 'prepare', 'swap']);
  });
});

import { describe, expect, it } from 'vitest';
import type { DecodedField } from '../../../src/inspect/api/files';
import { ALL, inspecting, MERGE_ON_READ, TABLE } from '../../support/inspect';
import { openSession } from '../../support/session';
import { equalityDelete } from '../../support/tables';

const SCRIPT = `CREATE TABLE t (id INT, p STRING) PARTITIONED BY (p) TBLPROPERTIES (${MERGE_ON_READ});
  INSERT INTO t VALUES (1, 'a'), (2, 'a'), (3, 'a'), (4, 'b'); INSERT INTO t VALUES (5, 'c')`;

function fieldAt(fields: DecodedField[], name: string, ...rest: string[]): DecodedField {
  const found = fields.find((field) => field.name === name)!;
  return rest.length === 0 ? found : fieldAt(found.children!, rest[0], ...rest.slice(1));
}

describe('history', () => {
  it('marks branched, rolled-back and staged snapshots, and keeps their lanes apart', async () => {
    const db = await inspecting(
      `${SCRIPT}; ALTER TABLE t CREATE BRANCH dev; INSERT INTO t.branch_dev VALUES (6, 'a'); INSERT INTO t VALUES (7, 'a')`,
    );
    await db.sql(`CALL system.rollback_to_snapshot('db.t', ${(await db.snapshotIds())[1]});
      ALTER TABLE t SET TBLPROPERTIES ('write.wap.enabled' = 'true'); SET spark.wap.id = w1; INSERT INTO t VALUES (8, 'a')`);
    const { items } = await db.inspect.history(TABLE, ALL);
    expect(items.map(({ label, state }) => `${label} ${state}`)).toEqual([
      'S1 ancestor',
      'S2 current',
      'S3 branch',
      'S4 rolled-back',
      'S5 staged',
    ]);
    expect(items.map(({ lane }) => lane)).toEqual([0, 0, 3, 2, 1]);
    expect((await db.inspect.snapshotLog(TABLE, ALL)).items.map(({ move }) => move)).toEqual([
      'rollback',
      'commit',
      'commit',
      'commit',
    ]);
  });

  it('tells a rename from a drop and an add', async () => {
    const { inspect } = await inspecting(`CREATE TABLE t (a INT, b INT, c INT); ALTER TABLE t RENAME COLUMN a TO z;
      ALTER TABLE t DROP COLUMN b; ALTER TABLE t ADD COLUMN b INT; ALTER TABLE t ALTER COLUMN b FIRST; ALTER TABLE t ADD PARTITION FIELD bucket(4, z)`);
    const { schemas, fields, specs } = await inspect.timelines(TABLE);
    expect(schemas.flatMap(({ changes }) => changes.map(({ text }) => text))).toEqual([
      'a was renamed to z',
      'b (field 2) was dropped',
      'b (field 4) was added as int',
      'b was moved',
    ]);
    expect(fields[0].spans).toMatchObject([
      { name: 'a', from: 0, to: 0 },
      { name: 'z', from: 1, to: 4 },
    ]);
    expect(specs[1].changes).toEqual(['the partition field bucket(4, z) was added']);
  });

  it('opens, with the graph, without reading a manifest', async () => {
    const { inspect, asked } = await (await inspecting(SCRIPT)).overHttp();
    const { table, current, pointer } = await inspect.overview(TABLE);
    await Promise.all([
      inspect.history(table, ALL),
      inspect.timelines(table),
      inspect.snapshot(table, current!.snapshotId),
    ]);
    expect([pointer.foundBy, asked()]).toEqual(['url', []]);
    expect((await inspect.manifests(table, current!.snapshotId, ALL)).items).toMatchObject([
      { change: 'added', partitions: ['p: c'] },
      { change: 'reused', partitions: ['p: a to b'] },
    ]);
    expect(asked().filter((path) => !path.includes('/snap-'))).toEqual([]);
  });

  it('answers while a statement is running', async () => {
    const { warehouse } = await inspecting(SCRIPT);
    const counts: number[] = [];
    const paused = openSession({
      warehouse,
      onStep: async () => void counts.push((await paused.inspect.findRows(TABLE, { limit: 99 })).rows.length),
    });
    await paused.sql("INSERT INTO t VALUES (9, 'a')");
    expect([counts[0], counts.at(-1)]).toEqual([5, 6]);
  });
});

describe('the graph', () => {
  it.each([
    ['ALTER TABLE t RENAME COLUMN id TO n', [1, 0, 0, 0, 0], 3],
    ["INSERT INTO t VALUES (6, 'a')", [1, 1, 1, 1, 0], 3],
    ['DELETE FROM t WHERE id = 2', [1, 1, 1, 0, 1], 3],
    ["DELETE FROM t WHERE p = 'b'", [1, 1, 1, 0, 0], 2],
    ["ALTER TABLE t CREATE BRANCH dev; INSERT INTO t.branch_dev VALUES (6, 'a')", [1, 1, 1, 1, 0], 3],
  ])('shows what %s added and reused', async (statement, added, reused) => {
    const { traced, inspect } = await inspecting(SCRIPT);
    const [{ table, before }] = (await traced(statement)).commits;
    const { metadata, manifestLists, manifests, dataFiles, deleteFiles } = await inspect.changes(table, before);
    expect([metadata, manifestLists, manifests, dataFiles, deleteFiles].map((layer) => layer.added.count)).toEqual(
      added,
    );
    expect([dataFiles.reused, dataFiles.dropped.count]).toEqual([reused, 3 - reused]);
  });

  it('links deletes to the files and rows that they reach', async () => {
    const db = await inspecting(`${SCRIPT}; DELETE FROM t WHERE id = 2`);
    await db.commit(equalityDelete('3a'));
    await db.sql("INSERT INTO t VALUES (3, 'a')");
    const [old, fresh] = (await db.files()).filter(({ partition }) => partition === 'p=a');
    const links = await db.inspect.deleteLinks((await db.files('equality-deletes'))[0].file, ALL);
    expect(links.items).toMatchObject([
      { dataFile: { path: old.file.path }, dataSequenceNumber: 1n, deleteSequenceNumber: 4n, scope: 'partition' },
    ]);
    expect((await db.inspect.deleteLinks(fresh.file, ALL)).total).toBe(0);
    const { items, deletes } = await db.inspect.fileRows(old.file, { offset: 1, limit: 5 });
    expect(
      items.map(({ values, deletedBy }) => [values[0], ...deletedBy.map((i) => deletes[i].deleteFile.kind)]),
    ).toEqual([
      [2, 'position-deletes'],
      [3, 'equality-deletes'],
    ]);
    const found = await db.inspect.findRows(TABLE, { where: 'id = 3', includeDeleted: true, limit: 5 });
    expect(found.rows.map(({ deleted }) => deleted).sort()).toEqual([false, true]);
  });

  it('stays explorable around a missing manifest', async () => {
    const { inspect, served } = await (await inspecting(SCRIPT)).overHttp();
    const { table, current } = await inspect.overview(TABLE);
    const scope = { table, snapshotId: current!.snapshotId };
    const [lost, sound] = (await inspect.manifests(table, scope.snapshotId, ALL)).items.map(({ file }) => file);
    served.delete(lost.path.slice(lost.path.indexOf('/metadata/')));
    expect(await inspect.check([lost, sound])).toMatchObject([{ code: 'NOT_FOUND' }, undefined]);
    expect((await inspect.decode(lost)).error).toMatchObject({ code: 'NOT_FOUND' });
    expect(await inspect.partitions(scope, ALL)).toMatchObject({
      items: [{ label: 'p=a' }, { label: 'p=b' }],
      faults: [{ code: 'NOT_FOUND' }],
    });
    expect(await inspect.health(table)).toMatchObject({ data: { files: 2 }, faults: [{ code: 'NOT_FOUND' }] });
  });

  it('says what keeps a dropped file, and counts its bytes there', async () => {
    const db = await inspecting(`${SCRIPT}; ALTER TABLE t CREATE TAG v1`);
    const { file, bytes } = (await db.files()).find(({ partition }) => partition === 'p=b')!;
    await db.sql("DELETE FROM t WHERE p = 'b'");
    expect(await db.inspect.fileProvenance({ ...file, table: TABLE })).toMatchObject({
      addedBy: { label: 'S1' },
      removedBy: [{ label: 'S3' }],
      live: false,
      keptBy: { count: 2 },
      refs: [
        { name: 'main', head: false },
        { name: 'v1', head: true },
      ],
    });
    expect(await db.inspect.storage(TABLE)).toMatchObject({
      history: { dataBytes: 0 },
      refs: [{ name: 'v1', only: { dataBytes: bytes } }],
    });
    await db.sql('ALTER TABLE t DROP TAG v1');
    expect(await db.inspect.storage(TABLE)).toMatchObject({ history: { dataBytes: bytes }, pinned: { files: 0 } });
  });
});

describe('a decoded file', () => {
  const PRICES = `CREATE TABLE t (ts TIMESTAMP, price DECIMAL(9, 2)) PARTITIONED BY (months(ts));
    INSERT INTO t VALUES (TIMESTAMP '2024-03-01 10:00:00', 12.5); ALTER TABLE t RENAME COLUMN price TO cost`;

  it('has real dates and decimals and marks what is inherited, with or without its table', async () => {
    const { inspect, head } = await inspecting(PRICES);
    const [{ file }] = (await inspect.manifests(TABLE, await head(), ALL)).items;
    const loose = await inspect.openFile('m.avro', await inspect.bytes(file));
    for (const [ref, column, sequence] of [
      [file, 'cost (2)', '1'],
      [loose, 'price (2)', null],
    ] as const) {
      const [{ fields }] = (await inspect.records(ref, ALL)).items;
      expect(fieldAt(fields, 'sequence_number')).toMatchObject({ inherited: true, value: sequence });
      expect(fieldAt(fields, 'data_file', 'partition', 'ts_month').value).toBe('2024-03');
      expect(fieldAt(fields, 'data_file', 'lower_bounds', column).value).toBe('12.50');
      expect([...fields, ...fieldAt(fields, 'data_file').children!].filter(({ explanation }) => !explanation)).toEqual(
        [],
      );
    }
  });

  it("shows Parquet's field ids, statistics and rows", async () => {
    const { inspect, files } = await inspecting(PRICES);
    const [{ file }] = await files();
    expect(fieldAt((await inspect.decode(file)).header, 'schema', 'price')).toMatchObject({
      value: expect.stringContaining('field id 2'),
      explanation: expect.stringContaining('cost'),
    });
    const loose = await inspect.openFile('f.parquet', await inspect.bytes(file));
    expect(fieldAt((await inspect.records(loose, ALL)).items[0].fields, 'price', 'max').value).toBe('12.50');
    expect((await inspect.fileRows(loose, ALL)).items[0].values).toEqual(['2024-03-01T10:00:00.000000+00:00', '12.50']);
  });

  it('compares metadata with the version before', async () => {
    const { inspect } = await inspecting(PRICES);
    const { metadataFile } = await inspect.overview(TABLE);
    const { items, changes } = await inspect.lines(metadataFile, { against: 'previous' }, ALL);
    expect(changes).toEqual(['price was renamed to cost']);
    expect(items.filter(({ text }) => text.startsWith('"current-schema-id"')).map(({ change }) => change)).toEqual([
      'removed',
      'added',
    ]);
    const text = items.flatMap((line) => (line.change === 'removed' ? [] : line.text)).join('');
    expect(JSON.parse(text)).toEqual(JSON.parse(new TextDecoder().decode(await inspect.bytes(metadataFile))));
  });

  it.each([
    ['{"a": 1}', 'CORRUPT'],
    ['{"a"', 'CORRUPT'],
    ['PAR1', 'CORRUPT'],
    ['Obj\u0001', 'CORRUPT'],
    ['', 'UNSUPPORTED'],
  ])('has an error for a loose file of %j', async (text, code) => {
    const { inspect } = openSession();
    expect((await inspect.decode(await inspect.openFile('f', new TextEncoder().encode(text)))).error).toMatchObject({
      code,
    });
  });
});

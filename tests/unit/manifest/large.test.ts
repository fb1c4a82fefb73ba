// Manifests of many blocks, which are written while their entries are still being made.
import avsc from 'avsc';
import { expect, it } from 'vitest';
import { writeManifest } from '../../../src/manifest/write';
import { cloningRunner, testJob } from '../../support/job';
import { dataFile, emptyTable, metricsOf, ROOT } from '../../support/manifests';
import { openSession } from '../../support/session';

const COUNT = 20_000;

function startWriting(run = cloningRunner.run) {
  const table = emptyTable(['id int'], [[['id', 'identity', 1]]]);
  const progress = { made: 0 };
  function* entries() {
    for (let id = 0; id < COUNT; progress.made = ++id)
      yield {
        status: 'added',
        dataFile: dataFile(`f${id}`, { ...metricsOf(table, [[id]]), partition: [id] }),
      } as const;
  }
  const manifest = { location: `${ROOT}/metadata/m.avro`, specId: 0, content: 'data', snapshotId: 1n } as const;
  const job = testJob({ codecs: { parallelism: 2, run } });
  return { table, progress, written: writeManifest(table, { ...manifest, entries: entries() }, job) };
}

it('keeps the order of entries when blocks finish out of turn', async () => {
  let calls = 0;
  const { table, written } = startWriting(async (...args) => {
    await new Promise((resolve) => setTimeout(resolve, calls++ % 3 === 0 ? 20 : 0));
    return cloningRunner.run(...args);
  });
  const { manifestPath, addedFilesCount, partitions } = await written;
  const decoder = new avsc.streams.BlockDecoder();
  decoder.end(Buffer.from(await table.io.read(manifestPath)));
  const ids = (await decoder.toArray()).map((entry) => entry.data_file.partition.id);
  expect(calls).toBeGreaterThan(10);
  expect(ids).toEqual([...Array(COUNT).keys()]);
  expect(addedFilesCount).toBe(COUNT);
  expect(Buffer.from(partitions![0].upperBound!).readInt32LE()).toBe(COUNT - 1);
});

it('makes few entries ahead of the workers, and writes nothing if one fails', async () => {
  let reject!: (error: Error) => void;
  const failure = new Promise<never>((_, fail) => (reject = fail));
  const { table, progress, written } = startWriting(() => failure);
  await new Promise((resolve) => setTimeout(resolve));
  expect(progress.made).toBeLessThan(COUNT / 4);
  reject(new Error('stopped'));
  await expect(written).rejects.toThrow('stopped');
  expect(await table.io.exists(`${ROOT}/metadata/m.avro`)).toBe(false);
});

it('carries every metric through a merge, a delete and a rewrite', async () => {
  const db = openSession();
  const wide = Array.from({ length: 60 }, (_, i) => `concat('value ', id, ${i}) AS c${i}`);
  const rows = (from: number) => `SELECT id, ${wide} FROM range(${from}, ${from + 40})`;
  const files = 'SELECT file_path, partition, readable_metrics, split_offsets FROM t.files';
  await db.sql(`CREATE TABLE t USING iceberg PARTITIONED BY (id) AS ${rows(0)}; INSERT INTO t ${rows(40)}`);
  const before = await db.rows(`${files} WHERE partition.id > 0 ORDER BY 1`);
  for (const statement of [
    `ALTER TABLE t SET TBLPROPERTIES ('commit.manifest.min-count-to-merge' = '2'); DELETE FROM t WHERE id = 0`,
    `ALTER TABLE t SET TBLPROPERTIES ('commit.manifest-merge.enabled' = 'false'); INSERT INTO t ${rows(-40)};
      CALL system.rewrite_manifests('t'); DELETE FROM t WHERE id < 0`,
  ]) {
    await db.sql(statement);
    expect(await db.value('SELECT count(*) FROM t.manifests')).toBe('1');
    expect(await db.rows(`${files} ORDER BY 1`)).toEqual(before);
  }
}, 60_000);

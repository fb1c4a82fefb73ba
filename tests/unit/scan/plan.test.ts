import { describe, expect, it } from 'vitest';
import { and } from '../../../src/expr/expression';
import { knownRowCount } from '../../../src/scan/plan';
import { DELETE_FILE_PATH } from '../../../src/scan/metadata-columns';
import { explainFiles, explainManifest } from '../../../src/scan/plan-reasons';
import type { DataFile } from '../../../src/spec/files';
import { testJob } from '../../support/job';
import {
  appendAll,
  dataFile,
  emptyTable,
  metricsOf,
  nameOf,
  planOf,
  ROOT,
  schemaJson,
  where,
} from '../../support/manifests';

const positions = (name: string, more: Partial<DataFile> = {}) =>
  dataFile(name, { content: 'position-deletes', ...more });
const equalities = (name: string, more: Partial<DataFile> = {}) =>
  dataFile(name, { content: 'equality-deletes', equalityIds: [1], ...more });

async function deletesOf(table: any, filter?: any) {
  const { tasks } = await planOf(table, filter);
  return Object.fromEntries(tasks.map((task) => [nameOf(task.file), task.deletes.map(nameOf).sort()]));
}

describe('planning a scan', () => {
  async function trips() {
    const empty = emptyTable(['city string', 'fare double'], [[['city', 'identity', 1]]]);
    const file = (city: string, fare: number) =>
      dataFile(`${city}-${fare}`, {
        ...metricsOf(empty, [
          [city, 2],
          [city, fare],
        ]),
        partition: [city],
      });
    return appendAll(empty, [[file('Oslo', 48.5), file('Oslo', 150), file('Rome', 150)], [file('Bern', 150)]]);
  }

  it('finds nothing in a table without a snapshot', async () => {
    expect(await planOf(emptyTable(['a int']))).toMatchObject({
      tasks: [],
      manifests: [],
      counters: { filesTotal: 0 },
    });
  });

  it('prunes by summaries, partitions and metrics, counts each, and gives the reasons', async () => {
    const table = await trips();
    const job = testJob();
    const plan = await planOf(table, and([where(table, 'city', 'eq', 'Oslo'), where(table, 'fare', 'gt', 100)]), job);
    expect(plan.tasks.map((task) => nameOf(task.file))).toEqual(['Oslo-150']);
    expect(job.meter).toMatchObject({ manifestsTotal: 2, manifestsRead: 1, filesTotal: 4, filesPlanned: 1 });
    expect(plan.counters).toMatchObject({
      filesSkippedBySummary: 1,
      filesSkippedByPartition: 1,
      filesSkippedByMetrics: 1,
      recordsPlanned: 2,
    });
    expect(explainManifest(plan, plan.manifests[1])).toBe("city is 'Bern', the filter needs = 'Oslo'");
    expect(await explainFiles(plan, plan.manifests[0], job)).toMatchObject([
      { verdict: 'skipped-by-metrics', reason: 'max of fare is 48.5, the filter needs > 100' },
      { verdict: 'read' },
      { verdict: 'skipped-by-partition', reason: "city is 'Rome', the filter needs = 'Oslo'" },
    ]);
    expect(await explainFiles(plan, plan.manifests[0], job, [2])).toMatchObject([{ verdict: 'skipped-by-partition' }]);
    expect(await explainFiles(plan, plan.manifests[1], job)).toMatchObject([{ verdict: 'skipped-by-summary' }]);
  });

  it('never opens a manifest that its summary rules out', async () => {
    const table = await trips();
    await table.io.delete(`${ROOT}/metadata/m1-1.avro`);
    expect((await planOf(table, where(table, 'city', 'eq', 'Rome'))).tasks).toHaveLength(1);
  });

  it('stops when it is cancelled', async () => {
    await expect(planOf(await trips(), undefined, testJob({ signal: AbortSignal.abort() }))).rejects.toThrow(
      /abort|cancel/i,
    );
  });

  it('judges each manifest by its own spec, though a source column was dropped (pitfall 22)', async () => {
    const schemas = [schemaJson(['b int', 'a int']), schemaJson(['b int'], 1)];
    const empty = emptyTable([], [[['a_bucket', 'bucket[8]', 2]], [['b_bucket', 'bucket[4]', 1, 1001]]], {
      schemas,
      'current-schema-id': 1,
    });
    const newer = (bucket: number) => dataFile(`new${bucket}`, { specId: 1, partition: [bucket] });
    const table = await appendAll(empty, [[dataFile('old', { partition: [0] })], [newer(0), newer(3)]]);
    expect(Object.keys(await deletesOf(table, where(table, 'b', 'eq', 34)))).toEqual(['old', 'new3']);
  });

  it('knows a row count only for a file that matches in full and has no deletes (pitfall 35)', async () => {
    const empty = emptyTable(['a int']);
    const file = (name: string, ...values: number[]) =>
      dataFile(
        name,
        metricsOf(
          empty,
          values.map((a) => [a]),
        ),
      );
    const table = await appendAll(
      empty,
      [[file('deleted', 7)]],
      [[equalities('e')], [file('whole', 5, 6), file('part', 1, 6), dataFile('imported', { recordCount: -1 })]],
    );
    const counts = async (filter?: any) => {
      const plan = await planOf(table, filter);
      return plan.tasks.map((task) => knownRowCount(plan, task));
    };
    expect(await counts()).toEqual([2, 2, undefined, undefined]);
    expect(await counts(where(table, 'a', 'gt', 4))).toEqual([2, undefined, undefined, undefined]);
  });
});

describe('matching delete files to data files', () => {
  it('applies position deletes from the same commit on, and equality deletes from the next (pitfall 30)', async () => {
    const deletes = (n: number) => [positions(`p${n}`), equalities(`e${n}`)];
    const table = await appendAll(emptyTable(['a int']), [deletes(1)], [[dataFile('data')], deletes(2)], [deletes(3)]);
    expect(await deletesOf(table)).toEqual({ data: ['e3', 'p2', 'p3'] });
  });

  it('goes by the data sequence number of a compacted file (pitfall 30)', async () => {
    const compacted = { status: 'added', dataFile: dataFile('data'), sequenceNumber: 1n } as const;
    const table = await appendAll(emptyTable(['a int']), [], [[equalities('e')]], [[compacted]]);
    expect(await deletesOf(table)).toEqual({ data: ['e'] });
  });

  it('needs the same spec and partition, but for an unpartitioned equality delete (pitfall 30)', async () => {
    const empty = emptyTable(['a int', 'b int'], [[], [['a', 'identity', 1]], [['b', 'identity', 2, 1001]]]);
    const at = (specId: number, value: number) => ({ specId, partition: [value] });
    const table = await appendAll(
      empty,
      [[dataFile('a1', at(1, 1)), dataFile('a2', at(1, 2))], [dataFile('b1', at(2, 1))], [dataFile('none')]],
      [
        [equalities('global'), positions('unpartitioned')],
        [equalities('e', at(1, 1)), positions('p', at(1, 1))],
      ],
    );
    expect(await deletesOf(table)).toEqual({
      a1: ['e', 'global', 'p'],
      a2: ['global'],
      b1: ['global'],
      none: ['global', 'unpartitioned'],
    });
    expect(await deletesOf(table, where(table, 'a', 'eq', 2))).toMatchObject({ a2: ['global'], b1: ['global'] });
  });

  it('compares resolved paths, and trusts path bounds only when they name one whole file', async () => {
    const bound = (path: string) => new Map([[DELETE_FILE_PATH.id, new TextEncoder().encode(path)]]);
    const between = (lower: string, upper = lower) => ({ lowerBounds: bound(lower), upperBounds: bound(upper) });
    const table = await appendAll(emptyTable(['a int'], [[]], { location: 'hdfs://host/old' }), [
      [dataFile('a', { filePath: '/old/data/a.parquet' }), dataFile('b')],
      [
        positions('referenced', { referencedDataFile: 'hdfs://host/old/data/b.parquet' }),
        positions('bounded', between('hdfs://host/old/data/a.parquet')),
        positions('cut', between('hdfs://host/old/')),
        positions('range', between('hdfs://host/old/data/x.parquet', 'hdfs://host/old/data/y.parquet')),
      ],
    ]);
    expect(await deletesOf(table)).toEqual({ a: ['bounded', 'cut', 'range'], b: ['cut', 'range', 'referenced'] });
  });

  it('lets a deletion vector replace the position delete files of its data file', async () => {
    const vector = positions('vector', { fileFormat: 'PUFFIN', referencedDataFile: dataFile('a').filePath });
    const table = await appendAll(
      emptyTable(['a int']),
      [[dataFile('a'), dataFile('b')]],
      [[positions('p'), equalities('e'), vector]],
    );
    expect(await deletesOf(table)).toEqual({ a: ['e', 'vector'], b: ['e', 'p'] });
  });
});

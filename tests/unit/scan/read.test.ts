import { describe, expect, it, vi } from 'vitest';
import { readFooter } from '../../../src/formats/parquet/read-footer';
import { readBatches, readScan } from '../../../src/scan/read';
import { explainRowGroup, rowGroupVerdicts } from '../../../src/scan/row-groups';
import { field, memoryTable, planOf, readPlan, readRows, struct, term, writeRows } from '../../support/data-files';
import { testJob } from '../../support/job';

const ID = field(1, 'id', 'int');
const SMALL_GROUPS = { 'write.parquet.row-group-size-bytes': '1' };
const range = (count: number, first = 0) => Array.from({ length: count }, (_, i) => [first + i]);

async function manyFiles(count: number) {
  const table = memoryTable([ID], { properties: SMALL_GROUPS });
  const files = [];
  for (let i = 0; i < count; i++) files.push(...(await writeRows(table, range(200, 200 * i))));
  return { table, files, plan: planOf(table, files) };
}

describe('streaming', () => {
  it('yields in the order of the plan, whichever read ends first', async () => {
    const { table, plan } = await manyFiles(20);
    const readTail = table.io.readTail.bind(table.io);
    let delay = 20;
    table.io.readTail = (...args) =>
      new Promise((resolve) => setTimeout(resolve, delay--)).then(() => readTail(...args));
    const job = testJob();
    expect(await readPlan(plan, [ID], job)).toEqual(range(4000));
    expect(job.meter.filesRead).toBe(20);
  });

  it('opens one file for a consumer that needs no more than all of it', async () => {
    const { plan } = await manyFiles(3);
    const job = testJob();
    let rows = 0;
    for await (const batch of readBatches(plan, [ID], job)) if ((rows += batch.length) >= 200) break;
    expect(job.meter.filesRead).toBe(1);
  });

  it('works on several splits at once, but only a few ahead of the consumer', async () => {
    const { plan } = await manyFiles(20);
    let [started, taken, most] = [0, 0, 0];
    for await (const index of readScan(plan, [ID], testJob(), async () => started++)) {
      await new Promise((resolve) => setTimeout(resolve));
      expect(index).toBe(taken);
      most = Math.max(most, started - taken++);
    }
    expect([taken, most]).toEqual([40, 6]);
  });

  it('stops when the job is cancelled', async () => {
    const { plan } = await manyFiles(3);
    const controller = new AbortController();
    const batches = readBatches(plan, [ID], testJob({ signal: controller.signal }));
    await batches.next();
    controller.abort();
    await expect(batches.next()).rejects.toMatchObject({ name: 'AbortError' });
  });

  it('names a missing file when its turn comes', async () => {
    const { table, files, plan } = await manyFiles(4);
    await table.io.delete(files[2].filePath);
    await expect(readPlan(plan)).rejects.toMatchObject({ code: 'NOT_FOUND', location: files[2].filePath });
  });
});

describe('requests', () => {
  it('reads a small file in one', async () => {
    const { table, plan } = await manyFiles(1);
    const spies = (['readTail', 'readRange', 'read'] as const).map((name) => vi.spyOn(table.io, name));
    await readPlan(plan);
    expect(spies.map((spy) => spy.mock.calls.length)).toEqual([1, 0, 0]);
  });

  it('fetches only the chunks that it needs, and neighbours together', async () => {
    const nested = field(2, 's', struct(field(4, 'near', 'int'), field(5, 'bulk', 'string'), field(6, 'far', 'int')));
    const table = memoryTable([ID, nested, field(3, 'rest', 'string')], {
      properties: { 'write.parquet.compression-codec': 'uncompressed' },
    });
    const files = await writeRows(table, [[1, [2, 'x'.repeat(200_000), 3], 'y'.repeat(200_000)]]);
    const [id, near, , far] = readFooter(await table.io.read(files[0].filePath)).rowGroups[0].chunks;
    const ranges = vi.spyOn(table.io, 'readRange');
    const fields = [field(2, 's', struct(field(6, 'far', 'int'), field(4, 'near', 'int'))), ID];
    expect(await readRows(table, files, { fields })).toEqual([[[3, 2], 1]]);
    expect(ranges.mock.calls.map(([, start, end]) => [start, end])).toEqual([
      [id.start, near.start + near.size],
      [far.start, far.start + far.size],
    ]);
  });

  it('fetches the rest of a long footer', async () => {
    const table = memoryTable([field(1, 'n'.repeat(100_000), 'int')]);
    expect(await readRows(table, await writeRows(table, [[1]]))).toEqual([[1]]);
  });

  it.each([0, 600, 2000, 10 ** 9])(
    'reads every row of a file whose size is recorded as %i (pitfall 6)',
    async (fileSizeInBytes) => {
      const table = memoryTable([ID]);
      const [file] = await writeRows(table, range(300));
      const bytes = await table.io.read(file.filePath);
      expect(file.fileSizeInBytes).toBe(bytes.length);
      expect(await readRows(table, [{ ...file, fileSizeInBytes }])).toEqual(range(300));
      // A store that cannot learn the length has to believe the hint.
      table.io.readTail = async () => ({
        bytes: bytes.slice(0, fileSizeInBytes),
        length: Math.min(bytes.length, fileSizeInBytes),
      });
      expect(await readRows(table, [{ ...file, fileSizeInBytes }])).toEqual(range(300));
    },
  );
});

describe('row groups', () => {
  it('records and explains each verdict, and does not filter rows', async () => {
    const { table, files } = await manyFiles(1);
    const plan = planOf(table, files, { filter: { op: 'eq', term: term(table, 'id'), value: 150 } });
    expect(await readPlan(plan)).toEqual(range(100, 100));
    const verdicts = rowGroupVerdicts(plan.tasks[0])!;
    expect(verdicts).toMatchObject([
      { firstPosition: 0, read: false },
      { firstPosition: 100, read: true },
    ]);
    expect(explainRowGroup(plan, verdicts[0])).toContain('99');
  });

  it('keeps one that may hold a NaN (pitfall 15)', async () => {
    const table = memoryTable([field(1, 'x', 'double')]);
    const files = [...(await writeRows(table, [[3], [NaN]])), ...(await writeRows(table, [[4]]))];
    expect(await readRows(table, files, { filter: { op: 'gt', term: term(table, 'x'), value: 10 } })).toEqual([
      [3],
      [NaN],
    ]);
  });

  it('does not take a truncated bound for a value (pitfall 19)', async () => {
    const table = memoryTable([field(1, 's', 'string')]);
    const value = 'a'.repeat(100);
    const files = await writeRows(table, [[value]]);
    expect(await readRows(table, files, { filter: { op: 'eq', term: term(table, 's'), value } })).toEqual([[value]]);
    expect(
      await readRows(table, files, { filter: { op: 'not-eq', term: term(table, 's'), value: value.slice(0, 64) } }),
    ).toEqual([[value]]);
  });
});

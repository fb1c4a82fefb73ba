import { describe, expect, it } from 'vitest';
import { canDeleteByFilter, deleteByFilter } from '../../../src/commit/actions/delete-by-filter';
import { overwriteByFilter } from '../../../src/commit/actions/overwrite-by-filter';
import { replacePartitions } from '../../../src/commit/actions/replace-partitions';
import { rowDelta } from '../../../src/commit/actions/row-delta';
import { updateSpec } from '../../../src/commit/actions/update-spec';
import { purgeTable } from '../../../src/commit/purge';
import { summarize } from '../../../src/commit/snapshot/summary';
import { writePositionDeletes } from '../../../src/commit/write/position-deletes';
import { TRUE } from '../../../src/expr/expression';
import { readAvroHeader } from '../../../src/formats/avro/container';
import { manualClock } from '../../../src/runtime/clock';
import { testJob } from '../../support/job';
import {
  BY_P,
  compact,
  copyOnWrite,
  entriesOf,
  equalityDelete,
  expectError,
  idIs,
  insert,
  manifestsOf,
  mergeOnRead,
  pIs,
  properties,
  T,
  Tab,
  writeRows,
} from '../../support/tables';

const having = (entries: Record<string, string>) => ({ ...BY_P, properties: properties(entries) });

async function summaryOf(tab: Tab) {
  const { operation, summary } = await tab.head();
  return { operation, ...Object.fromEntries(summary) } as Record<string, string>;
}

describe('a snapshot summary', () => {
  it('counts a rewrite of three rows as two (pitfall 38)', async () => {
    const tab = await Tab.with(BY_P, insert('1a 2a 3a'), insert('4b 5b'), copyOnWrite(2));
    const sizes = (await entriesOf(await tab.load())).map((entry) => entry.dataFile.fileSizeInBytes);
    expect(await summaryOf(tab)).toEqual({
      operation: 'overwrite',
      'added-data-files': '1',
      'deleted-data-files': '1',
      'added-records': '2',
      'deleted-records': '3',
      'added-files-size': String(sizes[0]),
      'removed-files-size': String(sizes[2]),
      'changed-partition-count': '1',
      'total-records': '4',
      'total-files-size': String(sizes[0] + sizes[1]),
      'total-data-files': '2',
      'total-delete-files': '0',
      'total-position-deletes': '0',
      'total-equality-deletes': '0',
      'manifests-created': '2',
      'manifests-kept': '1',
      'manifests-replaced': '1',
      'engine-name': 'bergy',
    });
  });

  it('leaves total-records alone in a merge-on-read delete (pitfall 38)', async () => {
    expect(await summaryOf(await Tab.with(BY_P, insert('1a 2a'), mergeOnRead(1)))).toMatchObject({
      operation: 'delete',
      'added-delete-files': '1',
      'added-position-delete-files': '1',
      'added-position-deletes': '1',
      'total-position-deletes': '1',
      'total-records': '2',
    });
  });

  it('leaves out a total that the parent lacks (pitfall 38)', async () => {
    const tab = await Tab.with(BY_P, insert('1a'));
    const added = (await entriesOf(await tab.load())).map((entry) => entry.dataFile);
    const parent = { ...(await tab.head()), summary: properties({ 'total-data-files': '7' }) };
    const totals = summarize({ added, removed: [] }, parent, await tab.metadata()).filter(([key]) =>
      key.startsWith('total'),
    );
    expect(totals).toEqual([['total-data-files', '8']]);
  });

  it('itemises partitions within the limit', async () => {
    const tab = await Tab.with(having({ 'write.summary.partition-limit': '1' }), insert('1a 2a'));
    expect((await summaryOf(tab))['partitions.p=a']).toMatch(
      /^added-data-files=1,added-records=2,added-files-size=\d+$/,
    );
    await tab.commit(insert('1a 2b'));
    expect(await summaryOf(tab)).not.toHaveProperty('partition-summaries-included');
  });
});

describe('manifests', () => {
  it('keep the sequence numbers of the entries that they copy (pitfall 9)', async () => {
    const tab = await Tab.with(
      having({ 'commit.manifest.min-count-to-merge': '2' }),
      insert('1a 2a 3b'),
      equalityDelete('1a'),
    );
    const first = (await tab.metadata()).snapshots[0].snapshotId;
    const describeData = async () =>
      (await entriesOf(await tab.load()))
        .filter((entry) => entry.dataFile.content === 'data')
        .map(
          (e) =>
            `${e.status} ${e.dataFile.partition} ${e.sequenceNumber} ${e.fileSequenceNumber} ${e.snapshotId === first}`,
        )
        .sort();
    await tab.commit(deleteByFilter(pIs('b')));
    expect(await describeData()).toEqual(['deleted b 1 1 false', 'existing a 1 1 true']);
    await tab.commit(insert('1a'));
    expect(await describeData()).toEqual(['added a 4 4 false', 'existing a 1 1 true']);
    expect((await manifestsOf(await tab.load()))[0]).toMatchObject({ sequenceNumber: 4n, minSequenceNumber: 1n });
    expect(await tab.rows()).toBe('1a 2a');
  });

  it('carry the headers that other engines need (pitfall 36)', async () => {
    const tab = await Tab.with(BY_P, insert('1a 2a'), mergeOnRead(1));
    const header = async (path: string) => Object.fromEntries(readAvroHeader(await tab.io.read(path), path).metadata);
    const [data, deletes] = await Promise.all((await manifestsOf(await tab.load())).map((m) => header(m.manifestPath)));
    expect(data).toMatchObject({ 'schema-id': '0', 'partition-spec-id': '0', 'format-version': '2', content: 'data' });
    expect(JSON.parse(data['partition-spec'])).toEqual([
      { name: 'p', transform: 'identity', 'source-id': 2, 'field-id': 1000 },
    ]);
    expect(JSON.parse(data.schema).fields.map((field: any) => field.name)).toEqual(['id', 'p']);
    expect(deletes.content).toBe('deletes');
    const head = await tab.head();
    const list = await header(head.manifestList!);
    expect(list).toMatchObject({
      'snapshot-id': String(head.snapshotId),
      'parent-snapshot-id': String(head.parentSnapshotId),
      'sequence-number': '2',
    });
    expect(JSON.parse(list['avro.schema']).fields[0]).toMatchObject({
      name: 'manifest_path',
      type: 'string',
      'field-id': 500,
    });
  });

  it.each([
    [{ 'commit.manifest.min-count-to-merge': '3' }, [1, 2, 1, 2, 1]],
    [{ 'commit.manifest.min-count-to-merge': '3', 'commit.manifest-merge.enabled': 'false' }, [1, 2, 3, 4, 5]],
    [{ 'commit.manifest.min-count-to-merge': '3', 'commit.manifest.target-size-bytes': '1' }, [1, 2, 3, 4, 5]],
  ])('merge as %o says', async (settings, expected) => {
    const tab = await Tab.with(having(settings));
    const counts = [];
    for (let i = 0; i < 5; i++) counts.push((await manifestsOf((await tab.commit(insert(`${i}a`))).table)).length);
    expect([counts, await tab.rows()]).toEqual([expected, '0a 1a 2a 3a 4a']);
    await tab.expectNoOrphans();
  });

  it('of an old spec merge at once, and apart from those of the new one', async () => {
    const tab = await Tab.with(BY_P, insert('1a'), insert('2b'), updateSpec({ remove: ['p'] }), insert('3c'));
    expect((await manifestsOf(await tab.load())).map((m) => [m.partitionSpecId, m.existingFilesCount])).toEqual([
      [1, 0],
      [0, 2],
    ]);
  });

  it('that list only removed files last for one snapshot', async () => {
    const tab = await Tab.with(BY_P, insert('1a'), deleteByFilter(TRUE));
    expect(await manifestsOf(await tab.load())).toMatchObject([{ deletedFilesCount: 1 }]);
    await tab.commit(insert('2a'));
    expect(await manifestsOf(await tab.load())).toMatchObject([{ addedFilesCount: 1 }]);
  });
});

describe('removing files', () => {
  it('is possible by metadata alone only where whole files match', async () => {
    const table = await (await Tab.with(BY_P, insert('1a 2a 3b'))).load();
    const filters = [pIs('a'), idIs(3), idIs(9), TRUE, idIs(1)];
    expect(await Promise.all(filters.map((filter) => canDeleteByFilter(table, filter, testJob())))).toEqual([
      true,
      true,
      true,
      true,
      false,
    ]);
  });

  it("takes a partition's delete files with it, and no others", async () => {
    const tab = await Tab.with(BY_P, insert('1a 2a 3b 4b'), mergeOnRead(1), mergeOnRead(3), deleteByFilter(pIs('a')));
    expect(await summaryOf(tab)).toMatchObject({ 'removed-delete-files': '1', 'total-delete-files': '1' });
    expect(await tab.rows()).toBe('4b');
  });

  it('drops delete files that are older than all data', async () => {
    const tab = await Tab.with(BY_P, insert('1a 2a'), mergeOnRead(1), insert('3a'), compact());
    expect(await summaryOf(tab)).toMatchObject({
      operation: 'replace',
      'total-delete-files': '0',
      'total-records': '2',
    });
  });

  describe('in a rewrite whose files keep a sequence number older than the last', () => {
    it('drops the position deletes of the files that it replaced, as Java does', async () => {
      const tab = await Tab.with(BY_P, insert('1a 2a'), mergeOnRead(1), insert('3a', { branch: 'other' }), compact());
      expect(await summaryOf(tab)).toMatchObject({ operation: 'replace', 'total-delete-files': '0' });
      expect(await tab.rows()).toBe('2a');
    });

    it('keeps an equality delete that reaches the new files', async () => {
      const tab = await Tab.with(BY_P, insert('1a'), insert('2a'));
      await tab.commit(async (table) => {
        const rewrite = await compact()(table);
        await tab.commit(equalityDelete('1a'));
        await tab.commit(insert('3a'));
        return rewrite;
      });
      expect(await summaryOf(tab)).toMatchObject({ operation: 'replace', 'total-delete-files': '1' });
      expect(await tab.rows()).toBe('2a 3a');
    });
  });

  it('swaps a delete file for one that includes its positions', async () => {
    const tab = await Tab.with(BY_P, insert('1a 2a 3a'), mergeOnRead(1), async (table) => {
      const [file, old] = (await entriesOf(table)).map((entry) => entry.dataFile);
      const added = await writePositionDeletes(table, [{ file, positions: [0, 1] }], testJob());
      return rowDelta({
        command: 'delete',
        added,
        referencedDataFiles: [file.filePath],
        rewrittenDeletes: [old],
        isolation: 'snapshot',
      });
    });
    expect(await summaryOf(tab)).toMatchObject({ 'total-delete-files': '1', 'total-position-deletes': '2' });
    expect(await tab.rows()).toBe('3a');
  });

  it('names an overwrite by what it does', async () => {
    const tab = await Tab.with(
      BY_P,
      async (table) => overwriteByFilter(TRUE, await writeRows(table, '1a')),
      overwriteByFilter(TRUE, []),
    );
    expect((await tab.metadata()).snapshots.map((snapshot) => snapshot.operation)).toEqual(['overwrite', 'delete']);
  });

  it('replaces only partitions of the current spec in a dynamic overwrite', async () => {
    const overwrite = (rows: string) => async (table: any) => replacePartitions(await writeRows(table, rows));
    const tab = await Tab.with(BY_P, insert('1a 2b'), overwrite('3a'), overwrite(''));
    expect([await tab.rows(), (await tab.metadata()).snapshots.length]).toEqual(['2b 3a', 2]);
    await tab.commit(updateSpec({ add: [{ column: ['id'], transform: { kind: 'bucket', count: 1 } }] }));
    await tab.commit(overwrite('4a'));
    expect(await tab.rows()).toBe('2b 3a 4a');
    await tab.commit(updateSpec({ remove: 'all' }));
    await tab.commit(overwrite('5z'));
    expect([await tab.rows(), (await summaryOf(tab))['replace-partitions']]).toEqual(['5z', 'true']);
  });
});

it('gives each snapshot a millisecond of its own', async () => {
  const tab = await Tab.with(BY_P);
  const job = testJob({ clock: manualClock(Date.UTC(2030, 0, 1), 0) });
  for (const rows of ['1a', '2a', '3a']) await tab.commit(insert(rows), undefined, job);
  expect((await tab.metadata()).snapshotLog.map((entry) => entry.timestampMs % 1000)).toEqual([0, 1, 2]);
});

describe('a purge', () => {
  it('deletes every file, even metadata that has left the log', async () => {
    const tab = await Tab.with(
      having({ 'write.metadata.previous-versions-max': '1' }),
      insert('1a 2a'),
      mergeOnRead(1),
      compact(),
    );
    await purgeTable(tab.catalog, await tab.load(), testJob());
    expect([tab.io.files.size, await tab.catalog.tableExists(T)]).toEqual([0, false]);
  });

  it('needs gc.enabled', async () => {
    const tab = await Tab.with(having({ 'gc.enabled': 'false' }), insert('1a'));
    await expectError(purgeTable(tab.catalog, await tab.load(), testJob()), 'ANALYSIS', 'gc.enabled');
    expect(await tab.rows()).toBe('1a');
  });
});

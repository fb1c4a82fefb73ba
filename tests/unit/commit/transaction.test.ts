import { describe, expect, it } from 'vitest';
import { append } from '../../../src/commit/actions/append';
import { deleteByFilter } from '../../../src/commit/actions/delete-by-filter';
import { dropRef, setRef } from '../../../src/commit/actions/manage-refs';
import { replaceDefinition, replaceTable } from '../../../src/commit/actions/replace-table';
import { updateProperties } from '../../../src/commit/actions/update-properties';
import { updateSchema } from '../../../src/commit/actions/update-schema';
import { updateSpec } from '../../../src/commit/actions/update-spec';
import { backoffMs } from '../../../src/commit/retry';
import type { CommitStep } from '../../../src/commit/steps';
import { commitChange, createTable } from '../../../src/commit/transaction';
import { BergyError } from '../../../src/spec/errors';
import { ancestorsOf, currentSnapshot } from '../../../src/spec/metadata';
import { testJob } from '../../support/job';
import {
  BY_P,
  column,
  copyOnWrite,
  entriesOf,
  expectError,
  identity,
  idIs,
  insert,
  mergeOnRead,
  pIs,
  properties,
  readRows,
  rowText,
  T,
  Tab,
  writeRows,
} from '../../support/tables';

const context = () => ({ job: testJob() });
const addColumn = (name: string) => updateSchema([{ kind: 'add', path: [name], type: { kind: 'string' } }]);
const widenId = updateSchema([{ kind: 'widen', path: ['id'], type: { kind: 'long' } }]);

describe('a commit', () => {
  it('records its steps as plain data', async () => {
    const tab = await Tab.with(BY_P);
    const seen: CommitStep[] = [];
    const { steps, table } = await tab.commit(insert('1a'), (step) => void seen.push(step));
    expect(steps.map((step) => `${step.attempt} ${step.kind}`)).toEqual([
      '0 read',
      '0 write',
      '1 read',
      '1 validate',
      '1 prepare',
      '1 swap',
    ]);
    expect(structuredClone(steps)).toEqual(seen);
    expect(steps[1]).toMatchObject({ files: [expect.stringMatching(/\/data\/p=a\/.*\.parquet$/)] });
    expect(steps[4]).toMatchObject({
      actions: ['append'],
      updates: [{ action: 'add-snapshot' }, { action: 'set-snapshot-ref', refName: 'main' }],
      requirements: [{ type: 'assert-table-uuid' }, { type: 'assert-ref-snapshot-id', ref: 'main', snapshotId: null }],
    });
    expect(steps[5]).toMatchObject({ outcome: 'won', metadataLocation: table.metadataLocation });
  });

  it('rebuilds its parent, sequence number and totals after a lost race (pitfall 42)', async () => {
    const tab = await Tab.with(BY_P, insert('1a'));
    const { table, steps } = await tab.race(insert('2a 3a'), insert('4b'));
    const [mine, theirs] = ancestorsOf(table.metadata, currentSnapshot(table.metadata));
    expect(await tab.rows()).toBe('1a 2a 3a 4b');
    expect([mine.sequenceNumber, theirs.sequenceNumber]).toEqual([3n, 2n]);
    expect([mine.summary.get('added-records'), mine.summary.get('total-records')]).toEqual(['2', '4']);
    expect((await entriesOf(table)).map((entry) => entry.sequenceNumber)).toEqual([3n, 2n, 1n]);
    expect(steps.find((step) => step.kind === 'swap')).toMatchObject({
      outcome: 'lost',
      reason: expect.stringContaining(`to ${theirs.snapshotId}`),
    });
    await tab.expectNoOrphans();
  });

  it('leaves a reader its snapshot', async () => {
    const tab = await Tab.with(BY_P, insert('1a 2a'));
    const reader = await tab.load();
    await tab.commit(copyOnWrite(1));
    expect([await rowText(reader), await tab.rows()]).toEqual(['1a 2a', '2a']);
  });

  it('writes no version when nothing changes', async () => {
    const tab = await Tab.with(BY_P);
    const { before, table, updates } = await tab.commit(updateProperties({ remove: ['absent'] }));
    expect([table.metadataLocation, updates]).toEqual([before.metadataLocation, []]);
  });

  it('gets four tabs through, in one line of history', async () => {
    const first = await Tab.with(BY_P);
    const tabs = [first, first.another(), first.another(), first.another()];
    await Promise.all(
      tabs.map(async (tab, n) => {
        for (let i = 0; i < 10; i++) await tab.commit(insert(`${n * 10 + i}a`));
      }),
    );
    const { metadata } = await first.load();
    expect((await readRows(await first.load())).map(([id]) => id)).toEqual([...Array(40).keys()]);
    expect(ancestorsOf(metadata, currentSnapshot(metadata))).toEqual(metadata.snapshots.toReversed());
    await first.expectNoOrphans();
  });

  it.each([
    ['commit.retry.num-retries', '2', 'all 3 attempts'],
    ['commit.retry.total-timeout-ms', '0', 'its only attempt'],
  ])('gives up as %s says', async (key, value, message) => {
    const tab = await Tab.with({ ...BY_P, properties: properties({ [key]: value }) });
    const losing = tab.commit(insert('1a'), async ({ kind }) => {
      if (kind === 'prepare') await tab.another().commit(insert('2b'));
    });
    await expectError(losing, 'COMMIT_CONFLICT', message);
    expect(await tab.rows()).not.toContain('1a');
    await tab.expectNoOrphans();
  });

  it('doubles its wait up to the limit, plus a tenth at most', () => {
    const policy = { retries: 9, minWaitMs: 100, maxWaitMs: 500, totalTimeoutMs: 0 };
    expect([1, 2, 3, 4, 5000].map((attempt) => backoffMs(policy, attempt, 0))).toEqual([100, 200, 400, 500, 500]);
    expect(backoffMs(policy, 1, 0.999)).toBe(110);
  });
});

describe('a commit that is interrupted', () => {
  const BEFORE_SWAP = ['read', 'write', 'validate', 'prepare'];

  it.each(BEFORE_SWAP)('changes nothing and removes its files when it fails after %s', async (at) => {
    const tab = await Tab.with(BY_P, insert('1a 2a'));
    const failing = tab.commit(copyOnWrite(1), ({ kind }) => {
      if (kind === at) throw new Error('crash');
    });
    await expect(failing).rejects.toThrow('crash');
    expect(await tab.rows()).toBe('1a 2a');
    await tab.expectNoOrphans();
  });

  it.each([...BEFORE_SWAP, 'swap'])('blocks nobody and is all or nothing when its tab dies after %s', async (at) => {
    const tab = await Tab.with(BY_P, insert('1a 2a'));
    await new Promise((died) => {
      void tab.commit(copyOnWrite(1), ({ kind }) => (kind === at ? new Promise(() => died(null)) : undefined));
    });
    await tab.another().commit(insert('3b'));
    expect(await tab.another().rows()).toBe(at === 'swap' ? '2a 3b' : '1a 2a 3b');
  });

  it.each(BEFORE_SWAP)('obeys a cancel after %s', async (at) => {
    const tab = await Tab.with(BY_P);
    const controller = new AbortController();
    const job = testJob({ signal: controller.signal });
    const cancelled = tab.commit(insert('1a'), ({ kind }) => (kind === at ? controller.abort() : undefined), job);
    await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
    await tab.expectNoOrphans();
  });

  it('ignores a cancel once the swap has started', async () => {
    const tab = await Tab.with(BY_P);
    const controller = new AbortController();
    const commitTable = tab.catalog.commitTable.bind(tab.catalog);
    tab.catalog.commitTable = (...args) => (controller.abort(), commitTable(...args));
    await tab.commit(insert('1a'), undefined, testJob({ signal: controller.signal }));
    expect(await tab.rows()).toBe('1a');
  });

  it('deletes nothing and does not retry when the outcome is unknown', async () => {
    const tab = await Tab.with(BY_P);
    const commitTable = tab.catalog.commitTable.bind(tab.catalog);
    tab.catalog.commitTable = async (...args) => {
      await commitTable(...args);
      throw new BergyError('COMMIT_UNKNOWN', 'The reply was lost.');
    };
    await expectError(tab.commit(insert('1a')), 'COMMIT_UNKNOWN');
    expect(await tab.another().rows()).toBe('1a');
  });

  it('removes its files when the store fails at the swap', async () => {
    const tab = await Tab.with(BY_P);
    tab.store.swap = () => Promise.reject(new BergyError('STORAGE', 'The disk is full.'));
    await expectError(tab.commit(insert('1a')), 'STORAGE');
    await tab.expectNoOrphans();
  });

  it('refuses a write that outlives the failed statement', async () => {
    const tab = await Tab.with(BY_P);
    let writeLate!: () => Promise<unknown>;
    const failing = tab.commit((table) => {
      writeLate = () => writeRows(table, '1a');
      throw new BergyError('EXECUTION', 'Overflow.');
    });
    await expectError(failing, 'EXECUTION');
    await expect(writeLate()).rejects.toThrow();
    await tab.expectNoOrphans();
  });
});

describe('a commit that meets a change of layout', () => {
  it('keeps its rows under their columns when those are renamed and added', async () => {
    const tab = await Tab.with(BY_P);
    await tab.race(insert('1a'), updateSchema([{ kind: 'rename', path: ['id'], name: 'key' }]), addColumn('id'));
    expect(await readRows(await tab.load())).toEqual([[1, 'a', null]]);
  });

  it('widens its partition values and its filter with the column', async () => {
    const tab = await Tab.with({ ...BY_P, partitionBy: [identity('id')] }, insert('1a'));
    await tab.race(
      async (table) => [deleteByFilter(idIs(1)), append(await writeRows(table, '2b'))],
      widenId,
      insert([
        [1n, 'c'],
        [3n, 'c'],
      ]),
    );
    expect(await tab.rows()).toBe('2b 3c');
    expect((await entriesOf(await tab.load()))[0].dataFile.partition).toEqual([2n]);
  });

  it('keeps the spec that it wrote under, even if its source is dropped (pitfall 22)', async () => {
    const tab = await Tab.with(BY_P);
    await tab.race(
      insert('1a'),
      updateSpec({ remove: ['p'], add: [identity('id')] }),
      updateSchema([{ kind: 'drop', path: ['p'] }]),
    );
    expect(await tab.rows()).toBe('1');
    expect((await entriesOf(await tab.load()))[0].dataFile).toMatchObject({ specId: 0, partition: ['a'] });
  });

  it('writes version 2 manifests if the table is upgraded meanwhile', async () => {
    const tab = await Tab.with({ ...BY_P, properties: properties({ 'format-version': '1' }) }, insert('1a'));
    const { table } = await tab.race(insert('2a'), updateProperties({ set: new Map([['format-version', '2']]) }));
    expect((await entriesOf(table)).map((entry) => entry.sequenceNumber)).toEqual([1n, 0n]);
  });

  it.each([
    [[column('id', 'string'), column('p', 'string')], 'changed the type of column id'],
    [[column('id', 'int', true), column('p', 'string')], 'made column id required'],
    [[...BY_P.fields, column('q', 'int', true)], 'made column q required'],
  ])('fails if a replacement would misread its files (%#)', async (fields, message) => {
    const tab = await Tab.with(BY_P);
    await expectError(tab.race(insert('1a'), replaceDefinition({ fields })), 'COMMIT_CONFLICT', message);
    await tab.expectNoOrphans();
  });

  it('fails if the table was dropped and created again', async () => {
    const tab = await Tab.with(BY_P);
    const old = await tab.load();
    await tab.catalog.dropTable(T);
    await expectError(commitChange(tab.catalog, old, insert('1a'), context()), 'NOT_FOUND');
    await createTable(tab.catalog, T, BY_P, context());
    await expectError(commitChange(tab.catalog, old, insert('1a'), context()), 'COMMIT_CONFLICT', 'created again');
    expect(await tab.rows()).toBe('');
  });

  it('does not bring back a branch that was dropped', async () => {
    const tab = await Tab.with(BY_P, insert('1a'), setRef({ name: 'b', type: 'branch', mode: 'create' }));
    await expectError(
      tab.race(insert('2a', { branch: 'b' }), dropRef('b', 'branch')),
      'COMMIT_CONFLICT',
      'dropped branch b',
    );
  });

  it('gives two racing columns different ids', async () => {
    const tab = await Tab.with(BY_P);
    const { table } = await tab.race(addColumn('x'), addColumn('y'));
    expect(table.metadata.schemas.at(-1)!.fields.map(({ id, name }) => `${id}${name}`)).toEqual([
      '1id',
      '2p',
      '3y',
      '4x',
    ]);
  });
});

describe('a transaction', () => {
  it('reads its own writes, and shows them to others in one version', async () => {
    const tab = await Tab.with(BY_P, insert('1a'));
    const transaction = await tab.begin();
    for (const change of [insert('2a 3b'), copyOnWrite(2, { to: 4 }), mergeOnRead(1)])
      await transaction.stage(change, context());
    expect([await rowText(transaction.table), await tab.rows()]).toEqual(['3b 4a', '1a']);
    const { before, table } = await transaction.commit(context());
    expect(await tab.another().rows()).toBe('3b 4a');
    expect(table.metadata.metadataLog.at(-1)!.metadataFile).toBe(before.metadataLocation);
    const ids = table.metadata.snapshots.map((snapshot) => snapshot.snapshotId);
    expect(table.metadata.snapshotLog.map((entry) => entry.snapshotId)).toEqual([ids[0], ids[3]]);
    await tab.expectNoOrphans();
  });

  it('replays every statement on top of a commit that does not conflict', async () => {
    const tab = await Tab.with(BY_P, insert('1a'));
    const transaction = await tab.begin();
    for (const change of [
      insert('2a 3a'),
      mergeOnRead(2, { to: 4 }),
      setRef({ name: 'v', type: 'tag', mode: 'create' }),
    ]) {
      await transaction.stage(change, context());
    }
    await tab.another().commit(insert('9z'));
    await transaction.commit(context());
    expect([await tab.rows(), await tab.rows('v')]).toEqual(['1a 3a 4a 9z', '1a 3a 4a 9z']);
    await tab.expectNoOrphans();
  });

  it('validates a later statement against commits that came before its first', async () => {
    const tab = await Tab.with(BY_P, insert('1a 2a'));
    const transaction = await tab.begin();
    await transaction.stage(insert('3b'), context());
    await transaction.stage(copyOnWrite(1), context());
    await tab.another().commit(mergeOnRead(2));
    await expectError(transaction.commit(context()), 'COMMIT_CONFLICT', 'added delete files');
    expect(await tab.rows()).toBe('1a');
    await tab.expectNoOrphans();
  });

  it('fails if another commit takes the column id that it has written under', async () => {
    const tab = await Tab.with(BY_P);
    const transaction = await tab.begin();
    await transaction.stage(addColumn('x'), context());
    await transaction.stage(insert([[1, 'a', 'mine']]), context());
    await tab.another().commit(addColumn('y'));
    await expectError(transaction.commit(context()), 'COMMIT_CONFLICT', 'both changed the schema');
    await tab.expectNoOrphans();
  });

  it('survives a failed statement', async () => {
    const tab = await Tab.with(BY_P);
    const transaction = await tab.begin();
    await transaction.stage(insert('1a'), context());
    const failing = transaction.stage(
      async (table) => [append(await writeRows(table, '2a')), addColumn('id')],
      context(),
    );
    await expectError(failing, 'ANALYSIS', 'already exists');
    await transaction.commit(context(), deleteByFilter(pIs('z')));
    expect(await tab.rows()).toBe('1a');
    await tab.expectNoOrphans();
  });

  it('leaves nothing behind when it is rolled back', async () => {
    const tab = await Tab.with(BY_P, insert('1a'));
    const transaction = await tab.begin();
    await transaction.stage(insert('2a'), context());
    await transaction.rollback(context());
    expect(await tab.rows()).toBe('1a');
    await tab.expectNoOrphans();
  });
});

describe('creating a table with its rows', () => {
  it('is one commit, before which the table does not exist', async () => {
    const tab = new Tab();
    const existed: boolean[] = [];
    const onStep = async () => void existed.push(await tab.catalog.tableExists(T));
    const { table } = await createTable(tab.catalog, T, BY_P, { ...context(), onStep }, insert('1a'));
    expect(existed).toEqual([false, false, false, false, false, true]);
    expect([await tab.another().rows(), table.metadata.metadataLog]).toEqual(['1a', []]);
  });

  it('loses cleanly to another tab that takes the name', async () => {
    const tab = new Tab();
    const onStep = async ({ kind }: CommitStep) => {
      if (kind === 'prepare') await createTable(tab.another().catalog, T, BY_P, context(), insert('2b'));
    };
    await expectError(createTable(tab.catalog, T, BY_P, { ...context(), onStep }, insert('1a')), 'ALREADY_EXISTS');
    expect(await tab.rows()).toBe('2b');
    await tab.expectNoOrphans();
  });
});

describe('replacing a table', () => {
  const replacement = {
    fields: [column('q', 'int'), column('p', 'string')],
    partitionBy: [identity('q')],
    properties: properties({ b: '2' }),
  };

  it('reuses ids by name, merges properties and starts main afresh', async () => {
    const tab = await Tab.with(
      { ...BY_P, properties: properties({ a: '1' }) },
      insert('1a'),
      setRef({ name: 'v', type: 'tag', mode: 'create' }),
    );
    const { metadata } = (await replaceTable(tab.catalog, await tab.load(), replacement, context(), insert('7z')))
      .table;
    expect(await tab.rows()).toBe('7z');
    expect(metadata.schemas[1].fields.map((field) => field.id)).toEqual([3, 2]);
    expect(metadata.partitionSpecs[1].fields).toMatchObject([{ fieldId: 1001, sourceId: 3 }]);
    expect([metadata.properties.get('a'), metadata.properties.get('b')]).toEqual(['1', '2']);
    expect(currentSnapshot(metadata)).toMatchObject({ parentSnapshotId: undefined, sequenceNumber: 2n });
    expect([...metadata.refs.keys()].sort()).toEqual(['main', 'v']);
  });

  it('keeps a dropped partition field as void in version 1', async () => {
    const tab = await Tab.with(
      { ...BY_P, properties: properties({ 'format-version': '1' }) },
      replaceDefinition(replacement),
    );
    const fields = (await tab.metadata()).partitionSpecs[1].fields;
    expect(fields.map(({ fieldId, name, transform }) => `${fieldId} ${name} ${transform.kind}`)).toEqual([
      '1000 p void',
      '1001 q identity',
    ]);
  });

  it('leaves the table alone if its query fails', async () => {
    const tab = await Tab.with(BY_P, insert('1a'));
    const failing = () => Promise.reject(new BergyError('EXECUTION', 'Overflow.'));
    await expectError(replaceTable(tab.catalog, await tab.load(), replacement, context(), failing), 'EXECUTION');
    expect(await tab.rows()).toBe('1a');
  });
});

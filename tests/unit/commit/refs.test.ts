import { describe, expect, it } from 'vitest';
import type { Table } from '../../../src/catalog/table';
import { cherryPick, stagedSnapshot } from '../../../src/commit/actions/cherry-pick';
import { deleteByFilter } from '../../../src/commit/actions/delete-by-filter';
import { fastForward } from '../../../src/commit/actions/fast-forward';
import { dropRef, type RefDefinition, setRef } from '../../../src/commit/actions/manage-refs';
import { mergeBranch } from '../../../src/commit/actions/merge-branch';
import { replacePartitions } from '../../../src/commit/actions/replace-partitions';
import { replaceDefinition } from '../../../src/commit/actions/replace-table';
import { rollbackToSnapshot, rollbackToTime, setCurrentSnapshot } from '../../../src/commit/actions/set-snapshot';
import type { WriteTarget } from '../../../src/commit/snapshot/produce';
import type { Change } from '../../../src/commit/transaction';
import { seededIds } from '../../../src/runtime/ids';
import {
  BY_P,
  compact,
  copyOnWrite,
  equalityDelete,
  expectError,
  insert,
  mergeOnRead,
  parseRows,
  pIs,
  readRows,
  Tab,
  writeRows,
} from '../../support/tables';

const branch = (name: string, more?: Partial<RefDefinition>) =>
  setRef({ name, type: 'branch', mode: 'create', ...more });
const tag = (name: string, more?: Partial<RefDefinition>) => branch(name, { type: 'tag', ...more });
const overwrite = (rows: string, target?: WriteTarget) => async (table: Table) =>
  replacePartitions(await writeRows(table, rows), target);
const B = { branch: 'b' };

/** As the procedure does it. */
const publishChanges =
  (wapId: string): Change =>
  (table) =>
    cherryPick(stagedSnapshot(table.metadata.snapshots, wapId).snapshotId);

describe('refs', () => {
  it('keep their retention through writes, and through a replace that does not restate it', async () => {
    const tab = await Tab.with(
      BY_P,
      insert('1a'),
      branch('b', { maxRefAgeMs: 5n, minSnapshotsToKeep: 2 }),
      insert('2a', B),
    );
    expect([await tab.rows(), await tab.rows('b')]).toEqual(['1a', '1a 2a']);
    await tab.commit(branch('b', { mode: 'replace', minSnapshotsToKeep: 3 }));
    const { snapshotId } = await tab.head();
    expect((await tab.another().metadata()).refs.get('b')).toEqual({
      snapshotId,
      type: 'branch',
      maxRefAgeMs: 5n,
      minSnapshotsToKeep: 3,
    });
  });

  it('start from an empty snapshot on an empty table, if they are branches', async () => {
    const tab = await Tab.with(BY_P, branch('b'));
    const { refs, snapshots, snapshotLog } = await tab.metadata();
    expect([[...refs.keys()], snapshots[0].operation, snapshotLog]).toEqual([['b'], 'append', []]);
    await expectError(tab.commit(tag('v')), 'NOT_FOUND', 'no current snapshot');
  });

  it.each([
    [branch('v'), 'ALREADY_EXISTS', 'a tag v'],
    [branch('v', { mode: 'create-or-replace' }), 'ANALYSIS', 'is a tag'],
    [branch('c', { mode: 'replace' }), 'NOT_FOUND', 'no branch c'],
    [branch('c', { snapshotId: 7n }), 'NOT_FOUND', 'Snapshot 7'],
    [branch('c', { minSnapshotsToKeep: 0 }), 'ANALYSIS', 'above 0'],
    [tag('w', { minSnapshotsToKeep: 1 }), 'ANALYSIS', 'no snapshot retention'],
    [dropRef('main', 'branch'), 'ANALYSIS', 'main'],
    [dropRef('b', 'tag'), 'ANALYSIS', 'is a branch'],
    [dropRef('c', 'tag'), 'NOT_FOUND', 'no tag c'],
    [insert('2a', { branch: 'v' }), 'READ_ONLY', 'tag'],
    [fastForward('v', 'main'), 'READ_ONLY', 'tag'],
  ] as [Change, string, string][])('refuse bad change %#', async (change, code, message) => {
    const tab = await Tab.with(BY_P, insert('1a'), branch('b'), tag('v'));
    await expectError(tab.commit(change), code, message);
    await tab.expectNoOrphans();
  });

  it('fast-forward only along their own line', async () => {
    const tab = await Tab.with(BY_P, insert('1a'), insert('2a', B), fastForward('main', 'b'), fastForward('c', 'b'));
    expect([await tab.rows(), await tab.head('c')]).toEqual(['1a 2a', await tab.head('b')]);
    await tab.commit(insert('3a'));
    await expectError(tab.commit(fastForward('main', 'b')), 'ANALYSIS', 'not an ancestor');
  });
});

describe('a rollback', () => {
  it('moves main to an ancestor, logs that, and makes no snapshot', async () => {
    const tab = await Tab.with(BY_P, insert('1a'), insert('2a'));
    const [a, b] = (await tab.metadata()).snapshots.map((snapshot) => snapshot.snapshotId);
    const { metadata } = (await tab.commit(rollbackToSnapshot(a))).table;
    expect([metadata.snapshotLog.map((entry) => entry.snapshotId), metadata.snapshots.length]).toEqual([[a, b, a], 2]);
    await expectError(tab.commit(rollbackToSnapshot(b)), 'ANALYSIS', 'not an ancestor');
    await tab.commit(setCurrentSnapshot(b));
    expect(await tab.rows()).toBe('1a 2a');
  });

  it('by time takes the newest ancestor that is strictly earlier', async () => {
    const tab = await Tab.with(BY_P, insert('1a'), insert('2a'), insert('3a'));
    const [first, , third] = (await tab.metadata()).snapshots;
    await tab.commit(rollbackToTime(third.timestampMs));
    expect(await tab.rows()).toBe('1a 2a');
    await expectError(tab.commit(rollbackToTime(first.timestampMs)), 'NOT_FOUND');
  });
});

describe('publishing and cherry-picking', () => {
  it('moves main to a staged snapshot whose parent is current', async () => {
    const tab = await Tab.with(BY_P, insert('1a 2a'), copyOnWrite(1, { wapId: 'x' }));
    expect(await tab.rows()).toBe('1a 2a');
    await tab.commit(publishChanges('x'));
    expect([await tab.rows(), (await tab.metadata()).snapshots.length]).toEqual(['2a', 2]);
    await expectError(tab.commit(publishChanges('x')), 'ANALYSIS', 'already published');
  });

  it('reapplies an append, once', async () => {
    const tab = await Tab.with(BY_P, insert('1a', { wapId: 'x' }), insert('2a'), publishChanges('x'));
    const [staged] = (await tab.metadata()).snapshots;
    expect(await tab.rows()).toBe('1a 2a');
    expect(Object.fromEntries((await tab.head()).summary)).toMatchObject({
      'published-wap-id': 'x',
      'source-snapshot-id': String(staged.snapshotId),
    });
    await expectError(tab.commit(cherryPick(staged.snapshotId)), 'ANALYSIS', 'already published');
  });

  it('reapplies a dynamic overwrite unless its partitions have changed', async () => {
    const tab = await Tab.with(
      BY_P,
      insert('1a'),
      overwrite('2a', { wapId: 'x' }),
      overwrite('3a', { wapId: 'y' }),
      insert('4b'),
    );
    await tab.commit(publishChanges('x'));
    expect(await tab.rows()).toBe('2a 4b');
    await expectError(tab.commit(publishChanges('y')), 'COMMIT_CONFLICT', '/p=a/');
  });

  it('refuses other operations, and ids that name no snapshot or several', async () => {
    const twice = insert('3a', { wapId: 'y' });
    const tab = await Tab.with(BY_P, insert('1a 2a'), mergeOnRead(1, { wapId: 'x' }), twice, twice, insert('4b'));
    await expectError(tab.commit(publishChanges('x')), 'ANALYSIS', 'neither an append');
    await expectError(tab.commit(publishChanges('y')), 'ANALYSIS', 'Several');
    await expectError(tab.commit(publishChanges('z')), 'NOT_FOUND');
  });
});

describe('merging a branch', () => {
  const diverged = (...changes: Change[]) => Tab.with(BY_P, insert('1a 2a 3b 4b'), branch('b'), ...changes);

  it.each([
    ['appends', [insert('5a', B), insert('6a', B), insert('7a')], '1a 2a 3b 4b 5a 6a 7a'],
    ['rewrites of different files', [copyOnWrite(1, { ...B, to: 5 }), copyOnWrite(3)], '2a 4b 5a'],
    ['updates of different files', [mergeOnRead(1, { ...B, to: 5 }), mergeOnRead(3, { to: 6 })], '2a 4b 5a 6b'],
    ['deletes from one file', [mergeOnRead(1, B), mergeOnRead(2)], '3b 4b'],
    ["deletes of the branch's own rows", [insert('5a 6a', B), mergeOnRead(5, B), insert('7c')], '1a 2a 3b 4b 6a 7c'],
    ['a compaction', [insert('5a', B), compact(pIs('a'), B), insert('6a')], '1a 2a 3b 4b 5a 6a'],
    [
      'equality deletes in their order',
      [insert('5a', B), equalityDelete('5a', B), equalityDelete('1a', B), insert('1a', B), insert('7c')],
      '1a 2a 3b 4b 7c',
    ],
  ] as [string, Change[], string][])('takes %s in one snapshot', async (_, changes, expected) => {
    const tab = await diverged(...changes);
    const [before, rowsOfBranch] = [await tab.head(), await tab.rows('b')];
    await tab.commit(mergeBranch('b'));
    expect([await tab.rows(), (await tab.head()).parentSnapshotId, await tab.rows('b')]).toEqual([
      expected,
      before.snapshotId,
      rowsOfBranch,
    ]);
  });

  it.each([
    ['both removed or rewrote', [copyOnWrite(1, B), copyOnWrite(2)]],
    ['b deleted rows from files that main removed', [mergeOnRead(1, B), compact()]],
    ['main deleted rows from files that b removed', [copyOnWrite(1, B), mergeOnRead(2)]],
    ['both changed rows', [mergeOnRead(1, { ...B, to: 5 }), mergeOnRead(1, { to: 6 })]],
    ['equality deletes of b', [equalityDelete('5a', B), insert('5a')]],
    ['equality deletes of main', [insert('5a', B), equalityDelete('5a')]],
    ['b replaced partitions', [overwrite('5a', B), insert('6a')]],
  ] as [string, Change[]][])('names the files when %s', async (problem, changes) => {
    const tab = await diverged(...changes);
    await expectError(tab.commit(mergeBranch('b')), 'COMMIT_CONFLICT', new RegExp(`${problem}.*/p=a/.*parquet`));
    await tab.expectNoOrphans();
  });

  it('fast-forwards where it can, and does nothing where nothing is new', async () => {
    const tab = await diverged(insert('5a', B), mergeBranch('b'));
    expect(await tab.head()).toEqual(await tab.head('b'));
    await tab.commit(insert('6a'));
    expect((await tab.commit(mergeBranch('b'))).updates).toEqual([]);
  });

  it('takes only what is new the second time', async () => {
    const tab = await diverged(
      insert('5c', B),
      insert('6d'),
      mergeBranch('b'),
      deleteByFilter(pIs('c')),
      insert('7e', B),
      mergeBranch('b'),
    );
    expect(await tab.rows()).toBe('1a 2a 3b 4b 6d 7e');
  });

  it('does not repeat a snapshot that was cherry-picked, nor bring one back', async () => {
    const pickHead = (table: Table) => cherryPick(table.metadata.refs.get('b')!.snapshotId);
    const picked = [insert('5c', B), insert('6d'), pickHead];
    expect(await (await diverged(...picked, mergeBranch('b'))).rows()).toBe('1a 2a 3b 4b 5c 6d');
    await expectError(diverged(...picked, deleteByFilter(pIs('c')), mergeBranch('b')), 'COMMIT_CONFLICT', 'both added');
  });

  it('joins branches that began on the empty table, but not a table and its replacement', async () => {
    const tab = await Tab.with(BY_P, branch('b'), insert('1a', B), insert('2a'), mergeBranch('b'));
    expect(await tab.rows()).toBe('1a 2a');
    await expectError(
      diverged(replaceDefinition(BY_P), insert('9z'), mergeBranch('b')),
      'ANALYSIS',
      'share no history',
    );
  });

  it.each([1, 2, 3, 4, 5, 6])('agrees with a merge of rows whenever it succeeds (seed %i)', async (seed) => {
    const { random } = seededIds(seed);
    const choose = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
    let [nextId, merges] = [10, 0];
    for (let round = 0; round < 4; round++) {
      const tab = await Tab.with(BY_P, insert('1a 2a 3b 4b 5c 6c 7d 8d'), branch('b'));
      const ids = async (name: string) => (await readRows(await tab.load(), name)).map(([id]) => id as number);
      let base = await ids('main');
      for (let turn = 0; turn < 3; turn++) {
        for (const name of ['main', 'b', choose(['main', 'b'])]) {
          const [target, id, p] = [{ branch: name }, choose(await ids(name)), choose(['a', 'b', 'c', 'd'])];
          const rowChange = choose([copyOnWrite, mergeOnRead])(id, { ...target, to: choose([undefined, nextId++]) });
          await tab.commit(choose([insert(parseRows(`${nextId++}${p}`), target), rowChange]));
        }
        const [ours, theirs] = [await ids('main'), await ids('b')];
        const error = await tab.commit(mergeBranch('b')).then(
          () => undefined,
          (thrown) => thrown,
        );
        if (error) {
          expect(error.code).toBe('COMMIT_CONFLICT');
          break;
        }
        const survives = (id: number) => !base.includes(id) || (ours.includes(id) && theirs.includes(id));
        expect(await ids('main')).toEqual([...new Set([...ours, ...theirs])].filter(survives).sort((a, b) => a - b));
        base = theirs;
        merges++;
      }
    }
    expect(merges).toBeGreaterThan(0);
  });
});

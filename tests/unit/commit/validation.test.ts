import { describe, expect, it } from 'vitest';
import type { Table } from '../../../src/catalog/table';
import { deleteByFilter } from '../../../src/commit/actions/delete-by-filter';
import { setRef } from '../../../src/commit/actions/manage-refs';
import { overwriteByFilter } from '../../../src/commit/actions/overwrite-by-filter';
import { replacePartitions } from '../../../src/commit/actions/replace-partitions';
import { rollbackToSnapshot } from '../../../src/commit/actions/set-snapshot';
import type { Isolation } from '../../../src/commit/snapshot/validate';
import type { CommitStep } from '../../../src/commit/steps';
import type { Change } from '../../../src/commit/transaction';
import {
  BY_P,
  compact,
  copyOnWrite,
  equalityDelete,
  expectError,
  idIs,
  insert,
  mergeOnRead,
  pIs,
  Tab,
  writeRows,
} from '../../support/tables';

const start = () => Tab.with(BY_P, insert('1a 2a 3b 4b'));

// Each of these touches partition a.
const MINE: Record<string, (isolation: Isolation) => Change> = {
  append: () => insert('7a'),
  'metadata delete': () => deleteByFilter(pIs('a')),
  'unvalidated overwrite': () => async (table: Table) => overwriteByFilter(pIs('a'), await writeRows(table, '7a')),
  overwrite: (isolation) => async (table: Table) =>
    overwriteByFilter(pIs('a'), await writeRows(table, '7a'), { isolation }),
  'dynamic overwrite': (isolation) => async (table: Table) =>
    replacePartitions(await writeRows(table, '7a'), { isolation }),
  'copy-on-write': (isolation) => copyOnWrite(1, { to: 7, isolation, filter: pIs('a') }),
  'merge-on-read delete': (isolation) => mergeOnRead(1, { isolation, filter: pIs('a') }),
  'merge-on-read update': (isolation) => mergeOnRead(1, { to: 7, isolation, filter: pIs('a') }),
  rewrite: () => compact(pIs('a')),
};

const THEIRS: Change[] = [
  insert('5a'),
  mergeOnRead(2),
  equalityDelete('2a'),
  deleteByFilter(pIs('a')),
  copyOnWrite(2),
  compact(pIs('a')),
];
const ELSEWHERE: Change[] = [
  insert('5b'),
  mergeOnRead(3),
  equalityDelete('5b'),
  compact(pIs('b')),
  copyOnWrite(5),
  insert('6c'),
  deleteByFilter(pIs('c')),
];

const LETTERS = {
  'added-data': 'A',
  'added-deletes': 'D',
  'removed-data': 'R',
  'deletes-on-replaced': 'F',
  'still-live': 'L',
  'referenced-exist': 'E',
  'added-vectors': 'V',
};

/** The rows left in partition a, or the letter of the check that failed. */
async function outcome(mine: Change, theirs: Change): Promise<string> {
  const tab = await start();
  const steps: CommitStep[] = [];
  const onStep = async (step: CommitStep) => {
    steps.push(step);
    if (step.kind === 'prepare' && step.attempt === 1) await tab.another().commit(theirs);
  };
  const error = await tab.commit(mine, onStep).then(
    () => undefined,
    (thrown) => thrown,
  );
  await tab.expectNoOrphans();
  if (!error) return (await tab.rows()).replace(/\db|a| /g, '');
  const failed = steps.findLast((step) => step.kind === 'validate')!.checks.at(-1)!;
  expect(error.code).toBe('COMMIT_CONFLICT');
  expect(error.message).toContain(`Snapshot ${(await tab.head()).snapshotId}`);
  expect(error.message).toContain(failed.conflicts[0].files[0]);
  return LETTERS[failed.check];
}

describe('validation', () => {
  // Against: an append, a position delete, an equality delete, a metadata delete, a copy-on-write delete, a rewrite.
  it.each([
    ['append', 'serializable', ['1257', '17', '17', '7', '17', '127']],
    ['metadata delete', 'serializable', ['', '', '', '', '', '']],
    ['unvalidated overwrite', 'serializable', ['7', '7', '7', '7', '7', '7']],
    ['overwrite', 'snapshot', ['7', 'D', 'D', 'R', 'R', 'R']],
    ['overwrite', 'serializable', ['A', 'D', 'D', 'R', 'A', 'R']],
    ['dynamic overwrite', 'snapshot', ['7', 'D', 'D', 'R', 'R', 'R']],
    ['dynamic overwrite', 'serializable', ['A', 'D', 'D', 'R', 'A', 'R']],
    ['copy-on-write', 'snapshot', ['257', 'F', 'F', 'L', 'L', 'L']],
    ['copy-on-write', 'serializable', ['A', 'F', 'F', 'L', 'A', 'L']],
    ['merge-on-read delete', 'snapshot', ['25', '', '', '', 'E', 'E']],
    ['merge-on-read delete', 'serializable', ['A', '', '', '', 'E', 'E']],
    ['merge-on-read update', 'snapshot', ['257', 'D', 'D', 'E', 'E', 'E']],
    ['merge-on-read update', 'serializable', ['A', 'D', 'D', 'E', 'E', 'E']],
    ['rewrite', 'serializable', ['125', 'F', '1', 'L', 'L', 'L']],
  ] as const)('judges %s under %s isolation as Java does', async (mine, isolation, expected) => {
    const outcomes = [];
    for (const theirs of THEIRS) outcomes.push(await outcome(MINE[mine](isolation), theirs));
    expect(outcomes).toEqual(expected);
  });

  it.each(Object.keys(MINE))('lets %s pass whatever happens in other partitions', async (mine) => {
    const tab = await start();
    await tab.race(MINE[mine]('serializable'), ...ELSEWHERE);
    expect((await tab.rows()).match(/\d[bc]/g)).toEqual(['4b']);
  });

  it('fails a compaction whose file gained a position delete (pitfall 43)', async () => {
    const tab = await start();
    await expectError(tab.race(compact(), insert('9z'), mergeOnRead(2), insert('8z')), 'COMMIT_CONFLICT', '(delete)');
    expect(await tab.rows()).toBe('1a 3b 4b 8z 9z');
  });

  it('fails a delete whose file was compacted away (pitfall 43)', async () => {
    const tab = await start();
    await expectError(tab.race(mergeOnRead(2), compact()), 'COMMIT_CONFLICT', '(replace)');
    expect(await tab.rows()).toBe('1a 2a 3b 4b');
  });

  it('checks on every attempt all that followed the first read (pitfall 43)', async () => {
    const tab = await start();
    const committing = tab.commit(compact(), async ({ kind, attempt }) => {
      if (kind === 'prepare') await tab.another().commit(attempt === 1 ? insert('9z') : mergeOnRead(2));
    });
    await expectError(committing, 'COMMIT_CONFLICT', 'added delete files');
  });

  it('keeps an equality delete that a compacted file still needs', async () => {
    const tab = await Tab.with(BY_P, insert('1a 2a'));
    await tab.race(compact(), equalityDelete('2a'), insert('9z'));
    expect(await tab.rows()).toBe('1a 9z');
  });

  it('fails a compaction that would outrank a new equality delete', async () => {
    const tab = await start();
    await expectError(
      tab.race(compact(pIs('a'), { useStartingSequenceNumber: false }), equalityDelete('2a')),
      'COMMIT_CONFLICT',
    );
  });

  it('clears an added file by its metrics', async () => {
    const tab = await start();
    await tab.race(copyOnWrite(1), insert('5a 6a'));
    await expectError(tab.race(copyOnWrite(2), insert('0a 9a')), 'COMMIT_CONFLICT', 'added data files');
  });

  it('fails a metadata delete on a new file that matches in part', async () => {
    const tab = await Tab.with(BY_P, insert('1a'));
    await expectError(tab.race(deleteByFilter(idIs(1)), insert('1b 2b')), 'COMMIT_CONFLICT', '/p=b/');
    await expectError(tab.commit(overwriteByFilter(idIs(1), [])), 'ANALYSIS', 'Only whole files');
    await tab.expectNoOrphans();
  });

  it('fails when what it read was rolled back', async () => {
    const tab = await start();
    const { snapshotId } = await tab.head();
    await tab.commit(insert('5c'));
    await expectError(
      tab.race(mergeOnRead(5, { to: 6 }), rollbackToSnapshot(snapshotId)),
      'COMMIT_CONFLICT',
      'traced back',
    );
  });

  it('examines only its own branch', async () => {
    const tab = await start();
    await tab.commit(setRef({ name: 'b', type: 'branch', mode: 'create' }));
    await tab.race(copyOnWrite(1, { branch: 'b' }), copyOnWrite(2));
    expect([await tab.rows(), await tab.rows('b')]).toEqual(['1a 3b 4b', '2a 3b 4b']);
    await expectError(tab.race(copyOnWrite(3, { branch: 'b' }), mergeOnRead(4, { branch: 'b' })), 'COMMIT_CONFLICT');
  });
});

import type { TableUpdate } from '../../catalog/updates';
import { BergyError, refuse } from '../../spec/errors';
import { ancestorsOf, currentSnapshot, MAIN_BRANCH, schemaOfSnapshot } from '../../spec/metadata';
import type { Snapshot } from '../../spec/model';
import { didYouMean } from '../../spec/suggest';
import type { Action, ActionContext } from '../action';
import { moveBranch, snapshotIn } from '../refs';
import { isData } from '../snapshot/files';
import { changesOf, changesOfAll, snapshotsAfter } from '../snapshot/history';
import { PartitionSet } from '../snapshot/partition-set';
import { produceSnapshot } from '../snapshot/produce';
import { Validation } from '../snapshot/validate';

function checkNotPicked({ snapshotId, summary }: Snapshot, ancestors: readonly Snapshot[]): void {
  const wapId = summary.get('wap.id');
  for (const ancestor of ancestors) {
    const says = (key: string, value: string | undefined): boolean => !!value && ancestor.summary.get(key) === value;
    if (says('wap.id', wapId) || says('published-wap-id', wapId)) {
      refuse(`The changes with wap.id ${wapId} were already published, as snapshot ${ancestor.snapshotId}.`);
    }
    if (ancestor.snapshotId === snapshotId) refuse(`Snapshot ${snapshotId} is already part of main.`);
    if (says('source-snapshot-id', String(snapshotId))) {
      refuse(`Snapshot ${snapshotId} was already cherry-picked, as snapshot ${ancestor.snapshotId}.`);
    }
  }
}

/** The replaced partitions must be as the overwrite found them. */
async function validateReplaced(
  context: ActionContext,
  picked: Snapshot,
  partitions: PartitionSet,
): Promise<Validation> {
  const { table, job } = context;
  const since =
    snapshotsAfter(table.metadata, currentSnapshot(table.metadata), picked.parentSnapshotId) ??
    refuse(
      `Cannot cherry-pick snapshot ${picked.snapshotId}: it overwrote a snapshot that is not an ancestor of main.`,
    );
  const validation = new Validation(context, await changesOfAll(table, since.reverse(), job));
  validation.noAddedData((file) => partitions.has(file));
  return validation;
}

async function pick(context: ActionContext, picked: Snapshot): Promise<TableUpdate[]> {
  const { table, job } = context;
  const { metadata } = table;
  const { snapshotId, operation, summary } = picked;
  const current = currentSnapshot(metadata);
  checkNotPicked(picked, ancestorsOf(metadata, current));
  if (picked.parentSnapshotId === current?.snapshotId) return moveBranch(metadata, MAIN_BRANCH, snapshotId);

  const isDynamic = operation === 'overwrite' && summary.get('replace-partitions') === 'true';
  if (operation !== 'append' && !isDynamic) {
    refuse(
      `Cannot cherry-pick snapshot ${snapshotId}: main has moved on from its parent, and it is neither an append nor a dynamic overwrite.`,
      'If it is on a branch, try merge_branch.',
    );
  }
  const changes = await changesOf(table, picked, job);
  // As in Java, the rows are new to main, and get new ids.
  const added = changes.added.filter(isData).map((file) => ({ ...file, firstRowId: undefined }));
  const wapId = summary.get('wap.id');
  return produceSnapshot(
    context,
    {},
    {
      operation: isDynamic ? 'overwrite' : 'append',
      added,
      schema: schemaOfSnapshot(metadata, picked),
      removal: { files: changes.removed.filter(isData) },
      validation: isDynamic ? await validateReplaced(context, picked, new PartitionSet(added)) : undefined,
      summary: new Map([
        ...(wapId ? [['published-wap-id', wapId] as const] : []),
        ['source-snapshot-id', String(snapshotId)],
      ]),
    },
  );
}

/** Brings one snapshot's changes into `main`: by moving there if its parent is current, or else as a new snapshot. */
export function cherryPick(snapshotId: bigint): Action {
  return { name: 'cherry-pick', apply: (context) => pick(context, snapshotIn(context.table.metadata, snapshotId)) };
}

/** The one snapshot that was staged under an id. */
export function stagedSnapshot(snapshots: readonly Snapshot[], wapId: string): Snapshot {
  const staged = snapshots.filter((snapshot) => snapshot.summary.get('wap.id') === wapId);
  if (staged.length > 1) {
    const ids = staged.map((snapshot) => snapshot.snapshotId).join(', ');
    refuse(`Several snapshots have wap.id ${wapId}: ${ids}.`, 'Choose one with cherrypick_snapshot.');
  }
  if (staged.length === 1) return staged[0];
  const known = snapshots.flatMap((snapshot) => snapshot.summary.get('wap.id') ?? []);
  throw new BergyError('NOT_FOUND', `No snapshot has wap.id ${wapId}.`, { hint: didYouMean(wapId, known) });
}

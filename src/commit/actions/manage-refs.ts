import { sameData } from '../../catalog/reuse';
import { BergyError, refuse } from '../../spec/errors';
import { currentSnapshot, MAIN_BRANCH } from '../../spec/metadata';
import type { SnapshotRef } from '../../spec/model';
import type { Action } from '../action';
import { refIn, snapshotIn } from '../refs';
import { produceSnapshot } from '../snapshot/produce';

export type Retention = Pick<SnapshotRef, 'minSnapshotsToKeep' | 'maxSnapshotAgeMs' | 'maxRefAgeMs'>;

/** Retention that is left out stays as it was. */
export interface RefDefinition extends Retention {
  readonly name: string;
  readonly type: SnapshotRef['type'];
  readonly mode: 'create' | 'create-if-missing' | 'replace' | 'create-or-replace';
  /** The current snapshot, if left out. */
  readonly snapshotId?: bigint;
}

function checkDefinition({ name, type, minSnapshotsToKeep, maxSnapshotAgeMs, maxRefAgeMs }: RefDefinition): void {
  if (name === '') refuse(`The name of a ${type} cannot be empty.`);
  if (type === 'tag' && (minSnapshotsToKeep ?? maxSnapshotAgeMs) !== undefined) {
    refuse('A tag keeps one snapshot, so it has no snapshot retention.');
  }
  const limits = [
    [minSnapshotsToKeep, 2 ** 31],
    [maxSnapshotAgeMs, 2 ** 63],
    [maxRefAgeMs, 2 ** 63],
  ] as const;
  for (const [value, limit] of limits) {
    if (value !== undefined && value <= 0) refuse(`The retention of ${name} must be above 0.`);
    if (value !== undefined && value >= limit) refuse(`The retention of ${name} is too long to store.`);
  }
}

/** Creates or replaces a branch or a tag. */
export function setRef(definition: RefDefinition): Action {
  const { name, type, mode } = definition;
  return {
    name: `set-${type}`,
    async apply(context) {
      checkDefinition(definition);
      const { metadata } = context.table;
      const taken = metadata.refs.get(name);
      if (taken && mode === 'create-if-missing') return [];
      if (taken && mode === 'create') {
        throw new BergyError('ALREADY_EXISTS', `The table already has a ${taken.type} ${name}.`, {
          hint: `To move it, use REPLACE ${taken.type.toUpperCase()}.`,
        });
      }
      const old = taken || mode === 'replace' ? refIn(metadata, name, type) : undefined;
      const target =
        definition.snapshotId === undefined ? currentSnapshot(metadata) : snapshotIn(metadata, definition.snapshotId);
      if (!target && (old || type === 'tag')) {
        throw new BergyError('NOT_FOUND', `The table has no current snapshot for ${type} ${name} to point at.`, {
          hint: 'Insert rows first, or name a snapshot with AS OF VERSION.',
        });
      }
      const empty = target ? [] : await produceSnapshot(context, { branch: name }, { operation: 'append' });
      const ref: SnapshotRef = {
        snapshotId: target?.snapshotId ?? context.snapshotId,
        type,
        minSnapshotsToKeep: definition.minSnapshotsToKeep ?? old?.minSnapshotsToKeep,
        maxSnapshotAgeMs: definition.maxSnapshotAgeMs ?? old?.maxSnapshotAgeMs,
        maxRefAgeMs: definition.maxRefAgeMs ?? old?.maxRefAgeMs,
      };
      if (sameData(ref, old)) return [];
      return [
        ...empty.filter((update) => update.action === 'add-snapshot'),
        { action: 'set-snapshot-ref', refName: name, ref },
      ];
    },
  };
}

export function dropRef(name: string, type: SnapshotRef['type'], ifExists: boolean = false): Action {
  return {
    name: `drop-${type}`,
    apply({ table: { metadata } }) {
      if (ifExists && !metadata.refs.has(name)) return [];
      if (name === MAIN_BRANCH && type === 'branch') refuse('The main branch cannot be dropped.');
      refIn(metadata, name, type);
      return [{ action: 'remove-snapshot-ref', refName: name }];
    },
  };
}

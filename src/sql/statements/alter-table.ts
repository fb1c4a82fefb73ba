import type { Table } from '../../catalog/table';
import type { Action } from '../../commit/action';
import { cherryPick } from '../../commit/actions/cherry-pick';
import { dropRef, setRef } from '../../commit/actions/manage-refs';
import { replaceSortOrder } from '../../commit/actions/replace-sort-order';
import { setLocation } from '../../commit/actions/set-location';
import { setCurrentSnapshot } from '../../commit/actions/set-snapshot';
import { updateProperties } from '../../commit/actions/update-properties';
import { updateSchema } from '../../commit/actions/update-schema';
import { updateSpec } from '../../commit/actions/update-spec';
import { BergyError } from '../../spec/errors';
import { currentSchema } from '../../spec/metadata';
import type { Properties } from '../../spec/model';
import type { AlterTable, SnapshotChoice, TableChange } from '../ast/ddl';
import type { StatementContext, StatementResult } from '../context';
import { tableKey } from '../names';
import { done } from '../result';
import { changeTable, located, resolveTable } from '../tables';
import { requireRef, snapshotAtTime } from '../versions';
import { schemaChanges } from './alter-columns';
import { checkSettable } from './properties';
import { timestampMsOf } from './times';

/** Setting one of these does something, and stores nothing. */
const SNAPSHOT_KEYS = new Map<string, (snapshotId: bigint) => Action>([
  ['current-snapshot-id', setCurrentSnapshot],
  ['cherry-pick-snapshot-id', cherryPick],
]);

function propertyActions(properties: Properties): Action[] {
  checkSettable(properties, 'alter');
  const moves = [...SNAPSHOT_KEYS].flatMap(([key, action]) => {
    const text = properties.get(key);
    if (text === undefined) return [];
    if (!/^-?\d+$/.test(text)) throw new BergyError('ANALYSIS', `${key} must be a snapshot's id, and not '${text}'.`);
    return action(BigInt(text));
  });
  if (moves.length > 1) throw new BergyError('ANALYSIS', `Set only one of ${[...SNAPSHOT_KEYS.keys()].join(' and ')}.`);
  return [updateProperties({ set: new Map([...properties].filter(([key]) => !SNAPSHOT_KEYS.has(key))) }), ...moves];
}

function snapshotIdOf(choice: SnapshotChoice, table: Table, context: StatementContext): bigint {
  if (choice.kind === 'id') return choice.snapshotId;
  if (choice.kind === 'tag') return requireRef(table, choice.name, 'tag').snapshotId;
  return snapshotAtTime(table, timestampMsOf(choice.expr, context)).snapshotId;
}

function actionsOf(change: TableChange, table: Table, context: StatementContext): Action[] {
  switch (change.kind) {
    case 'partition-field': {
      const { drop, add, name } = change;
      return [updateSpec({ remove: drop && [drop], add: add && [{ ...add, name }] })];
    }
    case 'partition-spec':
      return [updateSpec({ remove: 'all', add: change.terms })];
    case 'write-order': {
      const mode = change.distribution;
      const set = new Map(mode === undefined ? [] : [['write.distribution-mode', mode]]);
      return [replaceSortOrder(change.order), updateProperties({ set })];
    }
    case 'set-ref': {
      const snapshotId = change.snapshot && snapshotIdOf(change.snapshot, table, context);
      const mode = change.mode === 'create-if-not-exists' ? 'create-if-missing' : change.mode;
      return [setRef({ ...change, mode, snapshotId })];
    }
    case 'drop-ref':
      return [dropRef(change.name, change.type, change.ifExists)];
    case 'set-properties':
      return propertyActions(change.properties);
    case 'unset-properties':
      return [updateProperties({ remove: change.keys })];
    case 'set-location':
      return [setLocation(change.location)];
    default:
      return [updateSchema(schemaChanges(currentSchema(table.metadata), change, context))];
  }
}

function sentence(change: TableChange, name: string, before: Table): string {
  switch (change.kind) {
    case 'partition-field':
    case 'partition-spec':
      return `Changed how new files of ${name} are partitioned. Old files stay as they are.`;
    case 'write-order':
      return `Changed the write order of ${name}.`;
    case 'set-ref':
      return `${before.metadata.refs.has(change.name) ? 'Replaced' : 'Created'} ${change.type} ${change.name} of ${name}.`;
    case 'drop-ref':
      return `Dropped ${change.type} ${change.name} of ${name}.`;
    case 'set-properties':
    case 'unset-properties':
      return `Changed the properties of ${name}.`;
    case 'set-location':
      return `Changed where new files of ${name} go. Old files stay where they are.`;
    default:
      return `Changed the schema of ${name}. No data file was rewritten.`;
  }
}

export async function runAlterTable(statement: AlterTable, context: StatementContext): Promise<StatementResult> {
  const { table: name, change } = statement;
  const named = await located(name.at, () => resolveTable(name.parts, context));
  const { before, table } = await changeTable(named, actionsOf(change, named.table, context), context);
  const key = tableKey(named.catalog, table.identifier);
  return done(table.metadata === before.metadata ? `Nothing in ${key} had to change.` : sentence(change, key, before));
}

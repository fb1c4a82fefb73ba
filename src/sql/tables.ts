// From a name in a statement to the table that it reads or changes.
import type { Catalog } from '../catalog/catalog';
import type { Table } from '../catalog/table';
import { type Action, type Change, commitChange, type CommitResult, Transaction } from '../commit/transaction';
import type { RowSource } from '../inspect/define';
import { TABLE_SUFFIXES } from '../inspect/metadata-table-names';
import { BergyError, hasCode, type Position } from '../spec/errors';
import type { Snapshot } from '../spec/model';
import { didYouMean } from '../spec/suggest';
import type { TableName } from './ast/query';
import type { SessionState, StatementContext } from './context';
import { partsOf, type TableAddress, tableAddress, tableKey } from './names';
import { headOf, snapshotAtTime, type Version, versionNamed, versionOfSnapshot, versionOfSuffix } from './versions';
import { viewInstead } from './views/stored';
import { findTemporaryView, notATable } from './views/view';

export interface NamedTable {
  readonly catalog: Catalog;
  readonly table: Table;
}

export interface ReadTarget extends NamedTable, Version {
  /** In lower case. `snapshot` then says which version it describes. */
  readonly metadataTable?: string;
  /** Gives the rows in place of a scan. */
  readonly computed?: RowSource;
  /** Where set, a scan reads only the files that these snapshots added. */
  readonly appends?: readonly Snapshot[];
  /** The name in full. Any tail of it qualifies a column. */
  readonly qualifier: string[];
}

export interface WriteTarget extends ReadTarget {
  /** The branch to commit to. Under `spark.wap.branch` it may not exist yet, and `snapshot` is then main's. */
  readonly branch: string;
  /** Where set, the snapshot is to be staged under this id, and no ref moves. */
  readonly wapId?: string;
}

export type Changed = Pick<CommitResult, 'before' | 'table'>;

export type Actions = Action | readonly Action[] | undefined;

/** Gives a position to any error of `work` that lacks one. */
export async function located<T>(position: Position, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof BergyError ? error.withDefaults({ position }) : error;
  }
}

/** Loads a table by its plain name. In a transaction it is the version first read, with the changes made since. */
export async function loadTable(address: TableAddress, { state, job }: StatementContext): Promise<NamedTable> {
  const { catalog, identifier } = address;
  const latest = await catalog.loadTable(identifier, job);
  if (!state.transaction) return { catalog, table: latest };
  const { reads, writes, holder } = state.transaction;
  const key = tableKey(catalog, latest.identifier);
  if (writes && tableKey(writes.catalog, writes.table.identifier) === key) return { catalog, table: writes.table };
  const table = reads.get(key) ?? (await holder?.table(catalog, latest, job)) ?? latest;
  reads.set(key, table);
  return { catalog, table };
}

/** The table with exactly this name, for statements that take no suffix. */
export async function resolveTable(parts: readonly string[], context: StatementContext): Promise<NamedTable> {
  const found = await findTable(parts, context);
  if (found.suffix === undefined) return found;
  const name = tableKey(found.catalog, found.table.identifier);
  throw new BergyError('ANALYSIS', `This statement acts on a whole table, not on its ${found.suffix}.`, {
    hint: `Name the table alone: ${name}.`,
  });
}

/** The whole name is a table if it can be. If not, its last part may select from a table. */
async function findTable(
  parts: readonly string[],
  context: StatementContext,
): Promise<NamedTable & { suffix?: string }> {
  if (findTemporaryView(parts, context.state)) throw notATable(parts);
  const whole = tableAddress(parts, context.state);
  const parent = parts.length > 1 ? tableAddress(parts.slice(0, -1), context.state) : undefined;
  try {
    return await loadTable(whole, context);
  } catch (error) {
    if (!parent || !hasCode(error, 'NOT_FOUND')) throw error;
    const suffix = parts[parts.length - 1];
    const selects = isMetadataTable(suffix) || /^(branch|tag|snapshot_id|at_timestamp)_/.test(suffix);
    // A table whose metadata file is missing is `NOT_FOUND` too. But Java's Hive catalog says that `t.files` exists.
    if ((await exists(whole)) && !(selects && (await exists(parent)))) throw error;
    if (!(selects && whole.identifier.namespace.length > 1) && !(await exists(parent))) throw error;
    return { ...(await loadTable(parent, context)), suffix };
  }
}

function exists({ catalog, identifier }: TableAddress): Promise<boolean> {
  return catalog.tableExists(identifier);
}

function isMetadataTable(suffix: string): boolean {
  return TABLE_SUFFIXES.includes(suffix.toLowerCase());
}

function wapSetting(key: 'branch' | 'id', table: Table, state: SessionState): string | undefined {
  const enabled = table.metadata.properties.get('write.wap.enabled')?.toLowerCase() === 'true';
  return (enabled && state.settings.get(`spark.wap.${key}`)) || undefined;
}

function select({ catalog, table }: NamedTable, suffix: string | undefined, state: SessionState): ReadTarget {
  const qualifier = partsOf(catalog, table.identifier);
  if (suffix === undefined) return { catalog, table, qualifier, ...headOf(table, wapSetting('branch', table, state)) };
  qualifier.push(suffix);
  if (isMetadataTable(suffix))
    return { catalog, table, qualifier, ...headOf(table), metadataTable: suffix.toLowerCase() };
  const version = versionOfSuffix(table, suffix);
  if (version) return { catalog, table, qualifier, ...version };
  const name = tableKey(catalog, table.identifier);
  throw new BergyError('NOT_FOUND', `Table ${name} has no metadata table, branch or tag named ${suffix}.`, {
    hint: didYouMean(suffix, [...table.metadata.refs.keys(), ...TABLE_SUFFIXES]),
  });
}

/** `timestampMs` is the value of the name's `TIMESTAMP AS OF`, if it has one. */
export function resolveRead(
  name: TableName,
  timestampMs: number | undefined,
  context: StatementContext,
): Promise<ReadTarget> {
  return located(name.at, async () => {
    const { suffix, ...named } = await findTable(name.parts, context);
    const target = select(named, suffix, context.state);
    const { table, qualifier, metadataTable } = target;
    let version: Version;
    if (name.asOf && suffix !== undefined && !metadataTable) {
      throw new BergyError('ANALYSIS', `Both ${suffix} and AS OF choose a version.`, { hint: 'Keep one of them.' });
    }
    if (name.asOf?.kind === 'version') version = versionNamed(table, name.asOf.version);
    else if (timestampMs !== undefined) version = versionOfSnapshot(table, snapshotAtTime(table, timestampMs));
    else return target;
    return { ...named, qualifier, metadataTable, ...version };
  });
}

/** Where a write would go, without starting one. */
export function resolveWrite(parts: readonly string[], at: Position, context: StatementContext): Promise<WriteTarget> {
  return located(at, async () => {
    const { suffix, ...named } = await findTable(parts, context).catch(async (error: unknown) => {
      await viewInstead(error, parts, context);
      throw notATable(parts);
    });
    const target = select(named, suffix, context.state);
    const { table, branch } = target;
    if (target.metadataTable) throw new BergyError('READ_ONLY', `The metadata table ${suffix} cannot be written to.`);
    if (branch === undefined) {
      throw new BergyError('READ_ONLY', `${suffix} is a tag or a past snapshot, which cannot be written to.`, {
        hint: `Start a branch from it: ALTER TABLE … CREATE BRANCH name AS OF VERSION ${target.snapshot?.snapshotId}.`,
      });
    }
    const wapBranch = wapSetting('branch', table, context.state);
    const wapId = wapSetting('id', table, context.state);
    // A branch that the statement names wins over the setting.
    if (suffix === undefined && wapBranch !== undefined && wapId !== undefined) {
      throw new BergyError('ANALYSIS', `spark.wap.branch is ${wapBranch}, but spark.wap.id is ${wapId}.`, {
        hint: 'Use one of them. RESET spark.wap.branch clears that setting.',
      });
    }
    if (table.metadata.refs.get(branch)?.type === 'tag') {
      throw new BergyError('READ_ONLY', `spark.wap.branch names ${branch}, which is a tag.`);
    }
    return { ...target, branch, wapId };
  });
}

/** Commits a change, or adds it to the open transaction. */
export async function changeTable(
  { catalog, table }: NamedTable,
  change: Change,
  context: StatementContext,
): Promise<Changed> {
  const open = context.state.transaction;
  if (!open) return commitChange(catalog, table, change, context);
  const writes = open.writes ?? Transaction.begin(catalog, table);
  const [taken, wanted] = [tableKey(writes.catalog, writes.table.identifier), tableKey(catalog, table.identifier)];
  if (taken !== wanted) {
    throw new BergyError('UNSUPPORTED', `A transaction changes one table, and this one has changed ${taken}.`, {
      hint: `COMMIT or ROLLBACK before changing ${wanted}.`,
    });
  }
  await writes.stage(change, context);
  open.writes = writes;
  return { before: table, table: writes.table };
}

/**
 * Runs a statement that changes rows. `body` writes files through its target's `table.io`, and returns the actions
 * to commit. If anything fails those files are deleted, and an open transaction stays as it was.
 */
export async function withWrite(
  parts: readonly string[],
  at: Position,
  context: StatementContext,
  body: (target: WriteTarget) => Actions | Promise<Actions>,
): Promise<Table> {
  const target = await resolveWrite(parts, at, context);
  return (await changeTable(target, (table) => body({ ...target, table }), context)).table;
}

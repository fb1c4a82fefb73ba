// Which snapshot a name or an `AS OF` clause means, and which schema goes with it.
import type { Table } from '../catalog/table';
import { instantText } from '../inspect/wording';
import { BergyError } from '../spec/errors';
import { currentSchema, MAIN_BRANCH, schemaOfSnapshot, snapshotAsOf, snapshotById } from '../spec/metadata';
import type { Snapshot, SnapshotRef } from '../spec/model';
import { didYouMean } from '../spec/suggest';
import type { Schema } from '../spec/types';
import { quoteParts } from '../spec/quote';

export interface Version {
  /** Undefined for a table that has none yet. */
  readonly snapshot?: Snapshot;
  readonly schema: Schema;
  /** Set where this is the head of a branch, which can be written to. */
  readonly branch?: string;
}

function nameOf({ identifier }: Table): string {
  return quoteParts([...identifier.namespace, identifier.name]);
}

/** A branch reads with the current schema. One that does not exist yet would start from `main`. */
export function headOf({ metadata }: Table, branch = MAIN_BRANCH): Version {
  const ref = metadata.refs.get(branch) ?? metadata.refs.get(MAIN_BRANCH);
  return { snapshot: ref && snapshotById(metadata, ref.snapshotId), schema: currentSchema(metadata), branch };
}

export function requireSnapshot(table: Table, snapshotId: bigint): Snapshot {
  const snapshot = snapshotById(table.metadata, snapshotId);
  if (snapshot) return snapshot;
  throw new BergyError('NOT_FOUND', `Table ${nameOf(table)} has no snapshot ${snapshotId}.`, {
    hint: `SELECT * FROM ${nameOf(table)}.snapshots lists those that have not expired.`,
  });
}

export function requireRef(table: Table, name: string, type?: SnapshotRef['type']): SnapshotRef {
  const { refs } = table.metadata;
  const ref = refs.get(name);
  if (ref && (type ?? ref.type) === ref.type) return ref;
  const listing = `SELECT * FROM ${nameOf(table)}.refs lists them.`;
  throw new BergyError('NOT_FOUND', `Table ${nameOf(table)} has no ${type ?? 'branch or tag'} named ${name}.`, {
    hint: ref ? `${name} is a ${ref.type}.` : (didYouMean(name, refs.keys()) ?? listing),
  });
}

export function snapshotAtTime(table: Table, timestampMs: number): Snapshot {
  const snapshot = snapshotAsOf(table.metadata, timestampMs);
  if (snapshot) return snapshot;
  const [first] = table.metadata.snapshotLog;
  throw new BergyError('NOT_FOUND', `Table ${nameOf(table)} has no snapshot as old as ${instantText(timestampMs)}.`, {
    hint: first ? `Its history starts at ${instantText(first.timestampMs)}.` : 'It has no history yet.',
  });
}

/** A snapshot reads with the schema that it was written with. */
export function versionOfSnapshot({ metadata }: Table, snapshot: Snapshot): Version {
  return { snapshot, schema: schemaOfSnapshot(metadata, snapshot) };
}

/** As in Spark, `branch_x` reads a tag too, and `tag_x` a branch. Neither can then be written to. */
function versionOfRef(table: Table, name: string, asTag = false): Version {
  const ref = requireRef(table, name);
  if (ref.type === 'branch' && !asTag) return headOf(table, name);
  return versionOfSnapshot(table, requireSnapshot(table, ref.snapshotId));
}

/** `VERSION AS OF`. A text that is both a snapshot's id and a ref's name means the id. */
export function versionNamed(table: Table, text: string): Version {
  const id = /^-?\d+$/.test(text) ? BigInt(text) : undefined;
  if (id === undefined || (table.metadata.refs.has(text) && !snapshotById(table.metadata, id))) {
    return versionOfRef(table, text);
  }
  return versionOfSnapshot(table, requireSnapshot(table, id));
}

/** The last part of a name such as `t.branch_audit`. Undefined if it has none of the forms, and names no ref. */
export function versionOfSuffix(table: Table, suffix: string): Version | undefined {
  const { refs } = table.metadata;
  const [, unit, digits] = /^(snapshot_id|at_timestamp)_(\d+)$/.exec(suffix) ?? [];
  if (unit === 'snapshot_id') return versionOfSnapshot(table, requireSnapshot(table, BigInt(digits)));
  if (unit === 'at_timestamp') return versionOfSnapshot(table, snapshotAtTime(table, Number(digits)));
  if (suffix === MAIN_BRANCH || suffix === `branch_${MAIN_BRANCH}`) return headOf(table);
  const [, type, name] = /^(branch|tag)_(.+)$/s.exec(suffix) ?? [];
  if (type && (refs.has(name) || !refs.has(suffix))) return versionOfRef(table, name, type === 'tag');
  return refs.has(suffix) ? versionOfRef(table, suffix) : undefined;
}

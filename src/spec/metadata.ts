// Questions about table metadata.
import { BergyError } from './errors';
import { memoize } from './memo';
import type { PartitionSpec, Snapshot, SortOrder, TableMetadata } from './model';
import { findField } from './schema';
import type { NestedField, Schema } from './types';

export const MAIN_BRANCH = 'main';

function required<T>(found: T | undefined, what: string): T {
  if (found === undefined) throw new BergyError('CORRUPT', `The table metadata has no ${what}.`);
  return found;
}

function schemaById(metadata: TableMetadata, schemaId: number): Schema | undefined {
  return metadata.schemas.find((schema) => schema.schemaId === schemaId);
}

export function currentSchema(metadata: TableMetadata): Schema {
  return required(schemaById(metadata, metadata.currentSchemaId), `schema ${metadata.currentSchemaId}`);
}

/** Throws `CORRUPT` if there is none, because only the table's own files name a spec. */
export function specById(metadata: TableMetadata, specId: number): PartitionSpec {
  const found = metadata.partitionSpecs.find((spec) => spec.specId === specId);
  return required(found, `partition spec ${specId}`);
}

export function currentSpec(metadata: TableMetadata): PartitionSpec {
  return specById(metadata, metadata.defaultSpecId);
}

export function currentSortOrder(metadata: TableMetadata): SortOrder {
  const found = metadata.sortOrders.find((order) => order.orderId === metadata.defaultSortOrderId);
  return required(found, `sort order ${metadata.defaultSortOrderId}`);
}

/** A field as `schema` has it, or else, for a dropped one, as the newest schema with that id had it. */
export function findFieldInHistory(
  metadata: TableMetadata,
  fieldId: number,
  schema: Schema = currentSchema(metadata),
): NestedField | undefined {
  let found = findField(schema, fieldId);
  for (let i = metadata.schemas.length - 1; i >= 0 && !found; i--) found = findField(metadata.schemas[i], fieldId);
  return found;
}

const indexSnapshots = memoize(
  (snapshots: readonly Snapshot[]) => new Map(snapshots.map((snapshot) => [snapshot.snapshotId, snapshot])),
);

export function snapshotById(metadata: TableMetadata, snapshotId: bigint | undefined): Snapshot | undefined {
  return snapshotId === undefined ? undefined : indexSnapshots(metadata.snapshots).get(snapshotId);
}

/** The head of a branch, or the snapshot of a tag. */
export function snapshotOfRef(metadata: TableMetadata, name: string): Snapshot | undefined {
  return snapshotById(metadata, metadata.refs.get(name)?.snapshotId);
}

export function currentSnapshot(metadata: TableMetadata): Snapshot | undefined {
  return snapshotOfRef(metadata, MAIN_BRANCH);
}

/** The schema that a snapshot was written with, or the current one if it records none. */
export function schemaOfSnapshot(metadata: TableMetadata, snapshot: Snapshot | undefined): Schema {
  const schemaId = snapshot?.schemaId;
  if (schemaId === undefined) return currentSchema(metadata);
  return required(schemaById(metadata, schemaId), `schema ${schemaId}, which snapshot ${snapshot?.snapshotId} names`);
}

/** The snapshot that was current at a time, by the snapshot log. Undefined before the log begins. */
export function snapshotAsOf(metadata: TableMetadata, timestampMs: number): Snapshot | undefined {
  const entry = metadata.snapshotLog.findLast((each) => each.timestampMs <= timestampMs);
  return snapshotById(metadata, entry?.snapshotId);
}

export function ownAncestor({ snapshotId }: Snapshot): BergyError {
  return new BergyError('CORRUPT', `The table's snapshots form a cycle: ${snapshotId} is its own ancestor.`, {
    hint: 'Its rows can still be read. Copy them with CREATE TABLE … AS SELECT, or open an earlier metadata file.',
  });
}

/** A snapshot and its ancestors, newest first, as far as they are retained. */
export function ancestorsOf(metadata: TableMetadata, start: Snapshot | bigint | undefined): Snapshot[] {
  const ancestors = new Set<Snapshot>();
  let snapshot = typeof start === 'object' ? start : snapshotById(metadata, start);
  while (snapshot) {
    if (ancestors.has(snapshot)) throw ownAncestor(snapshot);
    ancestors.add(snapshot);
    snapshot = snapshotById(metadata, snapshot.parentSnapshotId);
  }
  return [...ancestors];
}

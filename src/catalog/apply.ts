// Applying updates is pure: the base stays as it was.
import { BergyError, refuse } from '../spec/errors';
import type { Snapshot, SnapshotRef, TableMetadata } from '../spec/model';
import { highestFieldId } from '../spec/schema';
import { checkLayout } from './layout';
import { numberProperty, withoutTrailingSlash } from './properties';
import { checkRequirements } from './requirements';
import { idForSchema, idForSortOrder, idForSpec, sameData } from './reuse';
import type { Table } from './table';
import { LAST_ADDED, type TableCommit, type TableUpdate } from './updates';

/** What the updates that create a table are applied to. */
export const NO_TABLE: TableMetadata = {
  formatVersion: 1,
  location: '',
  lastSequenceNumber: 0n,
  lastUpdatedMs: 0,
  lastColumnId: 0,
  schemas: [],
  currentSchemaId: -1,
  partitionSpecs: [],
  defaultSpecId: -1,
  lastPartitionId: 999,
  sortOrders: [],
  defaultSortOrderId: -1,
  properties: new Map(),
  snapshots: [],
  refs: new Map(),
  snapshotLog: [],
  metadataLog: [],
  statistics: [],
  partitionStatistics: [],
};

/** What a commit's earlier updates added. */
interface Added {
  schemaId?: number;
  specId?: number;
  orderId?: number;
  readonly snapshotIds: Set<bigint>;
}

type Edit = Partial<TableMetadata>;

function chosenId(what: string, id: number, lastAdded: number | undefined, known: readonly number[]): number {
  if (id === LAST_ADDED) return lastAdded ?? refuse(`The commit selects the ${what} that it added, but it added none.`);
  return known.includes(id) ? id : refuse(`The table has no ${what} with id ${id}.`);
}

function without<Key, Item>(map: ReadonlyMap<Key, Item>, keys: readonly Key[]): Map<Key, Item> {
  return new Map([...map].filter(([key]) => !keys.includes(key)));
}

function apartFrom<File extends { snapshotId: bigint }>(files: readonly File[], snapshotId: bigint): File[] {
  return files.filter((file) => file.snapshotId !== snapshotId);
}

/** A snapshot takes its row ids from the table, whichever branch it is on. */
function nextRowIdAfter(table: TableMetadata, { firstRowId, addedRows }: Snapshot): bigint | undefined {
  if (table.formatVersion < 3) return undefined;
  if (firstRowId === undefined || addedRows === undefined) {
    throw new BergyError('COMMIT_CONFLICT', 'The table has format version 3 now, and the snapshot has no row ids.');
  }
  if (firstRowId < (table.nextRowId ?? 0n)) {
    throw new BergyError('COMMIT_CONFLICT', `Another snapshot has taken row id ${firstRowId}.`);
  }
  return firstRowId + addedRows;
}

function addSnapshot(table: TableMetadata, snapshot: Snapshot): Edit {
  const { snapshotId, sequenceNumber } = snapshot;
  if (table.snapshots.some((each) => each.snapshotId === snapshotId)) refuse(`Snapshot ${snapshotId} exists already.`);
  if (table.formatVersion === 1 && sequenceNumber !== 0n) refuse('Format version 1 has no sequence numbers.');
  if (table.formatVersion > 1 && sequenceNumber <= table.lastSequenceNumber) {
    throw new BergyError('COMMIT_CONFLICT', `Another snapshot has taken sequence number ${sequenceNumber}.`);
  }
  return {
    nextRowId: nextRowIdAfter(table, snapshot),
    snapshots: [...table.snapshots, snapshot],
    lastSequenceNumber: sequenceNumber,
    lastUpdatedMs: Math.max(table.lastUpdatedMs, snapshot.timestampMs),
  };
}

function setRef(table: TableMetadata, name: string, ref: SnapshotRef, added: Added): Edit {
  if (sameData(table.refs.get(name), ref)) return {};
  const { snapshotId } = ref;
  const snapshot = table.snapshots.findLast((each) => each.snapshotId === snapshotId);
  if (!snapshot) throw new BergyError('NOT_FOUND', `Snapshot ${snapshotId} does not exist.`);
  const refs = new Map(table.refs).set(name, ref);
  if (name !== 'main') return { refs };
  if (ref.type !== 'branch') refuse('The name main is kept for a branch, so a tag cannot have it.');
  // Two entries in one millisecond would put the first out of reach of time travel.
  const earliest = (table.snapshotLog.at(-1)?.timestampMs ?? -1) + 1;
  const timestampMs = Math.max(
    earliest,
    added.snapshotIds.has(snapshotId) ? snapshot.timestampMs : table.lastUpdatedMs,
  );
  return {
    refs,
    snapshotLog: [...table.snapshotLog, { snapshotId, timestampMs }],
    lastUpdatedMs: Math.max(table.lastUpdatedMs, timestampMs),
  };
}

function removeSnapshots(table: TableMetadata, snapshotIds: readonly bigint[]): Edit {
  const removed = new Set(snapshotIds);
  const stays = (item: { snapshotId: bigint }): boolean => !removed.has(item.snapshotId);
  return {
    snapshots: table.snapshots.filter(stays),
    refs: new Map([...table.refs].filter(([, ref]) => stays(ref))),
    statistics: table.statistics.filter(stays),
    partitionStatistics: table.partitionStatistics.filter(stays),
    // A time in the gap must not resolve to the snapshot before it, so all earlier entries go too.
    snapshotLog: table.snapshotLog.slice(table.snapshotLog.findLastIndex((entry) => !stays(entry)) + 1),
  };
}

function editFor(table: TableMetadata, update: TableUpdate, added: Added): Edit {
  const schemaIds = table.schemas.map((each) => each.schemaId);
  const specIds = table.partitionSpecs.map((each) => each.specId);
  const orderIds = table.sortOrders.map((each) => each.orderId);
  switch (update.action) {
    case 'assign-uuid':
      return { tableUuid: update.uuid };
    case 'upgrade-format-version':
      if (update.formatVersion < table.formatVersion) {
        refuse(`A table cannot go back from format version ${table.formatVersion} to ${update.formatVersion}.`);
      }
      return {
        formatVersion: update.formatVersion,
        nextRowId: update.formatVersion < 3 ? undefined : (table.nextRowId ?? 0n),
      };
    case 'add-schema': {
      const schemaId = (added.schemaId = idForSchema(table, update.schema));
      if (schemaIds.includes(schemaId)) return {};
      const lastColumnId = Math.max(table.lastColumnId, highestFieldId(update.schema));
      return { schemas: [...table.schemas, { ...update.schema, schemaId }], lastColumnId };
    }
    case 'set-current-schema':
      return { currentSchemaId: chosenId('schema', update.schemaId, added.schemaId, schemaIds) };
    case 'remove-schemas':
      if (update.schemaIds.includes(table.currentSchemaId)) refuse('The current schema cannot be removed.');
      return { schemas: table.schemas.filter((each) => !update.schemaIds.includes(each.schemaId)) };
    case 'add-spec': {
      const specId = (added.specId = idForSpec(table, update.spec));
      if (specIds.includes(specId)) return {};
      const fieldIds = update.spec.fields.map((field) => field.fieldId);
      if (table.formatVersion === 1 && fieldIds.some((id, i) => id !== 1000 + i)) {
        refuse('Format version 1 needs partition field ids that count up from 1000.');
      }
      const lastPartitionId = Math.max(table.lastPartitionId, ...fieldIds);
      return { partitionSpecs: [...table.partitionSpecs, { ...update.spec, specId }], lastPartitionId };
    }
    case 'set-default-spec':
      return { defaultSpecId: chosenId('partition spec', update.specId, added.specId, specIds) };
    case 'remove-partition-specs':
      if (update.specIds.includes(table.defaultSpecId)) refuse('The default partition spec cannot be removed.');
      return { partitionSpecs: table.partitionSpecs.filter((each) => !update.specIds.includes(each.specId)) };
    case 'add-sort-order': {
      const orderId = (added.orderId = idForSortOrder(table, update.sortOrder));
      return orderIds.includes(orderId) ? {} : { sortOrders: [...table.sortOrders, { ...update.sortOrder, orderId }] };
    }
    case 'set-default-sort-order':
      return { defaultSortOrderId: chosenId('sort order', update.sortOrderId, added.orderId, orderIds) };
    case 'add-snapshot':
      added.snapshotIds.add(update.snapshot.snapshotId);
      return addSnapshot(table, update.snapshot);
    case 'remove-snapshots':
      return removeSnapshots(table, update.snapshotIds);
    case 'set-snapshot-ref':
      return setRef(table, update.refName, update.ref, added);
    case 'remove-snapshot-ref':
      return { refs: without(table.refs, [update.refName]) };
    case 'set-location':
      return { location: withoutTrailingSlash(update.location) };
    case 'set-properties':
      return { properties: new Map([...table.properties, ...update.updates]) };
    case 'remove-properties':
      return { properties: without(table.properties, update.removals) };
    case 'set-statistics':
      return { statistics: [...apartFrom(table.statistics, update.statistics.snapshotId), update.statistics] };
    case 'remove-statistics':
      return { statistics: apartFrom(table.statistics, update.snapshotId) };
    case 'set-partition-statistics': {
      const file = update.partitionStatistics;
      return { partitionStatistics: [...apartFrom(table.partitionStatistics, file.snapshotId), file] };
    }
    case 'remove-partition-statistics':
      return { partitionStatistics: apartFrom(table.partitionStatistics, update.snapshotId) };
  }
}

export function applyUpdates(base: TableMetadata, updates: readonly TableUpdate[], nowMs: number): TableMetadata {
  if (updates.length === 0) return base;
  const added: Added = { snapshotIds: new Set() };
  let table = { ...base, lastUpdatedMs: Math.max(nowMs, base.lastUpdatedMs) };
  for (const update of updates) table = { ...table, ...editFor(table, update, added) };
  const layoutIds = ['currentSchemaId', 'defaultSpecId', 'defaultSortOrderId'] as const;
  if (layoutIds.some((id) => table[id] !== base[id])) checkLayout(table);
  // Snapshots that main only passed through within this commit were never current for any reader.
  const currentId = table.refs.get('main')?.snapshotId;
  const wasCurrent = ({ snapshotId }: { snapshotId: bigint }): boolean =>
    snapshotId === currentId || !added.snapshotIds.has(snapshotId);
  const passedThrough = [...added.snapshotIds].some((id) => id !== currentId);
  return passedThrough ? { ...table, snapshotLog: table.snapshotLog.filter(wasCurrent) } : table;
}

type Version = Pick<Table, 'metadata' | 'metadataLocation'>;

/** The version that follows `current`, or the first version where there is none. */
export function applyCommit(current: Version | undefined, commit: TableCommit, nowMs: number): TableMetadata {
  checkRequirements(current?.metadata, commit.requirements);
  const next = applyUpdates(current?.metadata ?? NO_TABLE, commit.updates, nowMs);
  if (!current) return next;
  const entry = { metadataFile: current.metadataLocation, timestampMs: current.metadata.lastUpdatedMs };
  const kept = Math.max(1, numberProperty(next.properties, 'write.metadata.previous-versions-max', 100));
  return { ...next, metadataLog: [...next.metadataLog, entry].slice(-kept) };
}

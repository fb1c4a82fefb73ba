// Whether a commit whose reply was lost, or may have answered a duplicate, is in the table.
import { currentSchema, currentSortOrder, currentSpec, snapshotById } from '../../spec/metadata';
import type { TableMetadata } from '../../spec/model';
import { applyUpdates } from '../apply';
import { sameData } from '../reuse';
import type { Table } from '../table';
import type { TableCommit, TableUpdate } from '../updates';

/** The part of a table that an update decides. */
function effectOf(update: TableUpdate, table: TableMetadata): unknown {
  switch (update.action) {
    case 'add-schema':
    case 'set-current-schema':
      return currentSchema(table);
    case 'add-spec':
    case 'set-default-spec':
      return currentSpec(table);
    case 'add-sort-order':
    case 'set-default-sort-order':
      return currentSortOrder(table);
    case 'set-snapshot-ref':
    case 'remove-snapshot-ref':
      return table.refs.get(update.refName);
    case 'set-properties':
      return [...update.updates.keys()].map((key) => table.properties.get(key));
    case 'remove-properties':
      return update.removals.map((key) => table.properties.get(key));
    case 'remove-snapshots':
      return update.snapshotIds.map((id) => snapshotById(table, id) === undefined);
    case 'remove-schemas':
      return table.schemas.filter(({ schemaId }) => update.schemaIds.includes(schemaId)).length;
    case 'remove-partition-specs':
      return table.partitionSpecs.filter(({ specId }) => update.specIds.includes(specId)).length;
    case 'set-statistics':
    case 'remove-statistics':
      return table.statistics.map(({ statisticsPath }) => statisticsPath).sort();
    case 'set-partition-statistics':
    case 'remove-partition-statistics':
      return table.partitionStatistics.map(({ statisticsPath }) => statisticsPath).sort();
    case 'assign-uuid':
    case 'add-snapshot':
    case 'set-location':
    case 'upgrade-format-version':
      return [table.tableUuid, table.location, table.formatVersion];
  }
}

/** True is proof. False is not: the commit may still be on its way, or another may have undone it. */
export function hasLanded(base: Table, { requirements, updates }: TableCommit, latest: Table): boolean {
  const { metadata } = latest;
  if (metadata.tableUuid !== base.metadata.tableUuid) return false;
  // A staged table's UUID is its own, and so is a new snapshot's id.
  if (requirements.some(({ type }) => type === 'assert-create')) return true;
  const added = updates.flatMap((update) => (update.action === 'add-snapshot' ? update.snapshot.snapshotId : []));
  if (added.length > 0) return added.some((id) => snapshotById(metadata, id) !== undefined);
  const expected = applyUpdates(base.metadata, updates, 0);
  return updates.every((update) => sameData(effectOf(update, metadata), effectOf(update, expected)));
}

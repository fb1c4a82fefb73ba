// When a transaction may start, and when it may move on to a newer version of its table.
import { displayName } from '../catalog/names';
import type { Table } from '../catalog/table';
import type { TableUpdate } from '../catalog/updates';
import { BergyError } from '../spec/errors';
import type { TableMetadata } from '../spec/model';

export function checkWritable(table: Table): void {
  const name = displayName(table.identifier);
  if (table.readOnly) {
    const unlock = table.registered
      ? ''
      : " To change the table itself, create its catalog with 'read-only' = 'false'.";
    throw new BergyError('READ_ONLY', `Table ${name} is read-only.`, {
      hint: `To try a change, fork it first with CALL system.snapshot(source, fork), which copies no data.${unlock}`,
      location: table.metadataLocation,
    });
  }
}

/** Changes whenever a schema, spec or sort order does. */
function layoutOf(metadata: TableMetadata): string {
  const { currentSchemaId, lastColumnId, defaultSpecId, lastPartitionId, defaultSortOrderId } = metadata;
  const counts = [metadata.partitionSpecs.length, metadata.sortOrders.length];
  return [currentSchemaId, lastColumnId, defaultSpecId, lastPartitionId, defaultSortOrderId, ...counts].join();
}

const ASSIGNS_IDS: readonly TableUpdate['action'][] = ['add-schema', 'add-spec', 'add-sort-order'];

/** `builtOn` are the updates whose ids must come out the same when their actions are applied to `latest`. */
export function checkRebase(base: Table, latest: Table, builtOn: readonly TableUpdate[]): void {
  const name = displayName(base.identifier);
  const details = { hint: 'Run the statements again.', location: latest.metadataLocation };
  if (base.metadata.tableUuid !== undefined && latest.metadata.tableUuid !== base.metadata.tableUuid) {
    throw new BergyError('COMMIT_CONFLICT', `Table ${name} was dropped and created again since it was read.`, details);
  }
  checkWritable(latest);
  const assignedIds = builtOn.some((update) => ASSIGNS_IDS.includes(update.action));
  if (assignedIds && layoutOf(latest.metadata) !== layoutOf(base.metadata)) {
    const message = `This commit and another both changed the schema, partitioning or sort order of ${name}.`;
    throw new BergyError('COMMIT_CONFLICT', message, details);
  }
}

// The schemas and partition specs that no retained snapshot uses.
import type { Table } from '../../catalog/table';
import type { TableUpdate } from '../../catalog/updates';
import { type Visitor, walkSnapshots } from '../../commit/reachable';
import { isLive } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { specById } from '../../spec/metadata';
import type { Snapshot } from '../../spec/model';
import { findField } from '../../spec/schema';

export async function removeUnusedMetadata(
  table: Table,
  retained: readonly Snapshot[],
  job: Job,
): Promise<TableUpdate[]> {
  const { metadata } = table;
  const usedSpecs = new Set([metadata.defaultSpecId]);
  const usedSchemas = new Set([metadata.currentSchemaId, ...retained.map(({ schemaId }) => schemaId)]);
  const usedFields = new Set<number>();
  const visitor: Visitor = {
    manifest: ({ partitionSpecId }) => void usedSpecs.add(partitionSpecId),
    entries(entries) {
      for (const id of entries.filter(isLive).flatMap(({ dataFile }) => dataFile.equalityIds ?? [])) usedFields.add(id);
    },
  };
  await walkSnapshots(table, retained, visitor, job);
  for (const specId of usedSpecs)
    for (const { sourceId } of specById(metadata, specId).fields) usedFields.add(sourceId);
  // Old partitions and equality deletes cannot be read without the type of their column, even if it was dropped.
  for (const fieldId of usedFields) {
    const having = metadata.schemas.filter((schema) => findField(schema, fieldId));
    if (!having.some(({ schemaId }) => usedSchemas.has(schemaId))) usedSchemas.add(having.at(-1)?.schemaId);
  }
  const specIds = metadata.partitionSpecs.map(({ specId }) => specId).filter((id) => !usedSpecs.has(id));
  const schemaIds = metadata.schemas.map(({ schemaId }) => schemaId).filter((id) => !usedSchemas.has(id));
  return [
    ...(specIds.length > 0 ? [{ action: 'remove-partition-specs', specIds } as const] : []),
    ...(schemaIds.length > 0 ? [{ action: 'remove-schemas', schemaIds } as const] : []),
  ];
}

import { BergyError } from '../spec/errors';
import type { TableMetadata } from '../spec/model';
import type { TableRequirement, TableUpdate } from './updates';

/** What must still hold of the table for updates that were built on `base` to be right. */
export function requirementsFor(base: TableMetadata, updates: readonly TableUpdate[]): TableRequirement[] {
  const uuid = base.tableUuid;
  const all: TableRequirement[] = uuid === undefined ? [] : [{ type: 'assert-table-uuid', uuid }];
  all.push(...updates.flatMap((update) => requirementsOf(base, update)));
  return [...new Map(all.map((each) => ['ref' in each ? `ref ${each.ref}` : each.type, each])).values()];
}

function requirementsOf(base: TableMetadata, update: TableUpdate): TableRequirement[] {
  const ref = (name: string): TableRequirement => ({
    type: 'assert-ref-snapshot-id',
    ref: name,
    snapshotId: base.refs.get(name)?.snapshotId ?? null,
  });
  const otherBranches = (): TableRequirement[] =>
    [...base.refs].filter(([name, { type }]) => type === 'branch' && name !== 'main').map(([name]) => ref(name));
  const schema = { type: 'assert-current-schema-id', currentSchemaId: base.currentSchemaId } as const;
  const spec = { type: 'assert-default-spec-id', defaultSpecId: base.defaultSpecId } as const;
  switch (update.action) {
    case 'set-snapshot-ref':
      return [ref(update.refName)];
    case 'add-schema':
      return [{ type: 'assert-last-assigned-field-id', lastAssignedFieldId: base.lastColumnId }];
    case 'set-current-schema':
      return [schema];
    case 'remove-schemas':
      return [schema, ...otherBranches()];
    case 'add-spec':
      return [{ type: 'assert-last-assigned-partition-id', lastAssignedPartitionId: base.lastPartitionId }];
    case 'set-default-spec':
      return [spec];
    case 'remove-partition-specs':
      return [spec, ...otherBranches()];
    case 'set-default-sort-order':
      return [{ type: 'assert-default-sort-order-id', defaultSortOrderId: base.defaultSortOrderId }];
    default:
      return [];
  }
}

type Fact = readonly [what: string, found: unknown, expected: unknown];

function factOf(table: TableMetadata, requirement: Exclude<TableRequirement, { type: 'assert-create' }>): Fact {
  switch (requirement.type) {
    case 'assert-table-uuid':
      return ["The table's UUID", table.tableUuid?.toLowerCase(), requirement.uuid.toLowerCase()];
    case 'assert-ref-snapshot-id': {
      const found = table.refs.get(requirement.ref)?.snapshotId ?? null;
      return [`The snapshot of ${requirement.ref}`, found, requirement.snapshotId];
    }
    case 'assert-last-assigned-field-id':
      return ['The last column id', table.lastColumnId, requirement.lastAssignedFieldId];
    case 'assert-current-schema-id':
      return ['The current schema', table.currentSchemaId, requirement.currentSchemaId];
    case 'assert-last-assigned-partition-id':
      return ['The last partition field id', table.lastPartitionId, requirement.lastAssignedPartitionId];
    case 'assert-default-spec-id':
      return ['The default partition spec', table.defaultSpecId, requirement.defaultSpecId];
    case 'assert-default-sort-order-id':
      return ['The default sort order', table.defaultSortOrderId, requirement.defaultSortOrderId];
  }
}

/** Throws `COMMIT_CONFLICT` for the first requirement that the table, or its absence, does not meet. */
export function checkRequirements(table: TableMetadata | undefined, requirements: readonly TableRequirement[]): void {
  for (const requirement of requirements) {
    if (requirement.type === 'assert-create') {
      if (table) throw new BergyError('COMMIT_CONFLICT', 'The table exists already.');
      continue;
    }
    if (!table) throw new BergyError('COMMIT_CONFLICT', 'The table no longer exists.');
    const [what, found, expected] = factOf(table, requirement);
    if (found !== expected) {
      throw new BergyError('COMMIT_CONFLICT', `${what} changed from ${expected ?? 'none'} to ${found ?? 'none'}.`);
    }
  }
}

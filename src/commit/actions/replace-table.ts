import type { Catalog, TableDefinition } from '../../catalog/catalog';
import { bindDefinition } from '../../catalog/definition';
import { columnNames } from '../../catalog/layout';
import { METRICS_COLUMN_PREFIX, requestedFormatVersion } from '../../catalog/properties';
import { schemaUpdates, sortOrderUpdates, specUpdates } from '../../catalog/reuse';
import type { Table } from '../../catalog/table';
import type { TableUpdate } from '../../catalog/updates';
import { currentSpec, MAIN_BRANCH } from '../../spec/metadata';
import type { FormatVersion, PartitionField, TableMetadata } from '../../spec/model';
import type { Action } from '../action';
import { type Change, type CommitContext, type CommitResult, Transaction } from '../transaction';
import { upgradeUpdates } from './update-properties';
import { sameTerm, voided } from './update-spec';

/** Gives each field the id that the table has used for its term, or a new one. Version 1 drops no field. */
function reassignIds(base: TableMetadata, version: FormatVersion, fields: readonly PartitionField[]): PartitionField[] {
  let lastId = base.lastPartitionId;
  if (version > 1) {
    const known = base.partitionSpecs.flatMap((spec) => spec.fields).sort((a, b) => b.fieldId - a.fieldId);
    return fields.map((field) => ({
      ...field,
      fieldId: known.find((old) => sameTerm(old, field))?.fieldId ?? ++lastId,
    }));
  }
  const old = currentSpec(base).fields;
  const kept = old.map((before) => {
    const successor = fields.find((field) => sameTerm(field, before));
    return successor ? { ...successor, fieldId: before.fieldId } : voided(before, fields);
  });
  const added = fields.filter((field) => !old.some((before) => sameTerm(before, field)));
  return [...kept, ...added.map((field) => ({ ...field, fieldId: ++lastId }))];
}

/** Replaces the schema, spec and sort order, merges properties, and starts `main` afresh. History stays. */
export function replaceDefinition(definition: TableDefinition): Action {
  return {
    name: 'replace-table',
    apply({ table: { metadata }, job }) {
      const { schema, partitionFields, sortFields, properties } = bindDefinition(definition, metadata);
      const version = requestedFormatVersion(definition.properties ?? new Map()) ?? metadata.formatVersion;
      const columnKeys = columnNames(schema).map((name) => METRICS_COLUMN_PREFIX + name);
      const removals = [...metadata.properties.keys()].filter(
        (key) => key.startsWith(METRICS_COLUMN_PREFIX) && !columnKeys.includes(key),
      );
      const updates: TableUpdate[] = [
        ...upgradeUpdates(metadata, version, job),
        { action: 'remove-snapshot-ref', refName: MAIN_BRANCH },
        ...schemaUpdates(metadata, schema),
        ...specUpdates(metadata, reassignIds(metadata, version, partitionFields)),
        ...sortOrderUpdates(metadata, sortFields),
        { action: 'set-properties', updates: properties },
      ];
      if (removals.length > 0) updates.push({ action: 'remove-properties', removals });
      if (definition.location !== undefined) updates.push({ action: 'set-location', location: definition.location });
      return updates;
    },
  };
}

/** Replaces a table and, in the same commit, applies `change` to what it has become. */
export async function replaceTable(
  catalog: Catalog,
  table: Table,
  definition: TableDefinition,
  context: CommitContext,
  change?: Change,
): Promise<CommitResult> {
  const transaction = Transaction.begin(catalog, table);
  await transaction.stage(replaceDefinition(definition), context);
  return transaction.commit(context, change);
}

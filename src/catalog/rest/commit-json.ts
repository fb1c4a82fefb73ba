// Commits and new tables in the REST protocol's JSON.
import { partitionSpecToJson, sortOrderToJson } from '../../spec/layout-json';
import { currentSchema, currentSortOrder, currentSpec } from '../../spec/metadata';
import type { TableMetadata } from '../../spec/model';
import { partitionStatisticsToJson, refToJson, snapshotToJson, statisticsToJson } from '../../spec/snapshot-json';
import { schemaToJson } from '../../spec/type-json';
import type { TableIdentifier } from '../table';
import type { TableCommit, TableUpdate } from '../updates';

function withDashedKeys(members: object): object {
  const dashed = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return Object.fromEntries(Object.entries(members).map(([key, value]) => [dashed(key), value]));
}

function updateToJson(update: TableUpdate): object {
  const { action } = update;
  switch (action) {
    case 'add-schema':
      return { action, schema: schemaToJson(update.schema) };
    case 'add-spec':
      return { action, spec: partitionSpecToJson(update.spec) };
    case 'add-sort-order':
      return { action, 'sort-order': sortOrderToJson(update.sortOrder) };
    case 'add-snapshot':
      return { action, snapshot: snapshotToJson(update.snapshot) };
    case 'set-snapshot-ref':
      return { action, 'ref-name': update.refName, ...refToJson(update.ref) };
    case 'set-statistics':
      return { action, statistics: statisticsToJson(update.statistics) };
    case 'set-partition-statistics':
      return { action, 'partition-statistics': partitionStatisticsToJson(update.partitionStatistics) };
    default:
      return withDashedKeys(update);
  }
}

export function commitToJson({ namespace, name }: TableIdentifier, { requirements, updates }: TableCommit): object {
  return {
    identifier: { namespace, name },
    requirements: requirements.map(withDashedKeys),
    updates: updates.map(updateToJson),
  };
}

/** An empty location leaves the choice to the catalog. */
export function creationToJson(name: string, metadata: TableMetadata): object {
  return {
    name,
    location: metadata.location || undefined,
    schema: schemaToJson(currentSchema(metadata)),
    'partition-spec': partitionSpecToJson(currentSpec(metadata)),
    'write-order': sortOrderToJson(currentSortOrder(metadata)),
    'stage-create': true,
    properties: new Map(metadata.properties).set('format-version', String(metadata.formatVersion)),
  };
}

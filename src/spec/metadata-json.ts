// The table metadata file, in format versions 1 to 3.
import { BergyError } from './errors';
import { type JsonNode, parseJson, RawJson, stringifyJson } from './json';
import {
  partitionFieldsFromJson,
  partitionFieldsToJson,
  partitionSpecFromJson,
  partitionSpecToJson,
  sortOrderFromJson,
  sortOrderToJson,
} from './layout-json';
import { memoize } from './memo';
import { currentSchema, currentSpec, MAIN_BRANCH } from './metadata';
import type { FormatVersion, Snapshot, SnapshotRef, TableMetadata } from './model';
import { FIRST_PARTITION_FIELD_ID } from './partition';
import {
  partitionStatisticsFromJson,
  partitionStatisticsToJson,
  refFromJson,
  refToJson,
  snapshotFromJson,
  snapshotToJson,
  statisticsFromJson,
  statisticsToJson,
} from './snapshot-json';
import { schemaFromJson, schemaToJson } from './type-json';
import type { Schema } from './types';

const NO_SNAPSHOT = -1n;

/** `location` is where the text came from, for errors. */
export function parseTableMetadata(text: string, location?: string): TableMetadata {
  try {
    return tableMetadataFromJson(parseJson(text, 'table metadata'));
  } catch (error) {
    throw error instanceof BergyError ? error.withDefaults({ location }) : error;
  }
}

export function tableMetadataFromJson(root: JsonNode): TableMetadata {
  const formatVersion = readFormatVersion(root);
  const properties = root.optional('properties')?.stringMap() ?? new Map<string, string>();
  if (properties.has('encryption.key-id') || listAt(root, 'encryption-keys').length > 0) {
    throw new BergyError('UNSUPPORTED', 'The table is encrypted, and Bergy does not support table encryption.', {
      hint: 'Read it with an engine that can reach its key management service.',
    });
  }
  const snapshots = listAt(root, 'snapshots').map(snapshotFromJson);
  return {
    formatVersion,
    tableUuid: root.optional('table-uuid')?.string(),
    location: root.get('location').string(),
    lastSequenceNumber: formatVersion > 1 ? root.get('last-sequence-number').long() : 0n,
    lastUpdatedMs: root.get('last-updated-ms').int(),
    lastColumnId: root.get('last-column-id').int(),
    ...readSchemas(root),
    ...readSpecs(root),
    ...readSortOrders(root),
    properties,
    snapshots,
    refs: readRefs(root, snapshots),
    snapshotLog: listAt(root, 'snapshot-log').map((entry) => ({
      snapshotId: entry.get('snapshot-id').long(),
      timestampMs: entry.get('timestamp-ms').int(),
    })),
    metadataLog: listAt(root, 'metadata-log').map((entry) => ({
      metadataFile: entry.get('metadata-file').string(),
      timestampMs: entry.get('timestamp-ms').int(),
    })),
    statistics: listAt(root, 'statistics').map(statisticsFromJson),
    partitionStatistics: listAt(root, 'partition-statistics').map(partitionStatisticsFromJson),
    nextRowId: formatVersion >= 3 ? (root.optional('next-row-id')?.long() ?? 0n) : undefined,
  };
}

function listAt(root: JsonNode, key: string): JsonNode[] {
  return root.optional(key)?.items() ?? [];
}

function readFormatVersion(root: JsonNode): FormatVersion {
  const node = root.get('format-version');
  const version = node.int();
  if (version < 1) throw node.expected('1, 2 or 3');
  if (root.optional('view-uuid')) throw new BergyError('UNSUPPORTED', 'The metadata describes a view, not a table.');
  if (version <= 3) return version as FormatVersion;
  throw new BergyError('UNSUPPORTED', `The table uses format version ${version}, and Bergy knows versions 1 to 3.`);
}

/** Reads the id at `key`, which must be one of `ids`. */
function readChoice(root: JsonNode, key: string, ids: readonly number[], list: string): number {
  const node = root.get(key);
  if (!ids.includes(node.int())) throw node.invalid(`is ${node.int()}, which is not among the ${list}`);
  return node.int();
}

function readSchemas(root: JsonNode): Pick<TableMetadata, 'schemas' | 'currentSchemaId'> {
  const only = root.optional('schemas') ? undefined : root.optional('schema');
  const schemas = (only ? [only] : root.get('schemas').items()).map(schemaFromJson);
  const ids = schemas.map((schema) => schema.schemaId);
  return { schemas, currentSchemaId: only ? ids[0] : readChoice(root, 'current-schema-id', ids, 'schemas') };
}

function readSpecs(root: JsonNode): Pick<TableMetadata, 'partitionSpecs' | 'defaultSpecId' | 'lastPartitionId'> {
  const only = root.optional('partition-specs') ? undefined : root.optional('partition-spec');
  const partitionSpecs = only
    ? [{ specId: 0, fields: partitionFieldsFromJson(only) }]
    : root.get('partition-specs').items().map(partitionSpecFromJson);
  const ids = partitionSpecs.map((spec) => spec.specId);
  const fieldIds = partitionSpecs.flatMap((spec) => spec.fields.map((field) => field.fieldId));
  return {
    partitionSpecs,
    defaultSpecId: only ? 0 : readChoice(root, 'default-spec-id', ids, 'partition specs'),
    lastPartitionId: root.optional('last-partition-id')?.int() ?? Math.max(FIRST_PARTITION_FIELD_ID - 1, ...fieldIds),
  };
}

function readSortOrders(root: JsonNode): Pick<TableMetadata, 'sortOrders' | 'defaultSortOrderId'> {
  const sortOrders = listAt(root, 'sort-orders').map(sortOrderFromJson);
  const ids = sortOrders.map((order) => order.orderId);
  if (root.optional('default-sort-order-id')?.int()) {
    return { sortOrders, defaultSortOrderId: readChoice(root, 'default-sort-order-id', ids, 'sort orders') };
  }
  // Order 0 is always the unsorted order, whether or not the file lists it.
  return {
    sortOrders: ids.includes(0) ? sortOrders : [{ orderId: 0, fields: [] }, ...sortOrders],
    defaultSortOrderId: 0,
  };
}

function readRefs(root: JsonNode, snapshots: readonly Snapshot[]): Map<string, SnapshotRef> {
  const ids = new Set(snapshots.map((snapshot) => snapshot.snapshotId));
  const mustExist = (node: JsonNode): void => {
    if (!ids.has(node.long())) throw node.invalid(`is ${node.long()}, which is not among the snapshots`);
  };
  const refs = new Map<string, SnapshotRef>();
  for (const [name, node] of root.optional('refs')?.entries() ?? []) {
    mustExist(node.get('snapshot-id'));
    refs.set(name, refFromJson(node));
  }
  const current = root.optional('current-snapshot-id');
  if (current && current.long() !== NO_SNAPSHOT) {
    mustExist(current);
    const main = refs.get(MAIN_BRANCH) ?? { snapshotId: current.long(), type: 'branch' };
    if (main.snapshotId !== current.long()) {
      throw current.invalid(`is ${current.long()}, but the main branch is at ${main.snapshotId}`);
    }
    refs.set(MAIN_BRANCH, main);
  }
  return refs;
}

/** A commit changes few of a table's snapshots and schemas, so each is written once. */
function once<Part extends object>(toJson: (part: Part) => object): (part: Part) => RawJson {
  return memoize((part) => new RawJson(stringifyJson(toJson(part))));
}

const snapshotText = once<Snapshot>(snapshotToJson);
const schemaText = once<Schema>(schemaToJson);
const logEntryText = once<TableMetadata['snapshotLog'][number]>((entry) => ({
  'timestamp-ms': entry.timestampMs,
  'snapshot-id': entry.snapshotId,
}));

export function serializeTableMetadata(metadata: TableMetadata): string {
  const { formatVersion } = metadata;
  return stringifyJson({
    'format-version': formatVersion,
    'table-uuid': metadata.tableUuid,
    location: metadata.location,
    'last-sequence-number': formatVersion > 1 ? metadata.lastSequenceNumber : undefined,
    'last-updated-ms': metadata.lastUpdatedMs,
    'last-column-id': metadata.lastColumnId,
    schema: formatVersion === 1 ? schemaText(currentSchema(metadata)) : undefined,
    'current-schema-id': metadata.currentSchemaId,
    schemas: metadata.schemas.map(schemaText),
    'partition-spec': formatVersion === 1 ? partitionFieldsToJson(currentSpec(metadata)) : undefined,
    'default-spec-id': metadata.defaultSpecId,
    'partition-specs': metadata.partitionSpecs.map(partitionSpecToJson),
    'last-partition-id': metadata.lastPartitionId,
    'default-sort-order-id': metadata.defaultSortOrderId,
    'sort-orders': metadata.sortOrders.map(sortOrderToJson),
    properties: metadata.properties,
    'current-snapshot-id': metadata.refs.get(MAIN_BRANCH)?.snapshotId ?? (formatVersion < 3 ? NO_SNAPSHOT : null),
    'next-row-id': formatVersion >= 3 ? (metadata.nextRowId ?? 0n) : undefined,
    refs: new Map([...metadata.refs].map(([name, ref]) => [name, refToJson(ref)])),
    snapshots: metadata.snapshots.map(snapshotText),
    statistics: metadata.statistics.map(statisticsToJson),
    'partition-statistics': metadata.partitionStatistics.map(partitionStatisticsToJson),
    'snapshot-log': metadata.snapshotLog.map(logEntryText),
    'metadata-log': metadata.metadataLog.map((entry) => ({
      'timestamp-ms': entry.timestampMs,
      'metadata-file': entry.metadataFile,
    })),
  });
}

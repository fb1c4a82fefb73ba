// Snapshots, refs and statistics files in the spec's JSON form.
import type { JsonNode } from './json';
import type { Operation, PartitionStatisticsFile, Snapshot, SnapshotRef, StatisticsFile } from './model';

const OPERATIONS: readonly Operation[] = ['append', 'replace', 'overwrite', 'delete'];

export function snapshotFromJson(node: JsonNode): Snapshot {
  const summary = node.optional('summary')?.stringMap() ?? new Map<string, string>();
  const named = summary.get('operation')?.toLowerCase();
  // Like Java, take a summary that does not say for the operation that promises least.
  const operation = summary.size > 0 ? (OPERATIONS.find((each) => each === named) ?? 'overwrite') : undefined;
  summary.delete('operation');
  const manifests = node.optional('manifest-list') ? undefined : node.optional('manifests')?.items();
  const parentSnapshotId = node.optional('parent-snapshot-id')?.long();
  return {
    snapshotId: node.get('snapshot-id').long(),
    parentSnapshotId: parentSnapshotId === -1n ? undefined : parentSnapshotId,
    sequenceNumber: node.optional('sequence-number')?.long() ?? 0n,
    timestampMs: node.get('timestamp-ms').int(),
    manifestList: manifests ? undefined : node.get('manifest-list').string(),
    manifests: manifests?.map((path) => path.string()),
    operation,
    summary,
    schemaId: node.optional('schema-id')?.int(),
    firstRowId: node.optional('first-row-id')?.long(),
    addedRows: node.optional('added-rows')?.long(),
    keyId: node.optional('key-id')?.string(),
  };
}

export function snapshotToJson(snapshot: Snapshot): object {
  return {
    'sequence-number': snapshot.sequenceNumber > 0n ? snapshot.sequenceNumber : undefined,
    'snapshot-id': snapshot.snapshotId,
    'parent-snapshot-id': snapshot.parentSnapshotId,
    'timestamp-ms': snapshot.timestampMs,
    summary: snapshot.operation && new Map([['operation', snapshot.operation], ...snapshot.summary]),
    'manifest-list': snapshot.manifestList,
    manifests: snapshot.manifests,
    'schema-id': snapshot.schemaId,
    'first-row-id': snapshot.firstRowId,
    'added-rows': snapshot.addedRows,
    'key-id': snapshot.keyId,
  };
}

export function refFromJson(node: JsonNode): SnapshotRef {
  return {
    snapshotId: node.get('snapshot-id').long(),
    type: node.get('type').oneOf(['branch', 'tag']),
    minSnapshotsToKeep: node.optional('min-snapshots-to-keep')?.int(),
    maxSnapshotAgeMs: node.optional('max-snapshot-age-ms')?.long(),
    maxRefAgeMs: node.optional('max-ref-age-ms')?.long(),
  };
}

export function refToJson(ref: SnapshotRef): object {
  return {
    'snapshot-id': ref.snapshotId,
    type: ref.type,
    'min-snapshots-to-keep': ref.minSnapshotsToKeep,
    'max-snapshot-age-ms': ref.maxSnapshotAgeMs,
    'max-ref-age-ms': ref.maxRefAgeMs,
  };
}

export function partitionStatisticsFromJson(node: JsonNode): PartitionStatisticsFile {
  return {
    snapshotId: node.get('snapshot-id').long(),
    statisticsPath: node.get('statistics-path').string(),
    fileSizeInBytes: node.get('file-size-in-bytes').int(),
  };
}

export function partitionStatisticsToJson(file: PartitionStatisticsFile): object {
  return {
    'snapshot-id': file.snapshotId,
    'statistics-path': file.statisticsPath,
    'file-size-in-bytes': file.fileSizeInBytes,
  };
}

export function statisticsFromJson(node: JsonNode): StatisticsFile {
  return {
    ...partitionStatisticsFromJson(node),
    fileFooterSizeInBytes: node.get('file-footer-size-in-bytes').int(),
    keyMetadata: node.optional('key-metadata')?.string(),
    blobMetadata: (node.optional('blob-metadata')?.items() ?? []).map((blob) => ({
      type: blob.get('type').string(),
      snapshotId: blob.get('snapshot-id').long(),
      sequenceNumber: blob.get('sequence-number').long(),
      fields: (blob.optional('fields')?.items() ?? []).map((id) => id.int()),
      properties: blob.optional('properties')?.stringMap() ?? new Map(),
    })),
  };
}

export function statisticsToJson(file: StatisticsFile): object {
  return {
    ...partitionStatisticsToJson(file),
    'file-footer-size-in-bytes': file.fileFooterSizeInBytes,
    'key-metadata': file.keyMetadata,
    'blob-metadata': file.blobMetadata.map((blob) => ({
      type: blob.type,
      'snapshot-id': blob.snapshotId,
      'sequence-number': blob.sequenceNumber,
      fields: blob.fields,
      properties: blob.properties.size > 0 ? blob.properties : undefined,
    })),
  };
}

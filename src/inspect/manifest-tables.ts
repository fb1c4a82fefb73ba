// The metadata tables that show manifest lists.
import type { Table } from '../catalog/table';
import { listOf, MANIFEST_CONTENTS, optional, structOf } from '../manifest/fields';
import { readManifestList } from '../manifest/read';
import type { ManifestFile } from '../spec/files';
import { memoize } from '../spec/memo';
import { specById } from '../spec/metadata';
import type { PartitionSpec, Snapshot, TableMetadata } from '../spec/model';
import { partitionType } from '../spec/partition';
import { fromBytes } from '../spec/single-value';
import { humanString } from '../spec/transforms';
import type { Value } from '../spec/values';
import {
  column,
  type ColumnOf,
  columnsVia,
  defineTable,
  type MetadataTable,
  type RowSource,
  streamingTable,
} from './define';
import { manifestLists } from './listing';

const SUMMARY_TYPE = structOf([
  optional(0, 'contains_null', 'boolean'),
  optional(0, 'contains_nan', 'boolean'),
  optional(0, 'lower_bound', 'string'),
  optional(0, 'upper_bound', 'string'),
]);

function summariesColumn(metadata: TableMetadata): ColumnOf<ManifestFile> {
  const typeOf = memoize((spec: PartitionSpec) => partitionType(spec, metadata));
  return column('partition_summaries', listOf(0, SUMMARY_TYPE), ({ partitionSpecId, partitions }) => {
    const spec = specById(metadata, partitionSpecId);
    return partitions?.slice(0, spec.fields.length).map((summary, i): Value => {
      const { type } = typeOf(spec).fields[i];
      // Spark shows a missing bound as the text "null".
      const show = (bound?: Uint8Array): string =>
        humanString(spec.fields[i].transform, type, (bound && fromBytes(type, bound)) ?? null);
      return [summary.containsNull, summary.containsNan ?? null, show(summary.lowerBound), show(summary.upperBound)];
    });
  });
}

function countColumns(content: ManifestFile['content'], noun: string): ColumnOf<ManifestFile>[] {
  const statuses = ['added', 'existing', 'deleted'] as const;
  return statuses.map((status) =>
    column(`${status}_${noun}_files_count`, 'int', (manifest) =>
      manifest.content === content ? manifest[`${status}FilesCount`] : 0,
    ),
  );
}

function manifestColumns(metadata: TableMetadata): ColumnOf<ManifestFile>[] {
  return [
    column('content', 'int', (manifest) => MANIFEST_CONTENTS.indexOf(manifest.content)),
    column('path', 'string', (manifest) => manifest.manifestPath),
    column('length', 'long', (manifest) => manifest.manifestLength),
    column('partition_spec_id', 'int', (manifest) => manifest.partitionSpecId),
    column('added_snapshot_id', 'long', (manifest) => manifest.addedSnapshotId),
    ...countColumns('data', 'data'),
    ...countColumns('deletes', 'delete'),
    summariesColumn(metadata),
  ];
}

export function manifestsTable(table: Table, snapshot: Snapshot | undefined): MetadataTable {
  return defineTable(manifestColumns(table.metadata), (job) =>
    snapshot ? readManifestList(table, snapshot, job) : [],
  );
}

export function allManifestsTable(table: Table): RowSource {
  type Listed = { manifest: ManifestFile; snapshot: Snapshot };
  return streamingTable<Listed>(
    [
      ...columnsVia(manifestColumns(table.metadata), ({ manifest }: Listed) => manifest),
      column('reference_snapshot_id', 'long', ({ snapshot }) => snapshot.snapshotId),
      column('key_metadata', 'binary', ({ manifest }) => manifest.keyMetadata),
    ],
    async function* (job) {
      for await (const { snapshot, manifests } of manifestLists(table, table.metadata.snapshots, job))
        yield manifests.map((manifest) => ({ manifest, snapshot }));
    },
  );
}

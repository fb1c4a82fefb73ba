// The tables that Spark reads as `table.snapshots`, `table.files` and so on.
import type { Table } from '../catalog/table';
import { currentSnapshot } from '../spec/metadata';
import type { Snapshot } from '../spec/model';
import type { RowSource } from './define';
import { entriesTable, filesTable } from './file-tables';
import { healthTable } from './health/health';
import { historyTable, metadataLogTable, refsTable, snapshotsTable } from './log-tables';
import { allManifestsTable, manifestsTable } from './manifest-tables';
import { METADATA_TABLE_NAMES, type MetadataTableName } from './metadata-table-names';
import { partitionsTable } from './partitions-table';
import { positionDeletesTable } from './position-deletes-table';
import { subjectOf } from './subject';

export { METADATA_TABLE_NAMES };

/** `chosen` holds the snapshot that the query reads, or nothing for an empty table. */
const TABLES: Record<MetadataTableName, (table: Table, chosen: readonly Snapshot[], catalog?: string) => RowSource> = {
  history: historyTable,
  snapshots: snapshotsTable,
  metadata_log_entries: metadataLogTable,
  refs: refsTable,
  files: (table, chosen) => filesTable(table, chosen),
  data_files: (table, chosen) => filesTable(table, chosen, 'data'),
  delete_files: (table, chosen) => filesTable(table, chosen, 'deletes'),
  all_files: (table) => filesTable(table, table.metadata.snapshots),
  all_data_files: (table) => filesTable(table, table.metadata.snapshots, 'data'),
  all_delete_files: (table) => filesTable(table, table.metadata.snapshots, 'deletes'),
  entries: entriesTable,
  all_entries: (table) => entriesTable(table, table.metadata.snapshots),
  manifests: (table, chosen) => manifestsTable(table, chosen.at(0)),
  all_manifests: allManifestsTable,
  partitions: partitionsTable,
  position_deletes: positionDeletesTable,
  health: (table, chosen, catalog = '') => healthTable(subjectOf(catalog, table), chosen.at(0)),
};

/** The metadata table of that name in any case, if there is one. The tables that span all snapshots ignore `snapshot`. */
export function metadataTable(
  table: Table,
  name: string,
  snapshot: Snapshot | undefined = currentSnapshot(table.metadata),
  catalog?: string,
): RowSource | undefined {
  const known = METADATA_TABLE_NAMES.find((each) => each === name.toLowerCase());
  return known && TABLES[known](table, snapshot ? [snapshot] : [], catalog);
}

// A Hive table is a folder and a row in a metastore. No file says which files belong to it.
import type { FileIO } from '../../io/file-io';
import type { FileFormat } from '../../spec/files';
import type { Properties } from '../../spec/model';
import type { NestedField } from '../../spec/types';
import type { TableDefinition } from '../catalog';
import { newTableMetadata } from '../definition';
import type { Table, TableIdentifier } from '../table';

/** All that the metastore knows. */
export interface HiveDefinition {
  readonly location: string;
  readonly format: FileFormat;
  /** The columns in the files, which go by name. */
  readonly columns: readonly NestedField[];
  /** The columns in the folders' names. A query sees them after the others. */
  readonly partitionColumns: readonly NestedField[];
  /** Folders below the location, such as `city=Oslo/day=2024-03-01`. Without partition columns, just `''`. */
  readonly partitions: readonly string[];
  readonly properties: Properties;
}

/** Its `metadata` is stored nowhere and has no snapshot. It gives scans and writers the columns and the partitioning. */
export interface HiveTable extends Table {
  readonly hive: HiveDefinition;
}

/** The Iceberg table of the same shape. */
export function shapeOf({ columns, partitionColumns, properties }: HiveDefinition): TableDefinition {
  return {
    fields: [...columns, ...partitionColumns],
    partitionBy: partitionColumns.map(({ name }) => ({ column: [name], transform: { kind: 'identity' } })),
    properties,
  };
}

export function hiveTable(identifier: TableIdentifier, hive: HiveDefinition, io: FileIO, readOnly: boolean): HiveTable {
  const properties = new Map([
    ['write.parquet.compression-codec', 'snappy'],
    ...hive.properties,
    ['write.format.default', hive.format.toLowerCase()],
  ]);
  const identity = { uuid: '', location: hive.location, nowMs: 0 };
  const metadata = newTableMetadata({ ...shapeOf(hive), properties }, identity);
  return { identifier, hive, metadata, metadataLocation: '', readOnly, io, resolve: (path) => path };
}

export function isHiveTable(table: Table): table is HiveTable {
  return table.hive !== undefined;
}

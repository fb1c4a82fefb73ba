// The columns that the spec reserves, with ids counted down from the largest int.
import type { TableMetadata } from '../spec/model';
import { unifiedPartitionType } from '../spec/partition';
import type { NestedField, SimpleKind } from '../spec/types';

const MAX_INT = 2_147_483_647;

function reserved(id: number, name: string, kind: SimpleKind, doc: string): NestedField {
  return { id, name, type: { kind }, required: true, doc };
}

export const FILE_COLUMN = reserved(MAX_INT - 1, '_file', 'string', 'The data file that holds the row');
export const POSITION_COLUMN = reserved(MAX_INT - 2, '_pos', 'long', 'The position of the row in that file, from 0');
export const DELETED_COLUMN = reserved(MAX_INT - 3, '_deleted', 'boolean', 'Whether a delete file removes the row');
export const SPEC_ID_COLUMN = reserved(MAX_INT - 4, '_spec_id', 'int', 'The partition spec of the data file');
export const PARTITION_COLUMN_ID = MAX_INT - 5;

export const DELETE_FILE_PATH = reserved(MAX_INT - 101, 'file_path', 'string', 'The data file of the deleted row');
export const DELETE_FILE_POS = reserved(MAX_INT - 102, 'pos', 'long', 'The position of the deleted row');

/** The columns that a query can name, and that `*` leaves out. */
export function metadataColumns(metadata: TableMetadata): NestedField[] {
  const partition: NestedField = {
    id: PARTITION_COLUMN_ID,
    name: '_partition',
    type: unifiedPartitionType(metadata),
    required: false,
    doc: 'The partition values of the data file',
  };
  return [SPEC_ID_COLUMN, partition, FILE_COLUMN, POSITION_COLUMN, DELETED_COLUMN];
}

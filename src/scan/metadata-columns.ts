// The columns that the spec reserves, with ids counted down from the largest int.
import type { TableMetadata } from '../spec/model';
import { unifiedPartitionType } from '../spec/partition';
import type { NestedField, SimpleKind } from '../spec/types';

const MAX_INT = 2_147_483_647;

/** The ids above this one are reserved. */
export const LAST_COLUMN_ID = MAX_INT - 200;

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

export const ROW_ID_COLUMN: NestedField = {
  ...reserved(MAX_INT - 107, '_row_id', 'long', 'The id that the row keeps for as long as it is in the table'),
  required: false,
};
export const LAST_UPDATED_COLUMN: NestedField = {
  ...reserved(MAX_INT - 108, '_last_updated_sequence_number', 'long', 'The commit that last changed the row'),
  required: false,
};

/** The row lineage that a row takes along when it moves to another file. There is none before format version 3. */
export function carriedFields({ formatVersion }: TableMetadata): NestedField[] {
  return formatVersion >= 3 ? [ROW_ID_COLUMN, LAST_UPDATED_COLUMN] : [];
}

/** The columns that a query can name, and that `*` leaves out. */
export function metadataColumns(metadata: TableMetadata): NestedField[] {
  const partition: NestedField = {
    id: PARTITION_COLUMN_ID,
    name: '_partition',
    type: unifiedPartitionType(metadata),
    required: false,
    doc: 'The partition values of the data file',
  };
  return [SPEC_ID_COLUMN, partition, FILE_COLUMN, POSITION_COLUMN, DELETED_COLUMN, ...carriedFields(metadata)];
}

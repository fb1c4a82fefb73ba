import { LONG } from '../../exec/types';
import { currentSnapshot } from '../../spec/metadata';
import { rowsResult } from '../result';
import { checkNoTransaction } from '../statements/transactions';
import { newTable, optional, procedure, text, textMap } from './define';

export const registerTableProcedure = procedure(
  { table: newTable, metadata_file: text, path_map: optional(textMap), io_properties: optional(textMap) },
  async (
    { table: { catalog, identifier }, metadata_file: source, path_map: pathMap, io_properties: properties },
    context,
  ) => {
    checkNoTransaction('register a table', context);
    const { metadata } = await catalog.registerTable(identifier, { source, pathMap, properties }, context.job);
    const snapshot = currentSnapshot(metadata);
    const total = (key: string): bigint | null => {
      const digits = snapshot?.summary.get(key) ?? '';
      return /^\d{1,18}$/.test(digits) ? BigInt(digits) : null;
    };
    return rowsResult({ current_snapshot_id: LONG, total_records_count: LONG, total_data_files_count: LONG }, [
      [snapshot?.snapshotId ?? null, total('total-records'), total('total-data-files')],
    ]);
  },
);

import type { DataType } from '../exec/types';
import { batchOfRows } from '../formats/columns/batch';
import type { Value } from '../spec/values';
import type { StatementResult } from './context';

/** The result of a statement without rows. */
export function done(message: string): StatementResult {
  return { fields: [], batches: [], message };
}

export function rowsResult(columns: Record<string, DataType>, rows: readonly (readonly Value[])[]): StatementResult {
  const fields = Object.entries(columns).map(([name, type]) => ({ name, type }));
  return { fields, batches: [batchOfRows(rows, fields.length)] };
}

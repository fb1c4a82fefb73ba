import { memoize } from '../spec/memo';
import type { TableFiles } from './table-files';

let storesSeen = 0;
const storeNumber = memoize<object, number>(() => ++storesSeen);

/** Names a file. Two warehouses can hold different files at one path, so the store is part of the name. */
export function fileKey(table: TableFiles, path: string): string {
  return `${storeNumber(table.store ?? table.io)} ${table.metadata.tableUuid} ${table.resolve(path)}`;
}

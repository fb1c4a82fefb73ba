// The only way to learn which files a Hive table has.
import type { FileIO, IoContext, ListedFile } from '../../io/file-io';
import { asFolder } from '../../io/location';
import { hasCode } from '../../spec/errors';
import { compareStrings } from '../../spec/values';
import { isHidden } from './paths';
import type { HiveTable } from './table';

export interface HiveFile {
  readonly location: string;
  /** Below the folder that was listed. */
  readonly path: string;
  readonly size?: number;
}

/** At any depth, without hidden and empty files. */
export async function listVisible(io: FileIO, location: string, context: IoContext): Promise<HiveFile[]> {
  const folder = asFolder(location);
  // Sizes save requests later, but not every store tells them.
  const inventory = await io
    .inventory?.(folder, context)
    .catch((error: unknown) => (hasCode(error, 'UNSUPPORTED') ? undefined : Promise.reject(error)));
  const listed: ListedFile[] = inventory ?? (await io.list(folder, context)).map((each) => ({ location: each }));
  return listed
    .map(({ location: each, size }) => ({ location: each, path: each.slice(folder.length), size }))
    .filter(({ path, size }) => size !== 0 && !path.split('/').some(isHidden))
    .sort((a, b) => compareStrings(a.path, b.path));
}

export function locationOf({ hive }: HiveTable, partition: string): string {
  return asFolder(asFolder(hive.location) + partition);
}

/** One request. As in Hive, files in deeper folders do not count. */
export async function listPartition(table: HiveTable, partition: string, context: IoContext): Promise<HiveFile[]> {
  return (await listVisible(table.io, locationOf(table, partition), context)).filter(({ path }) => !path.includes('/'));
}

// The folders of other tables inside the one that is being cleaned.
import type { Catalog } from '../../catalog/catalog';
import { readMetadata } from '../../catalog/metadata-file';
import type { Table } from '../../catalog/table';
import { allTables } from '../../commit/neighbours';
import { unlessDamaged } from '../../commit/reachable';
import { asFolder } from '../../io/location';
import type { Job } from '../../runtime/job';

export const METADATA_FILE = /\.metadata\.json(\.gz)?$/;

async function hiveRoots(catalog: Catalog): Promise<string[]> {
  const { metastore } = catalog;
  if (!metastore) return [];
  const found = await Promise.all(
    (await allTables(catalog)).flatMap(({ identifier, hive }) => (hive ? metastore.find(identifier) : [])),
  );
  return found.flatMap((table) => (table ? asFolder(table.hive.location) : []));
}

/** The roots of Hive tables, and of the other tables and views that a listing shows, each with its slash. */
export async function foreignRoots(
  catalog: Catalog,
  table: Table,
  listed: readonly string[],
  job: Job,
): Promise<string[]> {
  const own = asFolder(table.resolve(table.metadata.location));
  const newest = new Map<string, string>();
  for (const location of listed) {
    const root = METADATA_FILE.test(location) && /^(.*\/)metadata\/[^/]*$/s.exec(location)?.[1];
    if (root && root !== own) newest.set(root, location);
  }
  // A migrated table has taken over the folder of its backup.
  const roots = (await hiveRoots(catalog)).filter((root) => !own.startsWith(root));
  for (const [root, location] of newest) {
    // The table itself may have lived there once.
    const found = await unlessDamaged(readMetadata(table.io, location, job));
    if (found?.tableUuid === undefined || found.tableUuid !== table.metadata.tableUuid) roots.push(root);
  }
  return roots;
}

// The folders of other tables inside the one that is being cleaned.
import type { Catalog } from '../../catalog/catalog';
import { locationOf } from '../../catalog/hive/listing';
import type { HiveTable } from '../../catalog/hive/table';
import { readMetadata } from '../../catalog/metadata-file';
import type { Table } from '../../catalog/table';
import { allTables } from '../../commit/neighbours';
import { unlessDamaged } from '../../commit/reachable';
import { asFolder } from '../../io/location';
import type { Job } from '../../runtime/job';

export const METADATA_FILE = /\.metadata\.json(\.gz)?$/;

async function hiveTables(catalog: Catalog): Promise<HiveTable[]> {
  const { metastore } = catalog;
  if (!metastore) return [];
  const found = await Promise.all(
    (await allTables(catalog)).flatMap(({ identifier, hive }) => (hive ? metastore.find(identifier) : [])),
  );
  return found.flatMap((table) => table ?? []);
}

/** Whether a file belongs to a Hive table, or to another table or view that the listing shows. */
export async function foreignTest(
  catalog: Catalog,
  table: Table,
  listed: readonly string[],
  job: Job,
): Promise<(location: string) => boolean> {
  const own = asFolder(table.resolve(table.metadata.location));
  const newest = new Map<string, string>();
  for (const location of listed) {
    const root = METADATA_FILE.test(location) && /^(.*\/)metadata\/[^/]*$/s.exec(location)?.[1];
    if (root && root !== own) newest.set(root, location);
  }
  const hives = await hiveTables(catalog);
  // A migrated table has taken over the folder of its backup, which keeps only what lies right in its partitions.
  const roots = hives.map(({ hive }) => asFolder(hive.location)).filter((root) => !own.startsWith(root));
  const partitions = new Set(hives.flatMap((each) => each.hive.partitions.map((folder) => locationOf(each, folder))));
  for (const [root, location] of newest) {
    // The table itself may have lived there once.
    const found = await unlessDamaged(readMetadata(table.io, location, job));
    if (found?.tableUuid === undefined || found.tableUuid !== table.metadata.tableUuid) roots.push(root);
  }
  return (location) =>
    partitions.has(location.slice(0, location.lastIndexOf('/') + 1)) || roots.some((root) => location.startsWith(root));
}

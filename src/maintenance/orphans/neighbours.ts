// Other tables that have files in the folder that is being cleaned.
import type { Catalog } from '../../catalog/catalog';
import { readMetadata } from '../../catalog/metadata-file';
import type { Namespace, Table } from '../../catalog/table';
import { isLocal, neededByWork } from '../../commit/garbage';
import type { InUse } from '../../commit/in-use';
import { filesOfTable, unlessDamaged } from '../../commit/reachable';
import { asFolder, schemeOf } from '../../io/location';
import type { Job } from '../../runtime/job';

export const METADATA_FILE = /\.metadata\.json(\.gz)?$/;

/** The roots of the other tables and views that a listing shows, each with its slash. */
export async function foreignRoots(table: Table, listed: readonly string[], job: Job): Promise<string[]> {
  const newest = new Map<string, string>();
  for (const location of listed) {
    const root = METADATA_FILE.test(location) && /^(.*\/)metadata\/[^/]*$/s.exec(location)?.[1];
    if (root) newest.set(root, location);
  }
  newest.delete(asFolder(table.resolve(table.metadata.location)));
  const roots: string[] = [];
  for (const [root, location] of newest) {
    // The table itself may have lived there once.
    const found = await unlessDamaged(readMetadata(table.io, location, job));
    if (found?.tableUuid === undefined || found.tableUuid !== table.metadata.tableUuid) roots.push(root);
  }
  return roots;
}

async function* localTables(catalog: Catalog, parent: Namespace, job: Job): AsyncGenerator<Table> {
  for (const namespace of await catalog.listNamespaces(parent)) {
    for (const { identifier, source } of await catalog.listTables(namespace)) {
      if (source !== undefined && schemeOf(source) !== 'bergy') continue;
      const table = await unlessDamaged(catalog.loadTable(identifier, job));
      if (table) yield table;
    }
    yield* localTables(catalog, namespace, job);
  }
}

/** A table in the browser may be told to write anywhere in the warehouse, and all of them are at hand to be asked. */
export async function neededByNeighbours(catalog: Catalog, table: Table, used: InUse, job: Job): Promise<string[]> {
  if (!isLocal(table, table.metadataLocation)) return [];
  const needed: string[][] = [];
  for await (const other of localTables(catalog, [], job)) {
    if (other.metadataLocation === table.metadataLocation) continue;
    const opens = (path: string): boolean => isLocal(other, path);
    const files = await filesOfTable(other, job, { opens, attempt: unlessDamaged });
    needed.push([...files.keys()], await neededByWork(other, used, job, opens));
  }
  return needed.flat();
}

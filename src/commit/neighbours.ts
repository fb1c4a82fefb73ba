// The other tables of the warehouse in the browser, which may share a table's folder or its files.
import type { Catalog, TableListing } from '../catalog/catalog';
import type { Namespace, Table } from '../catalog/table';
import { schemeOf } from '../io/location';
import type { Job } from '../runtime/job';
import { NAME_MAPPING_PROPERTY } from '../spec/name-mapping';
import { isLocal, neededByWork } from './garbage';
import type { InUse } from './in-use';
import { filesOfTable, unlessDamaged } from './reachable';

export async function allTables(catalog: Catalog, parent: Namespace = []): Promise<TableListing[]> {
  const listings: TableListing[][] = [];
  for (const namespace of await catalog.listNamespaces(parent)) {
    listings.push(await catalog.listTables(namespace), await allTables(catalog, namespace));
  }
  return listings.flat();
}

/** The locations that the other tables need, of those that `matters` picks. Only the local catalog is searched. */
export async function neededByNeighbours(
  catalog: Catalog,
  table: Table,
  used: InUse,
  job: Job,
  matters: (other: Table) => boolean = () => true,
): Promise<string[]> {
  if (!isLocal(table, table.metadataLocation)) return [];
  const needed: string[][] = [];
  for (const { identifier, source, hive } of await allTables(catalog)) {
    if (hive || (source !== undefined && schemeOf(source) !== 'bergy')) continue;
    const other = await unlessDamaged(catalog.loadTable(identifier, job));
    if (!other || (!other.registered && other.metadata.tableUuid === table.metadata.tableUuid) || !matters(other))
      continue;
    const opens = (path: string): boolean => isLocal(other, path);
    const files = await filesOfTable(other, job, { opens, attempt: unlessDamaged });
    needed.push([...files.keys()], await neededByWork(other, used, job, opens));
  }
  return needed.flat();
}

/** Forks aside, two tables share a file only where one has imported it, which leaves that one a name mapping. */
export function neededByImporters(catalog: Catalog, table: Table, used: InUse, job: Job): Promise<string[]> {
  const imports = ({ metadata }: Table): boolean => metadata.properties.has(NAME_MAPPING_PROPERTY);
  return neededByNeighbours(catalog, table, used, job, (other) => imports(table) || imports(other));
}

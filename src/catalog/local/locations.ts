// Where the local catalog puts files.
import { BergyError } from '../../spec/errors';
import type { TableMetadata } from '../../spec/model';
import type { TableIdentifier } from '../table';
import { fileNameOf } from '../versions';

/** A name as one folder. The table's suffix keeps folders apart, so this need not be reversible. */
function folderName(name: string): string {
  return name.replace(/[^\w-]/gu, '_').slice(0, 64);
}

export function defaultLocation(root: string, { namespace, name }: TableIdentifier, uuid: string): string {
  return `${root}/${namespace.map(folderName).join('.').slice(0, 200)}/${folderName(name)}-${uuid.slice(0, 8)}`;
}

/** Refuses a table that would write outside its warehouse. */
export function checkLocations(
  root: string,
  { location, properties }: Pick<TableMetadata, 'location' | 'properties'>,
): void {
  for (const path of [location, properties.get('write.data.path'), properties.get('write.metadata.path')]) {
    if (path === undefined || (path.startsWith(`${root}/`) && !/\/\.\.?(\/|$)/.test(path))) continue;
    throw new BergyError('UNSUPPORTED', `A table of the local catalog cannot keep its files at ${path}.`, {
      hint: `Leave the location out, or choose one below ${root}/. To read a table elsewhere, use register_table.`,
      location: path,
    });
  }
}

/** As metastore catalogs name it: the version in five digits, then a UUID. */
export function nextMetadataName(previous: string | undefined, uuid: string): string {
  const version = previous === undefined ? 0 : Number.parseInt(fileNameOf(previous), 10) + 1;
  return `${String(version).padStart(5, '0')}-${uuid}`;
}

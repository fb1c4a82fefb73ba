// From a dotted name to a catalog and a place in it. Nothing here loads anything.
import type { Catalog } from '../catalog/catalog';
import type { Namespace, TableIdentifier } from '../catalog/table';
import { BergyError } from '../spec/errors';
import { didYouMean } from '../spec/suggest';
import type { SessionState } from './context';
import { quoteParts } from '../spec/quote';

export interface TableAddress {
  readonly catalog: Catalog;
  readonly identifier: TableIdentifier;
}

export interface NamespaceAddress {
  readonly catalog: Catalog;
  readonly namespace: Namespace;
}

export function findCatalog(name: string, { catalogs }: SessionState): Catalog | undefined {
  const lower = name.toLowerCase();
  return catalogs.get(name) ?? [...catalogs.values()].find((catalog) => catalog.name.toLowerCase() === lower);
}

export function catalogNamed(name: string, state: SessionState): Catalog {
  const catalog = findCatalog(name, state);
  if (catalog) return catalog;
  const hint = didYouMean(name, state.catalogs.keys()) ?? 'SHOW CATALOGS lists them.';
  throw new BergyError('NOT_FOUND', `Catalog ${name} does not exist.`, { hint });
}

/** A first part that names a catalog is that catalog, as in Spark. The namespace may then be empty. */
export function namespaceAddress(parts: readonly string[], state: SessionState): NamespaceAddress {
  const named = parts.length > 0 ? findCatalog(parts[0], state) : undefined;
  return { catalog: named ?? catalogNamed(state.catalog, state), namespace: named ? parts.slice(1) : parts };
}

export function tableAddress(parts: readonly string[], state: SessionState): TableAddress {
  const { catalog, namespace } = namespaceAddress(parts.slice(0, -1), state);
  const defaulted = namespace.length === 0 && catalog.name === state.catalog;
  return { catalog, identifier: { namespace: defaulted ? state.namespace : namespace, name: parts[parts.length - 1] } };
}

export function partsOf(catalog: Catalog, { namespace, name }: TableIdentifier): string[] {
  return [catalog.name, ...namespace, name];
}

/** The name in full, as SQL would spell it. Two loaded tables are one table when these are equal. */
export function tableKey(catalog: Catalog, identifier: TableIdentifier): string {
  return quoteParts(partsOf(catalog, identifier));
}

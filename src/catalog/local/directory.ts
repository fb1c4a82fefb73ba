// A warehouse's names, as one value. Every rule about them is then kept by swapping that one value.
import { BergyError } from '../../spec/errors';
import type { Properties } from '../../spec/model';
import { quoteString } from '../../spec/quote';
import { compareStrings } from '../../spec/values';
import type { PropertyChanges } from '../catalog';
import {
  checkName,
  displayName,
  nameTaken,
  findByName,
  isChild,
  namespaceExistsAlready,
  namespaceNotEmpty,
  noSuchNamespace,
  noSuchTable,
  partsOf,
  tableExistsAlready,
} from '../names';
import type { Access, Fork, FoundBy, Namespace, TableIdentifier } from '../table';

/** The version of the stored layout. Raise it when older code would misread what is stored. */
export const LAYOUT_VERSION = 1;

type Pairs = readonly (readonly [string, string])[];

export interface NamespaceRecord {
  readonly namespace: Namespace;
  readonly properties: Pairs;
}

export type EntryKind = 'table' | 'hive' | 'view';

export interface TableRecord {
  /** Absent for an Iceberg table. */
  readonly kind?: Exclude<EntryKind, 'table'>;
  readonly identifier: TableIdentifier;
  /** Names the table's pointer, and stays the same through a rename. */
  readonly id: string;
  /** Present for a registered table. */
  readonly source?: string;
  readonly pathMap?: Pairs;
  readonly foundBy?: FoundBy;
  readonly access?: Access;
  readonly fork?: Fork;
}

export interface Directory {
  readonly layoutVersion: number;
  readonly namespaces: readonly NamespaceRecord[];
  readonly tables: readonly TableRecord[];
}

export function checkLayoutVersion(version: number, what: string): void {
  if (version === LAYOUT_VERSION) return;
  const message = `${what} has layout ${version}, and this Bergy reads layout ${LAYOUT_VERSION}.`;
  throw new BergyError('UNSUPPORTED', message, { hint: 'Reload the page to get the newer Bergy that wrote it.' });
}

export function parseDirectory(text: string | undefined): Directory {
  if (text === undefined) {
    return { layoutVersion: LAYOUT_VERSION, namespaces: [{ namespace: ['db'], properties: [] }], tables: [] };
  }
  const directory = JSON.parse(text) as Directory;
  checkLayoutVersion(directory.layoutVersion, 'The warehouse');
  return directory;
}

export function findNamespace({ namespaces }: Directory, namespace: Namespace): NamespaceRecord | undefined {
  return findByName(namespaces, (record) => record.namespace, namespace);
}

export function findTable({ tables }: Pick<Directory, 'tables'>, identifier: TableIdentifier): TableRecord | undefined {
  return findByName(tables, (record) => partsOf(record.identifier), partsOf(identifier));
}

export function namespaceIn(directory: Directory, namespace: Namespace): NamespaceRecord {
  const record = findNamespace(directory, namespace);
  if (record) return record;
  throw noSuchNamespace(
    namespace,
    directory.namespaces.map((each) => each.namespace),
  );
}

export function kindOf(record: TableRecord): EntryKind {
  return record.kind ?? 'table';
}

export function entryIn(directory: Directory, identifier: TableIdentifier, kinds: readonly EntryKind[]): TableRecord {
  const record = findTable(directory, identifier);
  if (!record)
    throw noSuchTable(
      identifier,
      directory.tables.map((each) => each.identifier),
    );
  if (kinds.includes(kindOf(record))) return record;
  const name = displayName(record.identifier);
  if (record.kind === 'hive' && kinds.includes('table')) {
    throw new BergyError(
      'ANALYSIS',
      `${name} is a Hive table, and this needs an Iceberg table's snapshots and manifests.`,
      {
        hint: `CALL system.migrate(${quoteString(name)}) turns it into one, and rewrites no data.`,
      },
    );
  }
  const [is, isNot] = record.kind === 'view' ? ['view', 'table'] : ['table', 'view'];
  throw new BergyError('NOT_FOUND', `${name} is a ${is}, not a ${isNot}.`);
}

/** In the order of their names. */
export function entriesIn(directory: Directory, wanted: Namespace, kinds: readonly EntryKind[]): TableRecord[] {
  const { namespace } = namespaceIn(directory, wanted);
  return directory.tables
    .filter((record) => kinds.includes(kindOf(record)) && isChild(partsOf(record.identifier), namespace))
    .sort((a, b) => compareStrings(a.identifier.name, b.identifier.name));
}

/** The name for a new table, with its namespace spelled as the catalog spells it. */
export function freeName(directory: Directory, identifier: TableIdentifier): TableIdentifier {
  checkName(partsOf(identifier));
  const { namespace } = namespaceIn(directory, identifier.namespace);
  const taken = findTable(directory, identifier);
  if (taken) throw (taken.kind === 'view' ? nameTaken : tableExistsAlready)(taken.identifier);
  return { namespace, name: identifier.name };
}

export function withNamespace(directory: Directory, wanted: Namespace, properties: Properties): Directory {
  checkName(wanted);
  const taken = findNamespace(directory, wanted);
  if (taken) throw namespaceExistsAlready(taken.namespace);
  const above = wanted.slice(0, -1);
  const hasParent = above.length === 0 || findNamespace(directory, above);
  const grown = hasParent ? directory : withNamespace(directory, above, new Map());
  const namespace = [...(findNamespace(grown, above)?.namespace ?? []), wanted.at(-1)!];
  return { ...grown, namespaces: [...grown.namespaces, { namespace, properties: [...properties] }] };
}

export function withNamespaceChanges(directory: Directory, namespace: Namespace, changes: PropertyChanges): Directory {
  const old = namespaceIn(directory, namespace);
  const merged = new Map([...old.properties, ...(changes.set ?? [])]);
  const properties = [...merged].filter(([key]) => !changes.remove?.includes(key));
  return {
    ...directory,
    namespaces: directory.namespaces.map((each) => (each === old ? { ...old, properties } : each)),
  };
}

export function withoutNamespace(directory: Directory, wanted: Namespace): Directory {
  const { namespace } = namespaceIn(directory, wanted);
  const content = [
    ...directory.tables.map((each) => partsOf(each.identifier)),
    ...directory.namespaces.map((each) => each.namespace),
  ].find((name) => isChild(name, namespace));
  if (content) throw namespaceNotEmpty(namespace, content);
  return { ...directory, namespaces: directory.namespaces.filter((each) => each.namespace !== namespace) };
}

export function withTable(directory: Directory, record: TableRecord): Directory {
  const identifier = freeName(directory, record.identifier);
  return { ...directory, tables: [...directory.tables, { ...record, identifier }] };
}

export function withoutTable(directory: Directory, record: TableRecord): Directory {
  return { ...directory, tables: directory.tables.filter((each) => each.id !== record.id) };
}

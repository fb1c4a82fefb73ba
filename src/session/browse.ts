// What the catalog tree and completion show.
import type { Catalog } from '../catalog/catalog';
import type { Namespace, Table, TableIdentifier } from '../catalog/table';
import { typeName } from '../exec/types';
import { activeFields, termText } from '../inspect/wording';
import { hasCode } from '../spec/errors';
import { currentSchema, currentSnapshot, currentSpec } from '../spec/metadata';
import { typeToJson } from '../spec/type-json';
import type { NestedField } from '../spec/types';
import type { CatalogEntry, TableEntry, TableSummary } from './api';

type Namespaces = CatalogEntry['namespaces'];

async function namespacesIn(catalog: Catalog, parent?: Namespace): Promise<Namespaces> {
  const children = await catalog.listNamespaces(parent);
  return (await Promise.all(children.map((namespace) => subtree(catalog, namespace)))).flat();
}

async function subtree(catalog: Catalog, namespace: Namespace): Promise<Namespaces> {
  try {
    // A user may be allowed to list tables and not views.
    const [listed, views = []] = await Promise.all([
      catalog.listTables(namespace),
      catalog.views?.list(namespace).catch(() => []),
    ]);
    const entry = (identifier: TableIdentifier): TableEntry => ({
      catalog: catalog.name,
      namespace: [...identifier.namespace],
      name: identifier.name,
    });
    const tables = [
      ...listed.map(({ identifier, source, hive }): TableEntry => ({
        ...entry(identifier),
        source,
        ...(hive && { kind: 'hive' }),
      })),
      ...views.map((identifier): TableEntry => ({ ...entry(identifier), kind: 'view' })),
    ];
    return [{ namespace: [...namespace], tables }, ...(await namespacesIn(catalog, namespace))];
  } catch (error) {
    // It was dropped while the tree was being read.
    if (hasCode(error, 'NOT_FOUND')) return [];
    throw error;
  }
}

/** Every namespace, each before those inside it. */
export async function listCatalog(catalog: Catalog): Promise<CatalogEntry> {
  return { name: catalog.name, namespaces: await namespacesIn(catalog) };
}

export function summariseColumns(fields: readonly NestedField[]): TableSummary['columns'] {
  return fields.map(({ id, name, type, required, doc }) => ({
    id,
    name,
    type: typeToJson(type),
    sqlType: typeName(type),
    required,
    doc,
  }));
}

export function summarise({ metadata, metadataLocation, readOnly }: Table): TableSummary {
  return {
    formatVersion: metadata.formatVersion,
    metadataLocation,
    readOnly,
    columns: summariseColumns(currentSchema(metadata).fields),
    partitionFields: activeFields(currentSpec(metadata)).map((field) => termText(metadata, field)),
    currentSnapshotId: currentSnapshot(metadata)?.snapshotId,
    refs: [...metadata.refs].map(([name, { type, snapshotId }]) => ({ name, type, snapshotId })),
    snapshots: metadata.snapshots
      .map(({ snapshotId, parentSnapshotId, timestampMs, operation, summary }) => ({
        snapshotId,
        parentId: parentSnapshotId,
        timestampMs,
        operation,
        summary: Object.fromEntries(summary),
      }))
      .sort((a, b) => a.timestampMs - b.timestampMs),
  };
}

// What the catalog tree and completion show.
import type { Catalog } from '../catalog/catalog';
import type { Namespace, Table } from '../catalog/table';
import { typeName } from '../exec/types';
import { hasCode } from '../spec/errors';
import { currentSchema, currentSnapshot, currentSpec } from '../spec/metadata';
import type { PartitionField } from '../spec/model';
import { indexSchema } from '../spec/schema';
import { transformName } from '../spec/transforms';
import { typeToJson } from '../spec/type-json';
import type { Schema } from '../spec/types';
import type { CatalogEntry, TableSummary } from './api';

type Namespaces = CatalogEntry['namespaces'];

async function namespacesIn(catalog: Catalog, parent?: Namespace): Promise<Namespaces> {
  const children = await catalog.listNamespaces(parent);
  return (await Promise.all(children.map((namespace) => subtree(catalog, namespace)))).flat();
}

async function subtree(catalog: Catalog, namespace: Namespace): Promise<Namespaces> {
  try {
    const tables = (await catalog.listTables(namespace)).map(({ identifier, source }) => ({
      catalog: catalog.name,
      namespace: [...identifier.namespace],
      name: identifier.name,
      source,
    }));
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

function partitionText({ sourceId, name, transform }: PartitionField, schema: Schema): string {
  const column = indexSchema(schema).byId.get(sourceId)?.name ?? name;
  switch (transform.kind) {
    case 'identity':
      return column;
    case 'bucket':
      return `bucket(${transform.count}, ${column})`;
    case 'truncate':
      return `truncate(${transform.width}, ${column})`;
    default:
      return `${transformName(transform)}(${column})`;
  }
}

export function summarise({ metadata, metadataLocation, readOnly }: Table): TableSummary {
  const schema = currentSchema(metadata);
  return {
    formatVersion: metadata.formatVersion,
    metadataLocation,
    readOnly,
    columns: schema.fields.map(({ id, name, type, required, doc }) => ({
      id,
      name,
      type: typeToJson(type),
      sqlType: typeName(type),
      required,
      doc,
    })),
    partitionFields: currentSpec(metadata)
      .fields.filter((field) => field.transform.kind !== 'void')
      .map((field) => partitionText(field, schema)),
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

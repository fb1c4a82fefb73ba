// What the screen shows of Hive tables and views, which have no snapshots to inspect.
import { listPartition } from '../catalog/hive/listing';
import type { HiveTable } from '../catalog/hive/table';
import { displayName } from '../catalog/names';
import type { StoredView } from '../catalog/views';
import type { Range, TableRef } from '../inspect/api/common';
import type { HiveFolderPage, ViewHistory } from '../inspect/api/entries';
import { pageOf } from '../inspect/subject';
import { mapFiles } from '../manifest/read';
import type { Job } from '../runtime/job';
import { BergyError } from '../spec/errors';
import { quoteParts } from '../spec/quote';
import { compareStrings } from '../spec/values';
import { viewSchema } from '../spec/view';
import type { SessionState } from '../sql/context';
import { catalogNamed } from '../sql/names';
import type { Current, TableEntry, TableSummary } from './api';
import { summarise, summariseColumns } from './browse';
import { columnsOf, outputOf } from './output';

function found<T>(item: T | undefined, what: string, ref: TableRef): T {
  if (item) return item;
  throw new BergyError('NOT_FOUND', `There is no ${what} named ${displayName(ref)}.`);
}

async function loadHiveTable(ref: TableRef, state: SessionState): Promise<HiveTable> {
  return found(await catalogNamed(ref.catalog, state).metastore?.find(ref), 'Hive table', ref);
}

async function loadView({ catalog, namespace, name }: TableRef, state: SessionState, job: Job): Promise<StoredView> {
  return found(await catalogNamed(catalog, state).views?.find({ namespace, name }, job), 'view', {
    catalog,
    namespace,
    name,
  });
}

export function currentOf({ catalog, namespace, views }: SessionState): Current {
  const temporaryViews = [...views.values()].map(({ parts, fields }) => ({
    parts: [...parts],
    columns: columnsOf(outputOf({ fields, batches: [] })),
  }));
  return { catalog, namespace: [...namespace], ...(views.size > 0 && { temporaryViews }) };
}

export async function describeEntry(entry: TableEntry, state: SessionState, job: Job): Promise<TableSummary> {
  const { catalog, namespace, name, kind } = entry;
  if (kind === 'hive') return summarise(await loadHiveTable(entry, state));
  if (!kind) return summarise(await catalogNamed(catalog, state).loadTable({ namespace, name }, job));
  const { metadata, metadataLocation } = await loadView(entry, state, job);
  const columns = summariseColumns(viewSchema(metadata).fields);
  return { formatVersion: 1, metadataLocation, readOnly: true, columns, partitionFields: [], refs: [], snapshots: [] };
}

export async function hiveFolderPage(
  ref: TableRef,
  range: Range,
  state: SessionState,
  job: Job,
): Promise<HiveFolderPage> {
  const table = await loadHiveTable(ref, state);
  const { location, format, partitions, partitionColumns } = table.hive;
  const page = pageOf(partitions.toSorted(compareStrings), range, (path) => path);
  const items = await mapFiles(page.items, job, async (path) => ({
    path,
    files: (await listPartition(table, path, job)).map((file) => ({ name: file.path, bytes: file.size })),
  }));
  return {
    ...page,
    items,
    location,
    format,
    readOnly: table.readOnly,
    partitionColumns: partitionColumns.map(({ name }) => name),
  };
}

export async function viewHistory(ref: TableRef, state: SessionState, job: Job): Promise<ViewHistory> {
  const { metadata, metadataLocation } = await loadView(ref, state, job);
  const versions = metadata.versions.map(({ versionId, timestampMs, summary, representations, ...version }) => ({
    versionId,
    timestampMs,
    current: versionId === metadata.currentVersionId,
    engine: summary.get('engine-name'),
    defaults: quoteParts([version.defaultCatalog ?? ref.catalog, ...version.defaultNamespace]),
    representations: [...representations],
  }));
  return { metadataLocation, versions: versions.sort((a, b) => b.versionId - a.versionId) };
}

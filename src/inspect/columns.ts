// What the manifests say of each column, with no scan.
import type { Table } from '../catalog/table';
import { isLive, liveFileCount, mapFiles, readManifest } from '../manifest/read';
import type { Job } from '../runtime/job';
import { sumOf } from '../spec/collections';
import { comparator } from '../spec/compare';
import type { DataFile, ManifestFile } from '../spec/files';
import { specById } from '../spec/metadata';
import type { Snapshot, TableMetadata } from '../spec/model';
import { indexSchema } from '../spec/schema';
import { fromBytes } from '../spec/single-value';
import { typeToString } from '../spec/type-json';
import { isPrimitive, isUnordered, type PrimitiveType, type Schema } from '../spec/types';
import type { Primitive } from '../spec/values';
import type { ColumnSummaries, ColumnSummary } from './api/analysis';
import { manifestsOf, withContent } from './contents';
import { schemaToRead } from './decode/rows';
import { Faults } from './faults';
import { valueText } from './wording';

/** Enough files to estimate how far their ranges overlap. */
const SAMPLED_FILES = 2000;
export type Bounds = readonly [lower: Primitive, upper: Primitive];

export interface ColumnFacts extends Omit<ColumnSummary, 'type' | 'lower' | 'upper'> {
  readonly type: PrimitiveType;
  bounds?: Bounds;
  filesWithBounds: number;
  /** The bounds of evenly spaced files. */
  readonly sample: Bounds[];
}

function identityPosition(metadata: TableMetadata, { specId }: DataFile, fieldId: number): number {
  return specById(metadata, specId).fields.findIndex(
    ({ sourceId, transform }) => sourceId === fieldId && transform.kind === 'identity',
  );
}

/** A column of only nulls and NaNs needs no bounds, and nor does one that the partition value gives. */
export function lacksBounds(metadata: TableMetadata, file: DataFile, fieldId: number): boolean {
  if (file.recordCount === 0 || (file.lowerBounds?.has(fieldId) && file.upperBounds?.has(fieldId))) return false;
  const unbounded = (file.nullValueCounts?.get(fieldId) ?? 0) + (file.nanValueCounts?.get(fieldId) ?? 0);
  return unbounded !== file.valueCounts?.get(fieldId) && identityPosition(metadata, file, fieldId) < 0;
}

function boundsIn(metadata: TableMetadata, file: DataFile, { id, type }: ColumnFacts): Bounds | undefined {
  const position = identityPosition(metadata, file, id);
  const bounds = [file.lowerBounds, file.upperBounds].map((each) => {
    if (position >= 0) return (file.partition[position] ?? undefined) as Primitive | undefined;
    return each?.has(id) ? fromBytes(type, each.get(id)!) : undefined;
  });
  return bounds.some((bound) => bound === undefined || Number.isNaN(bound)) ? undefined : [bounds[0]!, bounds[1]!];
}

function addFile(metadata: TableMetadata, column: ColumnFacts, file: DataFile, isSampled: boolean): void {
  const add = (key: 'nulls' | 'nans' | 'bytes', counts: DataFile['valueCounts']): void => {
    const count = counts?.get(column.id);
    if (count !== undefined) column[key] = (column[key] ?? 0) + count;
  };
  add('nulls', file.nullValueCounts);
  add('nans', file.nanValueCounts);
  add('bytes', file.columnSizes);
  if (!file.nullValueCounts?.has(column.id)) column.filesWithoutCounts++;
  if (lacksBounds(metadata, file, column.id)) column.filesWithoutBounds++;
  const own = boundsIn(metadata, file, column);
  if (!own) return;
  const compare = comparator(column.type);
  const [lower, upper] = column.bounds ?? own;
  column.bounds = [compare(own[0], lower) < 0 ? own[0] : lower, compare(own[1], upper) > 0 ? own[1] : upper];
  column.filesWithBounds++;
  if (isSampled) column.sample.push(own);
}

/** Folds in a manifest at a time, as all the metrics of a large table would not fit in memory. */
export async function columnFacts(
  table: Table,
  schema: Schema,
  all: readonly ManifestFile[],
  job: Job,
  faults: Faults,
): Promise<{ files: number; columns: ColumnFacts[] }> {
  const columns = [...indexSchema(schema).byId.values()].flatMap(
    ({ field: { id, type }, name, repeated }): ColumnFacts[] => {
      if (repeated || !isPrimitive(type) || isUnordered(type)) return [];
      return [{ id, name, type, filesWithoutBounds: 0, filesWithoutCounts: 0, filesWithBounds: 0, sample: [] }];
    },
  );
  const manifests = withContent(all, 'data');
  const stride = Math.ceil(sumOf(manifests, (each) => liveFileCount(each) ?? 0) / SAMPLED_FILES) || 1;
  let files = 0;
  job.meter.manifestsTotal += manifests.length;
  await mapFiles(manifests, job, async (manifest) => {
    const entries = (await faults.attempt(readManifest(table, manifest, job, { schema }))) ?? [];
    for (const { dataFile } of entries.filter(isLive)) {
      const isSampled = files++ % stride === 0;
      for (const column of columns) addFile(table.metadata, column, dataFile, isSampled);
    }
    job.meter.manifestsRead++;
  });
  return { files, columns };
}

export async function columnSummaries(
  table: Table,
  snapshot: Snapshot | undefined,
  job: Job,
): Promise<ColumnSummaries> {
  const faults = new Faults();
  const manifests = await manifestsOf(table, snapshot, job, faults);
  const { files, columns } = await columnFacts(table, schemaToRead(table.metadata, snapshot), manifests, job, faults);
  return {
    files,
    columns: columns.map(({ type, bounds, sample, filesWithBounds, ...counts }) => ({
      ...counts,
      type: typeToString(type),
      lower: bounds && valueText(type, bounds[0]),
      upper: bounds && valueText(type, bounds[1]),
    })),
    faults: faults.list,
  };
}

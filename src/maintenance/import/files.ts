// Describes a Hive table's files as an Iceberg table's data files. It reads their footers, and none of their rows.
import { type HiveFile, listPartition } from '../../catalog/hive/listing';
import { levelsOf, partitionValue } from '../../catalog/hive/paths';
import type { HiveTable } from '../../catalog/hive/table';
import { displayName } from '../../catalog/names';
import { importedMetrics, metricsModes } from '../../commit/write/metrics';
import { openDataFile } from '../../formats/data-file';
import type { StoredField } from '../../formats/stored';
import { mapFiles } from '../../manifest/read';
import { type Job, startWork } from '../../runtime/job';
import { withSpellings } from '../../scan/by-name';
import { dataFileContext } from '../../scan/constants';
import { FileProjector } from '../../scan/project';
import { BergyError, hasCode, refuse } from '../../spec/errors';
import type { DataFile } from '../../spec/files';
import { currentSchema, currentSortOrder, currentSpec } from '../../spec/metadata';
import type { PartitionSpec, TableMetadata } from '../../spec/model';
import { createNameMapping, findMappedField, type NameMapping, nameMappingOf } from '../../spec/name-mapping';
import { partitionKey, partitionType } from '../../spec/partition';
import type { Value } from '../../spec/values';
import { sameNames } from './discover';

export interface ImportOptions {
  /** Values that some partition columns must have. */
  readonly filter?: ReadonlyMap<string, string>;
  readonly ignoreMissing?: boolean;
}

export interface Imported {
  readonly files: readonly DataFile[];
  /** The table's, with every spelling that the files have. */
  readonly mapping: NameMapping;
}

/** Any of the table's specs will do, as in Spark. */
function specFor(source: HiveTable, metadata: TableMetadata): PartitionSpec {
  const names = source.hive.partitionColumns.map(({ name }) => name);
  const spec = [currentSpec(metadata), ...metadata.partitionSpecs].find(
    ({ fields }) =>
      fields.every(({ transform }) => transform.kind === 'identity') &&
      sameNames(
        names,
        fields.map(({ name }) => name),
      ),
  );
  if (spec) return spec;
  const layout = names.length === 0 ? 'are not partitioned' : `are partitioned by (${names.join(', ')})`;
  return refuse(
    `The files ${layout}, and no partition spec of the table is like that.`,
    'Partition the table as the folders are, or copy the rows with INSERT.',
  );
}

/** By folder. The values are read from the folders' own text, with the Iceberg table's types. */
function partitionsOf(
  source: HiveTable,
  spec: PartitionSpec,
  metadata: TableMetadata,
  filter: ImportOptions['filter'] = new Map(),
): Map<string, Value[]> {
  const { fields } = partitionType(spec, metadata);
  const tests = [...filter].map(([name, text]) => {
    const place = fields.findIndex((field) => sameNames([field.name], [name]));
    if (place < 0) refuse(`partition_filter names ${name}, which is not a partition column.`);
    return (values: Value[]): boolean =>
      partitionKey([values[place]]) === partitionKey([partitionValue(fields[place], text)]);
  });
  const chosen = source.hive.partitions
    .map((folder) => [folder, levelsOf(folder)!.map(({ text }, i) => partitionValue(fields[i], text))] as const)
    .filter(([, values]) => tests.every((test) => test(values)));
  if (chosen.length === 0 && filter.size > 0)
    refuse(`No partition of ${displayName(source.identifier)} matches partition_filter.`);
  return new Map(chosen);
}

/** A reader trusts a file's own ids over the mapping, so ids from another table would put values in the wrong columns. */
function checkIds(
  nodes: readonly StoredField[],
  mapping: NameMapping | undefined,
  location: string,
  byPlace = false,
): void {
  for (const [i, node] of nodes.entries()) {
    const mapped = byPlace ? mapping?.at(i) : findMappedField(mapping, node.name);
    if (
      node.id !== undefined &&
      node.id !== mapped?.fieldId &&
      (mapped || mapping?.some(({ fieldId }) => fieldId === node.id))
    ) {
      throw new BergyError(
        'ANALYSIS',
        `Column ${node.name} has the field id ${node.id} in ${location}, and the table has that otherwise.`,
        {
          hint: 'The file was written for another table. Copy its rows with INSERT.',
          location,
        },
      );
    }
    if (node.kind !== 'leaf') checkIds(node.children, mapped?.fields, location, node.kind !== 'struct');
  }
}

export async function importedFiles(
  source: HiveTable,
  metadata: TableMetadata,
  { filter, ignoreMissing }: ImportOptions,
  job: Job,
): Promise<Imported> {
  const [schema, spec] = [currentSchema(metadata), specFor(source, metadata)];
  const modes = metricsModes(metadata.properties, schema, currentSortOrder(metadata));
  let mapping = nameMappingOf(metadata) ?? createNameMapping(schema);

  async function describe({ location, size }: HiveFile, partition: readonly Value[]): Promise<DataFile> {
    const fileSizeInBytes = size ?? (await source.io.readTail(location, 1, 0, job)).length;
    const file: DataFile = {
      content: 'data',
      filePath: location,
      fileFormat: source.hive.format,
      specId: spec.specId,
      partition,
      fileSizeInBytes,
      recordCount: 0,
    };
    const { stored } = await openDataFile(source.io, file, job);
    mapping = withSpellings(mapping, stored.fields);
    checkIds(stored.fields, mapping, location);
    const context = { ...dataFileContext(metadata, schema, file), mapping };
    try {
      const projector = new FileProjector(stored, context);
      schema.fields.forEach((field) => projector.project(field));
    } catch (cause) {
      throw hasCode(cause, 'CORRUPT') ? new BergyError('ANALYSIS', cause.message, { location, cause }) : cause;
    }
    const metrics = await importedMetrics(stored, schema, context, modes);
    const broken = schema.fields.find(({ id, required }) => required && (metrics.nullValueCounts?.get(id) ?? 0) > 0);
    if (broken)
      throw new BergyError('EXECUTION', `Column ${broken.name} is required, and ${location} has nulls in it.`, {
        location,
      });
    return { ...file, ...metrics };
  }

  const listed = await mapFiles([...partitionsOf(source, spec, metadata, filter)], job, async ([folder, partition]) =>
    (await listPartition(source, folder, job)).map((file) => ({ file, partition })),
  );
  const advance = startWork(job, 'Reading footers', listed.flat().length);
  const described = await mapFiles(listed.flat(), job, ({ file, partition }) =>
    describe(file, partition)
      .catch((error: unknown) => (ignoreMissing && hasCode(error, 'NOT_FOUND') ? [] : Promise.reject(error)))
      .finally(advance),
  );
  return { files: described.flat(), mapping };
}

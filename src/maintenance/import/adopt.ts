// Makes a Hive table's files part of an Iceberg table, where they lie.
import type { Catalog, TableDefinition } from '../../catalog/catalog';
import { type HiveTable, shapeOf } from '../../catalog/hive/table';
import { isInside } from '../../catalog/local/fork';
import type { Table, TableIdentifier } from '../../catalog/table';
import { append } from '../../commit/actions/append';
import { updateProperties } from '../../commit/actions/update-properties';
import type { HiveTarget } from '../../commit/hive';
import { type Action, type CommitContext, createTable } from '../../commit/transaction';
import type { Preview } from '../../inspect/api/preview';
import { liveFilesIn, manifestsOf, withContent } from '../../inspect/contents';
import type { Job } from '../../runtime/job';
import { plural } from '../../spec/amounts';
import { BergyError, hasCode, refuse } from '../../spec/errors';
import type { DataFile } from '../../spec/files';
import { currentSnapshot } from '../../spec/metadata';
import type { Properties } from '../../spec/model';
import { NAME_MAPPING_PROPERTY, serializeNameMapping } from '../../spec/name-mapping';
import { buildPreview, previewFile } from '../preview';
import { type Imported, importedFiles, type ImportOptions } from './files';

async function liveDataFiles(table: Table, job: Job): Promise<DataFile[]> {
  const manifests = await manifestsOf(table, currentSnapshot(table.metadata), job);
  return (await liveFilesIn(table, withContent(manifests, 'data'), job)).map(({ dataFile }) => dataFile);
}

export async function checkNoDuplicates(table: Table, files: readonly DataFile[], job: Job): Promise<void> {
  const live = new Set((await liveDataFiles(table, job)).map(({ filePath }) => table.resolve(filePath)));
  const twice = files.map(({ filePath }) => filePath).filter((path) => live.has(table.resolve(path)));
  if (twice.length === 0) return;
  throw new BergyError('ALREADY_EXISTS', `The table already has ${twice.length} of these files, such as ${twice[0]}.`, {
    hint: 'Adding one again doubles its rows. Narrow partition_filter, or allow that with check_duplicate_files => false.',
    location: twice[0],
  });
}

/** The check for duplicates is made again on each attempt, as another commit may have added the same files. */
export function adopt({ files, mapping }: Imported, { checkDuplicates = false } = {}): Action[] {
  const adding = append(files);
  const checked: Action = {
    name: adding.name,
    async apply(context) {
      await checkNoDuplicates(context.table, files, context.job);
      return adding.apply(context);
    },
  };
  return [
    updateProperties({ set: new Map([[NAME_MAPPING_PROPERTY, serializeNameMapping(mapping)]]) }),
    checkDuplicates ? checked : adding,
  ];
}

export async function adoptionPreview(table: Table, { files }: Imported, job: Job): Promise<Preview> {
  const { metadata } = table;
  return buildPreview({
    summary: `${plural(files.length, 'file')} would join the Iceberg table, where they lie. No data would be rewritten.`,
    files: [
      ...(await liveDataFiles(table, job)).map((file) => previewFile(metadata, file, 'kept')),
      ...files.map((file) => previewFile(metadata, file, 'added')),
    ],
    adopts: true,
    counts: [{ label: 'Snapshots', before: metadata.snapshots.length, after: metadata.snapshots.length + 1 }],
  });
}

export interface Conversion extends Pick<ImportOptions, 'ignoreMissing'> {
  readonly properties?: Properties;
  readonly dryRun?: boolean;
}

export interface Converted {
  readonly files: number;
  readonly preview?: Preview;
}

function definitionOf(
  { hive }: HiveTable,
  own: Record<string, string>,
  { properties }: Conversion,
  location?: string,
): TableDefinition {
  return {
    ...shapeOf(hive),
    location,
    properties: new Map([...hive.properties, ...(properties ?? []), ...Object.entries(own)]),
  };
}

/** A dry run stages the table under `identifier`, which leaves no trace. */
async function convert(
  { catalog, table: source }: HiveTarget,
  identifier: TableIdentifier,
  definition: TableDefinition,
  options: Conversion,
  context: CommitContext,
): Promise<Converted> {
  const { job } = context;
  if (options.dryRun) {
    const staged = await catalog.stageCreate(identifier, definition, job);
    const imported = await importedFiles(source, staged.metadata, options, job);
    return { files: imported.files.length, preview: await adoptionPreview(staged, imported, job) };
  }
  let files = 0;
  await createTable(catalog, identifier, definition, context, async ({ metadata }) => {
    const imported = await importedFiles(source, metadata, options, job);
    files = imported.files.length;
    return adopt(imported);
  });
  await catalog.metastore!.grant(identifier, source.hive.location);
  return { files };
}

/** A second table over the same files, which it may never delete. */
export function snapshotHiveTable(
  source: HiveTarget,
  to: { catalog: Catalog; identifier: TableIdentifier; location?: string },
  options: Conversion,
  context: CommitContext,
): Promise<Converted> {
  const [{ location }, theirs] = [to, source.table.hive.location];
  if (to.catalog !== source.catalog)
    refuse(`The snapshot of a Hive table must be in its catalog, ${source.catalog.name}.`);
  if (location !== undefined && (isInside(location, theirs) || isInside(theirs, location)))
    refuse(
      `The location ${location} overlaps that of the source, so their files would mix.`,
      'Leave the location out.',
    );
  const definition = definitionOf(source.table, { 'gc.enabled': 'false', snapshot: 'true' }, options, location);
  return convert(source, to.identifier, definition, options, context);
}

/** As in Spark, the Hive table first takes the backup's name, which stops its writers. A failure gives it its own back. */
export async function migrateHiveTable(
  source: HiveTarget,
  options: Conversion & { backupName: string; dropBackup?: boolean },
  context: CommitContext,
): Promise<Converted> {
  const { catalog, table } = source;
  const [{ identifier }, backup] = [table, { ...table.identifier, name: options.backupName }];
  // Files outside the warehouse stay their owner's, and the new metadata cannot lie beside them.
  const definition = table.readOnly
    ? definitionOf(table, { migrated: 'true', 'gc.enabled': 'false' }, options)
    : definitionOf(table, { migrated: 'true' }, options, table.hive.location);
  if (options.dryRun) return convert(source, backup, definition, options, context);
  await catalog.renameTable(identifier, backup);
  let converted: Converted;
  try {
    const stopped = (await catalog.metastore!.find(backup)) ?? table;
    converted = await convert({ catalog, table: stopped }, identifier, definition, options, context);
  } catch (error) {
    if (!hasCode(error, 'COMMIT_UNKNOWN')) await catalog.renameTable(backup, identifier).catch(() => undefined);
    throw error;
  }
  if (options.dropBackup) await catalog.dropTable(backup);
  return converted;
}

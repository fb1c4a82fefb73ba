// Stages a table's rewritten metadata in a folder, with a list of what to copy where.
import { readMetadata } from '../../catalog/metadata-file';
import { metadataFileLocation } from '../../catalog/properties';
import type { Table } from '../../catalog/table';
import { fileNameOf } from '../../catalog/versions';
import { WrittenFiles } from '../../commit/tracked-io';
import { encodeUtf8 } from '../../formats/bytes/utf8';
import { asFolder } from '../../io/location';
import { mapFiles } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { BergyError, refuse } from '../../spec/errors';
import { snapshotById } from '../../spec/metadata';
import { replacePrefix } from './destination';
import { type RelocatedFile, relocateTable, type Relocation, type Version } from './relocate';

export interface StagingRequest {
  readonly sourcePrefix: string;
  readonly targetPrefix: string;
  /** Names of metadata files. What the first already has is left out. */
  readonly startVersion?: string;
  readonly endVersion?: string;
  readonly stagingLocation?: string;
  readonly writesFileList: boolean;
  readonly dryRun?: boolean;
}

export interface Staged {
  readonly latestVersion: string;
  readonly fileList?: string;
  /** Without their bytes. */
  readonly files: readonly (Omit<RelocatedFile, 'bytes'> & { readonly stagedAt?: string })[];
}

async function versionNamed(table: Table, name: string, job: Job): Promise<Version> {
  const { metadataLocation, metadata } = table;
  if (fileNameOf(metadataLocation) === name) return { path: metadataLocation, metadata };
  const path = metadata.metadataLog.find(({ metadataFile }) => fileNameOf(metadataFile) === name)?.metadataFile;
  if (path !== undefined) return { path, metadata: await readMetadata(table.io, path, job) };
  throw new BergyError('NOT_FOUND', `The metadata log has no file named '${name}'.`, {
    hint: `Give a name from the table's metadata_log_entries, without its folder, such as '${fileNameOf(metadataLocation)}'.`,
  });
}

async function historyOf(
  table: Table,
  start: Version | undefined,
  end: Version,
  job: Job,
): Promise<Omit<Relocation, 'to'>> {
  const logged = end.metadata.metadataLog.map(({ metadataFile }) => metadataFile);
  const first = start ? logged.indexOf(start.path) + 1 : 0;
  if (start && first === 0 && start.path !== end.path) refuse('start_version is later than end_version.');
  const paths = start?.path === end.path ? [] : logged.slice(first);
  const history = await mapFiles(paths, job, async (path) => ({
    path,
    metadata: await readMetadata(table.io, path, job),
  }));
  if (!start) return { history };
  const ids = [...history, end].flatMap(({ metadata }) => metadata.snapshots.map(({ snapshotId }) => snapshotId));
  return { history, onlyAddedBy: new Set(ids.filter((id) => !snapshotById(start.metadata, id))) };
}

function csvField(text: string): string {
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export async function stageTablePath(table: Table, request: StagingRequest, job: Job): Promise<Staged> {
  const { sourcePrefix, targetPrefix, startVersion, stagingLocation, dryRun } = request;
  if ([sourcePrefix, targetPrefix, stagingLocation].includes(''))
    refuse('A prefix or a staging location cannot be empty.');
  if (sourcePrefix === targetPrefix) refuse('source_prefix and target_prefix are the same.');
  const staging = asFolder(
    stagingLocation ?? metadataFileLocation(table.metadata, `copy-table-staging-${job.ids.uuid()}`),
  );
  const latestVersion = request.endVersion ?? fileNameOf(table.metadataLocation);
  const end = await versionNamed(table, latestVersion, job);
  const start = startVersion === undefined ? undefined : await versionNamed(table, startVersion, job);
  const relocation = { to: replacePrefix(sourcePrefix, targetPrefix), ...(await historyOf(table, start, end, job)) };
  const stage = replacePrefix(sourcePrefix, staging);
  if (
    /(^|\/)\.\.?\/|[^:/]\/\//.test(staging) ||
    table.resolve(asFolder(stage.file(table.metadata.location))) === table.resolve(asFolder(table.metadata.location))
  ) {
    refuse(
      `Files that are staged at ${staging} could replace the table's own.`,
      'Name another folder in full, or leave staging_location out.',
    );
  }

  const written = new WrittenFiles(table.io);
  const files: Staged['files'][number][] = [];
  try {
    for await (const { bytes, ...file } of relocateTable(
      { ...table, metadata: end.metadata, metadataLocation: end.path },
      relocation,
      job,
    )) {
      const stagedAt = bytes && stage.file(file.source);
      files.push({ ...file, size: bytes?.length ?? file.size, stagedAt });
      if (bytes && !dryRun) await written.io.write(stagedAt!, bytes, job);
    }
    if (dryRun || !request.writesFileList) return { latestVersion, files };
    const lines = files.map(({ source, stagedAt, target }) => `${csvField(stagedAt ?? source)},${csvField(target)}\n`);
    const fileList = `${staging}file-list`;
    await written.io.write(fileList, encodeUtf8(lines.join('')), job);
    return { latestVersion, fileList, files };
  } catch (error) {
    // In a folder that the user named, the files may have replaced those of an earlier run.
    if (stagingLocation === undefined) await written.discard();
    throw error;
  }
}

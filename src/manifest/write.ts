// Writing manifests and manifest lists.
import type { WriteOptions } from '../formats/avro/container';
import type { Job } from '../runtime/job';
import { BergyError } from '../spec/errors';
import type { ManifestFile } from '../spec/files';
import { stringifyJson } from '../spec/json';
import { partitionFieldsToJson } from '../spec/layout-json';
import { currentSchema, specById } from '../spec/metadata';
import type { PartitionSpec, Snapshot, TableMetadata } from '../spec/model';
import { partitionType } from '../spec/partition';
import { findField } from '../spec/schema';
import { uuidToBytes } from '../spec/text';
import { schemaToJson } from '../spec/type-json';
import type { Schema } from '../spec/types';
import { encodeManifest, encodeManifestList, type NewEntry } from './encode';
import { mapFiles, readManifest } from './read';
import { ManifestSummary, NO_ENTRIES } from './summarize';
import type { TableFiles } from './table-files';

export type { NewEntry };

/** Stands for the commit's sequence number in a new manifest, until a manifest list takes it in. */
const UNASSIGNED_SEQUENCE_NUMBER = -1n;

export interface NewManifest {
  readonly location: string;
  readonly specId: number;
  readonly content: ManifestFile['content'];
  /** The snapshot that adds the manifest. It is also that of the entries that give none. */
  readonly snapshotId: bigint;
  readonly entries: Iterable<NewEntry>;
}

export interface NewManifestList extends Pick<Snapshot, 'snapshotId' | 'parentSnapshotId' | 'sequenceNumber'> {
  readonly location: string;
  readonly manifests: readonly ManifestFile[];
}

function containerOptions(metadata: TableMetadata, header: Record<string, string>, job: Job): WriteOptions {
  const { formatVersion, properties } = metadata;
  const codec = properties.get('write.manifest.compression-codec')?.toLowerCase();
  return {
    codec: codec === 'uncompressed' ? 'null' : codec === 'snappy' ? 'snappy' : 'deflate',
    metadata: Object.entries({ ...header, 'format-version': String(formatVersion) }),
    sync: uuidToBytes(job.ids.uuid()),
  };
}

/** Some readers bind the header's spec to the header's schema, which must then have its sources. */
function schemaForSpec(metadata: TableMetadata, spec: PartitionSpec): Schema {
  const hasSources = (schema: Schema): boolean => spec.fields.every((field) => findField(schema, field.sourceId));
  const current = currentSchema(metadata);
  return hasSources(current) ? current : (metadata.schemas.findLast(hasSources) ?? current);
}

function checkEntry({ status, sequenceNumber, dataFile }: NewEntry, { specId, content }: NewManifest): void {
  const fits = dataFile.specId === specId && (dataFile.content === 'data') === (content === 'data');
  if (!fits)
    throw new BergyError(
      'INTERNAL',
      `${dataFile.filePath} does not belong in a ${content} manifest of spec ${specId}.`,
    );
  if (status !== 'added' && sequenceNumber === undefined) {
    throw new BergyError('INTERNAL', `The ${status} entry of ${dataFile.filePath} has lost its sequence number.`);
  }
}

function* summarized(manifest: NewManifest, summary: ManifestSummary): Generator<NewEntry> {
  for (const entry of manifest.entries) {
    checkEntry(entry, manifest);
    summary.add(entry);
    yield entry.snapshotId === undefined ? { ...entry, snapshotId: manifest.snapshotId } : entry;
  }
}

/** Writes a manifest, and gives its row for `writeManifestList`. */
export async function writeManifest(table: TableFiles, manifest: NewManifest, job: Job): Promise<ManifestFile> {
  const { metadata } = table;
  const { location, specId, content, snapshotId } = manifest;
  const spec = specById(metadata, specId);
  const unknown = spec.fields.find((field) => field.transform.kind === 'unknown');
  if (unknown)
    throw new BergyError('UNSUPPORTED', `Bergy does not know the transform of partition field ${unknown.name}.`);
  if (content === 'deletes' && metadata.formatVersion === 1) {
    throw new BergyError('UNSUPPORTED', 'A table of format version 1 cannot have delete files.');
  }

  const schema = schemaForSpec(metadata, spec);
  const header = {
    schema: stringifyJson(schemaToJson(schema)),
    'schema-id': String(schema.schemaId),
    'partition-spec': stringifyJson(partitionFieldsToJson(spec)),
    'partition-spec-id': String(specId),
    content,
  };
  const type = partitionType(spec, metadata);
  const options = containerOptions(metadata, header, job);
  const summary = new ManifestSummary(type);
  const entries = summarized(manifest, summary);
  const bytes = await encodeManifest(
    { formatVersion: metadata.formatVersion, partitionType: type, entries, options },
    job,
  );
  const manifestLength = bytes.length;
  await table.io.write(location, bytes, job);

  return {
    manifestPath: location,
    manifestLength,
    partitionSpecId: specId,
    content,
    sequenceNumber: UNASSIGNED_SEQUENCE_NUMBER,
    minSequenceNumber: summary.minSequenceNumber ?? UNASSIGNED_SEQUENCE_NUMBER,
    addedSnapshotId: snapshotId,
    ...summary.counts,
    partitions: summary.partitions(),
  };
}

/** A new manifest as a snapshot with this sequence number lists it. Any other is left as it is. */
export function assignSequenceNumber(manifest: ManifestFile, sequenceNumber: bigint): ManifestFile {
  if (manifest.sequenceNumber !== UNASSIGNED_SEQUENCE_NUMBER) return manifest;
  const min = manifest.minSequenceNumber;
  return { ...manifest, sequenceNumber, minSequenceNumber: min === UNASSIGNED_SEQUENCE_NUMBER ? sequenceNumber : min };
}

/** Old v1 writers left out what is now required. The entries tell it. */
async function withCounts(
  table: TableFiles,
  manifest: ManifestFile,
  snapshotId: bigint,
  job: Job,
): Promise<ManifestFile> {
  const counts = Object.keys(NO_ENTRIES) as (keyof ManifestFile)[];
  if (manifest.addedSnapshotId !== undefined && counts.every((key) => manifest[key] !== undefined)) return manifest;
  const entries = await readManifest(table, manifest, job, { columns: [] });
  const changed = entries.find((entry) => entry.status !== 'existing');
  const summary = new ManifestSummary(
    partitionType(specById(table.metadata, manifest.partitionSpecId), table.metadata),
  );
  for (const entry of entries) summary.add(entry);
  return {
    ...manifest,
    ...summary.counts,
    addedSnapshotId: changed?.snapshotId ?? manifest.addedSnapshotId ?? snapshotId,
    partitions: manifest.partitions ?? summary.partitions(),
  };
}

/** As in Java, existing rows count too, since those from before an upgrade have no ids yet. */
function rowIdsTaken({ addedRowsCount = 0, existingRowsCount = 0 }: ManifestFile): bigint {
  return BigInt(addedRowsCount + existingRowsCount);
}

function assignRowIds({ formatVersion, nextRowId = 0n }: TableMetadata, manifests: ManifestFile[]): ManifestFile[] {
  if (formatVersion < 3) return manifests;
  return manifests.map((manifest) => {
    if (manifest.content !== 'data' || manifest.firstRowId !== undefined) return manifest;
    const firstRowId = nextRowId;
    nextRowId += rowIdsTaken(manifest);
    return { ...manifest, firstRowId };
  });
}

/** The row ids that a snapshot takes, from the manifests that `writeManifestList` was given and those it returned. */
export function rowIdRange(
  { formatVersion, nextRowId = 0n }: TableMetadata,
  given: readonly ManifestFile[],
  written: readonly ManifestFile[],
): Pick<Snapshot, 'firstRowId' | 'addedRows'> {
  if (formatVersion < 3) return {};
  const assigned = written.filter((manifest, i) => manifest.firstRowId !== given[i].firstRowId);
  return { firstRowId: nextRowId, addedRows: assigned.reduce((sum, manifest) => sum + rowIdsTaken(manifest), 0n) };
}

/** Writes a manifest list, and gives its rows as written. */
export async function writeManifestList(table: TableFiles, list: NewManifestList, job: Job): Promise<ManifestFile[]> {
  const { formatVersion, nextRowId = 0n } = table.metadata;
  const { snapshotId, sequenceNumber } = list;
  const counted = await mapFiles(list.manifests, job, (manifest) =>
    withCounts(table, assignSequenceNumber(manifest, sequenceNumber), snapshotId, job),
  );
  const manifests = assignRowIds(table.metadata, counted);
  const header = {
    'snapshot-id': String(snapshotId),
    'parent-snapshot-id': String(list.parentSnapshotId ?? null),
    ...(formatVersion > 1 && { 'sequence-number': String(sequenceNumber) }),
    ...(formatVersion > 2 && { 'first-row-id': String(nextRowId) }),
  };
  const options = containerOptions(table.metadata, header, job);
  await table.io.write(list.location, encodeManifestList({ formatVersion, manifests, options }), job);
  return manifests;
}

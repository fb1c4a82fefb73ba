// Opens any file of a table, or a loose one, as whatever it turns out to be.
import { isGzip } from '../../catalog/metadata-file';
import { readAvro, readAvroHeader } from '../../formats/avro/container';
import { openDataFile, type OpenFile } from '../../formats/data-file';
import { puffinFooterSize } from '../../formats/puffin/container';
import { DELETION_VECTOR_TYPE, isBareVector, readDeletionVector } from '../../formats/puffin/deletion-vector';
import { formatNamed, formatOfHead } from '../../formats/registry';
import type { FileIO } from '../../io/file-io';
import { MemoryIO } from '../../io/memory';
import { readManifest } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { DELETE_FILE_PATH } from '../../scan/metadata-columns';
import { readVector } from '../../scan/vectors';
import { BergyError } from '../../spec/errors';
import { type DataFile, type FileFormat, isVector } from '../../spec/files';
import { currentSchema, currentSnapshot, snapshotById } from '../../spec/metadata';
import type { Snapshot } from '../../spec/model';
import { findField } from '../../spec/schema';
import type { Range, TableFileRef } from '../api/common';
import type { DecodedField, DecodedFile, DecodedRecord, FileRowPage } from '../api/files';
import { findEntry, manifestsOf, type Listed } from '../contents';
import { faultOf, Faults } from '../faults';
import type { Subject } from '../subject';
import { columnName, valueText } from '../wording';
import { avroHeader, avroKind, AvroPresenter, type Surroundings } from './avro';
import { FILE_PURPOSES } from './explanations';
import { metadataHeader, parseDocument, type MetadataDocument } from './metadata';
import { puffinView, vectorFields, vectorRows, type Vector } from './puffin';
import { dataRows, ownRows } from './rows';
import { blockRecord, storedSchema, type CurrentName } from './stored';

export interface OpenedFile {
  readonly decoded: DecodedFile;
  readonly document?: MetadataDocument;
  record?(index: number): DecodedRecord;
  rows?(range: Range, job: Job): Promise<FileRowPage>;
}

type Described = Pick<DecodedFile, 'kind' | 'format' | 'location' | 'bytes'>;

function described(file: Described, rest: Partial<DecodedFile>): DecodedFile {
  const explanation = file.kind
    ? FILE_PURPOSES[file.kind]
    : 'This is not a file that an Iceberg table is known to have.';
  return { ...file, explanation, header: [], hasLines: false, hasRows: false, ...rest };
}

function broken(file: Described, error: unknown, header: DecodedField[] = []): OpenedFile {
  return { decoded: described(file, { header, error: faultOf(error, file.location) }) };
}

function formatByName(path: string): FileFormat {
  const extension = path.slice(path.lastIndexOf('.') + 1);
  return /^puffin$/i.test(extension) ? 'PUFFIN' : (formatNamed(extension) ?? 'PARQUET');
}

/** Enough of an entry to open a file that no manifest describes. */
function unlistedFile(filePath: string, fileSizeInBytes = 0): DataFile {
  return {
    content: 'data',
    filePath,
    fileFormat: 'PARQUET',
    specId: 0,
    partition: [],
    recordCount: -1,
    fileSizeInBytes,
  };
}

async function openJson(file: Described, bytes: Uint8Array): Promise<OpenedFile> {
  const document = await parseDocument(bytes, file.location);
  const header = document.metadata ? metadataHeader(document.metadata) : [];
  return { decoded: described(file, { header, hasLines: true, error: document.error }), document };
}

function openAvro(file: Described, bytes: Uint8Array, around: Surroundings): OpenedFile {
  const header = avroHeader(readAvroHeader(bytes, file.location));
  try {
    const avro = readAvro(bytes, { location: file.location });
    const kind = avroKind(avro);
    if (!kind) {
      throw new BergyError('CORRUPT', `${file.location} is an Avro file, but not a ${file.kind?.replace('-', ' ')}.`);
    }
    const presenter = new AvroPresenter(avro, around);
    const records = { title: kind === 'manifest' ? 'Entries' : 'Manifests', count: avro.records.length };
    return { decoded: described({ ...file, kind }, { header, records }), record: (index) => presenter.record(index) };
  } catch (error) {
    return broken(file, error, header);
  }
}

async function openedRows(
  file: Described,
  opened: OpenFile,
  entry: DecodedField[],
  currentName?: CurrentName,
): Promise<OpenedFile> {
  const description = await opened.stored.describe(valueText);
  const header = [...description.header, storedSchema(opened.stored, currentName), ...entry];
  const records = { title: `${description.blockName}s`, count: description.blocks.length };
  return {
    decoded: described(file, { header, hasRows: true, records }),
    record: (index) => blockRecord(description, index),
    rows: (range, job) => ownRows(opened, range, job),
  };
}

/** `own` is the one vector that was asked for. `bytes` may be that vector alone, with no footer. */
function openPuffin(
  file: Described,
  bytes: Uint8Array,
  table?: Subject,
  own?: Vector,
  entry: DecodedField[] = [],
): OpenedFile {
  const isBare = puffinFooterSize(bytes) === undefined && (own !== undefined || isBareVector(bytes));
  const view = isBare ? undefined : puffinView(bytes, file.location, table && ((id) => columnName(table.metadata, id)));
  const vector = own ?? (isBare ? { dataFile: undefined, runs: readDeletionVector(bytes, file.location) } : undefined);
  const hasRows = vector !== undefined || view!.blobs.some(({ type }) => type === DELETION_VECTOR_TYPE);
  const header = [...(vector ? vectorFields(vector.runs) : []), ...(view?.header ?? []), ...entry];
  const records = view && { title: 'Blobs', count: view.blobs.length };
  return {
    decoded: described({ ...file, kind: hasRows ? 'deletion-vector' : 'statistics' }, { header, hasRows, records }),
    record: view?.record,
    rows: hasRows ? (range) => Promise.resolve(vectorRows(vector ? [vector] : view!.vectors(), range)) : undefined,
  };
}

/** The file's record in its manifest, which is known even if the file itself is lost. */
async function entryFields(
  table: Subject,
  ref: TableFileRef,
  { manifest, dataFile, status }: Listed,
  job: Job,
): Promise<DecodedField[]> {
  const index = (await readManifest(table, manifest, job, { columns: [] })).findIndex(
    (each) =>
      each.status === status &&
      each.dataFile.filePath === dataFile.filePath &&
      each.dataFile.contentOffset === dataFile.contentOffset,
  );
  const link: TableFileRef = {
    table: ref.table,
    kind: 'manifest',
    path: manifest.manifestPath,
    snapshotId: ref.snapshotId,
  };
  const avro = readAvro(await table.io.read(link.path, job), { location: table.resolve(link.path) });
  const children = new AvroPresenter(avro, { table, ref, manifest }).record(index).fields;
  return [
    {
      name: 'manifest entry',
      value: link.path,
      link,
      explanation: 'What the manifest records about this file.',
      children,
    },
  ];
}

async function openContent(table: Subject, ref: TableFileRef, job: Job): Promise<OpenedFile> {
  // The file can be shown though its manifest is broken, and the other way round.
  const quietly = new Faults();
  const entry = await quietly.attempt(findEntry(table, ref, job));
  const fields = (entry && (await quietly.attempt(entryFields(table, ref, entry, job)))) ?? [];
  const dataFile = entry?.dataFile ?? { ...unlistedFile(ref.path), fileFormat: formatByName(ref.path) };
  const file: Described = {
    kind: isVector(dataFile) ? 'deletion-vector' : ref.kind,
    format: dataFile.fileFormat,
    location: table.resolve(ref.path),
    bytes: entry?.dataFile.fileSizeInBytes,
  };
  try {
    if (isVector(dataFile)) {
      const own = entry && { dataFile: dataFile.referencedDataFile, runs: await readVector(table.io, dataFile, job) };
      return openPuffin(file, await table.io.read(ref.path, job), table, own, fields);
    }
    const content = await openDataFile(table.io, dataFile, {});
    const schema = currentSchema(table.metadata);
    const opened = await openedRows(
      file,
      content,
      fields,
      ref.kind === 'position-deletes' ? undefined : (id) => findField(schema, id)?.name ?? null,
    );
    const snapshot = snapshotOfFile(table, ref);
    if (ref.kind !== 'data' || !entry || !snapshot) return opened;
    const rows = async (range: Range, own: Job): Promise<FileRowPage> => {
      const { deleteEntries, ...page } = await dataRows(table, snapshot, entry, content, range, own);
      return page;
    };
    return { ...opened, rows };
  } catch (error) {
    return broken(file, error, fields);
  }
}

function snapshotOfFile({ metadata }: Subject, { snapshotId }: TableFileRef): Snapshot | undefined {
  return snapshotId === undefined ? currentSnapshot(metadata) : snapshotById(metadata, snapshotId);
}

/** Column statistics are in Puffin, and partition statistics in a format for rows. */
async function openStatistics(table: Subject, path: string, job: Job): Promise<OpenedFile> {
  const file: Described = { kind: 'statistics', format: 'UNKNOWN', location: table.resolve(path) };
  try {
    const opened = await openLooseFile(file.location, await table.io.read(path, job), table);
    return { ...opened, decoded: { ...opened.decoded, kind: 'statistics', explanation: FILE_PURPOSES.statistics } };
  } catch (error) {
    return broken(file, error);
  }
}

export async function openTableFile(table: Subject, ref: TableFileRef, job: Job): Promise<OpenedFile> {
  const { kind, path } = ref;
  if (kind === 'statistics') return openStatistics(table, path, job);
  if (kind !== 'metadata' && kind !== 'manifest-list' && kind !== 'manifest') return openContent(table, ref, job);
  let file: Described = { kind, format: kind === 'metadata' ? 'JSON' : 'AVRO', location: table.resolve(path) };
  try {
    const bytes = await table.io.read(path, job);
    file = { ...file, bytes: bytes.length };
    if (kind === 'metadata') return await openJson(file, bytes);
    const listed = kind === 'manifest' ? await manifestsOf(table, snapshotOfFile(table, ref), job, new Faults()) : [];
    return openAvro(file, bytes, { table, ref, manifest: listed.find(({ manifestPath }) => manifestPath === path) });
  } catch (error) {
    return broken(file, error);
  }
}

function sniff(bytes: Uint8Array): DecodedFile['format'] {
  const start = new TextDecoder().decode(bytes.subarray(0, 256));
  if (isGzip(bytes) || /^\s*\{/.test(start)) return 'JSON';
  if (isBareVector(bytes) || start.startsWith('PFA1')) return 'PUFFIN';
  return formatOfHead(bytes) ?? 'UNKNOWN';
}

export async function openLooseFile(name: string, bytes: Uint8Array, table?: Subject): Promise<OpenedFile> {
  const file: Described = { format: sniff(bytes), location: name, bytes: bytes.length };
  try {
    if (file.format === 'JSON') return await openJson({ ...file, kind: 'metadata' }, bytes);
    if (file.format === 'AVRO' && avroKind(readAvroHeader(bytes, name))) return openAvro(file, bytes, {});
    if (file.format === 'PUFFIN') return openPuffin(file, bytes, table);
    if (file.format === 'UNKNOWN') {
      throw new BergyError('UNSUPPORTED', `${name} is not in a format that Iceberg uses.`, {
        hint: 'Drop a metadata file, a manifest list, a manifest, or a Parquet, ORC, Avro or Puffin file.',
      });
    }
    const io: FileIO = new MemoryIO();
    await io.write(name, bytes);
    const content = await openDataFile(
      io,
      { filePath: name, fileSizeInBytes: bytes.length, fileFormat: file.format },
      {},
    );
    const isDeletes = content.stored.fields.some(({ id }) => id === DELETE_FILE_PATH.id);
    return await openedRows({ ...file, kind: isDeletes ? 'position-deletes' : 'data' }, content, []);
  } catch (error) {
    return broken(file, error);
  }
}

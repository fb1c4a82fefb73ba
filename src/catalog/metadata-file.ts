// Metadata files as bytes, plain or gzip.
import type { FileIO, IoContext } from '../io/file-io';
import { deflate, inflate } from '../spec/bytes';
import { BergyError } from '../spec/errors';
import { checkMetadataSize } from '../spec/limits';
import { snapshotById } from '../spec/metadata';
import { parseTableMetadata, serializeTableMetadata } from '../spec/metadata-json';
import type { TableMetadata } from '../spec/model';
import { booleanProperty } from './properties';
import type { Table } from './table';

/** The name says nothing: a server may have inflated the body already. */
export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

function gunzip(bytes: Uint8Array, location: string): Promise<Uint8Array> {
  return inflate(bytes, 'gzip', (size) => checkMetadataSize(size, location)).catch((cause: unknown) => {
    if (cause instanceof BergyError) throw cause;
    throw new BergyError('CORRUPT', `The metadata file ${location} holds damaged gzip data.`, { location, cause });
  });
}

export async function metadataText(bytes: Uint8Array, location: string): Promise<string> {
  checkMetadataSize(bytes.length, location);
  return new TextDecoder().decode(isGzip(bytes) ? await gunzip(bytes, location) : bytes);
}

async function decodeMetadata(bytes: Uint8Array, location: string): Promise<TableMetadata> {
  return parseTableMetadata(await metadataText(bytes, location), location);
}

export async function readMetadata(io: FileIO, location: string, context: IoContext): Promise<TableMetadata> {
  return decodeMetadata(await io.read(location, context), location);
}

/**
 * Takes the snapshots that an earlier version has too from that version. Their JSON is remembered by object, so a
 * commit that follows another tab's need not write the whole history out afresh.
 */
export function sharingWith(earlier: TableMetadata | undefined, metadata: TableMetadata): TableMetadata {
  if (!earlier) return metadata;
  const snapshots = metadata.snapshots.map((snapshot) => {
    const known = snapshotById(earlier, snapshot.snapshotId);
    return known && known.manifestList === snapshot.manifestList ? known : snapshot;
  });
  return { ...metadata, snapshots };
}

export async function encodeMetadata(
  metadata: TableMetadata,
  gzip: boolean = metadata.properties.get('write.metadata.compression-codec')?.toLowerCase() === 'gzip',
): Promise<{ bytes: Uint8Array; extension: string }> {
  const bytes = new TextEncoder().encode(serializeTableMetadata(metadata));
  // A version that could not be read again would lose the table.
  checkMetadataSize(bytes.length);
  return gzip
    ? { bytes: await deflate(bytes, 'gzip'), extension: '.gz.metadata.json' }
    : { bytes, extension: '.metadata.json' };
}

/** Deletes the files that a commit pushed out of the metadata log, if the table asks for that. */
export async function deleteUnloggedMetadata(before: TableMetadata, { metadata, io }: Table): Promise<void> {
  if (!booleanProperty(metadata.properties, 'write.metadata.delete-after-commit.enabled', false)) return;
  const logged = new Set(metadata.metadataLog.map((entry) => entry.metadataFile));
  const unlogged = before.metadataLog.filter((entry) => !logged.has(entry.metadataFile));
  await Promise.allSettled(unlogged.map((entry) => io.delete(entry.metadataFile)));
}

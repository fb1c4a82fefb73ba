// The Puffin file: blobs, and a footer in JSON that says what they are.
import { version } from '../../../package.json';
import { BergyError } from '../../spec/errors';
import { parseJson, stringifyJson, type JsonNode } from '../../spec/json';
import type { BlobMetadata, Properties } from '../../spec/model';
import { compareBytes } from '../../spec/values';
import { damaged } from '../bytes/damage';
import { decodeUtf8, encodeUtf8 } from '../bytes/utf8';
import { ByteWriter } from '../bytes/writer';
import { compress, decompress, type PuffinCodec } from './codecs';

const MAGIC = encodeUtf8('PFA1');
/** The payload's size, the flags and the magic. */
const TRAILER_SIZE = 12;
const FOOTER_COMPRESSED = 1;

export interface StoredBlob extends BlobMetadata {
  readonly offset: number;
  /** As stored, after compression. */
  readonly length: number;
  readonly compressionCodec?: string;
}

export interface PuffinFooter {
  readonly blobs: readonly StoredBlob[];
  readonly properties: Properties;
}

export interface NewBlob extends BlobMetadata {
  readonly bytes: Uint8Array;
  readonly compressionCodec?: PuffinCodec;
}

export interface WrittenPuffin {
  readonly bytes: Uint8Array;
  readonly blobs: readonly StoredBlob[];
  /** With both of its magic numbers, as `file-footer-size-in-bytes` counts it. */
  readonly footerSize: number;
}

function hasMagicAt(bytes: Uint8Array, at: number): boolean {
  return at >= 0 && compareBytes(bytes.subarray(at, at + MAGIC.length), MAGIC) === 0;
}

/** How many of a file's last bytes `readPuffinFooter` needs, or undefined if these bytes do not end a Puffin file. */
export function puffinFooterSize(tail: Uint8Array): number | undefined {
  if (tail.length < TRAILER_SIZE || !hasMagicAt(tail, tail.length - MAGIC.length)) return undefined;
  const payloadSize = new DataView(tail.buffer, tail.byteOffset).getUint32(tail.length - TRAILER_SIZE, true);
  return MAGIC.length + payloadSize + TRAILER_SIZE;
}

function readBlobMetadata(node: JsonNode): StoredBlob {
  const [offset, length] = [node.get('offset').int(), node.get('length').int()];
  if (offset < 0 || length < 0) throw node.invalid('has a negative offset or length');
  return {
    type: node.get('type').string(),
    fields: node
      .get('fields')
      .items()
      .map((id) => id.int()),
    snapshotId: node.get('snapshot-id').long(),
    sequenceNumber: node.get('sequence-number').long(),
    offset,
    length,
    compressionCodec: node.optional('compression-codec')?.string(),
    properties: node.optional('properties')?.stringMap() ?? new Map(),
  };
}

/** Errors in JSON are whole sentences, and `damaged` takes a reason. */
function parseFooter(payload: Uint8Array): PuffinFooter {
  try {
    const root = parseJson(decodeUtf8(payload), 'footer');
    const blobs = root.get('blobs').items().map(readBlobMetadata);
    return { blobs, properties: root.optional('properties')?.stringMap() ?? new Map() };
  } catch (cause) {
    const { message } = cause as Error;
    throw new BergyError('CORRUPT', message.charAt(0).toLowerCase() + message.slice(1).replace(/\.$/, ''), { cause });
  }
}

/** `tail` is the whole file, or enough of its end. */
export function readPuffinFooter(tail: Uint8Array, location?: string): PuffinFooter {
  try {
    const size = puffinFooterSize(tail);
    if (size === undefined) throw new BergyError('CORRUPT', 'it does not end with PFA1');
    if (!hasMagicAt(tail, tail.length - size)) throw new BergyError('CORRUPT', 'its footer does not start with PFA1');
    const flags = new DataView(tail.buffer, tail.byteOffset).getUint32(tail.length - 8, true);
    if (flags > FOOTER_COMPRESSED) throw new BergyError('CORRUPT', 'its footer has flags that the spec reserves');
    const payload = tail.subarray(MAGIC.length - size, -TRAILER_SIZE);
    return parseFooter(flags === FOOTER_COMPRESSED ? decompress('lz4', payload) : payload);
  } catch (error) {
    throw damaged('Puffin file', error, location);
  }
}

/** A blob's plain bytes, from the whole file. */
export function readBlob(file: Uint8Array, blob: StoredBlob, location?: string): Uint8Array {
  try {
    const stored = file.subarray(blob.offset, blob.offset + blob.length);
    if (stored.length < blob.length) throw new BergyError('CORRUPT', 'a blob lies beyond its end');
    return blob.compressionCodec === undefined ? stored : decompress(blob.compressionCodec, stored);
  } catch (error) {
    throw damaged('Puffin file', error, location);
  }
}

function blobToJson(blob: StoredBlob): object {
  return {
    type: blob.type,
    fields: blob.fields,
    'snapshot-id': blob.snapshotId,
    'sequence-number': blob.sequenceNumber,
    offset: blob.offset,
    length: blob.length,
    'compression-codec': blob.compressionCodec,
    properties: blob.properties.size > 0 ? blob.properties : undefined,
  };
}

/** The footer is left plain, as Java leaves it. */
export async function writePuffin(newBlobs: readonly NewBlob[]): Promise<WrittenPuffin> {
  const writer = new ByteWriter();
  writer.put(MAGIC);
  const blobs: StoredBlob[] = [];
  for (const { bytes, ...metadata } of newBlobs) {
    const stored = metadata.compressionCodec ? await compress(metadata.compressionCodec, bytes) : bytes;
    blobs.push({ ...metadata, offset: writer.length, length: stored.length });
    writer.put(stored);
  }
  const properties = { 'created-by': `Bergy version ${version}` };
  const payload = encodeUtf8(stringifyJson({ blobs: blobs.map(blobToJson), properties }));
  writer.put(MAGIC);
  writer.put(payload);
  writer.uint32(payload.length);
  writer.uint32(0);
  writer.put(MAGIC);
  return { bytes: writer.finish(), blobs, footerSize: MAGIC.length + payload.length + TRAILER_SIZE };
}

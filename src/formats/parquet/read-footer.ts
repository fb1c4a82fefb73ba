// Parses FileMetaData. The numbers are those of parquet.thrift.
import { BergyError } from '../../spec/errors';
import { compareBytes } from '../../spec/values';
import { damaged } from '../bytes/damage';
import { decodeUtf8, encodeUtf8 } from '../bytes/utf8';
import { leavesOf } from '../stored';
import { MAGIC, type ColumnChunk, type Footer, type LeafNode, type RowGroup, type Statistics } from './model';
import { readSchema } from './read-schema';
import { readThrift, type ThriftStruct } from './thrift';

const ENCRYPTED_MAGIC = encodeUtf8('PARE');
/** The footer's length and the magic. */
const TRAILER_SIZE = 8;

function encrypted(): BergyError {
  return new BergyError('UNSUPPORTED', 'The Parquet file is encrypted, and Bergy does not read encrypted files.');
}

function count(value: unknown): number {
  if (Number.isSafeInteger(value) && (value as number) >= 0) return value as number;
  throw new BergyError('CORRUPT', 'its footer has an impossible size or count');
}

function readStatistics(raw: ThriftStruct, leaf: LeafNode, typeOrdered: boolean): Statistics {
  const nullCount = (raw[3] as number) >= 0 ? (raw[3] as number) : undefined;
  if (leaf.physical === 'INT96') return {};
  if (typeOrdered && raw[5] && raw[6]) return { nullCount, max: raw[5] as Uint8Array, min: raw[6] as Uint8Array };
  // The older pair of bounds was compared as signed numbers or signed bytes, whatever the type.
  const signed = !leaf.physical.endsWith('BYTE_ARRAY') && leaf.annotation?.kind !== 'unsigned';
  return signed ? { nullCount, max: raw[1] as Uint8Array, min: raw[2] as Uint8Array } : { nullCount };
}

function readChunk(raw: ThriftStruct, leaf: LeafNode, typeOrdered: boolean): ColumnChunk {
  const meta = raw[3] as ThriftStruct | undefined;
  if (!meta) throw new BergyError('CORRUPT', `its footer does not describe column ${leaf.name}`);
  const data = count(meta[9]);
  // Some writers say 0 for a page that is absent.
  const dictionary = meta[11] as number;
  const start = dictionary > 0 && (dictionary < data || data === 0) ? dictionary : data;
  const [index, indexSize] = [raw[4] as number, raw[5] as number];
  return {
    codec: count(meta[4]),
    encodings: (meta[2] as number[]).map(count),
    valueCount: count(meta[5]),
    start,
    dictionarySize: Math.max(0, data - start),
    size: count(meta[7]),
    uncompressedSize: count(meta[6]),
    statistics: meta[12] ? readStatistics(meta[12] as ThriftStruct, leaf, typeOrdered) : undefined,
    offsetIndex: index > 0 && indexSize > 0 ? { start: index, end: index + indexSize } : undefined,
  };
}

function readFileMetadata(raw: ThriftStruct): Footer {
  if (raw[8]) throw encrypted();
  if (!Array.isArray(raw[2]) || !Array.isArray(raw[4])) throw new BergyError('CORRUPT', 'its footer is incomplete');
  const fields = readSchema(raw[2] as ThriftStruct[]);
  const leaves = leavesOf(fields);
  const orders = (raw[7] ?? []) as ThriftStruct[];
  const rowGroups = (raw[4] as ThriftStruct[]).map((group): RowGroup => {
    const chunks = (group[1] as ThriftStruct[]).map((chunk, i) => readChunk(chunk, leaves[i], Boolean(orders[i]?.[1])));
    const rowCount = count(group[3]);
    if (chunks.length !== leaves.length || chunks.some((chunk) => chunk.valueCount < rowCount)) {
      throw new BergyError('CORRUPT', 'a row group does not match its columns');
    }
    return { rowCount, chunks };
  });
  return { fields, rowGroups, createdBy: raw[6] ? decodeUtf8(raw[6] as Uint8Array) : undefined };
}

/** How many of a file's last bytes `readFooter` needs, or undefined if these bytes do not end a Parquet file. */
export function footerSize(tail: Uint8Array): number | undefined {
  if (tail.length < TRAILER_SIZE) return undefined;
  const magic = tail.subarray(-MAGIC.length);
  if (compareBytes(magic, ENCRYPTED_MAGIC) === 0) return TRAILER_SIZE;
  if (compareBytes(magic, MAGIC) !== 0) return undefined;
  return new DataView(tail.buffer, tail.byteOffset).getUint32(tail.length - TRAILER_SIZE, true) + TRAILER_SIZE;
}

export function readFooter(tail: Uint8Array, location?: string): Footer {
  try {
    const size = footerSize(tail);
    if (size === undefined) throw new BergyError('CORRUPT', 'it does not end with PAR1');
    if (compareBytes(tail.subarray(-MAGIC.length), ENCRYPTED_MAGIC) === 0) throw encrypted();
    if (size > tail.length) throw new BergyError('CORRUPT', 'its footer is longer than the file');
    return readFileMetadata(readThrift(tail.subarray(-size, -TRAILER_SIZE)));
  } catch (error) {
    throw damaged('Parquet file', error, location);
  }
}

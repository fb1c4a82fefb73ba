// The deletion-vector-v1 blob: a length, a magic number, a Roaring bitmap and a checksum. Only the bitmap is little-endian.
import { BergyError } from '../../spec/errors';
import { damaged } from '../bytes/damage';
import { ByteReader } from '../bytes/reader';
import { ByteWriter } from '../bytes/writer';
import { crc32 } from '../compression/crc32';
import { readRoaring, writeRoaring, type Runs } from './roaring';

export const DELETION_VECTOR_TYPE = 'deletion-vector-v1';
const MAGIC = 0xd1d33964;

/** Whether bytes start as a vector does that has no Puffin file around it. */
export function isBareVector(bytes: Uint8Array): boolean {
  return bytes.length >= 8 && new ByteReader(bytes.subarray(4)).uint32(false) === MAGIC;
}

export function readDeletionVector(blob: Uint8Array, location?: string): Runs {
  try {
    const outer = new ByteReader(blob);
    if (outer.uint32(false) !== blob.length - 8) throw new BergyError('CORRUPT', 'its length is not the recorded one');
    const body = new ByteReader(outer.take(blob.length - 8));
    if (body.uint32(false) !== MAGIC) throw new BergyError('CORRUPT', 'it does not start with the magic number');
    if (outer.uint32(false) !== crc32(body.bytes)) throw new BergyError('CORRUPT', 'it fails its checksum');
    return readRoaring(body);
  } catch (error) {
    throw damaged(location ? 'deletion vector in' : 'deletion vector', error, location);
  }
}

export function writeDeletionVector(runs: Runs): Uint8Array {
  const writer = new ByteWriter();
  writer.uint32(MAGIC, false);
  writeRoaring(writer, runs);
  const body = writer.finish();
  writer.uint32(body.length, false);
  writer.put(body);
  writer.uint32(crc32(body), false);
  return writer.finish();
}

// One LZ4 frame that states the size of its content, as Puffin demands.
import { BergyError } from '../../spec/errors';
import { checkUnpacked } from '../../spec/limits';
import { ByteReader } from '../bytes/reader';
import { ByteWriter } from '../bytes/writer';
import { compressLz4Block, decompressLz4Block } from '../compression/lz4';

const MAGIC = 0x184d2204;
const FLAGS = { version: 0x40, independent: 0x20, blockSums: 0x10, size: 0x08, contentSum: 0x04, dictionary: 0x01 };
const STORED = 2 ** 31;
const BLOCK_SIZE = 4 * 2 ** 20;
const BLOCK_SIZE_CODE = 0x70;
/** One more byte makes a match at most this much longer. */
const MAX_RATIO = 255;

const [P1, P2, P3, P4, P5] = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f, 0x165667b1];
const rotate = (value: number, by: number): number => (value << by) | (value >>> (32 - by));

function xxHash32(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let [at, hash] = [0, P5];
  if (bytes.length >= 16) {
    const lanes = [P1 + P2, P2, 0, -P1];
    for (const end = bytes.length - (bytes.length % 16); at < end; at += 4) {
      const lane = (at >> 2) & 3;
      lanes[lane] = Math.imul(rotate(lanes[lane] + Math.imul(view.getInt32(at, true), P2), 13), P1);
    }
    hash = rotate(lanes[0], 1) + rotate(lanes[1], 7) + rotate(lanes[2], 12) + rotate(lanes[3], 18);
  }
  hash += bytes.length;
  for (; at + 4 <= bytes.length; at += 4)
    hash = Math.imul(rotate(hash + Math.imul(view.getInt32(at, true), P3), 17), P4);
  for (; at < bytes.length; at++) hash = Math.imul(rotate(hash + Math.imul(bytes[at], P5), 11), P1);
  hash = Math.imul(hash ^ (hash >>> 15), P2);
  hash = Math.imul(hash ^ (hash >>> 13), P3);
  return (hash ^ (hash >>> 16)) >>> 0;
}

const headerSum = (descriptor: Uint8Array): number => (xxHash32(descriptor) >> 8) & 0xff;
function check(holds: boolean, fault: string): void {
  if (!holds) throw new BergyError('CORRUPT', `an LZ4 frame ${fault}`);
}

export function decompressLz4Frame(bytes: Uint8Array): Uint8Array {
  const reader = new ByteReader(bytes);
  check(reader.uint32() === MAGIC, 'lacks its magic number');
  const [flags] = reader.take(2);
  check(
    (flags & (0xc0 | FLAGS.size | FLAGS.dictionary)) === (FLAGS.version | FLAGS.size),
    'is not of the kind that Puffin allows',
  );
  const size = reader.uint32() + reader.uint32() * 2 ** 32;
  check(headerSum(bytes.subarray(4, reader.pos)) === reader.byte(), 'fails its checksum');
  check(size <= MAX_RATIO * reader.remaining, 'claims more than it can hold');
  checkUnpacked(size, 'block');
  const plain = new Uint8Array(size);
  let at = 0;
  for (let header = reader.uint32(); header !== 0; header = reader.uint32()) {
    const block = reader.take(header % STORED);
    if (flags & FLAGS.blockSums) check(reader.uint32() === xxHash32(block), 'fails its checksum');
    if (header < STORED) {
      at = decompressLz4Block(block, plain, at);
    } else {
      check(at + block.length <= size, 'holds more than it claims');
      plain.set(block, at);
      at += block.length;
    }
  }
  check(at === size, 'holds less than it claims');
  if (flags & FLAGS.contentSum) check(reader.uint32() === xxHash32(plain), 'fails its checksum');
  return plain;
}

export function compressLz4Frame(plain: Uint8Array): Uint8Array {
  const writer = new ByteWriter();
  writer.byte(FLAGS.version | FLAGS.independent | FLAGS.size | FLAGS.contentSum);
  writer.byte(BLOCK_SIZE_CODE);
  writer.uint32(plain.length);
  writer.uint32(0);
  const descriptor = writer.finish();
  writer.uint32(MAGIC);
  writer.put(descriptor);
  writer.byte(headerSum(descriptor));
  for (let start = 0; start < plain.length; start += BLOCK_SIZE) {
    const part = plain.subarray(start, start + BLOCK_SIZE);
    const packed = compressLz4Block(part);
    const shrinks = packed.length < part.length;
    writer.uint32(shrinks ? packed.length : STORED + part.length);
    writer.put(shrinks ? packed : part);
  }
  writer.uint32(0);
  writer.uint32(xxHash32(plain));
  return writer.finish();
}

import { describe, expect, it } from 'vitest';
import { encodeUtf8 } from '../../../../src/formats/bytes/utf8';
import { crc32 } from '../../../../src/formats/compression/crc32';
import { readBlob, readPuffinFooter, writePuffin, type NewBlob } from '../../../../src/formats/puffin/container';
import { readDeletionVector, writeDeletionVector } from '../../../../src/formats/puffin/deletion-vector';
import { compressLz4Frame } from '../../../../src/formats/puffin/lz4-frame';
import { cardinalityOf, runsOf } from '../../../../src/formats/puffin/roaring';
import { positionsOf } from '../../../../src/scan/vectors';
import { seededRandom, type Random } from '../../../support/random';

const SEEDS = Array.from({ length: Number(process.env.PUFFIN_SEEDS ?? 3) }, (_, i) => i + 1);
const hex = (text: string) => new Uint8Array(Buffer.from(text, 'hex'));

/** Stretches that suit each kind of container, some across the edge of a container or of 32 bits. */
function randomPositions(random: Random) {
  const stretches = random.times(0, 6, () => {
    const start =
      random.int(3) * 2 ** 32 + random.int(4) * 2 ** 16 + random.pick([0, 65_000, 2 ** 32 - 2 ** 18 + 65_000]);
    const [count, step] = random.pick([
      [1, 1],
      [20, 7],
      [4096, 2],
      [4097, 2],
      [3000, 1],
    ]);
    return Array.from({ length: count }, (_, i) => start + i * step);
  });
  return Float64Array.from(stretches.flat()).sort();
}

function randomBlobs(random: Random): NewBlob[] {
  return random.times(1, 3, (i) => ({
    type: `kind "${i}" é`,
    fields: random.times(0, 2, () => random.int(2 ** 31)),
    snapshotId: 2n ** 63n - BigInt(1 + random.int(99)),
    sequenceNumber: BigInt(random.int(9) - 1),
    properties: new Map(random.times(0, 2, (n) => [`key ${n}`, String(random.int(99))])),
    compressionCodec: random.pick([undefined, 'lz4', 'zstd'] as const),
    bytes: Uint8Array.from(random.times(0, 300, () => random.int(random.pick([1, 1, 1, 256])))),
  }));
}

function mutate(random: Random, bytes: Uint8Array) {
  const copy = bytes.slice(0, random.chance(0.15) ? random.int(bytes.length) : undefined);
  // Lengths and counts lie near the ends.
  const near = random.int(Math.min(64, copy.length));
  const at = random.pick([near, copy.length - 1 - near, random.int(copy.length)]);
  return copy.fill(random.pick([0, 0x7f, 0xff, random.int(256)]), at, at + random.pick([1, 1, 4]));
}

/** Puts the length and the checksum right, so that the damage reaches the bitmap's reader. */
function resealed(blob: Uint8Array) {
  if (blob.length < 12) return blob;
  const view = new DataView(blob.buffer);
  view.setUint32(0, blob.length - 8);
  view.setUint32(blob.length - 4, crc32(blob.subarray(4, -4)));
  return blob;
}

/** A decoder that trips over its input, and does not refuse it, leaves a TypeError or RangeError as the cause. */
function outcomeOf(read: () => unknown) {
  try {
    read();
    return 'read';
  } catch (error: any) {
    expect(error).toMatchObject({ code: expect.stringMatching(/^(CORRUPT|UNSUPPORTED)$/), location: 'f.puffin' });
    expect(error.message).not.toMatch(/allocation|array length/i);
    return 'refused';
  }
}

function withCompressedFooter(frame: Uint8Array) {
  const size = new Uint8Array(Uint32Array.of(frame.length).buffer);
  return new Uint8Array([...encodeUtf8('PFA1PFA1'), ...frame, ...size, 1, 0, 0, 0, ...encodeUtf8('PFA1')]);
}

describe.each(SEEDS)('seed %i', (seed) => {
  it('reads back the positions of a vector', () => {
    const random = seededRandom(seed);
    for (let round = 0; round < 15; round++) {
      const positions = randomPositions(random);
      const runs = readDeletionVector(writeDeletionVector(runsOf(positions)));
      expect(positionsOf(runs, Infinity, '').join()).toBe([...new Set(positions)].join());
    }
  });

  it('reads back the blobs of a file, from its footer alone', async () => {
    const random = seededRandom(seed);
    for (let round = 0; round < 15; round++) {
      const blobs = randomBlobs(random);
      const { bytes, footerSize } = await writePuffin(blobs);
      const read = readPuffinFooter(bytes.slice(-footerSize)).blobs;
      expect(read.map(({ offset, length, ...blob }, i) => ({ ...blob, bytes: readBlob(bytes, read[i]) }))).toEqual(
        blobs,
      );
    }
  });

  it('reads a damaged vector or refuses it, and never overlooks damage that its checksum covers', () => {
    const random = seededRandom(seed);
    const outcomes = new Set<string>();
    for (let round = 0; round < 8; round++) {
      const blob = writeDeletionVector(runsOf(randomPositions(random)));
      for (let i = 0; i < 40; i++) {
        const damaged = mutate(random, blob);
        const isSame = Buffer.from(damaged).equals(blob);
        expect(outcomeOf(() => readDeletionVector(damaged, 'f.puffin'))).toBe(isSame ? 'read' : 'refused');
        outcomes.add(outcomeOf(() => positionsOf(readDeletionVector(resealed(damaged), 'f.puffin'), 1000, 'f.puffin')));
      }
    }
    expect([...outcomes].sort()).toEqual(['read', 'refused']);
  });

  it('reads a damaged file or refuses it', async () => {
    const random = seededRandom(seed);
    const outcomes = new Set<string>();
    const files = [withCompressedFooter(compressLz4Frame(encodeUtf8(`{"blobs":[${' '.repeat(99)}]}`)))];
    while (files.length < 8) files.push((await writePuffin(randomBlobs(random))).bytes as Uint8Array<ArrayBuffer>);
    for (let i = 0; i < 500; i++) {
      const file = mutate(random, random.pick(files));
      outcomes.add(
        outcomeOf(() => readPuffinFooter(file, 'f.puffin').blobs.map((blob) => readBlob(file, blob, 'f.puffin'))),
      );
    }
    expect([...outcomes].sort()).toEqual(['read', 'refused']);
  });
});

it('reads a footer that the reference LZ4 tool compressed, in linked blocks with checksums', () => {
  const frame = hex(
    '04224d185c40a5380100000000003a2f010000ff157b22626c6f6273223a5b5d2c2270726f70657274696573223a7b226e6f7465223a2261620200' +
      `${'ff'.repeat(256)}c4506261626162c5286cef420000000fde${'ff'.repeat(57)}c5506162227d7dde25f85d0000000015ca2354`,
  );
  expect(readPuffinFooter(withCompressedFooter(frame)).properties.get('note')).toBe('ab'.repeat(40_000));
  frame[30] ^= 1;
  expect(() => readPuffinFooter(withCompressedFooter(frame), 'f.puffin')).toThrow(
    /f\.puffin is damaged: .* fails its checksum/,
  );
});

it('names a codec that Puffin does not have', async () => {
  const { bytes, blobs } = await writePuffin(randomBlobs(seededRandom(1)));
  expect(() => readBlob(bytes, { ...blobs[0], compressionCodec: 'brotli' })).toThrow('codec brotli is not supported');
});

it('does not list more positions than the data file can have', () => {
  const runs = readDeletionVector(writeDeletionVector(Float64Array.of(0, 2 ** 29)));
  expect(cardinalityOf(runs)).toBe(2 ** 29);
  expect(() => positionsOf(runs, 10, 'f.puffin')).toThrow(
    expect.objectContaining({ code: 'CORRUPT', location: 'f.puffin' }),
  );
});

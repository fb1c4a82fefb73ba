import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { readBlob, readPuffinFooter } from '../../../src/formats/puffin/container';
import { readDeletionVector, writeDeletionVector } from '../../../src/formats/puffin/deletion-vector';
import { cardinalityOf } from '../../../src/formats/puffin/roaring';
import { toHex } from '../../../src/spec/text';
import type { Kind } from './kind';

function checkContainer(bytes: Uint8Array, expected: any) {
  const { blobs, properties } = readPuffinFooter(bytes, expected.file);
  assert.deepEqual(Object.fromEntries(properties), expected.footer.properties ?? {});
  const described = expected.footer.blobs.map((blob: any) => ({
    type: blob.type,
    fields: blob.fields,
    snapshotId: BigInt(blob['snapshot-id']),
    sequenceNumber: BigInt(blob['sequence-number']),
    offset: blob.offset,
    length: blob.length,
    compressionCodec: blob['compression-codec'],
    properties: new Map(Object.entries(blob.properties ?? {})),
  }));
  assert.deepEqual(blobs, described);
  assert.deepEqual(
    blobs.map((blob) => toHex(readBlob(bytes, blob))),
    expected.blobs,
  );
}

function checkVector(bytes: Uint8Array, expected: any) {
  const runs = readDeletionVector(bytes, expected.file);
  assert.equal(cardinalityOf(runs), expected.cardinality);
  assert.deepEqual(
    [...runs],
    expected.ranges.flatMap(([first, last]: string[]) => [Number(first), Number(last) + 1]),
  );
  assert.equal(toHex(writeDeletionVector(runs)), toHex(bytes), 'Written again, it differs from what Java wrote.');
}

export const puffin: Kind = (folder) => {
  const read = (name: string) => readFileSync(path.join(folder, name));
  return JSON.parse(read('cases.json').toString()).map((expected: any) => ({
    name: expected.file,
    check: () => (expected.kind === 'puffin' ? checkContainer : checkVector)(read(expected.file), expected),
  }));
};

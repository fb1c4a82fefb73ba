import { describe, expect, it } from 'vitest';
import { decodeBlock, fetchBlocks } from '../../../../src/formats/data-file';
import { Input } from '../../../../src/formats/orc/input';
import { FOOTER, POSTSCRIPT } from '../../../../src/formats/orc/messages';
import { decodeMessage, encodeMessage, type Decoded } from '../../../../src/formats/orc/protobuf';
import { leavesOf } from '../../../../src/formats/stored';
import { concatBytes } from '../../../../src/spec/bytes';
import { BergyError } from '../../../../src/spec/errors';
import { fixture } from '../../../support/data-files';
import { openOrc, ORC_LOCATION, orcRows, ownProjections } from '../../../support/orc';
import { seededRandom } from '../../../support/random';

const MUTATIONS = Number(process.env.MUTATIONS ?? 120);

/** An uncompressed file with other claims in its postscript and footer. */
function edited(
  name: string,
  postscript: Decoded<typeof POSTSCRIPT>,
  edit = (footer: Decoded<typeof FOOTER>) => footer,
) {
  const bytes = fixture(name);
  const end = bytes.length - 1 - bytes.at(-1)!;
  const before = decodeMessage(POSTSCRIPT, bytes.subarray(end, -1));
  const start = end - before.footerLength!;
  const footer = encodeMessage(FOOTER, edit(decodeMessage(FOOTER, bytes.subarray(start, end))));
  const after = encodeMessage(POSTSCRIPT, { ...before, footerLength: footer.length, ...postscript });
  return concatBytes([bytes.subarray(0, start), footer, after, Uint8Array.of(after.length)]);
}

async function useAllOf(bytes: Uint8Array) {
  const file = await openOrc(bytes);
  for await (const block of file.stored.blocks()) {
    for (const leaf of leavesOf(file.stored.fields)) block.stats(leaf, file.stored.typeOf(leaf));
  }
  for (const block of (await file.stored.describe(() => '')).blocks) block.details();
  for await (const block of fetchBlocks(file, ownProjections(file))) {
    await decodeBlock(block);
    await decodeBlock({ ...block, offset: block.rowCount - 1, rowCount: 1 });
  }
}

it.each(['uncompressed', 'zlib', 'snappy', 'lz4', 'zstd'])(
  'ends in a result or a typed error for a mutated %s file',
  async (codec) => {
    const random = seededRandom(codec.length);
    const original = fixture(`${codec}.orc`);
    let refused = 0;
    for (let run = 0; run < MUTATIONS; run++) {
      const bytes = original.slice();
      const span = random.pick([30, 1500, bytes.length, bytes.length]);
      random.times(
        1,
        4,
        () => (bytes[bytes.length - 1 - random.int(span)] = random.pick([0, 0x7f, 0xff, random.int(256)])),
      );
      await useAllOf(bytes).catch((error) => {
        expect(error, `run ${run}`).toBeInstanceOf(BergyError);
        expect(['CORRUPT', 'UNSUPPORTED', 'LIMIT']).toContain(error.code);
        expect(error.location).toBe(ORC_LOCATION);
        refused++;
      });
    }
    expect(refused).toBeGreaterThan(MUTATIONS / 4);
  },
);

describe('a bad file', () => {
  const corrupt = { code: 'CORRUPT', message: expect.stringContaining(ORC_LOCATION) };

  it('is CORRUPT wherever it is cut', async () => {
    const bytes = fixture('stripes.orc');
    for (let length = 0; length < bytes.length; length += 7) {
      await expect(orcRows(bytes.subarray(0, length))).rejects.toMatchObject(corrupt);
      await expect(orcRows(bytes.subarray(length + 4))).rejects.toMatchObject(corrupt);
    }
  });

  it('is not believed about its lengths', async () => {
    await expect(orcRows(edited('stripes.orc', { footerLength: 2 ** 40 }))).rejects.toMatchObject(corrupt);
    const numberOfRows = 2_000_000_000;
    const inflated = edited('uncompressed.orc', {}, (footer) => ({
      ...footer,
      numberOfRows,
      stripes: [{ ...footer.stripes![0], numberOfRows }],
    }));
    await expect(orcRows(inflated)).rejects.toMatchObject(corrupt);
  });

  it.each([
    ['BROTLI', edited('stripes.orc', { compression: 6 })],
    ['version 2.0', edited('stripes.orc', { version: [2, 0] })],
    [
      'encrypted',
      edited('stripes.orc', {}, (footer) => ({ ...footer, encryption: { variants: [Uint8Array.of(8, 1)] } })),
    ],
  ])('is UNSUPPORTED by name: %s', async (name, bytes) => {
    await expect(orcRows(bytes)).rejects.toMatchObject({ code: 'UNSUPPORTED', message: expect.stringContaining(name) });
  });

  it('is LIMIT if a stream unpacks to more than 512 MiB', () => {
    const chunk = new Uint8Array(512 * 1024 * 1024 + 1);
    const stream = new Input(Uint8Array.of(2, 0, 0, 0), () => chunk);
    expect(() => stream.takeRest()).toThrow(expect.objectContaining({ code: 'LIMIT' }));
  });
});

it.each([
  ['trusts', 1, 0],
  ['passes over', 0, undefined],
])('%s the statistics of Java writer version %i', async (_, writerVersion, lower) => {
  const { stored } = await openOrc(edited('stripes.orc', { writerVersion }, (footer) => ({ ...footer, writer: 0 })));
  const [first] = stored.blocks() as any[];
  expect(first.stats(stored.fields[0], { kind: 'int' }).lower).toBe(lower);
});

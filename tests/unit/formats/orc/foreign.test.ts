// Files from ORC's C++ library, which tests/fixtures/formats/generate-orc.py describes.
import { describe, expect, it } from 'vitest';
import { rowsOf } from '../../../../src/formats/columns/batch';
import { decodeBlock, fetchBlocks } from '../../../../src/formats/data-file';
import type { StripeLayout } from '../../../../src/formats/orc/stripe-plan';
import { leavesOf } from '../../../../src/formats/stored';
import { parseIsoTimestamp } from '../../../../src/spec/text';
import { field, fixture, memoryTable, writeRows } from '../../../support/data-files';
import { openOrc, orcRows, ownProjections } from '../../../support/orc';

const ROWS = Array.from({ length: 700 }, (_, i) =>
  [
    i % 3 === 0,
    Math.floor(i / 5) - 100,
    0 - Math.floor(i / 5),
    1000 - i * i,
    BigInt(((i * i * 7919) % 211) - 100 + (i % 97 === 5 ? 2 ** 45 : 0)),
    [-(2n ** 63n), 2n ** 63n - 1n, 2n ** 40n][i % 3],
    (i % 4) / 4,
    -(i % 3) / 8 - 1,
    ['', 'é😀', 'iceberg'][i % 3],
    `r${i}`,
    new Uint8Array(i % 3).fill(255),
    1000 * i - 300_000,
    BigInt((i - 350) * 86_400_000_000 + (i % 3) * 500_010),
    1_700_000_000_000_000n + BigInt(i),
    BigInt(50 * i - 999),
    BigInt((i % 3) - 1) * (10n ** 38n - 1n),
    [i, null].slice(0, i % 3),
    [['k', i % 2 === 0]].slice(0, (i % 2) + (i % 3)),
    [i % 2 ? i : null],
  ].map((value) => (i % 7 === 6 ? null : value)),
);

async function firstBlock(bytes: Uint8Array) {
  const file = await openOrc(bytes);
  const block = (await fetchBlocks(file, ownProjections(file)).next()).value!;
  return { ...block, layout: block.layout as StripeLayout };
}

describe.each(['uncompressed', 'zlib', 'snappy', 'lz4', 'zstd'])('%s', (codec) => {
  it('gives every type and encoding', async () => {
    expect(await orcRows(fixture(`${codec}.orc`))).toEqual(ROWS);
  });

  it.each([250, 0])('gives any slice of a stripe, with a row index stride of %i', async (rowIndexStride) => {
    const block = await firstBlock(fixture(`${codec}.orc`));
    for (const offset of [1, 250, 333, 690]) {
      const slice = { ...block, layout: { ...block.layout, rowIndexStride }, offset, rowCount: 10 };
      expect(rowsOf(await decodeBlock(slice))).toEqual(ROWS.slice(offset, offset + 10));
    }
  });
});

it('goes to a slice by the row index, without decoding the rows before it', async () => {
  const block = await firstBlock(fixture('uncompressed.orc'));
  const { part, start } = block.layout.columns.get(15)!.streams.DATA!;
  block.parts[part].fill(0xff, start, start + 100);
  await expect(decodeBlock(block)).rejects.toThrow('a decimal is malformed');
  expect(rowsOf(await decodeBlock({ ...block, offset: 500, rowCount: 200 }))).toEqual(ROWS.slice(500));
});

it('takes bounds from the statistics that hold every value', async () => {
  const { stored } = await openOrc(fixture('zstd.orc'));
  const bounded: string[] = [];
  for await (const block of stored.blocks()) {
    for (const [i, leaf] of leavesOf(stored.fields).slice(0, 16).entries()) {
      const { nullCount, lower, upper } = block.stats(leaf, stored.typeOf(leaf));
      expect(nullCount).toBe(100);
      if (lower === undefined) continue;
      bounded.push(leaf.name);
      expect(ROWS.filter(({ [i]: value }) => value !== null && (value < lower || value > upper!))).toEqual([]);
    }
  }
  expect(bounded).toHaveLength(15);
});

describe("the writer's time zone", () => {
  /** Reads, as if written in the zone, the seconds that a writer in UTC stores for these times. */
  async function readIn(timeZone: string, type: string, times: string[]) {
    const table = memoryTable([field(1, 't', type)], { properties: { 'write.format.default': 'orc' } });
    const [file] = await writeRows(
      table,
      times.map((time) => [parseIsoTimestamp(time)!]),
    );
    const block = await firstBlock(await table.io.read(file.filePath));
    return rowsOf(await decodeBlock({ ...block, layout: { ...block.layout, writer: 0, timeZone } })).flat();
  }

  it('gives the wall clock, through summer time and as Java has it before 1900', async () => {
    const times = ['2020-01-15T12:00:00', '2020-07-15T12:00:00', '1850-07-15T12:00:00'];
    const expected = ['2020-01-15T12:00:00', '2020-07-15T13:00:00', '1850-07-15T12:00:00'];
    expect(await readIn('US/Pacific', 'timestamp', times)).toEqual(expected.map((time) => parseIsoTimestamp(time)));
    expect(await readIn('US/Pacific', 'timestamptz', times)).toEqual(times.map((time) => parseIsoTimestamp(time)));
  });

  it('is named if it is unknown', async () => {
    await expect(readIn('Mars/Olympus', 'timestamp', ['2020-01-15T12:00:00'])).rejects.toMatchObject({
      code: 'UNSUPPORTED',
      message: expect.stringContaining('Mars/Olympus'),
    });
  });
});

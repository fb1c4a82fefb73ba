import { crc32 as zlibCrc32 } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { crc32 } from '../../../src/formats/compression/crc32';
import { checkPages } from '../../../src/formats/parquet/pages';
import { footerSize } from '../../../src/formats/parquet/read-footer';
import { i32, struct as thriftStruct, writeThrift } from '../../../src/formats/parquet/thrift';
import type { Variant } from '../../../src/formats/variant/model';
import { decodeVariant, variantAt } from '../../../src/formats/variant/read';
import { encodeVariant } from '../../../src/formats/variant/write';
import { parseJson } from '../../../src/exec/functions/json/tree';
import { nodeJson, nodeOfJson } from '../../../src/exec/variant/json';
import { openLooseFile } from '../../../src/inspect/decode/open';
import { encoderOf } from '../../../src/inspect/encode';
import { concatBytes } from '../../../src/spec/bytes';
import { BergyError } from '../../../src/spec/errors';
import { addFile, field, fixture, list, map, memoryTable, readRows, struct, writeRows } from '../../support/data-files';
import { seededRandom, type Random } from '../../support/random';

const MUTATIONS = Number(process.env.MUTATIONS ?? 150);
const TYPED = ['CORRUPT', 'UNSUPPORTED', 'LIMIT'];
const VARIANT = encodeVariant(
  nodeOfJson(parseJson(`{"a": [1, 2.5, 1e3, null, {"b": "${'é'.repeat(40)}"}], "c": true, "d": 1234567890123}`)!),
);

/** Changes a few of the last `span` bytes, and now and then cuts the end off. */
function mutated(random: Random, original: Uint8Array, span = original.length) {
  const bytes = original.slice();
  random.times(
    1,
    3,
    () => (bytes[bytes.length - 1 - random.int(span)] = random.pick([0, 0x7f, 0xff, random.int(256)])),
  );
  return random.chance(0.1) ? bytes.slice(0, random.int(bytes.length)) : bytes;
}

async function expectTypedEnds(attempt: () => unknown, location?: string) {
  let refused = 0;
  for (let run = 0; run < MUTATIONS; run++) {
    try {
      await attempt();
    } catch (error: any) {
      expect(error, `run ${run}: ${error.stack}`).toBeInstanceOf(BergyError);
      expect(TYPED).toContain(error.code);
      expect(error.location).toBe(location);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(MUTATIONS / 10);
}

it.each([
  ['avro', 'uncompressed', 1],
  ['avro', 'gzip', 2],
  ['avro', 'snappy', 3],
  ['avro', 'zstd', 4],
  ['parquet', 'uncompressed', 5],
])('ends in a result or a typed error for a mutated %s file (%s)', async (format, codec, seed) => {
  const fields = [
    field(0, 'id', 'long', { required: true }),
    field(0, 's', struct(field(0, 'price', 'decimal(20,2)'), field(0, 'tags', list(0, 'string')))),
    field(0, 'm', map(0, 'int', 0, 'uuid')),
    field(0, 'v', 'variant'),
  ];
  const properties = {
    'format-version': '3',
    'write.format.default': format,
    [`write.${format}.compression-codec`]: codec,
  };
  const table = memoryTable(fields, { properties });
  const uuid = '00112233-4455-6677-8899-aabbccddeeff';
  const [file] = await writeRows(
    table,
    Array.from({ length: 30 }, (_, i) => [
      BigInt(i),
      i % 3 ? [7n, ['a', null]] : null,
      [[i, uuid]],
      i % 9 ? null : VARIANT,
    ]),
  );
  const original = await table.io.read(file.filePath);
  const random = seededRandom(seed);
  await expectTypedEnds(async () => {
    const bytes = mutated(
      random,
      original,
      format === 'parquet' ? footerSize(original) : random.pick([200, original.length]),
    );
    await table.io.write(file.filePath, bytes.slice());
    const { decoded, record } = await openLooseFile('a', bytes);
    if (decoded.error) expect(TYPED, decoded.error.message).toContain(decoded.error.code);
    else if (decoded.records?.count) record!(0);
    await readRows(table, [file]);
  }, file.filePath);
});

describe('a variant', () => {
  it('ends in a result or a typed error when it is mutated', async () => {
    const random = seededRandom(6);
    await expectTypedEnds(() => {
      const variant: Variant = random.chance(0.2)
        ? [mutated(random, VARIANT[0]), VARIANT[1]]
        : [VARIANT[0], mutated(random, VARIANT[1])];
      variantAt(variant, ['a', 4, 'b']);
      nodeJson(decodeVariant(variant));
      encoderOf({ kind: 'variant' })(variant);
    });
  });

  it('cannot stand for a huge tree by sharing its bytes', () => {
    const level = Uint8Array.of(3, 2, 0, 0, 0);
    const value = concatBytes([...Array(60).fill(level), Uint8Array.of(0)]);
    expect(() => decodeVariant([VARIANT[0], value])).toThrow(/overlap/);
  });
});

describe('a Parquet page', () => {
  it('that fails its checksum is CORRUPT', async () => {
    const table = memoryTable([field(1, 'text', 'string')]);
    const bytes = fixture('checksums.parquet');
    expect(await readRows(table, [await addFile(table, 'good.parquet', bytes.slice())])).toEqual([['right']]);
    bytes[Buffer.from(bytes).indexOf('right')] = 'n'.charCodeAt(0);
    const file = await addFile(table, 'bad.parquet', bytes);
    await expect(readRows(table, [file])).rejects.toMatchObject({
      code: 'CORRUPT',
      location: file.filePath,
      message: expect.stringContaining('checksum'),
    });
  });

  it('that unpacks to over 512 MiB is LIMIT', () => {
    const header = writeThrift(
      thriftStruct({ 1: i32(0), 2: i32(2 ** 29 + 1), 3: i32(0), 5: thriftStruct({ 1: i32(1) }) }),
    );
    expect(() => checkPages(header, 1)).toThrow(expect.objectContaining({ code: 'LIMIT' }));
  });

  it("has zlib's CRC-32, whatever its length", () => {
    const bytes = Uint8Array.from({ length: 40 }, (_, i) => 251 * i + 7);
    for (let end = 1; end <= bytes.length; end++)
      expect(crc32(bytes.subarray(1, end))).toBe(zlibCrc32(bytes.subarray(1, end)));
  });
});

// Flat columns are read and written without parquet-wasm, so it can judge both.
import { describe, expect, it } from 'vitest';
import { rowsOf } from '../../../../src/formats/columns/batch';
import { decodeDictionary } from '../../../../src/formats/columns/dictionary';
import { selected } from '../../../../src/formats/columns/morsel';
import { blockMorsels, decodeBlock, openDataFile } from '../../../../src/formats/data-file';
import { readFooter } from '../../../../src/formats/parquet/read-footer';
import { planRowGroup } from '../../../../src/formats/parquet/read-plan';
import { decodeWithWasm } from '../../../../src/formats/parquet/wasm-decode';
import { leavesOf } from '../../../../src/formats/stored';
import type { Value } from '../../../../src/spec/values';
import { addFile, field, fixture, memoryTable, writeRows } from '../../../support/data-files';
import { testJob } from '../../../support/job';
import { type Random, seededRandom } from '../../../support/random';

async function open(bytes: Uint8Array) {
  const table = memoryTable([field(0, 'unused', 'int')]);
  const file = await openDataFile(table.io, await addFile(table, 'file', bytes), testJob());
  const [block] = file.stored.blocks() as any[];
  const projections: any[] = leavesOf(file.stored.fields).map((leaf) => ({
    kind: 'leaf',
    leaf,
    type: file.stored.typeOf(leaf),
  }));
  const { ranges, footer, chunks } = planRowGroup(readFooter(bytes).rowGroups[0], projections);
  const parts = [...ranges.map(({ start, end }) => bytes.slice(start, end)), footer];
  const rows = { offset: 0, rowCount: block.rowCount, projections };
  const byWasm = rowsOf(await decodeWithWasm({ format: 'PARQUET', location: '', parts, layout: { chunks }, ...rows }));
  return { file, block, projections, byWasm };
}

async function expectSlicesAgree(bytes: Uint8Array, { int, pick, chance }: Random) {
  const { file, block, projections, byWasm } = await open(bytes);
  const fetchRows = file.rowFetcher(block, projections)!;
  expect(rowsOf(await decodeBlock(await file.fetch(block, projections)))).toEqual(byWasm);
  for (let round = 0; round < 12; round++) {
    let at = int(block.rowCount);
    const end = at + 1 + int(block.rowCount - at);
    for (const morsel of await blockMorsels(await fetchRows(at, end - at), pick([7, 40, 150, 1000]))) {
      const share = pick([0.05, 0.5, 1]);
      const rows = Int32Array.from({ length: morsel.length }, (_, row) => row).filter(() => chance(share));
      const picked = rowsOf(selected(morsel, [...projections.keys()], rows));
      expect(picked).toEqual(Array.from(rows, (row) => byWasm[at + row]));

      const index = int(projections.length);
      const encoding = morsel.encoding(index);
      const decoded = encoding && rowsOf({ length: morsel.length, columns: [decodeDictionary(encoding)] });
      if (decoded) expect(decoded).toEqual(byWasm.slice(at, at + morsel.length).map((row) => [row[index]]));
      at += morsel.length;
    }
    expect(at).toBe(end);
  }
  return byWasm;
}

describe('flat columns', () => {
  it.each(['pages-v1', 'pages-v2'])("of pyarrow's %s read alike in any slice and selection", async (name) => {
    expect(await expectSlicesAgree(fixture(`${name}.parquet`), seededRandom(1))).toHaveLength(600);
  });

  const MAKERS: Record<string, (n: number) => Value> = {
    boolean: (n) => n % 3 === 0,
    int: (n) => Math.imul(n, 0x9e3779b1),
    long: (n) => BigInt.asIntN(64, BigInt(n) * 0x9e3779b97f4a7c15n),
    float: (n) => [NaN, -0, 0][n] ?? n / 4,
    double: (n) => [NaN, -0, 0][n] ?? n / 7,
    'decimal(9, 2)': (n) => BigInt(500 - n),
    'decimal(18, 2)': (n) => BigInt(500 - n) * 10n ** 12n,
    string: (n) => ['', 'é😀', 'x'.repeat(300)][n] ?? `s${n}`,
  };

  it.each([1, 2, 3, 4, 5, 6])('are written as parquet-wasm reads them (seed %i)', async (seed) => {
    const random = seededRandom(seed);
    const columns = Object.entries(MAKERS).map(([type, make], i) => {
      const [nulls, distinct, run] = [random.pick([0, 0, 0.2, 1]), random.pick([1, 5, 300, 1e5]), random.pick([1, 30])];
      let n = 0;
      const next = (row: number) => make(row % run === 0 ? (n = random.int(distinct)) : n);
      const required = nulls === 0 && random.chance(0.5);
      return {
        field: field(0, `c${i}`, type, { required }),
        at: (row: number) => (random.chance(nulls) ? null : next(row)),
      };
    });
    const properties = {
      'write.parquet.compression-codec': random.pick(['zstd', 'uncompressed']),
      'write.parquet.page-size-bytes': random.pick(['100', '1000']),
      'write.parquet.dict-size-bytes': random.pick(['100', '100000']),
    };
    const table = memoryTable(
      columns.map((each) => each.field),
      { properties },
    );
    const rows = random.times(1000, 1500, (row) => columns.map(({ at }) => at(row)));
    const [{ filePath }] = await writeRows(table, rows);
    expect(await expectSlicesAgree(await table.io.read(filePath), random)).toEqual(rows);
  });
});

// Filters a morsel a condition at a time, so that each column is decoded only for the rows that are left.
import type { Values } from '../../formats/columns/batch';
import { decodeDictionary } from '../../formats/columns/dictionary';
import { selected, type Morsel, type Selection } from '../../formats/columns/morsel';
import { free } from '../../spec/bytes';
import { positionsIn } from '../eval/codegen';
import { selectRows } from '../eval/evaluate';
import { and } from '../plan/build';
import type { Attribute, Scalar } from '../plan/scalar';
import { columnsOf } from '../plan/walk';
import { keyCondition, rowsWithBit, type KeyFilter } from './key-filter';
import { allRows } from './stream';

/** Further conditions are judged together, as each stage has its cost in every morsel. */
const MOST_STAGES = 8;
/** A dictionary is judged as a whole unless it has this many values for each row that is left. */
const SPARSE = 16;
/** A join's filter that keeps more than this share of its first rows is left to the join. */
const USELESS = 0.9;
const TRIAL_ROWS = 10_000;

/** Gives those of the rows that pass. */
export type Sift = (morsel: Morsel, rows: Selection) => Selection;

/** `kept` counts among the rows. */
function narrowed(rows: Selection, kept: Int32Array): Int32Array {
  for (let i = 0; rows && i < kept.length; i++) kept[i] = rows[kept[i]];
  return kept;
}

/** `verdicts` starts with that of null. */
function rowsByCode(codes: Int32Array, verdicts: Uint8Array, rows: Selection): Int32Array {
  const kept = new Int32Array((rows ?? codes).length);
  let count = 0;
  for (let i = 0; i < kept.length; i++) {
    const row = rows ? rows[i] : i;
    kept[count] = row;
    count += verdicts[codes[row] + 1];
  }
  return kept.subarray(0, count);
}

/** Null if the condition fails on some value, which no row that reaches it may have. */
function judgeDictionary(condition: Scalar, layout: readonly Attribute[], dictionary: Values): Uint8Array | null {
  const length = dictionary.length + 1;
  const columns = [decodeDictionary({ dictionary, codes: allRows(length).map((code) => code - 1) })];
  const verdicts = new Uint8Array(length);
  try {
    for (const row of selectRows(condition, layout, { length, columns })) verdicts[row] = 1;
  } catch {
    return null;
  }
  return verdicts;
}

function conditionStage(condition: Scalar, positions: ReadonlyMap<number, number>): Sift {
  const layout = [...columnsOf([condition]).values()];
  const indexes = layout.map(({ id }) => positions.get(id)!);
  const judged = new Map<Values, Uint8Array | null>();
  return (morsel, rows) => {
    const encoding = indexes.length === 1 ? morsel.encoding(indexes[0]) : undefined;
    if (encoding) {
      const { dictionary, codes } = encoding;
      if (!judged.has(dictionary) && dictionary.length <= SPARSE * (rows ?? morsel).length)
        judged.set(dictionary, judgeDictionary(condition, layout, dictionary));
      const verdicts = judged.get(dictionary);
      if (verdicts) return rowsByCode(codes, verdicts, rows);
    }
    return narrowed(rows, selectRows(condition, layout, selected(morsel, indexes, rows)));
  };
}

function bitsStage(bits: Int32Array, index: number): Sift {
  let [seen, passed] = [0, 0];
  return (morsel, rows) => {
    if (seen >= TRIAL_ROWS && passed > USELESS * seen) return rows;
    const kept = rowsWithBit(bits, morsel.column(index, rows));
    seen += (rows ?? morsel).length;
    passed += (kept ?? rows ?? morsel).length;
    return kept ? narrowed(rows, kept) : rows;
  };
}

/** Neighbours that read the same columns share a stage. The order stays, since one may guard the next. */
function staged(conditions: readonly Scalar[]): Scalar[] {
  const stages: Scalar[][] = [];
  let previous: string | undefined;
  for (const condition of conditions) {
    const read = [...columnsOf([condition]).keys()].sort().join();
    if (read !== previous && stages.length < MOST_STAGES) stages.push([]);
    stages.at(-1)!.push(condition);
    previous = read;
  }
  return stages.map(and);
}

/** The morsels have the columns of `layout`. */
export function sifter(
  layout: readonly Attribute[],
  conditions: readonly Scalar[],
  filters: readonly KeyFilter[],
): Sift {
  const positions = positionsIn(layout);
  const stages = [
    ...staged(conditions).map((condition) => conditionStage(condition, positions)),
    ...filters.map((filter) => {
      const index = positions.get(filter.id)!;
      return filter.bits
        ? bitsStage(filter.bits, index)
        : conditionStage(keyCondition(filter, layout[index]), positions);
    }),
  ];
  return (morsel, rows) =>
    stages.reduce((left, stage) => {
      const kept = left?.length === 0 ? left : stage(morsel, left);
      if (left && left !== rows && left !== kept) free(left.buffer);
      return kept;
    }, rows);
}

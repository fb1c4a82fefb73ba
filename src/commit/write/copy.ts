// Carries rows from old data files to a writer. A worker decodes, drops and packs them, and this thread never looks at one.
import { wordsOf } from '../../formats/columns/words';
import type { Job } from '../../runtime/job';
import type { Task } from '../../runtime/task';
import { POSITION_COLUMN } from '../../scan/metadata-columns';
import type { ScanPlan } from '../../scan/plan-types';
import { readScan } from '../../scan/read';
import { decodeSplit, type Split } from '../../scan/split';
import { buffersOfPieces, divide, type Division, type Piece } from './divide';

interface CopyInput {
  /** It gives each row's position, and then the division's fields. */
  readonly split: Split;
  readonly division: Division;
  /** 1 for each row to leave out, counted from the split's first. */
  readonly dropped?: Uint8Array;
}

function keptRows(positions: BigInt64Array, firstPosition: number, dropped: Uint8Array): Int32Array {
  const words = wordsOf(positions);
  const kept = new Int32Array(positions.length);
  let count = 0;
  // A split is short, so the low words tell the distance.
  for (let row = 0; row < kept.length; row++)
    if (dropped[(words[2 * row] - firstPosition) | 0] !== 1) kept[count++] = row;
  return kept.subarray(0, count);
}

export const copySplitTask: Task<CopyInput, Piece[]> = {
  name: 'copy-split',
  async run({ split, division, dropped }) {
    const { length, columns } = await decodeSplit(split);
    if (length === 0) return [];
    const kept = dropped && keptRows(columns[0].values as BigInt64Array, split.firstPosition, dropped);
    return divide(division, { length, columns: columns.slice(1) }, kept);
  },
  transfers: buffersOfPieces,
};

/** The plan's live rows. `droppedIn` marks those to leave out among `count` rows of a file, from position `first`. */
export function copyRows(
  plan: ScanPlan,
  division: Division,
  job: Job,
  droppedIn?: (filePath: string, first: number, count: number) => Uint8Array | undefined,
): AsyncIterable<Piece[]> {
  return readScan(plan, [POSITION_COLUMN, ...division.fields], job, (split, transfer) => {
    const dropped = droppedIn?.(split.block.location, split.firstPosition, split.block.rowCount);
    return job.codecs.run(copySplitTask, { split, division, dropped }, { signal: job.signal, transfer });
  });
}

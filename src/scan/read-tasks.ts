// The decoding that a scan hands to workers.
import { buffersOf, type Batch } from '../formats/columns/batch';
import { asDoubles } from '../formats/columns/doubles';
import { buffersOfBlock, decodeBlock } from '../formats/data-file';
import type { BlockBytes } from '../formats/format';
import type { Job } from '../runtime/job';
import type { Task } from '../runtime/task';
import { mergePositions } from './positions';
import { decodeSplit, type Split } from './split';

export const decodeBlockTask: Task<BlockBytes, Batch> = {
  name: 'decode-block',
  run: decodeBlock,
  transfers: buffersOf,
};

export const decodeSplitTask: Task<Split, Batch> = { name: 'decode-split', run: decodeSplit, transfers: buffersOf };

/** Takes `file_path` and `pos`, and gives the positions for each path as it is recorded. */
export const positionDeletesTask: Task<BlockBytes, Map<string, Float64Array>> = {
  name: 'decode-position-deletes',
  async run(block) {
    const { length, columns } = await decodeBlock(block);
    const [paths, positions] = columns;
    const runs = new Map<string, Float64Array[]>();
    const isNull = (row: number): boolean => paths.nulls?.[row] === 1 || positions.nulls?.[row] === 1;
    const all = asDoubles(positions).values;
    // A file's positions come together.
    for (let start = 0, end = 1; start < length; start = end++) {
      if (isNull(start)) continue;
      const path = paths.values[start] as string;
      while (end < length && paths.values[end] === path && !isNull(end)) end++;
      if (!runs.has(path)) runs.set(path, []);
      runs.get(path)!.push(all.subarray(start, end));
    }
    return new Map([...runs].map(([path, lists]) => [path, mergePositions(lists)]));
  },
  transfers: (byPath) => [...byPath.values()].map((positions) => positions.buffer as ArrayBuffer),
};

export const READ_TASKS = [decodeBlockTask, decodeSplitTask, positionDeletesTask];

/** In a worker, which is given the block's buffers. */
export function decodeInWorker(block: BlockBytes, { codecs, signal }: Job): Promise<Batch> {
  return codecs.run(decodeBlockTask, block, { signal, transfer: buffersOfBlock(block) });
}

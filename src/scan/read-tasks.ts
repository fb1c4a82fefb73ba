// The decoding that a scan hands to workers.
import { buffersOf, type Batch } from '../formats/columns/batch';
import { decodeBlock } from '../formats/data-file';
import type { BlockBytes } from '../formats/format';
import type { Task } from '../runtime/task';
import { equalityKey, type EqualityKey } from './equality-keys';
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
    const byPath = new Map<string, number[]>();
    for (let row = 0; row < length; row++) {
      if (paths.nulls?.[row] || positions.nulls?.[row]) continue;
      const path = paths.values[row] as string;
      let list = byPath.get(path);
      if (!list) byPath.set(path, (list = []));
      list.push(Number(positions.values[row]));
    }
    return new Map([...byPath].map(([path, list]) => [path, new Float64Array(list)]));
  },
  transfers: (byPath) => [...byPath.values()].map((positions) => positions.buffer as ArrayBuffer),
};

export const equalityDeletesTask: Task<BlockBytes, EqualityKey[]> = {
  name: 'decode-equality-deletes',
  async run(block) {
    const { length, columns } = await decodeBlock(block);
    return Array.from({ length }, (_, row) => equalityKey(columns, row));
  },
};

export const READ_TASKS = [decodeBlockTask, decodeSplitTask, positionDeletesTask, equalityDeletesTask];

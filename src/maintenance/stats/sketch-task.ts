// Decodes a split and sketches its columns in one worker, so that only the sketches come back.
import type { Column } from '../../formats/columns/batch';
import { fieldColumn } from '../../formats/columns/nested';
import { type Sketch, SketchBuilder } from '../../formats/sketches/theta';
import type { Task } from '../../runtime/task';
import { decodeSplitTask } from '../../scan/read-tasks';
import type { Split } from '../../scan/split';
import { toBytes } from '../../spec/single-value';
import type { Type } from '../../spec/types';
import type { Primitive } from '../../spec/values';

export interface SketchedColumn {
  /** The position of a column of the split, and then that of a field in each struct on the way down. */
  readonly path: readonly number[];
  readonly type: Type;
}

const encoder = new TextEncoder();

/** Hashes each value's single-value form, as the Puffin spec says. */
function sketchOf({ values, nulls }: Column, length: number, type: Type): Sketch {
  const sketch = new SketchBuilder();
  const isNarrow = ['int', 'date', 'float'].includes(type.kind);
  // Such an array holds that form already.
  if (ArrayBuffer.isView(values) && type.kind !== 'decimal' && values.BYTES_PER_ELEMENT === (isNarrow ? 4 : 8)) {
    const [bytes, width] = [new Uint8Array(values.buffer, values.byteOffset), values.BYTES_PER_ELEMENT];
    for (let row = 0; row < length; row++) if (!nulls?.[row]) sketch.add(bytes, row * width, (row + 1) * width);
    return sketch.finish();
  }
  const scratch = new Uint8Array(4096);
  for (let row = 0; row < length; row++) {
    if (nulls?.[row]) continue;
    const value = values[row] as Primitive;
    if (type.kind === 'string' && 3 * (value as string).length <= scratch.length)
      sketch.add(scratch, 0, encoder.encodeInto(value as string, scratch).written);
    else sketch.add(toBytes(type, value));
  }
  return sketch.finish();
}

export const sketchTask: Task<{ split: Split; columns: readonly SketchedColumn[] }, Sketch[]> = {
  name: 'sketch-split',
  async run({ split, columns }) {
    const batch = await decodeSplitTask.run(split, undefined);
    return columns.map(({ path: [top, ...fields], type }) =>
      sketchOf(
        fields.reduce((column, index) => fieldColumn(column, index), batch.columns[top]),
        batch.length,
        type,
      ),
    );
  },
};

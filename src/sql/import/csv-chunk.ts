// A worker's two jobs on a chunk of a delimited file.
import type { Batch, Column } from '../../formats/columns/batch';
import { dataRows } from '../../formats/csv/rows';
import { emptyProfile, isMissingMark, observe } from '../../formats/text/profile';
import type { Value } from '../../spec/values';
import { converter, misfitError, valuesFor } from './convert';
import type { Reading } from './infer';
import type { ChunkInput, Surveyed } from './tasks';

export function survey({ chunk, layout, options }: ChunkInput): Surveyed {
  const { rows, questions } = dataRows(chunk, layout!, options);
  const members = layout!.names.map((_, i) => {
    const profile = emptyProfile();
    for (let row = 0; row < rows.length && profile.readings !== 0; row++) observe(profile, rows[row][i]);
    return [String(i), profile] as const;
  });
  return { profile: { ...emptyProfile(), members: new Map(members) }, rowCount: rows.length, questions };
}

export function convert({ chunk, layout, options }: ChunkInput, readings: readonly Reading[]): Batch {
  const { rows, lineOf } = dataRows(chunk, layout!, options);
  const { length } = rows;
  const columns = readings.map((reading): Column => {
    const [index, parse] = [Number(reading.key), converter(reading)];
    const values = valuesFor(reading.type, length);
    let nulls: Uint8Array | null = null;
    for (let row = 0; row < length; row++) {
      const text = rows[row][index];
      const value = text === '' ? undefined : parse(text);
      if (value !== undefined) (values as Value[])[row] = value;
      else if (text === '' || isMissingMark(text)) (nulls ??= new Uint8Array(length))[row] = 1;
      else throw misfitError(lineOf(row), reading, text);
    }
    return { values, nulls };
  });
  return { length, columns };
}

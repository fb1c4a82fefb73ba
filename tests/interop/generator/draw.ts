import type { Random } from '../../support/random';
import type { Shape } from '../support/metadata';
import { pathsOf, type Column } from './values';

const FORMATS = ['parquet', 'avro', 'orc'] as const;

/** What a table starts as. */
export interface Layout {
  readonly format: (typeof FORMATS)[number];
  readonly version: number;
}

export const LAYOUTS: Layout[] = [2, 3, 1].flatMap((version) => FORMATS.map((format) => ({ format, version })));

/** What a statement is drawn from. */
export interface Draw {
  readonly layout: Layout;
  readonly random: Random;
  /** The table `t` as it stands. */
  readonly table: Shape;
  /** A column name that the script has not used. */
  freshName(): string;
}

/** Gives a statement, which need not be valid, or nothing if the table offers no occasion for one. */
export type Maker = (draw: Draw) => string | undefined;

/** Spark crashes on its own table once such a column is gone, or has been widened from float, so scripts do neither. */
export function wasPartitionSource(table: Shape, column: Column) {
  const sources = table.specs.flatMap((spec: any) => spec.fields.map((field: any) => field['source-id']));
  return pathsOf([column]).some(({ id }) => sources.includes(id));
}

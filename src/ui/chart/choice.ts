// Which chart suits a result, by its columns' types.
import type { Json, JsonType, ResultColumn } from '../../session/api';

export type Scale = 'number' | 'time' | 'category';

/** Indexes of columns. Without `y`, rows are counted. */
export interface Choice {
  x: number;
  y?: number;
  series?: number;
}

export function scaleOf(type: JsonType): Scale | undefined {
  if (typeof type !== 'string') return undefined;
  if (/^(int|long|float|double|decimal)/.test(type)) return 'number';
  if (/^(date|timestamp)/.test(type)) return 'time';
  return ['string', 'boolean', 'uuid', 'time'].includes(type) ? 'category' : undefined;
}

/** The last number is usually the measure, and a time or the first name is what it is measured by. */
export function firstChoice(columns: readonly ResultColumn[], rows: readonly Json[][]): Choice | undefined {
  const having = (scale: Scale): number[] => columns.flatMap(({ type }, i) => (scaleOf(type) === scale ? i : []));
  const [numbers, times, categories] = [having('number'), having('time'), having('category')];
  const x = [...times, ...categories, ...numbers].at(0);
  if (x === undefined) return undefined;
  const isFew = (column: number): boolean => new Set(rows.map((row) => row[column])).size <= 8;
  const repeats = new Set(rows.map((row) => row[x])).size < rows.length;
  return {
    x,
    y: numbers.findLast((column) => column !== x),
    series: repeats ? categories.find((column) => column !== x && isFew(column)) : undefined,
  };
}

/** A time without a zone is drawn as it is written, on an axis in UTC. */
export function plotted(value: Json, scale: Scale): number | Date | string | null {
  if (scale === 'category') return value === null ? 'NULL' : String(value);
  if (value === null) return null;
  return scale === 'number' ? Number(value) : new Date(/T[^+]*$/.test(String(value)) ? `${value}Z` : String(value));
}

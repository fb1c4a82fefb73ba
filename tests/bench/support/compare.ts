// Runs Bergy and its peers in turn on the same work, and checks that their answers agree.
import assert from 'node:assert/strict';
import { type Figure, median, times } from './figures';

export interface Outcome {
  ms: number;
  rows: unknown[][];
  /** In MiB. */
  memory: number;
}

export type Outcomes = Record<string, Outcome[]>;

export const RUNS = Number(process.env.BENCH_RUNS ?? 3);

/** Some peers compute in doubles, and an average's scale differs between engines. */
function isClose(ours: unknown, theirs: unknown) {
  const [a, b] = [Number(ours), Number(theirs)];
  return String(ours) === String(theirs) || Math.abs(a - b) <= Math.max(1e-6, 1e-11 * Math.abs(a));
}

export function assertAgree(ours: unknown[][], theirs: unknown[][], what: string) {
  assert.equal(ours.length, theirs.length, `${what}: the row counts differ`);
  ours.forEach((row, i) => {
    const agrees = row.length === theirs[i].length && row.every((value, column) => isClose(value, theirs[i][column]));
    assert(agrees, `${what}: row ${i} is ${JSON.stringify(row)} and not ${JSON.stringify(theirs[i])}`);
  });
}

/** `BENCH_ALONE=1` leaves out all but the first, for tuning. */
export async function interleave(contenders: Record<string, () => Promise<Outcome>>, runs = RUNS) {
  const entries = Object.entries(contenders).slice(0, process.env.BENCH_ALONE ? 1 : undefined);
  const outcomes: Outcomes = Object.fromEntries(entries.map(([name]) => [name, []]));
  for (let round = 0; round < runs; round++) for (const [name, run] of entries) outcomes[name].push(await run());
  const [[{ rows }]] = Object.values(outcomes);
  for (const [name, all] of Object.entries(outcomes)) for (const each of all) assertAgree(rows, each.rows, name);
  return outcomes;
}

export const medianOf = (outcomes: Outcome[], of: 'ms' | 'memory' = 'ms') => median(outcomes.map((each) => each[of]));

/** Each one's time and memory, and the first one's time over that of each other, against its bar. */
export function* report(label: string, outcomes: Outcomes, bars: Record<string, number> = {}): Iterable<Figure> {
  const entries = Object.entries(outcomes);
  for (const [name, all] of entries) {
    const ms = all.map((each) => each.ms);
    yield { ...times(`${label}: ${name}`, ms), memory: medianOf(all, 'memory') };
  }
  const [[first, ours], ...others] = entries;
  for (const [name, theirs] of others) {
    yield {
      label: `${label}: ${first} over ${name}`,
      value: medianOf(ours) / medianOf(theirs),
      unit: '×',
      atMost: bars[name],
    };
  }
}

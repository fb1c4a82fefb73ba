export interface Figure {
  label: string;
  value: number;
  unit: string;
  /** The least and the greatest of the runs whose median `value` is. */
  spread?: [number, number];
  /** The peak, in MiB. */
  memory?: number;
  /** A bar. Missing it fails the run. */
  atMost?: number;
}

export type Scenario = () => AsyncIterable<Figure>;

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function times(label: string, runs: number[]): Figure {
  return { label, value: median(runs), unit: 'ms', spread: [Math.min(...runs), Math.max(...runs)] };
}

export async function timed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function repeat<T>(count: number, run: () => Promise<T>) {
  const results: T[] = [];
  while (results.length < count) results.push(await run());
  return results;
}

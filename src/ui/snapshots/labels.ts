// Lets a grid put `S3` beside a snapshot's id, where a component above it knows the snapshots.
import { getContext, setContext } from 'svelte';

type LabelOf = (id: string) => string | undefined;

const KEY = Symbol('snapshot labels');

export function provideSnapshotLabels(labelOf: LabelOf): void {
  setContext(KEY, labelOf);
}

/** Call it while a component starts. What it returns takes any value of a cell. */
export function snapshotLabels(): (value: unknown) => string | undefined {
  const labelOf = getContext<LabelOf | undefined>(KEY);
  return (value) => (labelOf && typeof value === 'string' && /^\d+$/.test(value) ? labelOf(value) : undefined);
}

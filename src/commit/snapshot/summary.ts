// A snapshot's summary, with Java's keys.
import { numberProperty } from '../../catalog/properties';
import { sumOf } from '../../spec/collections';
import { contentSize, type DataFile, isVector } from '../../spec/files';
import { specById } from '../../spec/metadata';
import type { Snapshot, TableMetadata } from '../../spec/model';
import { partitionPath } from '../../spec/partition';

interface Counter {
  readonly added: string;
  readonly removed: string;
  readonly total?: string;
  readonly of: (file: DataFile) => number;
}

const rowsOf = (content: DataFile['content']) => (file: DataFile) => (file.content === content ? file.recordCount : 0);

function counter(noun: string, removedVerb: string, hasTotal: boolean, of: Counter['of']): Counter {
  return {
    added: `added-${noun}`,
    removed: `${removedVerb}-${noun}`,
    total: hasTotal ? `total-${noun}` : undefined,
    of,
  };
}

const COUNTERS: readonly Counter[] = [
  counter('data-files', 'deleted', true, (file) => Number(file.content === 'data')),
  counter('equality-delete-files', 'removed', false, (file) => Number(file.content === 'equality-deletes')),
  counter('position-delete-files', 'removed', false, (file) =>
    Number(file.content === 'position-deletes' && !isVector(file)),
  ),
  counter('delete-files', 'removed', true, (file) => Number(file.content !== 'data')),
  counter('dvs', 'removed', false, (file) => Number(isVector(file))),
  counter('records', 'deleted', true, rowsOf('data')),
  counter('files-size', 'removed', true, contentSize),
  counter('position-deletes', 'removed', true, rowsOf('position-deletes')),
  counter('equality-deletes', 'removed', true, rowsOf('equality-deletes')),
];

export interface FileChanges {
  readonly added: readonly DataFile[];
  readonly removed: readonly DataFile[];
}

type Entry = [key: string, value: string];

function changeCounts({ added, removed }: FileChanges): Entry[] {
  const counts = COUNTERS.flatMap((each): [string, number][] => [
    [each.added, sumOf(added, each.of)],
    [each.removed, sumOf(removed, each.of)],
  ]);
  return counts.filter(([, count]) => count > 0).map(([key, count]) => [key, String(count)]);
}

/** A total that the parent lacks cannot be known, so it stays out. */
function totals({ added, removed }: FileChanges, parent: Snapshot | undefined): Entry[] {
  return COUNTERS.flatMap((each): Entry[] => {
    if (each.total === undefined) return [];
    const before = parent ? numberProperty(parent.summary, each.total, NaN) : 0;
    const total = before + sumOf(added, each.of) - sumOf(removed, each.of);
    return total >= 0 ? [[each.total, String(total)]] : [];
  });
}

function partitionCounts(changes: FileChanges, metadata: TableMetadata): Entry[] {
  const byPath = new Map<string, { added: DataFile[]; removed: DataFile[] }>();
  for (const side of ['added', 'removed'] as const) {
    for (const file of changes[side]) {
      const path = partitionPath(specById(metadata, file.specId), metadata, file.partition);
      if (!byPath.has(path)) byPath.set(path, { added: [], removed: [] });
      byPath.get(path)![side].push(file);
    }
  }
  const count: Entry = ['changed-partition-count', String(byPath.size)];
  const limit = numberProperty(metadata.properties, 'write.summary.partition-limit', 0);
  if (byPath.size === 0 || byPath.size > limit) return [count];
  const word = (files: FileChanges): string =>
    changeCounts(files)
      .map((entry) => entry.join('='))
      .join();
  const itemised = [...byPath].flatMap(([path, files]): Entry[] => (path ? [[`partitions.${path}`, word(files)]] : []));
  return [count, ['partition-summaries-included', 'true'], ...itemised];
}

export function summarize(changes: FileChanges, parent: Snapshot | undefined, metadata: TableMetadata): Entry[] {
  return [...changeCounts(changes), ...partitionCounts(changes, metadata), ...totals(changes, parent)];
}

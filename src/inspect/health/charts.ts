// The figures behind the health charts.
import { groupBy, sumOf } from '../../spec/collections';
import { comparator } from '../../spec/compare';
import { contentSize } from '../../spec/files';
import { ancestorsOf, specById } from '../../spec/metadata';
import { partitionOf } from '../../spec/partition';
import type { Primitive } from '../../spec/values';
import type { Clustering, Health } from '../api/analysis';
import type { ColumnFacts } from '../columns';
import { totalsOf } from '../contents';
import { partitionGroup } from '../graph/files';
import { briefOf } from '../history/lineage';
import { totalCounts } from '../history/snapshots';
import { specText, valueText } from '../wording';
import { LARGE_SHARE, SMALL_SHARE } from './file-checks';
import type { Survey } from './survey';

/** Where each bucket starts, as a share of the target size. */
const SIZE_EDGES = [0, 1 / 8192, 1 / 512, 1 / 64, 1 / 8, SMALL_SHARE, LARGE_SHARE];
const DELETE_BUCKETS = [
  [0, '0'],
  [1, '1'],
  [2, '2–4'],
  [5, '5–9'],
  [10, '10–99'],
  [100, '100+'],
] as const;

/** At most `count` items, evenly spaced, with the first and the last. */
function thinned<Item>(items: readonly Item[], count: number): Item[] {
  if (items.length <= count) return [...items];
  return Array.from({ length: count }, (_, i) => items[Math.round((i * (items.length - 1)) / (count - 1))]);
}

export function fileSizes({ data, target }: Survey): Health['fileSizes'] {
  const edges = [
    ...new Set(
      SIZE_EDGES.map((share) =>
        share === LARGE_SHARE ? Math.floor(share * target.value) + 1 : Math.ceil(share * target.value),
      ),
    ),
  ];
  const byBucket = groupBy(data, ({ dataFile }) => edges.findLastIndex((edge) => edge <= contentSize(dataFile)));
  return {
    targetBytes: target.value,
    buckets: edges.map((fromBytes, i) => {
      const { files, bytes } = totalsOf(byBucket.get(i) ?? []);
      const fit = i === edges.length - 1 ? 'large' : i === edges.length - 2 ? 'good' : 'small';
      return { fromBytes, toBytes: edges.at(i + 1), files, bytes, fit };
    }),
  };
}

export function partitionSizes({
  table: { metadata },
  snapshot,
  partitions,
  deletes,
  data,
  medianBytes,
  skew,
}: Survey): Health['partitions'] {
  const deletesIn = groupBy(deletes.entries, ({ dataFile }) => partitionOf(dataFile));
  return {
    count: partitions.length,
    medianBytes,
    skew,
    largest: partitions
      .slice(0, 50)
      .map(({ files }) =>
        partitionGroup(
          metadata,
          [...files, ...(deletesIn.get(partitionOf(files[0].dataFile)) ?? [])],
          snapshot!.snapshotId,
        ),
      ),
    specs: [...groupBy(data, ({ dataFile }) => dataFile.specId)]
      .sort(([a], [b]) => a - b)
      .map(([specId, files]) => ({
        specId,
        text: specText(metadata, specById(metadata, specId)),
        current: specId === metadata.defaultSpecId,
        files: files.length,
      })),
  };
}

export function deleteLoad({ data, deletes, dangling }: Survey): Health['deleteLoad'] {
  const byContent = groupBy(deletes.entries, ({ dataFile }) => dataFile.content);
  const byBucket = groupBy(data, (entry) => {
    const { length } = deletes.filesFor(entry);
    return DELETE_BUCKETS.findLastIndex(([least]) => least <= length);
  });
  return {
    positionDeletes: totalsOf(byContent.get('position-deletes') ?? []),
    equalityDeletes: totalsOf(byContent.get('equality-deletes') ?? []),
    dangling: dangling.length,
    buckets: DELETE_BUCKETS.map(([, label], i) => ({ label, files: byBucket.get(i)?.length ?? 0 })),
  };
}

export function growth({ table: { metadata }, snapshot }: Survey): Health['growth'] {
  return thinned(ancestorsOf(metadata, snapshot).reverse(), 200).map((each) => {
    const { records, bytes, dataFiles, deleteFiles } = totalCounts(each);
    return { snapshot: briefOf(metadata, each.snapshotId), records, bytes, dataFiles, deleteFiles };
  });
}

/** Looks up each file's two bounds, and counts the files whose range holds them. Ranks make it the same for every type. */
export function clusteringOf({ id, name, type, sample, filesWithBounds }: ColumnFacts): Clustering {
  const compare = comparator(type);
  const ends = sample
    .flatMap((bounds, file) => bounds.map((value: Primitive, side) => ({ value, file, side })))
    .sort((a, b) => compare(a.value, b.value));
  const ranks = sample.map(() => [0, 0]);
  let top = 0;
  for (const [i, { value, file, side }] of ends.entries()) {
    if (i > 0 && compare(ends[i - 1].value, value) !== 0) top++;
    ranks[file][side] = top;
  }
  const depths = new Int32Array(top + 2);
  for (const [from, to] of ranks) {
    depths[Math.min(from, to)]++;
    depths[Math.max(from, to) + 1]--;
  }
  for (let rank = 1; rank <= top; rank++) depths[rank] += depths[rank - 1];
  const sampled = sumOf(ranks.flat(), (rank) => depths[rank]) / ends.length;
  const overlap = sample.length > 1 ? (sampled - 1) / (sample.length - 1) : 0;
  const ranges = ranks
    .map(([from, to], file) => ({ from, to, bounds: sample[file] }))
    .sort((a, b) => a.from - b.from || a.to - b.to);
  return {
    id,
    name,
    files: filesWithBounds,
    depth: 1 + overlap * (filesWithBounds - 1),
    overlap,
    ranges: thinned(ranges, 60).map(({ from, to, bounds }) => ({
      from: from / (top || 1),
      to: top === 0 ? 1 : to / top,
      lower: valueText(type, bounds[0]),
      upper: valueText(type, bounds[1]),
    })),
  };
}

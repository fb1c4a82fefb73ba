// Tries partition specs and sort orders on a sample, and ranks them.
import { predicatesOf } from '../../expr/rewrite';
import type { Task } from '../../runtime/task';
import { currentSpec } from '../../spec/metadata';
import type { TableMetadata, Transform } from '../../spec/model';
import { canTransform, transformName } from '../../spec/transforms';
import { activeFields } from '../../inspect/wording';
import { isFloating } from '../../spec/types';
import { expectedFiles } from '../rewrite/groups';
import { canZOrder } from '../rewrite/z-order';
import {
  type OrderChoice,
  type PartitionChoice,
  type Partitioning,
  type Prediction,
  Simulator,
  type Trial,
} from './simulate';

export interface Layout extends Prediction {
  readonly partitionBy: readonly PartitionChoice[];
  readonly order: OrderChoice;
}

/** How many of the most filtered columns are tried alone, and in pairs. */
const SINGLES = 5;
const PAIRED = 3;
const TIME_TRANSFORMS: readonly Transform[] = [{ kind: 'year' }, { kind: 'month' }, { kind: 'day' }, { kind: 'hour' }];
const BUCKET_COUNTS = [4, 16, 64];
/** Ever finer partitions skip ever more, at the price of small files. So a layout may have only this many times the files that the data needs. */
const FILE_FACTOR = 4;
const LEAST_FILE_LIMIT = 32;
const SHOWN = 10;

export function sameChoice(a: PartitionChoice, b: PartitionChoice): boolean {
  return a.sourceId === b.sourceId && transformName(a.transform) === transformName(b.transform);
}

function isCurrentSpec(fields: readonly PartitionChoice[], metadata: TableMetadata): boolean {
  const current = activeFields(currentSpec(metadata));
  return fields.length === current.length && fields.every((field) => current.some((each) => sameChoice(field, each)));
}

function pairsOf<Item>(items: readonly Item[]): [Item, Item][] {
  return items.flatMap((a, i) => items.slice(i + 1).map((b): [Item, Item] => [a, b]));
}

/** The most filtered first, with whether any query looks up single values of it. */
function filteredColumns({ filters, fields }: Trial): { field: Trial['fields'][number]; isLookedUp: boolean }[] {
  const uses = filters.map(({ filter, weight }) => ({ predicates: predicatesOf(filter), weight }));
  return fields
    .map((field) => {
      const own = uses.map(({ predicates }) => predicates.filter(({ term }) => term.fieldId === field.id));
      const weight = uses.reduce((sum, use, i) => sum + (own[i].length > 0 ? use.weight : 0), 0);
      return { field, weight, isLookedUp: own.flat().some(({ op }) => op === 'eq' || op === 'in') };
    })
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, SINGLES);
}

/** Within a point of each other the sample cannot tell two layouts apart, so the simpler one wins. */
function compareLayouts(a: Layout, b: Layout): number {
  const points = ({ skipped }: Layout): number => Math.round(100 * skipped);
  // New writes do not keep a z-order, as they do a sort order.
  const parts = ({ partitionBy, order }: Layout): number =>
    partitionBy.length + order.sourceIds.length + Number(order.kind === 'zorder');
  return points(b) - points(a) || parts(a) - parts(b) || a.files - b.files;
}

function search(trial: Trial): Layout[] {
  const { metadata, tableBytes, sizes } = trial;
  const simulator = new Simulator(trial);
  const mostFiles = Math.max(LEAST_FILE_LIMIT, FILE_FACTOR * expectedFiles(tableBytes, sizes));
  const columns = filteredColumns(trial);
  const pairs = pairsOf(columns.slice(0, PAIRED).map(({ field }) => field));
  const orders: OrderChoice[] = [
    { kind: 'none', sourceIds: [] },
    ...columns.map(({ field }): OrderChoice => ({ kind: 'sort', sourceIds: [field.id] })),
    ...pairs.flatMap(([a, b]): OrderChoice[] => [
      { kind: 'sort', sourceIds: [a.id, b.id] },
      { kind: 'sort', sourceIds: [b.id, a.id] },
      ...(canZOrder(a.type) && canZOrder(b.type) ? [{ kind: 'zorder', sourceIds: [a.id, b.id] } as const] : []),
    ]),
  ];

  const bestOf = (partitioning: Partitioning): Layout[] => {
    const { fields: partitionBy } = partitioning;
    const moves = !isCurrentSpec(partitionBy, metadata);
    const isConstant = (id: number): boolean =>
      partitionBy.some(({ sourceId, transform }) => sourceId === id && transform.kind === 'identity');
    const layouts = orders
      .filter(({ sourceIds }) => !sourceIds.some(isConstant))
      .map((order) => ({ partitionBy, order, ...simulator.predict(partitioning, order, moves) }))
      .filter(({ files }) => !moves || files <= mostFiles)
      .sort(compareLayouts);
    // Other orders are worth showing only for the specs that take no partitioning work.
    return layouts.slice(0, moves && partitionBy.length > 0 ? 1 : 2);
  };
  const tryNew = (fields: readonly PartitionChoice[]): Layout[] => {
    const partitioning = isCurrentSpec(fields, metadata) ? undefined : simulator.partition(fields, mostFiles);
    return partitioning && (fields.length === 0 || partitioning.tuples.length > 1) ? bestOf(partitioning) : [];
  };

  const singles = columns.flatMap(({ field, isLookedUp }) => {
    // With few values, buckets come out uneven or empty.
    const counts = BUCKET_COUNTS.filter((count) => isLookedUp && 4 * count <= simulator.distinctValues(field.id));
    const transforms: Transform[] = [
      ...(isFloating(field.type) ? [] : [{ kind: 'identity' } as const]),
      ...TIME_TRANSFORMS,
      ...counts.map((count) => ({ kind: 'bucket', count }) as const),
    ];
    return transforms
      .filter((each) => canTransform(each, field.type))
      .map((transform) => ({ sourceId: field.id, transform }));
  });
  const alone = singles.flatMap((each) => tryNew([each]));
  // Two fields multiply, so only the coarse ones can pair up within the limit.
  const coarse = singles
    .map((choice) => ({ choice, count: simulator.partition([choice], mostFiles / 2)?.tuples.length ?? 0 }))
    .filter(({ count }) => count > 1);
  const paired = pairsOf(coarse)
    .filter(([a, b]) => a.choice.sourceId !== b.choice.sourceId && a.count * b.count <= mostFiles)
    .flatMap(([a, b]) => tryNew([a.choice, b.choice]));
  const current = simulator.partition(activeFields(currentSpec(metadata)), Infinity)!;
  return [...bestOf(current), ...tryNew([]), ...alone, ...paired].sort(compareLayouts).slice(0, SHOWN);
}

export const searchLayoutsTask: Task<Trial, Layout[]> = { name: 'search-layouts', run: search };

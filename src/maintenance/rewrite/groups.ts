// Which files a rewrite takes, and how many it makes of them, by the rules of Java's size-based planner.
import type { Expression } from '../../expr/expression';
import { groupBy, sumOf } from '../../spec/collections';
import { refuse } from '../../spec/errors';
import type { DataFile } from '../../spec/files';

export const JOB_ORDERS = ['none', 'bytes-asc', 'bytes-desc', 'files-asc', 'files-desc'] as const;

export interface GroupOptions {
  readonly 'target-file-size-bytes'?: number;
  readonly 'min-file-size-bytes'?: number;
  readonly 'max-file-size-bytes'?: number;
  readonly 'min-input-files'?: number;
  readonly 'rewrite-all'?: boolean;
  readonly 'max-file-group-size-bytes'?: number;
  readonly 'max-file-group-input-files'?: number;
  readonly 'max-files-to-rewrite'?: number;
  readonly 'rewrite-job-order'?: (typeof JOB_ORDERS)[number];
}

export interface Sizes {
  readonly target: number;
  readonly min: number;
  readonly max: number;
  /** A new file ends when it is this large, whatever was planned. */
  readonly writeMax: number;
}

interface HasFile {
  readonly file: DataFile;
}

const MAX_GROUP_BYTES = 100 * 2 ** 30;
/** Room for the footers of the files in a bin, so that they do not spill into one more. */
const BIN_SLACK = 5 * 1024;
const OPEN_BINS = 10;

export function bytesIn(items: readonly HasFile[]): number {
  return sumOf(items, ({ file }) => file.fileSizeInBytes);
}

export function sizesOf(options: GroupOptions, tableTarget: number): Sizes {
  const {
    'target-file-size-bytes': target = tableTarget,
    'min-file-size-bytes': min = Math.floor(0.75 * target),
    'max-file-size-bytes': max = Math.floor(1.8 * target),
  } = options;
  if (min >= target) refuse(`min-file-size-bytes (${min}) must be below target-file-size-bytes (${target}).`);
  if (max <= target) refuse(`max-file-size-bytes (${max}) must be above target-file-size-bytes (${target}).`);
  return { target, min, max, writeMax: Math.floor((target + max) / 2) };
}

/** A small remainder is spread over the other files, unless that would make them a tenth too large. */
export function expectedFiles(bytes: number, { target, min, writeMax }: Sizes): number {
  const whole = Math.floor(bytes / target);
  if (whole === 0) return 1;
  const spreads = bytes % target <= min && Math.floor(bytes / whole) < Math.min(1.1 * target, writeMax);
  return spreads ? whole : Math.ceil(bytes / target);
}

/** Puts each item in the first of the last `open` bins that has room for it. */
function pack<Item extends HasFile>(items: readonly Item[], capacity: number, open: number, most: number): Item[][] {
  const bins: { items: Item[]; bytes: number }[] = [];
  for (const item of items) {
    const bytes = item.file.fileSizeInBytes;
    let bin = bins.slice(-open).find((each) => each.bytes + bytes <= capacity && each.items.length < most);
    if (!bin) bins.push((bin = { items: [], bytes: 0 }));
    bin.items.push(item);
    bin.bytes += bytes;
  }
  return bins.map((bin) => bin.items);
}

/** Divides a group into bins that each make one new file. A file too large for a bin gets one to itself. */
export function packBins<Item extends HasFile>(
  group: readonly Item[],
  sizes: Sizes,
): { items: Item[]; files: number }[] {
  const bytes = bytesIn(group);
  const even = Math.floor(bytes / expectedFiles(bytes, sizes)) + BIN_SLACK;
  const capacity = Math.max(sizes.target, Math.min(even, sizes.writeMax));
  return pack(group, capacity, OPEN_BINS, Infinity).map((items) => ({
    items,
    files: bytesIn(items) > sizes.writeMax ? expectedFiles(bytesIn(items), sizes) : 1,
  }));
}

/** Takes the files that may hold a matching row, with all their rows. */
export interface FileChoice {
  readonly filter: Expression;
  /** Tests the transforms of columns, which a filter cannot. */
  readonly inPartition?: (file: DataFile) => boolean;
}

export interface Grouping<Item> {
  readonly sizes: Sizes;
  readonly options: GroupOptions;
  /** Only files with the same key are rewritten together. */
  keyOf(item: Item): string;
  /** Whether a file is worth rewriting whatever its size, and even alone. */
  isUrgent?(item: Item): boolean;
}

/** The groups to rewrite, in the order to take them. */
export function planGroups<Item extends HasFile>(items: readonly Item[], grouping: Grouping<Item>): Item[][] {
  const { sizes, options, keyOf, isUrgent = () => false } = grouping;
  const {
    'rewrite-all': all = false,
    'min-input-files': leastFiles = 5,
    'max-file-group-size-bytes': groupBytes = MAX_GROUP_BYTES,
    'max-file-group-input-files': groupFiles = Infinity,
    'rewrite-job-order': jobOrder = 'none',
  } = options;
  const isCandidate = (item: Item): boolean =>
    all || item.file.fileSizeInBytes < sizes.min || item.file.fileSizeInBytes > sizes.max || isUrgent(item);
  const isWorthIt = (group: Item[]): boolean =>
    all ||
    (group.length > 1 && (group.length >= leastFiles || bytesIn(group) > sizes.target)) ||
    bytesIn(group) > sizes.max ||
    group.some(isUrgent);

  let filesLeft = options['max-files-to-rewrite'] ?? Infinity;
  const groups = [...groupBy(items.filter(isCandidate), keyOf).values()]
    .flatMap((candidates) => pack(candidates, groupBytes, 1, groupFiles))
    .filter(isWorthIt)
    .flatMap((group) => {
      const taken = group.slice(0, filesLeft);
      filesLeft -= taken.length;
      return taken.length > 0 ? [taken] : [];
    });
  if (jobOrder === 'none') return groups;
  const weigh = (group: Item[]): number => (jobOrder.startsWith('bytes') ? bytesIn(group) : group.length);
  return groups.sort((a, b) => (jobOrder.endsWith('asc') ? 1 : -1) * (weigh(a) - weigh(b)));
}

// Sums a dry run's files into a picture of bounded size.
import type { Amount, Fate, Fates, FileStack, Preview, PreviewGroup, PreviewKind } from '../inspect/api/preview';
import { partitionLabel } from '../inspect/wording';
import { groupBy, sumOf } from '../spec/collections';
import { contentSize, type DataFile } from '../spec/files';
import type { TableMetadata } from '../spec/model';

export interface PreviewFile {
  readonly kind: PreviewKind;
  readonly fate: Fate;
  readonly bytes?: number;
  /** Its partition. Files with none are grouped by kind. */
  readonly group?: string;
}

export interface DryRun extends Pick<Preview, 'summary'>, Partial<Pick<Preview, 'notes' | 'estimated' | 'counts'>> {
  readonly files: readonly PreviewFile[];
  /** Whether removed files leave storage, and not only the current snapshot. */
  readonly frees?: boolean;
  /** Whether added files exist already, so that they take no new storage. */
  readonly adopts?: boolean;
}

const MAX_GROUPS = 50;

/** In the order of the layers. */
const GROUP_OF_KIND: Record<PreviewKind, string> = {
  metadata: 'Metadata files',
  'manifest-list': 'Manifest lists',
  manifest: 'Manifests',
  statistics: 'Statistics files',
  data: 'Data and delete files',
  'position-deletes': 'Data and delete files',
  'equality-deletes': 'Data and delete files',
  other: 'Other files',
};

/** A data or delete file, in its partition. */
export function previewFile(metadata: TableMetadata, file: DataFile, fate: Fate): PreviewFile {
  const bytes = contentSize(file);
  return { kind: file.content, fate, bytes, group: partitionLabel(metadata, file) || undefined };
}

function amountOf(files: readonly PreviewFile[]): Amount {
  return { files: files.length, bytes: sumOf(files, ({ bytes }) => bytes ?? 0) };
}

function fatesOf(files: readonly PreviewFile[]): Fates {
  const having = (wanted: Fate): Amount => amountOf(files.filter(({ fate }) => fate === wanted));
  return { kept: having('kept'), removed: having('removed'), added: having('added') };
}

function groupOf(label: string, files: readonly PreviewFile[]): PreviewGroup {
  const alike = groupBy(files, ({ kind, fate, bytes }) => `${kind} ${fate} ${Math.round(Math.log2(bytes || 1))}`);
  const stacks = [...alike.values()]
    .map((each): FileStack => ({ kind: each[0].kind, fate: each[0].fate, ...amountOf(each) }))
    .sort((a, b) => b.bytes / b.files - a.bytes / a.files);
  return { label, ...fatesOf(files), stacks };
}

export function buildPreview(dryRun: DryRun): Preview {
  const { summary, files, notes = [], estimated = false, counts = [], frees, adopts } = dryRun;
  const { added, removed } = fatesOf(files);
  const byKind = groupBy(files, ({ kind }) => kind);
  const changed = (group: PreviewGroup): number => group.removed.files + group.added.files;
  const groups = [...groupBy(files, ({ group, kind }) => group ?? GROUP_OF_KIND[kind])]
    .map(([label, each]) => groupOf(label, each))
    .sort((a, b) => changed(b) - changed(a) || a.label.localeCompare(b.label, 'en', { numeric: true }));
  return {
    summary,
    notes,
    estimated,
    counts,
    storage: { addedBytes: adopts ? 0 : added.bytes, freedBytes: frees ? removed.bytes : 0 },
    kinds: (Object.keys(GROUP_OF_KIND) as PreviewKind[])
      .filter((kind) => byKind.has(kind))
      .map((kind) => ({ kind, ...fatesOf(byKind.get(kind)!) })),
    groups: groups.slice(0, MAX_GROUPS),
    moreGroups: Math.max(0, groups.length - MAX_GROUPS),
  };
}

export function changesNothing({ kinds, counts }: Preview): boolean {
  return (
    kinds.every(({ removed, added }) => removed.files + added.files === 0) &&
    counts.every(({ before, after }) => before === after)
  );
}

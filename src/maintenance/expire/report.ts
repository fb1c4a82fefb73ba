// An expiry in words, and as a picture.
import type { ReachedFile } from '../../commit/reachable';
import type { Fate, Preview } from '../../inspect/api/preview';
import { formatBytes, plural } from '../../spec/amounts';
import { sumOf } from '../../spec/collections';
import { snapshotById } from '../../spec/metadata';
import type { TableMetadata } from '../../spec/model';
import { buildPreview, previewFile, type PreviewFile } from '../preview';
import type { Expiry } from './expire';

/** A whole file goes or stays, so a Puffin file counts in full. */
export function storedFile(metadata: TableMetadata, { kind, bytes, dataFile }: ReachedFile, fate: Fate): PreviewFile {
  return { ...(dataFile && previewFile(metadata, dataFile, fate)), kind, bytes, fate };
}

function summaryOf({ before, after, deleted }: Expiry, [expire, remove]: [string, string]): string {
  const count = before.snapshots.filter(({ snapshotId }) => !snapshotById(after, snapshotId)).length;
  const bytes = sumOf(deleted, (file) => file.bytes ?? 0);
  // No metadata records a manifest list's size.
  const isWhole = deleted.every((file) => file.bytes !== undefined);
  const size = bytes > 0 ? ` (${isWhole ? '' : 'over '}${formatBytes(bytes)})` : '';
  return `${expire} ${plural(count, 'snapshot')} and ${remove} ${plural(deleted.length, 'file')}${size}.`;
}

function notesOf({ before, after, spared, failure }: Expiry): string[] {
  const refs = [...before.refs].flatMap(([name, { type }]) => (after.refs.has(name) ? [] : `${type} ${name}`));
  return [
    refs.length > 0 ? `Refs past their age go too: ${refs.join(', ')}.` : [],
    spared.length > 0
      ? `Another table or work in progress still needs ${plural(spared.length, 'file')}, which remove_orphan_files can delete later.`
      : [],
    failure ? `Some files could not be deleted, and are orphans now. ${failure.message}` : [],
  ].flat();
}

export function expiryMessage(expiry: Expiry): string {
  return [summaryOf(expiry, ['Expired', 'deleted']), ...notesOf(expiry)].join(' ');
}

export function expiryPreview(expiry: Expiry): Preview {
  const { before, after, kept, spared, deleted } = expiry;
  const count = (label: string, of: (metadata: TableMetadata) => number): Preview['counts'][number] => ({
    label,
    before: of(before),
    after: of(after),
  });
  const others = [
    count('Branches and tags', ({ refs }) => refs.size),
    count('Schemas', ({ schemas }) => schemas.length),
    count('Partition specs', ({ partitionSpecs }) => partitionSpecs.length),
  ];
  return buildPreview({
    summary: summaryOf(expiry, ['Would expire', 'delete']),
    notes: notesOf(expiry),
    counts: [
      count('Snapshots', ({ snapshots }) => snapshots.length),
      ...others.filter((each) => each.before !== each.after),
    ],
    files: [
      ...[...kept, ...spared].map((file) => storedFile(before, file, 'kept')),
      ...deleted.map((file) => storedFile(before, file, 'removed')),
    ],
    frees: true,
  });
}

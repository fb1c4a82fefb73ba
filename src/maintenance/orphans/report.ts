// Orphan removal in words, and as a picture.
import type { Fate, Preview } from '../../inspect/api/preview';
import type { ListedFile } from '../../io/file-io';
import { formatBytes, plural } from '../../spec/amounts';
import { sumOf } from '../../spec/collections';
import { storedFile } from '../expire/report';
import { buildPreview, type PreviewFile } from '../preview';
import type { Orphans } from './find';

function sentencesOf({ orphans, recent, spared }: Orphans, verb: string): string[] {
  const bytes = sumOf(orphans, ({ size }) => size ?? 0);
  return [
    `${verb} ${plural(orphans.length, 'orphan file')}${bytes > 0 ? ` (${formatBytes(bytes)})` : ''}.`,
    recent.length > 0
      ? `older_than spares ${plural(recent.length, 'more recent file')} that the table does not name.`
      : [],
    spared.length > 0 ? `Another table or work in progress needs ${plural(spared.length, 'other file')}.` : [],
  ].flat();
}

export function orphansMessage(found: Orphans): string {
  return sentencesOf(found, 'Deleted').join(' ');
}

export function orphansPreview(found: Orphans): Preview {
  const { orphans, recent, spared, reached, table } = found;
  const [summary, ...notes] = sentencesOf(found, 'Would delete');
  const unnamed = (files: readonly ListedFile[], fate: Fate): PreviewFile[] =>
    files.map(({ size }) => ({ kind: 'other', fate, bytes: size, group: 'Files that the table does not name' }));
  const files = [
    ...[...reached.values()].map((file) => storedFile(table.metadata, file, 'kept')),
    ...unnamed([...recent, ...spared], 'kept'),
    ...unnamed(orphans, 'removed'),
  ];
  return buildPreview({ summary, notes, files, frees: true });
}

import { formatBytes, plural } from '../../spec/amounts';
import { bytesOf, type StorageChange } from './stored-files';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
] as const;

export function spanText(ms: number): string {
  const [unit, length] = UNITS.find(([, length]) => ms % length === 0) ?? ['minute', 60_000];
  return plural(Math.round(ms / length), unit);
}

/** Empty if storage is as it was. */
export function receiptOf({ written, deleted }: StorageChange): string {
  const parts = Object.entries({ written, deleted }).filter(([, files]) => files.length > 0);
  return parts
    .map(([done, files]) => `${plural(files.length, 'file')} ${done}, ${formatBytes(bytesOf(files))}`)
    .join(' · ');
}

// What a run did to storage, from listings before and after it.
import type { ScratchFile } from '../../session/scratch-api';
import { sumOf } from '../../spec/collections';
import type { ShownKind } from '../inspect/file-kinds';

export interface StorageChange {
  written: ScratchFile[];
  deleted: ScratchFile[];
}

/** By the names that Bergy gives its files, as no table may list this one. */
export function kindOfPath(path: string): ShownKind {
  if (path.endsWith('.metadata.json')) return 'metadata';
  if (/\/metadata\/[^/]+\.avro$/.test(path)) return /\/snap-[^/]+$/.test(path) ? 'manifest-list' : 'manifest';
  if (/\/metadata\/[^/]+$/.test(path)) return 'other';
  if (path.endsWith('.puffin')) return 'deletion-vector';
  return /-deletes\.\w+$/.test(path) ? 'position-deletes' : 'data';
}

export function storageChange(before: readonly ScratchFile[], after: readonly ScratchFile[]): StorageChange {
  const lacking = (files: readonly ScratchFile[], others: readonly ScratchFile[]): ScratchFile[] => {
    const paths = new Set(others.map(({ path }) => path));
    return files.filter(({ path }) => !paths.has(path));
  };
  return { written: lacking(after, before), deleted: lacking(before, after) };
}

export function bytesOf(files: readonly ScratchFile[]): number {
  return sumOf(files, ({ bytes }) => bytes);
}

import Binary from '@lucide/svelte/icons/binary';
import Braces from '@lucide/svelte/icons/braces';
import File from '@lucide/svelte/icons/file';
import FileMinus from '@lucide/svelte/icons/file-minus';
import Equal from '@lucide/svelte/icons/equal';
import ListTree from '@lucide/svelte/icons/list-tree';
import ScrollText from '@lucide/svelte/icons/scroll-text';
import Sheet from '@lucide/svelte/icons/sheet';
import Sigma from '@lucide/svelte/icons/sigma';
import type { Component } from 'svelte';
import type { FileKind, TableFileRef } from '../../inspect/api/common';

export interface KindStyle {
  label: string;
  icon: Component;
  /** A CSS colour. */
  colour: string;
}

export type ShownKind = FileKind | 'deletion-vector' | 'other';

/** A manifest lists a deletion vector as position deletes, at an offset in its file. */
export function shownKind({ kind, contentOffset }: TableFileRef): ShownKind {
  return kind === 'position-deletes' && contentOffset !== undefined ? 'deletion-vector' : kind;
}

/** Tells apart the deletion vectors that share a path. */
export function fileId({ path, contentOffset }: TableFileRef): string {
  return contentOffset === undefined ? path : `${path}\n${contentOffset}`;
}

export const FILE_KINDS: Record<ShownKind, KindStyle> = {
  metadata: { label: 'Metadata file', icon: Braces, colour: 'var(--kind-metadata)' },
  'manifest-list': { label: 'Manifest list', icon: ListTree, colour: 'var(--kind-manifest-list)' },
  manifest: { label: 'Manifest', icon: ScrollText, colour: 'var(--kind-manifest)' },
  data: { label: 'Data file', icon: Sheet, colour: 'var(--kind-data)' },
  'position-deletes': { label: 'Position delete file', icon: FileMinus, colour: 'var(--kind-position-deletes)' },
  'equality-deletes': { label: 'Equality delete file', icon: Equal, colour: 'var(--kind-equality-deletes)' },
  'deletion-vector': { label: 'Deletion vector', icon: Binary, colour: 'var(--kind-position-deletes)' },
  statistics: { label: 'Statistics file', icon: Sigma, colour: 'var(--kind-metadata)' },
  other: { label: 'File', icon: File, colour: 'var(--ink-soft)' },
};

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1) || path;
}

/** A file's name with each UUID cut to its start, which is enough to tell files apart. */
export function shortFileName(path: string): string {
  return fileName(path)
    .replace(/([0-9a-f]{4})[0-9a-f]{4}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi, '$1…')
    .replace(/(\d{4})\d{8,}/, '$1…')
    .replace('….', '…');
}

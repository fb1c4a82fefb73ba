// The table under inspection, and the references by which answers name its files.
import type { Table } from '../catalog/table';
import { BergyError } from '../spec/errors';
import type { DataFile } from '../spec/files';
import { currentSnapshot, snapshotById } from '../spec/metadata';
import type { Snapshot } from '../spec/model';
import { quoteParts } from '../spec/quote';
import type { FileKind, Page, Range, TableFileRef, TableRef } from './api/common';

export interface Subject extends Table {
  /** Pinned to this version. */
  readonly ref: TableRef;
}

export function subjectOf(catalog: string, table: Table): Subject {
  const { identifier, metadataLocation } = table;
  return { ...table, ref: { catalog, namespace: [...identifier.namespace], name: identifier.name, metadataLocation } };
}

export function sqlNameOf({ ref }: Subject): string {
  return quoteParts([...(ref.catalog ? [ref.catalog] : []), ...ref.namespace, ref.name]);
}

export function fileRef({ ref }: Subject, kind: FileKind, path: string, snapshotId?: bigint): TableFileRef {
  return { table: ref, kind, path, snapshotId };
}

export function contentRef(table: Subject, file: DataFile, snapshotId?: bigint, manifest?: string): TableFileRef {
  return { ...fileRef(table, file.content, file.filePath, snapshotId), manifest, contentOffset: file.contentOffset };
}

export function listRef(table: Subject, { manifestList, snapshotId }: Snapshot): TableFileRef | undefined {
  return manifestList === undefined ? undefined : fileRef(table, 'manifest-list', manifestList, snapshotId);
}

export function snapshotOf(table: Table, snapshotId: bigint): Snapshot {
  const snapshot = snapshotById(table.metadata, snapshotId);
  if (snapshot) return snapshot;
  const hint = 'It may have expired. The history shows those that remain.';
  throw new BergyError('NOT_FOUND', `Table ${table.identifier.name} has no snapshot ${snapshotId}.`, { hint });
}

/** Undefined only for a table that has no current snapshot. */
export function snapshotOrCurrent(table: Table, snapshotId: bigint | undefined): Snapshot | undefined {
  return snapshotId === undefined ? currentSnapshot(table.metadata) : snapshotOf(table, snapshotId);
}

/** Only the items of the page are presented. */
export function pageOf<Item, Shown>(
  all: readonly Item[],
  { offset, limit }: Range,
  present: (item: Item, index: number) => Shown,
): Page<Shown> {
  const start = Math.max(0, offset);
  return { items: all.slice(start, start + limit).map((item, i) => present(item, start + i)), total: all.length };
}

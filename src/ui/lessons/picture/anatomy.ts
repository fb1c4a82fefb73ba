// All of a small table's history at once, oldest first, so that a node keeps its place as the table grows.
import type { TableFileRef } from '../../../inspect/api/common';
import type { DeleteLink, FileNode, ManifestNode } from '../../../inspect/api/graph';
import type { Overview, SnapshotDetail } from '../../../inspect/api/history';
import type { Verdict } from '../../../inspect/api/trace';
import type { Inspector } from '../../../session/inspect-api';
import { tableKey } from '../../catalog/names';
import { fileId, shownKind } from '../../inspect/file-kinds';

const MOST_VERSIONS = 8;
const MOST_IN_A_LAYER = 20;
const PAGE = { offset: 0, limit: 2 * MOST_IN_A_LAYER };

export interface Anatomy {
  overview: Overview;
  versions: TableFileRef[];
  snapshots: { node: SnapshotDetail; manifests: string[] }[];
  /** One that only records removals has no name. */
  manifests: { node: ManifestNode; name?: string; files: string[] }[];
  /** Each has a name to say aloud. */
  files: (FileNode & { name: string })[];
  links: DeleteLink[];
}

/** The numbers that manifests and files have been given, by table and layer. With these, expiry renames nothing. */
export type Numbers = Map<string, Map<string, number>>;

export function freshNumbers(): Numbers {
  return new Map();
}

const NOUNS: Record<string, string> = { data: 'file', 'deletion-vector': 'vector' };

function numbering(numbers: Numbers, layer: string): (file: TableFileRef) => number {
  const given = numbers.get(layer) ?? new Map<string, number>();
  numbers.set(layer, given);
  return (file) => given.get(fileId(file)) ?? given.set(fileId(file), given.size + 1).size;
}

/** The keys of the data and delete files that a snapshot uses. */
export function filesOf({ snapshots, manifests }: Anatomy, snapshotId: bigint | undefined): Set<string> {
  const listed = snapshots.find(({ node }) => node.snapshotId === snapshotId)?.manifests ?? [];
  return new Set(manifests.flatMap(({ node, files }) => (listed.includes(node.file.path) ? files : [])));
}

/** Undefined for a table too large to draw whole. */
export async function loadAnatomy(
  inspector: Inspector,
  overview: Overview,
  numbers: Numbers,
): Promise<Anatomy | undefined> {
  const { table } = overview;
  if (overview.snapshotCount > MOST_IN_A_LAYER) return undefined;
  const [history, versions] = await Promise.all([
    inspector.history(table, PAGE),
    inspector.versions(table, { offset: 0, limit: MOST_VERSIONS }),
  ]);
  const snapshots = await Promise.all(
    history.items.map(async ({ snapshotId }) => {
      const [node, { items }] = await Promise.all([
        inspector.snapshot(table, snapshotId),
        inspector.manifests(table, snapshotId, PAGE),
      ]);
      const listed = items.filter(({ change }) => change !== 'dropped');
      return { node, listed: listed.toSorted((a, b) => Number(a.sequenceNumber - b.sequenceNumber)) };
    }),
  );
  const distinct = firstOfEach(snapshots.flatMap(({ listed }) => listed));
  if (distinct.length > MOST_IN_A_LAYER) return undefined;
  const manifests = await Promise.all(
    distinct.map(async (node) => {
      const page = await inspector.files({ table, snapshotId: node.file.snapshotId!, manifest: node.file.path }, PAGE);
      const live = page.items.filter(({ change }) => change !== 'dropped');
      return { node, live: live.toSorted((a, b) => a.partition.localeCompare(b.partition, 'en')), total: page.total };
    }),
  );
  const files = firstOfEach(manifests.flatMap(({ live }) => live));
  if (files.length > MOST_IN_A_LAYER || manifests.some(({ total }) => total > PAGE.limit)) return undefined;
  const deletes = files.filter(({ file }) => file.kind !== 'data');
  const links = await Promise.all(deletes.map(({ file }) => inspector.deleteLinks(file, PAGE)));
  const [manifestNumber, fileNumber] = ['manifests', 'files'].map((layer) =>
    numbering(numbers, `${layer} ${overview.uuid}`),
  );
  return {
    overview,
    versions: firstOfEach(versions.items.toReversed()).map(({ file }) => file),
    snapshots: snapshots.map(({ node, listed }) => ({ node, manifests: listed.map(({ file }) => file.path) })),
    manifests: manifests.map(({ node, live }) => ({
      node,
      name: live.length > 0 ? `M${manifestNumber(node.file)}` : undefined,
      files: live.map(({ file }) => fileId(file)),
    })),
    files: files.map((node) => ({
      ...node,
      name: `${NOUNS[shownKind(node.file)] ?? 'deletes'} ${fileNumber(node.file)}`,
    })),
    links: links.flatMap(({ items }) => items),
  };
}

function firstOfEach<Node extends { file: TableFileRef }>(nodes: Node[]): Node[] {
  const byId = new Map<string, Node>();
  for (const node of nodes) if (!byId.has(fileId(node.file))) byId.set(fileId(node.file), node);
  return [...byId.values()];
}

/** What a query made of the table. */
export interface Reading {
  snapshotId?: bigint;
  /** Of manifests and data files, by path. `opened` is false where the metadata alone gave the answer. */
  verdicts: Map<string, Verdict & { opened: boolean }>;
}

/** Undefined unless the run scanned the table once, and changed nothing. */
export async function loadReading(
  inspector: Inspector,
  runId: number,
  overview: Overview,
): Promise<Reading | undefined> {
  const { scans, commits } = await inspector.trace(runId);
  const own = scans.filter(({ table }) => tableKey(table) === tableKey(overview.table));
  if (own.length !== 1 || commits.length > 0) return undefined;
  const ref = { runId, scan: scans.indexOf(own[0]) };
  const [manifests, files] = await Promise.all([
    inspector.scanManifests(ref, {}, PAGE),
    inspector.scanFiles(ref, {}, PAGE),
  ]);
  const verdicts = [
    ...manifests.items.map((each) => ({ ...each, opened: each.kept })),
    ...files.items.map((each) => ({ ...each, opened: each.rowGroups !== undefined })),
  ];
  return { snapshotId: own[0].snapshot?.snapshotId, verdicts: new Map(verdicts.map((each) => [each.file.path, each])) };
}

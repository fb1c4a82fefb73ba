// What a table is, from its metadata file alone.
import type { Table } from '../../catalog/table';
import { groupBy } from '../../spec/collections';
import { currentSchema, currentSnapshot, currentSpec, MAIN_BRANCH } from '../../spec/metadata';
import type { Snapshot, SnapshotRef, TableMetadata } from '../../spec/model';
import { compareStrings } from '../../spec/values';
import type { Overview, Pointer, RefInfo } from '../api/history';
import { fileRef, sqlNameOf, type Subject } from '../subject';
import { plural } from '../../spec/amounts';
import { schemaFields, sortFields, specFields } from './definition';
import { lineageOf } from './lineage';
import { engineOf, snapshotNode } from './snapshots';

const ACTIVITY_SPANS = 60;
const DURATION_UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['millisecond', 1],
] as const;

const HOW_FOUND: Record<Pointer['foundBy'], string> = {
  catalog: "The catalog's pointer names this metadata file, so it is the current version.",
  url: 'This metadata file was opened by its own URL. A newer one may exist: REFRESH TABLE looks for it.',
  'version-hint':
    'The file version-hint.text led to this metadata file. A hint can be stale, so later version numbers were tried too.',
  listing:
    'With no usable version hint, this is the highest version in a listing of the folder. A listing can turn up a file that was never committed.',
  probing:
    'Version numbers were tried upward until one was missing. A gap in the numbers would hide any later version.',
};

/** `table` is the catalog's current version. */
export function pointerOf({ registered, metadataLocation, origin }: Table): Pointer {
  const hasMoved = registered?.source !== metadataLocation;
  const recorded = registered && (registered.foundBy ?? 'url');
  const foundBy = recorded === 'url' && hasMoved ? 'probing' : (recorded ?? 'catalog');
  const pointer: Pointer = { foundBy, explanation: HOW_FOUND[foundBy], currentLocation: metadataLocation };
  if (!registered) return pointer;
  return {
    ...pointer,
    source: registered.source,
    pathMap: Array.from(origin?.pathMap ?? [], ([from, to]) => [from, to]),
    properties: registered.access?.properties.map(([key, value]) => [key, value]),
    hasSecrets: registered.access?.hasSecrets,
  };
}

function durationText(ms: bigint): string {
  const [unit, size] = DURATION_UNITS.find(([, each]) => Number(ms) % each === 0)!;
  return plural(Number(ms) / size, unit);
}

function retentionOf({ minSnapshotsToKeep, maxSnapshotAgeMs, maxRefAgeMs }: SnapshotRef): string[] {
  return [
    minSnapshotsToKeep === undefined ? [] : `keeps ${plural(minSnapshotsToKeep, 'snapshot')}`,
    maxSnapshotAgeMs === undefined ? [] : `keeps snapshots for ${durationText(maxSnapshotAgeMs)}`,
    maxRefAgeMs === undefined ? [] : `expires after ${durationText(maxRefAgeMs)}`,
  ].flat();
}

function refsOf(metadata: TableMetadata): RefInfo[] {
  return [...metadata.refs]
    .sort(([a], [b]) => Number(b === MAIN_BRANCH) - Number(a === MAIN_BRANCH) || compareStrings(a, b))
    .map(([name, ref]) => ({
      name,
      type: ref.type,
      snapshotId: ref.snapshotId,
      index: lineageOf(metadata).byId.get(ref.snapshotId)?.index,
      retention: retentionOf(ref),
    }));
}

/** `byTime` is oldest first. */
function activityOf(byTime: readonly Snapshot[]): Overview['activity'] {
  if (byTime.length === 0) return [];
  const first = byTime[0].timestampMs;
  const length = byTime[byTime.length - 1].timestampMs - first + 1;
  const width = Math.ceil(length / ACTIVITY_SPANS);
  const spans = groupBy(byTime, ({ timestampMs }) => Math.floor((timestampMs - first) / width));
  return Array.from({ length: Math.ceil(length / width) }, (_, i) => {
    const commits = spans.get(i) ?? [];
    const operations = [...groupBy(commits, ({ operation }) => operation ?? 'unknown')];
    return {
      startMs: first + i * width,
      endMs: first + (i + 1) * width,
      commits: commits.length,
      operations: Object.fromEntries(operations.map(([operation, each]) => [operation, each.length])),
    };
  });
}

export function overviewOf(table: Subject, pointer: Pointer): Overview {
  const { metadata } = table;
  const current = currentSnapshot(metadata);
  const byTime = metadata.snapshots.toSorted((a, b) => a.timestampMs - b.timestampMs);
  return {
    table: table.ref,
    sqlName: sqlNameOf(table),
    pointer,
    metadataFile: fileRef(table, 'metadata', table.metadataLocation),
    formatVersion: metadata.formatVersion,
    uuid: metadata.tableUuid,
    location: metadata.location,
    readOnly: table.readOnly,
    lastUpdatedMs: metadata.lastUpdatedMs,
    schema: schemaFields(currentSchema(metadata)),
    partitionSpec: specFields(metadata, currentSpec(metadata)),
    sortOrder: sortFields(metadata),
    properties: [...metadata.properties]
      .map(([key, value]) => ({ key, value }))
      .sort((a, b) => compareStrings(a.key, b.key)),
    current: current && snapshotNode(metadata, current),
    refs: refsOf(metadata),
    snapshotCount: metadata.snapshots.length,
    laneCount: lineageOf(metadata).laneCount,
    versionCount: metadata.metadataLog.length + 1,
    writers: [...groupBy(byTime, (snapshot) => engineOf(snapshot) ?? 'unknown')]
      .map(([engine, commits]) => ({
        engine,
        commits: commits.length,
        lastMs: commits[commits.length - 1].timestampMs,
      }))
      .sort((a, b) => b.commits - a.commits),
    activity: activityOf(byTime),
  };
}

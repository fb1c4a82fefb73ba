// Snapshots, the snapshot log and the metadata log, a page at a time.
import { ancestorsOf, schemaOfSnapshot, snapshotById } from '../../spec/metadata';
import type { Snapshot, TableMetadata } from '../../spec/model';
import type { Page, Range } from '../api/common';
import type { MetadataVersion, SnapshotDetail, SnapshotLogEntry, SnapshotNode, SummaryCounts } from '../api/history';
import { explainSummaryKey } from '../decode/explanations';
import { fileRef, listRef, pageOf, snapshotOf, type Subject } from '../subject';
import { schemaFields } from './definition';
import { briefOf, lineageOf } from './lineage';

/** Undefined where the summary lacks the key, or has no number for it. */
function summaryNumber({ summary }: Snapshot, key: string): number | undefined {
  const text = summary.get(key);
  return text !== undefined && /^\d+$/.test(text) ? Number(text) : undefined;
}

export function engineOf({ summary }: Snapshot): string | undefined {
  const name = summary.get('engine-name');
  if (name !== undefined) return [name, summary.get('engine-version') ?? []].flat().join(' ');
  const keys = [...summary.keys()];
  return ['spark', 'flink', 'trino', 'presto', 'dremio'].find((engine) => keys.some((key) => key.startsWith(engine)));
}

function changeCounts(snapshot: Snapshot, gone: boolean): SummaryCounts {
  const count = (name: string, verb: string): number =>
    summaryNumber(snapshot, `${gone ? verb : 'added'}-${name}`) ?? 0;
  return {
    dataFiles: count('data-files', 'deleted'),
    deleteFiles: count('delete-files', 'removed'),
    records: count('records', 'deleted'),
    deletes: count('position-deletes', 'removed') + count('equality-deletes', 'removed'),
    bytes: count('files-size', 'removed'),
  };
}

export function totalCounts(snapshot: Snapshot): SnapshotNode['total'] {
  const total = (name: string): number | undefined => summaryNumber(snapshot, `total-${name}`);
  const [position, equality] = [total('position-deletes'), total('equality-deletes')];
  return {
    dataFiles: total('data-files'),
    deleteFiles: total('delete-files'),
    records: total('records'),
    deletes: position === undefined && equality === undefined ? undefined : (position ?? 0) + (equality ?? 0),
    bytes: total('files-size'),
  };
}

export function snapshotNode(metadata: TableMetadata, snapshot: Snapshot): SnapshotNode {
  const { snapshotId, parentSnapshotId, sequenceNumber, schemaId, timestampMs, summary } = snapshot;
  const { byId } = lineageOf(metadata);
  const { index, lane, state } = byId.get(snapshotId)!;
  const parent = byId.get(parentSnapshotId);
  const source = summary.get('source-snapshot-id');
  return {
    ...briefOf(metadata, snapshotId),
    timestampMs,
    parentId: parentSnapshotId,
    sequenceNumber,
    schemaId,
    state,
    refs: [...metadata.refs].flatMap(([name, ref]) => (ref.snapshotId === snapshotId ? { name, type: ref.type } : [])),
    engine: engineOf(snapshot),
    wapId: summary.get('wap.id'),
    sourceSnapshotId: source !== undefined && /^-?\d+$/.test(source) ? BigInt(source) : undefined,
    added: changeCounts(snapshot, false),
    removed: changeCounts(snapshot, true),
    total: totalCounts(snapshot),
    index,
    lane,
    parent: parent && { index: parent.index, lane: parent.lane },
  };
}

export function historyPage({ metadata }: Subject, range: Range): Page<SnapshotNode> {
  return pageOf(lineageOf(metadata).places, range, ({ snapshot }) => snapshotNode(metadata, snapshot));
}

export function snapshotDetail(table: Subject, snapshotId: bigint): SnapshotDetail {
  const snapshot = snapshotOf(table, snapshotId);
  return {
    ...snapshotNode(table.metadata, snapshot),
    summary: [...snapshot.summary].map(([key, value]) => ({ key, value, explanation: explainSummaryKey(key) })),
    schema: schemaFields(schemaOfSnapshot(table.metadata, snapshot)),
    manifestList: listRef(table, snapshot),
  };
}

function moveOf(metadata: TableMetadata, from: bigint | undefined, to: bigint): SnapshotLogEntry['move'] {
  const target = snapshotById(metadata, to);
  if (from === undefined || !target || target.parentSnapshotId === from) return 'commit';
  return ancestorsOf(metadata, from).includes(target) ? 'rollback' : 'jump';
}

export function snapshotLogPage({ metadata }: Subject, range: Range): Page<SnapshotLogEntry> {
  const log = metadata.snapshotLog.toReversed();
  return pageOf(log, range, ({ snapshotId, timestampMs }, index) => ({
    timestampMs,
    snapshot: briefOf(metadata, snapshotId),
    move: moveOf(metadata, log.at(index + 1)?.snapshotId, snapshotId),
  }));
}

export function versionsPage(table: Subject, range: Range): Page<MetadataVersion> {
  const { metadataLog, lastUpdatedMs } = table.metadata;
  const all = [{ metadataFile: table.metadataLocation, timestampMs: lastUpdatedMs }, ...metadataLog.toReversed()];
  return pageOf(all, range, ({ metadataFile, timestampMs }, index) => ({
    file: fileRef(table, 'metadata', metadataFile),
    timestampMs,
    current: index === 0,
  }));
}

// A table with real metadata and manifests, and no data files behind them.
import path from 'node:path';
import { nodeFileIO } from '../../../src/io/node-fs';
import { tablePaths } from '../../../src/io/resolver';
import { type NewEntry, writeManifest, writeManifestList } from '../../../src/manifest/write';
import { inlineRunner } from '../../../src/runtime/task';
import type { ManifestFile } from '../../../src/spec/files';
import { serializeTableMetadata } from '../../../src/spec/metadata-json';
import type { Snapshot } from '../../../src/spec/model';
import { testJob } from '../../support/job';
import { dataFile, emptyTable, metricsOf, withSnapshot } from '../../support/manifests';
import { WAREHOUSE, writeOnce } from './tables';

export interface History {
  snapshots: number;
  files: number;
}

export const folderOf = ({ snapshots, files }: History) => path.join(WAREHOUSE, `history_${snapshots}_${files}`);

export const ROWS_PER_FILE = 1000;
const BYTES_PER_FILE = 40_000;
/** Every so many commits, one merges the small manifests, as Iceberg's appends do. */
const MERGE_EVERY = 50;
const FIRST_DAY = 19_723;
const COMMITS_PER_DAY = 10;
const DAY_MS = 86_400_000;

async function write(history: History) {
  const location = `file:${folderOf(history)}`;
  const filesPerCommit = history.files / history.snapshots;
  const metadataLocation = `${location}/metadata/v1.metadata.json`;
  const job = testJob({ codecs: inlineRunner });
  let table = {
    ...emptyTable(['id long', 'day date'], [[['day', 'identity', 2]]], { location }),
    ...tablePaths(nodeFileIO, { metadataLocation, location }),
  };
  let merged: ManifestFile[] = [];
  let manifests: ManifestFile[] = [];
  let unmerged: NewEntry[] = [];

  for (let commit = 1; commit <= history.snapshots; commit++) {
    const day = FIRST_DAY + Math.floor(commit / COMMITS_PER_DAY);
    const added = Array.from({ length: filesPerCommit }, (_, index): NewEntry => {
      const number = (commit - 1) * filesPerCommit + index;
      const extremes = [number * ROWS_PER_FILE, (number + 1) * ROWS_PER_FILE - 1].map((id) => [BigInt(id), day]);
      const { lowerBounds, upperBounds } = metricsOf(table, extremes);
      const sizes = { recordCount: ROWS_PER_FILE, fileSizeInBytes: BYTES_PER_FILE };
      const filePath = `${location}/data/${number}.parquet`;
      return {
        status: 'added',
        dataFile: dataFile('', { filePath, partition: [day], lowerBounds, upperBounds, ...sizes }),
      };
    });
    const counts = (prefix: string, files: number): [string, string][] => [
      [`${prefix}-data-files`, String(files)],
      [`${prefix}-records`, String(files * ROWS_PER_FILE)],
      [`${prefix}-files-size`, String(files * BYTES_PER_FILE)],
    ];
    const snapshot: Snapshot = {
      snapshotId: BigInt(commit),
      parentSnapshotId: table.metadata.snapshots.at(-1)?.snapshotId,
      sequenceNumber: BigInt(commit),
      timestampMs: (FIRST_DAY + commit / COMMITS_PER_DAY) * DAY_MS,
      manifestList: `${location}/metadata/snap-${commit}.avro`,
      operation: 'append',
      summary: new Map([...counts('added', filesPerCommit), ...counts('total', commit * filesPerCommit)]),
    };
    const { snapshotId, sequenceNumber } = snapshot;
    const merging = commit % MERGE_EVERY === 0;
    const entries = merging ? [...added, ...unmerged] : added;
    const manifest = await writeManifest(
      table,
      { location: `${location}/metadata/manifest-${commit}.avro`, specId: 0, content: 'data', snapshotId, entries },
      job,
    );
    const listed = [manifest, ...(merging ? merged : manifests)];
    manifests = await writeManifestList(
      table,
      { ...snapshot, location: snapshot.manifestList!, manifests: listed },
      job,
    );
    if (merging) [merged, unmerged] = [manifests, []];
    else {
      const kept = { status: 'existing', snapshotId, sequenceNumber, fileSequenceNumber: sequenceNumber } as const;
      unmerged.push(...added.map((entry) => ({ ...entry, ...kept })));
    }
    table = withSnapshot(table, { ...snapshot, timestampMs: Math.round(snapshot.timestampMs) });
  }
  await table.io.write(metadataLocation, new TextEncoder().encode(serializeTableMetadata(table.metadata)), job);
}

export const writeLongHistory = (history: History) => writeOnce(path.basename(folderOf(history)), () => write(history));

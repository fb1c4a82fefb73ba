// Everything that the health checks and charts are worked out from.
import { DATA_FILE_SIZE, numberProperty } from '../../catalog/properties';
import type { Job } from '../../runtime/job';
import { groupBy } from '../../spec/collections';
import type { ManifestFile } from '../../spec/files';
import { snapshotById } from '../../spec/metadata';
import type { Snapshot } from '../../spec/model';
import { partitionOf } from '../../spec/partition';
import type { Storage } from '../api/analysis';
import { columnFacts, type ColumnFacts } from '../columns';
import { liveFilesIn, manifestsOf, totalsOf, withContent, type Listed } from '../contents';
import { schemaToRead } from '../decode/rows';
import type { Faults } from '../faults';
import { SnapshotDeletes } from '../graph/delete-links';
import { storageOf } from '../storage';
import { type Subject } from '../subject';

/** A threshold that a table property can set. */
export interface Setting {
  readonly value: number;
  /** The property, or `Iceberg` for its default. */
  readonly source: string;
}

export interface Survey {
  readonly table: Subject;
  readonly snapshot: Snapshot | undefined;
  readonly nowMs: number;
  readonly manifests: readonly ManifestFile[];
  readonly data: readonly Listed[];
  readonly deletes: SnapshotDeletes;
  /** Delete files that apply to no live data file. Unknown, and so empty, if a manifest could not be read. */
  readonly dangling: readonly Listed[];
  /** The data files of each partition, the largest first. */
  readonly partitions: readonly { readonly files: readonly Listed[]; readonly bytes: number }[];
  readonly medianBytes: number;
  readonly skew: number;
  readonly target: Setting;
  readonly columns: readonly ColumnFacts[];
  /** The field ids that recent queries filtered on. */
  readonly filtered: ReadonlySet<number>;
  readonly refs: Storage['refs'];
}

export function settingOf({ metadata }: Subject, { key, usual }: { key: string; usual: number }): Setting {
  const value = numberProperty(metadata.properties, key, NaN);
  return value > 0 ? { value, source: key } : { value: usual, source: 'Iceberg' };
}

export async function surveyOf(
  table: Subject,
  snapshot: Snapshot | undefined,
  filtered: ReadonlySet<number>,
  job: Job,
  faults: Faults,
): Promise<Survey> {
  const { metadata } = table;
  const manifests = await manifestsOf(table, snapshot, job, faults);
  const { columns } = await columnFacts(table, schemaToRead(metadata, snapshot), manifests, job, faults);
  const data = await liveFilesIn(table, withContent(manifests, 'data'), job, faults);
  const deletes = await SnapshotDeletes.read(table, manifests, job, faults);
  const applied = new Set([...new Set(data.map((entry) => deletes.filesFor(entry)))].flat());
  const partitions = [...groupBy(data, ({ dataFile }) => partitionOf(dataFile)).values()]
    .map((files) => ({ files, bytes: totalsOf(files).bytes }))
    .sort((a, b) => b.bytes - a.bytes);
  const middle = (partitions.length - 1) / 2;
  const medianBytes = middle < 0 ? 0 : (partitions[Math.floor(middle)].bytes + partitions[Math.ceil(middle)].bytes) / 2;
  const heads = new Set(
    [...metadata.refs.values()].flatMap(({ snapshotId }) => snapshotById(metadata, snapshotId) ?? []),
  );
  return {
    table,
    snapshot,
    nowMs: job.clock.now(),
    manifests,
    data,
    deletes,
    dangling: faults.list.length > 0 ? [] : deletes.entries.filter(({ dataFile }) => !applied.has(dataFile)),
    partitions,
    medianBytes,
    skew: medianBytes > 0 ? partitions[0].bytes / medianBytes : 1,
    target: settingOf(table, DATA_FILE_SIZE),
    columns,
    filtered,
    refs: heads.size > 1 ? (await storageOf(table, job, [...heads])).refs : [],
  };
}

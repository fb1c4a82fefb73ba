// Plans a scan of a Hive table. With no manifests, that takes a listing of each partition that may match.
import { type HiveFile, listPartition } from '../catalog/hive/listing';
import { partitionValues } from '../catalog/hive/paths';
import type { HiveTable } from '../catalog/hive/table';
import type { Expression } from '../expr/expression';
import { partitionEvaluator } from '../expr/partitions';
import { mapFiles } from '../manifest/read';
import type { Job } from '../runtime/job';
import type { DataFile } from '../spec/files';
import { currentSchema } from '../spec/metadata';
import { planOfTasks, type ScanPlan } from './plan';

/** What a folder's name says of each file in it. Nothing tells how many rows one has. */
function anyFileIn({ hive }: HiveTable, folder: string): DataFile {
  const partition = partitionValues(hive.partitionColumns, folder);
  return {
    content: 'data',
    filePath: '',
    fileFormat: hive.format,
    specId: 0,
    partition,
    fileSizeInBytes: 0,
    recordCount: -1,
  };
}

export function partitionsMatching(table: HiveTable, filter: Expression): string[] {
  const judge = partitionEvaluator(filter, table.metadata);
  return table.hive.partitions.filter((folder) => judge.mightMatch(anyFileIn(table, folder)));
}

export async function planHiveScan(table: HiveTable, filter: Expression, job: Job): Promise<ScanPlan> {
  const listed = partitionsMatching(table, filter);
  const tasks = await mapFiles(listed, job, async (folder) => {
    const common = anyFileIn(table, folder);
    const fileOf = ({ location, size = 0 }: HiveFile): DataFile => ({
      ...common,
      filePath: location,
      fileSizeInBytes: size,
    });
    return (await listPartition(table, folder, job)).map((file) => ({
      file: fileOf(file),
      sequenceNumber: 0n,
      deletes: [],
    }));
  });
  const plan = planOfTasks(table, currentSchema(table.metadata), tasks.flat());
  job.meter.filesTotal += plan.tasks.length;
  job.meter.filesPlanned += plan.tasks.length;
  return { ...plan, filter, listed, counters: { ...plan.counters, filesTotal: plan.tasks.length } };
}

// When branches merge in format version 3, each data file must be left with one deletion vector that holds what both deleted.
import type { Table } from '../../catalog/table';
import type { Job } from '../../runtime/job';
import { DeleteLoader } from '../../scan/delete-loader';
import { planOfTasks, type FileScanTask } from '../../scan/plan';
import { DeleteIndex, referencedDataFile } from '../../scan/plan-deletes';
import { type DataFile, isVector, type ManifestEntry } from '../../spec/files';
import { currentSchema } from '../../spec/metadata';
import { writePositionDeletes } from '../write/position-deletes';
import { amongFiles, amongVectorsOf, isData } from './files';

interface Branch {
  readonly live: readonly ManifestEntry[];
  /** Since the snapshot that the branches share. */
  readonly added: readonly DataFile[];
}

const isPositional = (file: DataFile): boolean => file.content === 'position-deletes';

/** By resolved path, each data file of a branch with its position deletes. */
function tasksOf(table: Table, { live }: Branch): Map<string, FileScanTask> {
  const index = new DeleteIndex(
    table,
    live.filter(({ dataFile }) => isPositional(dataFile)),
  );
  return new Map(
    live
      .filter(({ dataFile }) => isData(dataFile))
      .map(({ dataFile: file, sequenceNumber }) => [
        table.resolve(file.filePath),
        { file, sequenceNumber, deletes: index.forDataFile(file, sequenceNumber) },
      ]),
  );
}

/**
 * `incoming` are the files that the target lacks. Gives those to add in their place, and the target's delete files
 * that new vectors replace. Position delete files from before an upgrade become vectors too.
 */
export async function mergeVectors(
  table: Table,
  incoming: DataFile[],
  source: Branch,
  target: Branch,
  job: Job,
): Promise<{ added: DataFile[]; superseded: DataFile[] }> {
  if (table.metadata.formatVersion < 3) return { added: incoming, superseded: [] };
  const [isIncoming, isNewInTarget] = [amongFiles(table, incoming), amongFiles(table, target.added)];
  const inTarget = tasksOf(table, target);
  const superseded: DataFile[] = [];
  const tasks = [...tasksOf(table, source)].flatMap(([path, task]) => {
    const theirs = inTarget.get(path)?.deletes ?? [];
    const standsAlone = task.deletes.every(isVector) && !theirs.some(isNewInTarget);
    if (!task.deletes.some(isIncoming) || standsAlone) return [];
    superseded.push(...theirs.filter((file) => referencedDataFile(file) !== undefined));
    return { ...task, deletes: [...task.deletes, ...theirs] };
  });
  const loader = new DeleteLoader(planOfTasks(table, currentSchema(table.metadata), tasks), job, job);
  const deletes = [];
  for (const task of tasks) deletes.push({ file: task.file, positions: (await loader.load(task)).positions });
  const isReplaced = amongVectorsOf(
    table,
    tasks.map(({ file }) => file.filePath),
  );
  const kept = incoming.filter((file) => !isPositional(file) || (isVector(file) && !isReplaced(file)));
  return { added: [...kept, ...(await writePositionDeletes(table, deletes, job))], superseded };
}

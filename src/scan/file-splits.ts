// Opens one data file of a plan, and divides it into splits.
import { leavesOf } from '../formats/parquet/model';
import { storedFields, type Projection } from '../formats/parquet/projection';
import type { IoContext } from '../io/file-io';
import type { NestedField } from '../spec/types';
import { dataFileContext } from './constants';
import type { DeleteLoader } from './delete-loader';
import { DELETED_COLUMN, POSITION_COLUMN } from './metadata-columns';
import { openParquet } from './parquet-file';
import type { FileScanTask, ScanPlan } from './plan-types';
import { FileProjector } from './project';
import { judgeRowGroups, noteFetched } from './row-groups';
import { sliceRowGroup, type Pending } from './slices';
import type { Output, Split } from './split';

export type PendingSplit = Pending<Split>;

export interface ScanReading {
  readonly plan: ScanPlan;
  readonly fields: readonly NestedField[];
  readonly deletes: DeleteLoader;
  readonly context: IoContext;
}

function firstAtLeast(sorted: Float64Array, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function rowsWithin(positions: Float64Array, first: number, count: number): Int32Array {
  const within = positions.subarray(firstAtLeast(positions, first), firstAtLeast(positions, first + count));
  return Int32Array.from(within, (position) => position - first);
}

export async function openSplits(
  { plan, fields, deletes, context }: ScanReading,
  task: FileScanTask,
): Promise<PendingSplit[]> {
  const { table, schema } = plan;
  const [parquet, { positions, keySets }] = await Promise.all([
    openParquet(table.io, task.file, context),
    deletes.load(task),
  ]);
  const projector = new FileProjector(parquet.footer.fields, dataFileContext(table.metadata, schema, task.file));

  const projections: Projection[] = [];
  const add = (field: NestedField): number => projections.push(projector.project(field)) - 1;
  const outputs = fields.map((field): Output => {
    if (field.id === POSITION_COLUMN.id) return 'position';
    return field.id === DELETED_COLUMN.id ? 'deleted' : add(field);
  });
  const keyColumn = (key: NestedField): number => {
    const selected = key.type.kind === 'struct' ? -1 : fields.findIndex(({ id }) => id === key.id);
    return selected < 0 ? add(key) : (outputs[selected] as number);
  };
  const equalityDeletes = keySets.map((set) => ({ columns: set.fields.map(keyColumn), keys: set.keys }));

  const leaves = leavesOf(storedFields(projections));
  const kept = judgeRowGroups(plan, task, parquet.footer, projector).filter(({ read }) => read);
  return kept.flatMap((verdict) => {
    const { index, firstPosition: groupStart } = verdict;
    const group = parquet.footer.rowGroups[index];
    const chunks = leaves.map((leaf) => group.chunks[leaf.column]);
    return sliceRowGroup(group.rowCount, chunks, () => parquet.fetch(group, projections)).map(({ weight, fetch }) => ({
      weight,
      async fetch() {
        const rowGroup = await fetch();
        noteFetched(verdict);
        const firstPosition = groupStart + rowGroup.offset;
        const deletedRows = rowsWithin(positions, firstPosition, rowGroup.rowCount);
        return { rowGroup, firstPosition, outputs, deletedRows, equalityDeletes };
      },
    }));
  });
}

// Opens one data file of a plan, and divides it into splits.
import { openDataFile } from '../formats/data-file';
import type { Block } from '../formats/format';
import type { Projection } from '../formats/stored';
import type { IoContext } from '../io/file-io';
import type { NestedField } from '../spec/types';
import { projectorByName } from './by-name';
import { dataFileContext } from './constants';
import type { DeleteLoader } from './delete-loader';
import { inheritanceOf } from './lineage';
import { DELETED_COLUMN, POSITION_COLUMN } from './metadata-columns';
import type { FileScanTask, ScanPlan } from './plan-types';
import { rowsWithin } from './positions';
import { FileProjector } from './project';
import { blockJudge, noteFetched } from './row-groups';
import { sliceBlock, type Pending } from './slices';
import type { Output, Split } from './split';

export type PendingSplit = Pending<Split>;
export type PendingSplits = Iterable<PendingSplit> | AsyncIterable<PendingSplit>;

export interface ScanReading {
  readonly plan: ScanPlan;
  readonly fields: readonly NestedField[];
  readonly deletes: DeleteLoader;
  readonly context: IoContext;
}

export async function openSplits(
  { plan, fields, deletes, context }: ScanReading,
  task: FileScanTask,
): Promise<PendingSplits> {
  const { table, schema } = plan;
  const [file, { positions, keySets }] = await Promise.all([
    openDataFile(table.io, task.file, context),
    deletes.load(task),
  ]);
  const known = dataFileContext(table.metadata, schema, task.file);
  const projector = table.hive ? projectorByName(file.stored, schema, known) : new FileProjector(file.stored, known);

  const projections: Projection[] = [];
  const add = (field: NestedField): number => projections.push(projector.project(field)) - 1;
  const outputs = fields.map((field): Output => {
    if (field.id === POSITION_COLUMN.id) return 'position';
    const inheritance = inheritanceOf(field.id, task);
    if (inheritance) return { ...inheritance, column: add(field) };
    return field.id === DELETED_COLUMN.id ? 'deleted' : add(field);
  });
  const keyColumn = (key: NestedField): number => {
    const selected = key.type.kind === 'struct' ? -1 : fields.findIndex(({ id }) => id === key.id);
    return selected < 0 ? add(key) : (outputs[selected] as number);
  };
  const equalityDeletes = keySets.map((set) => ({ ...set, columns: set.fields.map(keyColumn) }));

  const judge = blockJudge(plan, task, projector);
  function splitsOf(block: Block): PendingSplit[] {
    const verdict = judge(block);
    return (verdict.read ? sliceBlock(file, block, projections) : []).map(({ fetch, ...sizes }) => ({
      ...sizes,
      async fetch() {
        const bytes = await fetch();
        noteFetched(verdict);
        const firstPosition = verdict.firstPosition + bytes.offset;
        const deletedRows = rowsWithin(positions, firstPosition, bytes.rowCount);
        return { block: bytes, firstPosition, outputs, deletedRows, equalityDeletes };
      },
    }));
  }
  async function* asFound(blocks: AsyncIterable<Block>): AsyncGenerator<PendingSplit> {
    for await (const block of blocks) yield* splitsOf(block);
  }
  const blocks = file.stored.blocks();
  return Symbol.asyncIterator in blocks ? asFound(blocks) : blocks.flatMap(splitsOf);
}

// Reads the delete files of a scan, each of them once, and lets go of each after its last data file.
import pLimit from 'p-limit';
import type { Batch } from '../formats/columns/batch';
import { concat } from '../formats/columns/select';
import { buffersOfBlock, fetchBlocks, openDataFile } from '../formats/data-file';
import type { BlockBytes } from '../formats/format';
import type { IoContext } from '../io/file-io';
import type { Job } from '../runtime/job';
import type { Task } from '../runtime/task';
import { groupBy } from '../spec/collections';
import { BergyError } from '../spec/errors';
import { type DataFile, isVector } from '../spec/files';
import { createNameMapping, nameMappingOf, type NameMapping } from '../spec/name-mapping';
import { indexSchema, type IndexedField } from '../spec/schema';
import { isPrimitive, type NestedField } from '../spec/types';
import type { KeySet } from './equality-keys';
import { DELETE_FILE_PATH, DELETE_FILE_POS } from './metadata-columns';
import type { FileScanTask, ScanPlan } from './plan-types';
import { mergePositions } from './positions';
import { FileProjector } from './project';
import { decodeBlockTask, positionDeletesTask } from './read-tasks';
import { positionsOf, VectorReader } from './vectors';

const CONCURRENT_FILES = 8;
const POSITION_FIELDS = [DELETE_FILE_PATH, DELETE_FILE_POS];
const POSITION_MAPPING = createNameMapping({ fields: POSITION_FIELDS });

export interface FileDeletes {
  /** Ascending. They may repeat. */
  readonly positions: Float64Array;
  readonly keySets: readonly KeySet[];
}

/** The top-level field around a nested one, pruned to it. */
function enclose({ field, parent }: IndexedField, adjust: (field: NestedField) => NestedField): NestedField {
  const inner = adjust(field);
  if (!parent) return inner;
  return enclose({ ...parent, field: { ...parent.field, type: { kind: 'struct', fields: [inner] } } }, adjust);
}

function sortedIds(file: DataFile): number[] {
  return (file.equalityIds ?? []).toSorted((a, b) => a - b);
}

export class DeleteLoader {
  private readonly usesLeft = new Map<string, number>();
  private readonly loaded = new Map<string, Promise<unknown>>();
  private readonly limit = pLimit(CONCURRENT_FILES);
  private readonly vectors: VectorReader;

  constructor(
    private readonly plan: ScanPlan,
    private readonly job: Job,
    private readonly context: IoContext,
  ) {
    this.vectors = new VectorReader(
      plan.table.io,
      plan.tasks.flatMap((task) => task.deletes.filter(isVector)),
      context,
    );
    for (const task of plan.tasks) {
      for (const { filePath } of task.deletes) this.usesLeft.set(filePath, (this.usesLeft.get(filePath) ?? 0) + 1);
    }
  }

  /** Call it once for each task. */
  async load({ file, deletes }: FileScanTask): Promise<FileDeletes> {
    const equality = deletes.filter(({ content }) => content === 'equality-deletes');
    const byIds = groupBy(equality, (each) => sortedIds(each).join());
    const positional = deletes.filter(({ content }) => content === 'position-deletes');
    const [lists, keySets] = await Promise.all([
      Promise.all(positional.map((each) => this.positionsIn(each, file))),
      Promise.all([...byIds.values()].map((files) => this.keySet(files))),
    ]);
    return { positions: mergePositions(lists.flat()), keySets };
  }

  private async positionsIn(deletes: DataFile, data: DataFile): Promise<Float64Array[]> {
    if (!isVector(deletes)) return (await this.positions(deletes)).get(this.plan.table.resolve(data.filePath)) ?? [];
    const runs = await this.limit(() => this.vectors.read(deletes));
    return [positionsOf(runs, data.recordCount, deletes.filePath)];
  }

  private once<T>({ filePath }: DataFile, read: () => Promise<T>): Promise<T> {
    const loading = (this.loaded.get(filePath) as Promise<T> | undefined) ?? this.limit(read);
    const left = (this.usesLeft.get(filePath) ?? 1) - 1;
    this.usesLeft.set(filePath, left);
    if (left > 0) this.loaded.set(filePath, loading);
    else this.loaded.delete(filePath);
    return loading;
  }

  private async decode<T>(
    file: DataFile,
    fields: readonly NestedField[],
    mapping: NameMapping | undefined,
    task: Task<BlockBytes, T>,
  ): Promise<T[]> {
    const opened = await openDataFile(this.plan.table.io, file, this.context);
    const projector = new FileProjector(opened.stored, { location: file.filePath, mapping });
    const projections = fields.map((field) => projector.project(field));
    const results: T[] = [];
    for await (const bytes of fetchBlocks(opened, projections)) {
      results.push(
        await this.job.codecs.run(task, bytes, { signal: this.job.signal, transfer: buffersOfBlock(bytes) }),
      );
    }
    return results;
  }

  /** By resolved path, since either side may have the prefix that the table had before it moved. */
  private positions(file: DataFile): Promise<Map<string, Float64Array[]>> {
    return this.once(file, async () => {
      const byPath = new Map<string, Float64Array[]>();
      for (const group of await this.decode(file, POSITION_FIELDS, POSITION_MAPPING, positionDeletesTask)) {
        for (const [recorded, positions] of group) {
          const path = this.plan.table.resolve(recorded);
          byPath.set(path, [...(byPath.get(path) ?? []), positions]);
        }
      }
      return byPath;
    });
  }

  private async keySet(files: readonly DataFile[]): Promise<KeySet> {
    const columns = this.equalityColumns(files[0]);
    // A delete file must hold its equality columns. A data file may be older than they are.
    const asRequired = columns.map((column) => enclose(column, (field) => ({ ...field, required: true })));
    const fields = columns.map((column) => enclose(column, (field) => ({ ...field, required: false })));
    const mapping = nameMappingOf(this.plan.table.metadata);
    const read = (file: DataFile): Promise<Batch[]> =>
      this.once(file, () => this.decode(file, asRequired, mapping, decodeBlockTask));
    return { fields, keys: concat((await Promise.all(files.map(read))).flat(), fields.length) };
  }

  /** A column that was dropped takes its type from the newest schema that had it. */
  private equalityColumns(file: DataFile): IndexedField[] {
    const schemas = [this.plan.schema, ...this.plan.table.metadata.schemas.toSorted((a, b) => b.schemaId - a.schemaId)];
    const invalid = (problem: string): BergyError =>
      new BergyError('CORRUPT', `The equality delete file ${file.filePath} ${problem}.`, { location: file.filePath });
    if (!file.equalityIds?.length) throw invalid('has no equality_ids');
    return sortedIds(file).map((id) => {
      const column = schemas.map((schema) => indexSchema(schema).byId.get(id)).find(Boolean);
      if (!column) throw invalid(`names field ${id}, which no schema of the table has`);
      if (column.repeated || !isPrimitive(column.field.type))
        throw invalid(`names ${column.name}, which cannot be a key`);
      return column;
    });
  }
}

// What DELETE, UPDATE and MERGE share. Each says which rows go and which come; this writes that down,
// by rewriting data files or by adding delete files.
import { deletesByPartition } from '../../catalog/properties';
import type { Action } from '../../commit/action';
import { overwriteFiles } from '../../commit/actions/overwrite-files';
import { rowDelta } from '../../commit/actions/row-delta';
import { isolationOf } from '../../commit/snapshot/validate';
import { copyRows } from '../../commit/write/copy';
import { writeDataFiles } from '../../commit/write/data-files';
import type { Division, Piece } from '../../commit/write/divide';
import { writePositionDeletes } from '../../commit/write/position-deletes';
import type { Stream } from '../../exec/operators/stream';
import { simplify } from '../../exec/optimize/simplify';
import { literal } from '../../exec/plan/build';
import { itemOf, type Item } from '../../exec/plan/plan';
import { column, type Scalar } from '../../exec/plan/scalar';
import { TRUE } from '../../expr/expression';
import type { Batch } from '../../formats/columns/batch';
import type { Job } from '../../runtime/job';
import { DeleteLoader } from '../../scan/delete-loader';
import {
  carriedFields,
  DELETED_COLUMN,
  FILE_COLUMN,
  POSITION_COLUMN,
  ROW_ID_COLUMN,
} from '../../scan/metadata-columns';
import type { FileScanTask } from '../../scan/plan';
import { referencedDataFile } from '../../scan/plan-deletes';
import type { DataFile } from '../../spec/files';
import type { Properties } from '../../spec/model';
import type { Environment } from '../analyse/context';
import { withCtes } from '../analyse/cte';
import { rename, type Bound } from '../analyse/scope';
import type { RowChange } from '../ast/dml';
import type { StatementContext } from '../context';
import { Planner } from '../query/planner';
import { scanFilter, type ScanFilter } from '../query/scan-filter';
import type { Source } from '../query/source';
import type { WriteTarget } from '../tables';
import { RemovedRows } from './positions';

type Command = 'delete' | 'update' | 'merge';

export class RowChanger {
  readonly env: Environment;
  /** The target, under its alias. */
  readonly bound: Bound;
  /** The file and the position of a row of the target. */
  readonly rowId: readonly Item[];
  /** What ends a new row in format version 3: the id of the row it replaces, and a sequence number left to inherit. */
  readonly lineage: readonly Item[];
  readonly removed = new RemovedRows();
  /** Data files with a row that `MERGE` had to judge. As in Spark, copy-on-write replaces them even if it stays. */
  readonly examined = new Set<string>();
  /** Whether that goes for every file, even one whose rows have all been deleted. */
  examinesAll = false;
  private readonly source: Source;
  private copiedRows = 0;

  private constructor(
    readonly planner: Planner,
    statement: RowChange,
    private readonly target: WriteTarget,
    private readonly job: Job,
  ) {
    this.env = withCtes(statement, planner.env);
    this.source = planner.addSource(target);
    // A scan that reads `_deleted` gives deleted rows too, and changing one would bring it back.
    const { plan, columns } = this.source.bound;
    const live = {
      plan,
      columns: columns.filter((each) => this.source.fields.get(each.attribute.id) !== DELETED_COLUMN),
    };
    this.bound = statement.alias === undefined ? live : rename(live, statement.alias, undefined);
    this.rowId = [FILE_COLUMN, POSITION_COLUMN].map((field) => itemOf(column(this.source.attributeOf(field))));
    this.lineage = carriedFields(target.table.metadata).map((field) =>
      itemOf(field === ROW_ID_COLUMN ? column(this.source.attributeOf(field)) : literal(null, field.type)),
    );
  }

  /** `read` is the version of the target's table that the statement's queries see. */
  static async open(
    statement: RowChange,
    target: WriteTarget,
    context: StatementContext,
    read: WriteTarget = target,
  ): Promise<RowChanger> {
    return new RowChanger(
      await Planner.over({ ...statement, table: undefined }, context, read),
      statement,
      target,
      context.job,
    );
  }

  /** The target's value for a field of the schema. */
  readonly oldValue = (index: number): Scalar => column(this.bound.columns[index].attribute);

  filterOf(condition: Scalar): ScanFilter {
    return scanFilter([simplify(condition)], this.source);
  }

  /** Removes each row of a stream that starts with `rowId`, and passes on its other columns. */
  async *removing(rows: Stream): Stream {
    for await (const { length, columns } of rows) {
      const [files, positions] = columns;
      for (let row = 0; row < length; row++)
        this.removed.add(files.values[row] as string, Number(positions.values[row]));
      yield { length, columns: columns.slice(2) };
    }
  }

  /**
   * Writes the new rows, which end with `lineage`, and takes out those that are in `removed` once the stream has ended.
   * Another commit conflicts with this one only where it touches rows that may meet `condition`.
   */
  async write(
    command: Command,
    newRows: Stream | Iterable<Batch>,
    condition: Scalar,
    summary?: (copiedRows: number) => Properties,
  ): Promise<Action> {
    const { table, branch, wapId } = this.target;
    const { properties } = table.metadata;
    const options = { extraFields: carriedFields(table.metadata) };
    const common = {
      branch,
      wapId,
      filter: this.filterOf(condition).filter,
      isolation: isolationOf(table.metadata, command),
    };
    if (properties.get(`write.${command}.mode`)?.toLowerCase() === 'merge-on-read') {
      const data = await writeDataFiles(table, newRows, this.job, options);
      const { deletes, rewrittenDeletes } = await this.writeDeletes();
      return rowDelta({
        ...common,
        command,
        summary: summary?.(0),
        added: [...data, ...deletes],
        referencedDataFiles: [...this.removed.byFile.keys()],
        updatedFiles: this.tasksOf((path) => this.removed.byFile.has(path)).map((task) => task.file),
        rewrittenDeletes,
      });
    }
    const added = await writeDataFiles(table, (division) => this.withSurvivors(newRows, division), this.job, options);
    const removed = this.rewritten().map((task) => task.file);
    return overwriteFiles({ ...common, added, removed, summary: summary?.(this.copiedRows) });
  }

  private tasksOf(isWanted: (path: string) => boolean): FileScanTask[] {
    return (this.source.plans[0]?.tasks ?? []).filter((task) => isWanted(task.file.filePath));
  }

  private rewritten(): FileScanTask[] {
    return this.tasksOf((path) => this.examinesAll || this.examined.has(path) || this.removed.byFile.has(path));
  }

  private async *withSurvivors(newRows: Stream | Iterable<Batch>, division: Division): AsyncIterable<Batch | Piece[]> {
    yield* newRows;
    const tasks = this.rewritten();
    if (tasks.length === 0) return;
    // These files are counted once, and without the filter none of their row groups is skipped.
    const job = { ...this.job, meter: { ...this.job.meter } };
    const plan = { ...this.source.plans[0], filter: TRUE, tasks };
    const droppedIn = (path: string, first: number, count: number): Uint8Array | undefined =>
      this.removed.byFile.get(path)?.marks(first, count);
    for await (const pieces of copyRows(plan, division, job, droppedIn)) {
      for (const { rows } of pieces) this.copiedRows += rows.length;
      yield pieces;
    }
  }

  /**
   * As in Spark, a data file's new delete file takes the place of those that it had to itself. A deletion vector also
   * takes in the positions of delete files that other data files share, which stay.
   */
  private async writeDeletes(): Promise<{
    deletes: FileScanTask['deletes'];
    rewrittenDeletes: FileScanTask['deletes'];
  }> {
    const { table } = this.target;
    const { formatVersion, properties } = table.metadata;
    const isOwn = (file: DataFile): boolean => referencedDataFile(file) !== undefined;
    const byFile = !deletesByPartition(properties);
    const merges = (file: DataFile): boolean =>
      formatVersion >= 3 ? file.content === 'position-deletes' : byFile && isOwn(file);
    const tasks = this.tasksOf((path) => this.removed.byFile.has(path)).map((task) => ({
      ...task,
      deletes: task.deletes.filter(merges),
    }));
    if (tasks.length === 0) return { deletes: [], rewrittenDeletes: [] };
    const loader = new DeleteLoader({ ...this.source.plans[0], tasks }, this.job, this.job);
    const positions = [];
    for (const task of tasks) {
      const { file } = task;
      positions.push(
        { file, positions: (await loader.load(task)).positions },
        { file, positions: this.removed.byFile.get(file.filePath)! },
      );
    }
    return {
      deletes: await writePositionDeletes(table, positions, this.job),
      rewrittenDeletes: tasks.flatMap((task) => task.deletes.filter(isOwn)),
    };
  }
}

// Turns rows into row groups and row groups into files, for any number of partitions at once.
import type { Table } from '../../catalog/table';
import type { Batch } from '../../formats/columns/batch';
import { buffersOfPacked, pack, type Packed } from '../../formats/columns/packed';
import { slice } from '../../formats/columns/select';
import type { EncodedBlock, Format } from '../../formats/format';
import { loadFormat } from '../../formats/registry';
import type { Job } from '../../runtime/job';
import { MIB } from '../../spec/amounts';
import { BergyError } from '../../spec/errors';
import type { DataFile, FileContent } from '../../spec/files';
import { stringifyJson } from '../../spec/json';
import type { PartitionSpec } from '../../spec/model';
import { schemaToJson } from '../../spec/type-json';
import type { Schema } from '../../spec/types';
import type { Value } from '../../spec/values';
import { dataLocation, fileNamer } from './locations';
import { fileMetrics, type MetricsModes } from './metrics';
import { writeSettings, type WriteSettings } from './settings';
import { encodeTask } from './tasks';

/** A reader decodes a row group in one piece, so these hold whatever the table asks for. */
const MAX_GROUP_ROWS = 128 * 1024;
const MAX_GROUP_SIZE = 48 * MIB;
/** A file is stored in one call. Beyond this much in unfinished files, the largest one ends early. */
const MAX_UNWRITTEN = 160 * MIB;

export interface WriteOptions {
  /** Told of each file before it is written, so that a statement that fails can delete it. */
  onFile?(location: string): void;
  /** A partition's file ends after this many rows. */
  readonly fileRows?: number;
  /** Orders rows in place of the table's sort order. Rows that tie must keep their order. */
  readonly orderOf?: (rows: Batch) => Promise<Int32Array>;
}

export interface FileLayout {
  readonly content: FileContent;
  readonly schema: Schema;
  readonly modes: MetricsModes;
  readonly sortOrderId?: number;
}

/** Rows for the same target, by identity, go to the same file until it is full. */
export interface Target {
  readonly spec: PartitionSpec;
  readonly partition: readonly Value[];
}

interface OpenFile {
  readonly groups: EncodedBlock[];
  size: number;
}

/** A row group that is being encoded, or with none, the end of the target's file. */
interface Step {
  readonly target: Target;
  readonly group?: Promise<EncodedBlock>;
}

/** Await each call before the next. Steps take effect in order, so the files never depend on timing. */
export class RollingWriter {
  private readonly settings: WriteSettings;
  private readonly nextName: () => string;
  private readonly steps: Step[] = [];
  private readonly open = new Map<Target, OpenFile>();
  private readonly written: DataFile[] = [];
  private codec?: { readonly format: Format; readonly options: unknown };
  private unwritten = 0;
  /** The steps that have a row group. */
  private encoding = 0;
  /** A Hive table's files lack its partition columns, which come last. */
  private readonly stored: Schema;

  constructor(
    private readonly table: Table,
    private readonly layout: FileLayout,
    private readonly job: Job,
    private readonly options: WriteOptions,
  ) {
    if (table.readOnly) throw new BergyError('READ_ONLY', `Table ${table.identifier.name} is read-only.`);
    this.stored = { ...layout.schema, fields: layout.schema.fields.slice(0, table.hive?.columns.length) };
    const uuid = job.ids.uuid();
    this.settings = writeSettings(table.metadata.properties, layout.content, uuid);
    this.nextName = fileNamer(uuid, this.settings.format, layout.content === 'data' ? '' : '-deletes');
  }

  /** The rows of a row group, given what a row takes in memory, which is more than it takes in a file. */
  groupRows(rowSize: number): number {
    const { blockSize, targetFileSize } = this.settings;
    // Where files end by their rows, groups need not be small for the size to be checked in time.
    const fileSize = this.options.fileRows === undefined ? targetFileSize : Infinity;
    const asked = Math.max(100, Math.min(blockSize, fileSize) / rowSize);
    return Math.ceil(Math.min(asked, MAX_GROUP_SIZE / rowSize, MAX_GROUP_ROWS));
  }

  async append(target: Target, rows: Batch, rowSize: number): Promise<void> {
    const count = this.groupRows(rowSize);
    for (let start = 0; start < rows.length; start += count)
      await this.encode(target, [pack(this.layout.schema.fields, slice(rows, start, start + count))], []);
  }

  /** Makes one row group of the parts, whose buffers the caller gives up. */
  appendGroup(target: Target, parts: readonly Packed[]): Promise<void> {
    return this.encode(target, parts, buffersOfPacked(parts));
  }

  /** The target's later rows go to a new file. */
  endFile(target: Target): void {
    this.steps.push({ target });
  }

  async finish(): Promise<DataFile[]> {
    await this.loadCodec();
    await this.advance(0);
    for (const target of this.open.keys()) await this.store(target);
    return this.written;
  }

  private async loadCodec(): Promise<NonNullable<RollingWriter['codec']>> {
    const format = this.codec?.format ?? (await loadFormat(this.settings.format));
    return (this.codec ??= { format, options: format.options(this.stored, this.settings.properties) });
  }

  private async encode(target: Target, rows: readonly Packed[], transfer: ArrayBuffer[]): Promise<void> {
    const { codecs, signal } = this.job;
    const { options } = await this.loadCodec();
    const { fields } = this.stored;
    const parts = rows.map(({ length, columns }) => ({ length, columns: columns.slice(0, fields.length) }));
    const group = codecs.run(
      encodeTask,
      { format: this.settings.format, fields, parts, options },
      { signal, transfer },
    );
    // A failure surfaces when its step is taken.
    group.catch(() => {});
    this.steps.push({ target, group });
    this.encoding++;
    // Each worker has its next row group at hand while this thread stores a file.
    while (this.encoding > 2 * codecs.parallelism) await this.advance(this.steps.length - 1);
  }

  private async advance(pending: number): Promise<void> {
    while (this.steps.length > pending) {
      const { target, group } = this.steps.shift()!;
      if (group) this.encoding--;
      if (group) await this.add(target, await group);
      else await this.store(target);
    }
  }

  private async add(target: Target, group: EncodedBlock): Promise<void> {
    const file = this.open.get(target) ?? { groups: [], size: 0 };
    this.open.set(target, file);
    file.groups.push(group);
    file.size += group.bytes.length;
    this.unwritten += group.bytes.length;
    if (file.size >= this.settings.targetFileSize) await this.store(target);
    while (this.unwritten > MAX_UNWRITTEN) {
      const [largest] = [...this.open].reduce((a, b) => (b[1].size > a[1].size ? b : a));
      await this.store(largest);
    }
  }

  private async store(target: Target): Promise<void> {
    const file = this.open.get(target);
    if (!file) return;
    this.open.delete(target);
    this.unwritten -= file.size;
    this.job.signal.throwIfAborted();

    const [{ content, modes, sortOrderId }, schema, plain] = [this.layout, this.stored, this.table.hive !== undefined];
    const keyValues = new Map(plain ? [] : [['iceberg.schema', stringifyJson(schemaToJson(schema))]]);
    if (content === 'position-deletes') keyValues.set('delete-type', 'position');
    const { format, options } = await this.loadCodec();
    const { bytes, offsets } = await format.assemble(schema.fields, file.groups, options, keyValues, plain);
    const filePath = dataLocation(this.table.metadata, target.spec, target.partition, this.nextName());
    this.written.push({
      content,
      filePath,
      fileFormat: this.settings.format,
      specId: target.spec.specId,
      partition: target.partition,
      fileSizeInBytes: bytes.length,
      splitOffsets: offsets,
      sortOrderId,
      ...fileMetrics(schema, file.groups, modes),
    });
    this.options.onFile?.(filePath);
    await this.table.io.write(filePath, bytes, this.job);
  }
}

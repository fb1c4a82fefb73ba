// Writes rows as a streaming writer does in upsert mode, without reading the table: each key gets an equality delete,
// which reaches only older commits, and a row whose key comes again in this commit gets a position delete.
import type { Table } from '../../catalog/table';
import type { Batch } from '../../formats/columns/batch';
import { take } from '../../formats/columns/select';
import { liveFileCount, readManifestList } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { equalityKey, type EqualityKey } from '../../scan/equality-keys';
import { BergyError, refuse } from '../../spec/errors';
import type { DataFile } from '../../spec/files';
import { currentSchema, currentSpec, findFieldInHistory, specById } from '../../spec/metadata';
import type { PartitionSpec, Snapshot, TableMetadata } from '../../spec/model';
import { isUnpartitioned, partitionKey } from '../../spec/partition';
import type { Schema } from '../../spec/types';
import { writeDataFiles } from './data-files';
import { keyRows, keySchemaOf, writeEqualityDeletes } from './equality-deletes';
import { fanOut } from './fan-out';
import { type DeletedPositions, writePositionDeletes } from './position-deletes';
import { checkRequired } from './required';
import { transformed } from './transformed';

/** Every key is held in memory until the end. */
const MAX_KEYS = 5_000_000;

export interface Upserted {
  readonly files: readonly DataFile[];
  /** Rows written, of which `superseded` are hidden by a later row with the same key. */
  readonly rows: number;
  readonly superseded: number;
}

/** The rows of one partition, numbered in the order in which they are written. */
interface Partition {
  count: number;
  readonly latest: Map<EqualityKey, number>;
  readonly superseded: number[];
}

/** The name of a column that the spec partitions by and that is no identifier field. */
function sourceOutsideKey(metadata: TableMetadata, spec: PartitionSpec): string | undefined {
  const schema = currentSchema(metadata);
  const outside = spec.fields.find(
    ({ sourceId, transform }) => transform.kind !== 'void' && !schema.identifierFieldIds.includes(sourceId),
  );
  return outside && (findFieldInHistory(metadata, outside.sourceId, schema)?.name ?? outside.name);
}

function checkUpsertable(metadata: TableMetadata): void {
  if (metadata.formatVersion === 1) {
    refuse(
      'An upsert writes delete files, which format version 1 lacks.',
      "Set the table property 'format-version' to 2 or 3.",
    );
  }
  if (currentSchema(metadata).identifierFieldIds.length === 0) {
    refuse(
      'An upsert finds rows by their identifier fields, and the table has none.',
      'Choose them with ALTER TABLE … SET IDENTIFIER FIELDS.',
    );
  }
  const outside = sourceOutsideKey(metadata, currentSpec(metadata));
  if (outside !== undefined) {
    refuse(
      `The table is partitioned by ${outside}, which is no identifier field, so a delete could miss a row's old partition.`,
      `Add ${outside} to the identifier fields, or use MERGE.`,
    );
  }
}

/** An equality delete reaches only files of its own spec, unless that is unpartitioned. */
async function specsToDeleteUnder(table: Table, head: Snapshot | undefined, job: Job): Promise<PartitionSpec[]> {
  const { metadata } = table;
  const manifests = head ? await readManifestList(table, head, job) : [];
  const live = manifests.filter((manifest) => manifest.content === 'data' && liveFileCount(manifest) !== 0);
  const ids = new Set([metadata.defaultSpecId, ...live.map((manifest) => manifest.partitionSpecId)]);
  const specs = [...ids].map((id) => specById(metadata, id));
  const outside = specs.map((spec) => sourceOutsideKey(metadata, spec)).find((name) => name !== undefined);
  const global = (outside === undefined ? specs : metadata.partitionSpecs).find(isUnpartitioned);
  if (global) return [global];
  if (outside === undefined) return specs;
  return refuse(
    `Some data files are still partitioned by ${outside}, which is no identifier field, so no delete could reach them.`,
    "Rewrite them first, with rewrite_data_files and the option 'rewrite-all', or use MERGE.",
  );
}

/** Rows are written as they come, so that a row's number tells its file and position. */
function unsorted(table: Table): Table {
  return { ...table, metadata: { ...table.metadata, sortOrders: [{ orderId: 0, fields: [] }], defaultSortOrderId: 0 } };
}

function keyReader(keySchema: Schema): (keys: Batch) => EqualityKey[] {
  const leaves = keySchema.identifierFieldIds.map((id) => transformed(keySchema, id, { kind: 'identity' }));
  return (keys) => {
    const columns = leaves.map((leaf) => ({ values: leaf.valuesOf(keys), nulls: null }));
    return Array.from({ length: keys.length }, (_, row) => equalityKey(columns, row));
  };
}

function locate(data: readonly DataFile[], partitions: ReadonlyMap<string, Partition>): DeletedPositions[] {
  const passed = new Map<string, number>();
  return data.flatMap((file) => {
    const key = partitionKey(file.partition);
    const first = passed.get(key) ?? 0;
    passed.set(key, first + file.recordCount);
    const own = partitions.get(key)!.superseded.filter((row) => row >= first && row < first + file.recordCount);
    return own.length === 0 ? [] : { file, positions: own.map((row) => row - first) };
  });
}

/** The batches are as for `writeDataFiles`. `head` is the snapshot whose rows they replace. */
export async function writeUpsert(
  table: Table,
  head: Snapshot | undefined,
  batches: AsyncIterable<Batch>,
  job: Job,
): Promise<Upserted> {
  const { metadata } = table;
  checkUpsertable(metadata);
  const specs = await specsToDeleteUnder(table, head, job);
  const schema = currentSchema(metadata);
  const keySchema = keySchemaOf(schema);
  const [divide, keysOf] = [fanOut(keySchema, currentSpec(metadata)), keyReader(keySchema)];
  const partitions = new Map<string, Partition>();
  const distinct: Batch[] = [];
  let [rows, keyCount] = [0, 0];

  function note(partition: Partition, keys: Batch): void {
    const fresh: number[] = [];
    keysOf(keys).forEach((key, row) => {
      const earlier = partition.latest.get(key);
      if (earlier === undefined) fresh.push(row);
      else partition.superseded.push(earlier);
      partition.latest.set(key, partition.count++);
    });
    distinct.push(take(keys, fresh));
    rows += keys.length;
    keyCount += fresh.length;
    if (keyCount > MAX_KEYS) {
      throw new BergyError('LIMIT', 'An upsert takes at most 5 million keys.', { hint: 'Upsert the rows in parts.' });
    }
  }

  async function* noted(): AsyncGenerator<Batch> {
    for await (const batch of batches) {
      if (batch.length === 0) continue;
      checkRequired(schema.fields, batch);
      for (const { partition, batch: keys } of divide(keyRows(schema, keySchema, batch))) {
        const key = partitionKey(partition);
        if (!partitions.has(key)) partitions.set(key, { count: 0, latest: new Map(), superseded: [] });
        note(partitions.get(key)!, keys);
      }
      yield batch;
    }
  }

  const data = await writeDataFiles(unsorted(table), noted(), job);
  const files = [...data];
  if (rows > 0)
    for (const spec of specs) files.push(...(await writeEqualityDeletes(table, keySchema, spec, distinct, job)));
  if (rows > keyCount) files.push(...(await writePositionDeletes(table, locate(data, partitions), job)));
  return { files, rows, superseded: rows - keyCount };
}

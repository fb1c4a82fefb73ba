// Counts each column's distinct values, as Theta sketches in a Puffin file.
import { metadataFileLocation } from '../../catalog/properties';
import type { Table } from '../../catalog/table';
import { writePuffin } from '../../formats/puffin/container';
import { EMPTY_SKETCH, estimate, serialize, type Sketch, THETA_BLOB_TYPE, union } from '../../formats/sketches/theta';
import type { Job } from '../../runtime/job';
import { planScan } from '../../scan/plan';
import { fieldsTo } from '../../scan/project';
import { readScan } from '../../scan/read';
import type { Split } from '../../scan/split';
import { BergyError } from '../../spec/errors';
import { schemaOfSnapshot } from '../../spec/metadata';
import type { Snapshot, StatisticsFile } from '../../spec/model';
import { childFields, type IndexedField, indexSchema } from '../../spec/schema';
import { didYouMean } from '../../spec/suggest';
import { isPrimitive, type Schema } from '../../spec/types';
import { sketchTask } from './sketch-task';

function canSketch({ field: { type }, repeated }: IndexedField): boolean {
  return isPrimitive(type) && type.kind !== 'variant' && !repeated;
}

function chooseColumns(schema: Schema, names: readonly string[] | undefined): IndexedField[] {
  const { byName, byId } = indexSchema(schema);
  const named = (name: string): IndexedField => {
    const column = byName.get(name);
    if (!column)
      throw new BergyError('ANALYSIS', `The snapshot has no column named ${name}.`, {
        hint: didYouMean(name, byName.keys()),
      });
    if (canSketch(column)) return column;
    throw new BergyError('ANALYSIS', `Cannot count the distinct values of ${name}.`, {
      hint: 'Name primitive columns, or primitive fields of structs.',
    });
  };
  const columns = names
    ? [...new Set(names)].map(named)
    : schema.fields.map(({ id }) => byId.get(id)!).filter(canSketch);
  if (columns.length === 0) throw new BergyError('ANALYSIS', 'There is no primitive column to compute statistics for.');
  return columns;
}

async function sketchColumns(
  table: Table,
  snapshot: Snapshot,
  schema: Schema,
  chosen: readonly IndexedField[],
  job: Job,
): Promise<Sketch[]> {
  const lines = chosen.map(fieldsTo);
  const fields = [...new Set(lines.map(([top]) => top))];
  const columns = lines.map((line) => ({
    path: line.map((field, depth) => (depth === 0 ? fields : childFields(line[depth - 1].type)).indexOf(field)),
    type: line.at(-1)!.type,
  }));
  const sketchSplit = (split: Split, transfer: ArrayBuffer[]): Promise<Sketch[]> =>
    job.codecs.run(sketchTask, { split, columns }, { signal: job.signal, transfer });
  let sketches = chosen.map(() => EMPTY_SKETCH);
  for await (const more of readScan(await planScan(table, { snapshot, schema }, job), fields, job, sketchSplit)) {
    sketches = sketches.map((sketch, i) => union(sketch, more[i]));
  }
  return sketches;
}

/** `names` are those of the snapshot's schema. Unless given, they are all its top-level primitive columns. */
export async function writeTableStats(
  table: Table,
  snapshot: Snapshot,
  names: readonly string[] | undefined,
  job: Job,
): Promise<StatisticsFile> {
  const { snapshotId, sequenceNumber } = snapshot;
  const schema = schemaOfSnapshot(table.metadata, snapshot);
  const columns = chooseColumns(schema, names);
  const sketches = await sketchColumns(table, snapshot, schema, columns, job);
  const blobMetadata = sketches.map((sketch, i) => ({
    type: THETA_BLOB_TYPE,
    snapshotId,
    sequenceNumber,
    fields: [columns[i].field.id],
    properties: new Map([['ndv', String(Math.floor(estimate(sketch)))]]),
  }));
  const { bytes, footerSize } = await writePuffin(
    blobMetadata.map((blob, i) => ({ ...blob, bytes: serialize(sketches[i]), compressionCodec: 'zstd' })),
  );
  const statisticsPath = metadataFileLocation(table.metadata, `${snapshotId}-${job.ids.uuid()}.stats`);
  const file = {
    snapshotId,
    statisticsPath,
    fileSizeInBytes: bytes.length,
    fileFooterSizeInBytes: footerSize,
    blobMetadata,
  };
  await table.io.write(statisticsPath, bytes, job);
  return file;
}

// A result as a file.
import { writeSettings } from '../../commit/write/settings';
import { encodeTask } from '../../commit/write/tasks';
import { pack } from '../../formats/columns/packed';
import { concat, slice } from '../../formats/columns/select';
import type { EncodedBlock } from '../../formats/format';
import { loadFormat } from '../../formats/registry';
import type { Job } from '../../runtime/job';
import { childFields, withChildFields } from '../../spec/schema';
import type { NestedField } from '../../spec/types';
import type { ExportFormat } from '../api';
import type { Output } from '../output';
import { toCsv, toJson } from './text';

const ROWS_PER_GROUP = 128 * 1024;

/** A result may have two columns of one name, which an object or a Parquet file may not. */
function withDistinctNames({ fields, batches }: Output): Output {
  const taken = new Set(fields.map(({ name }) => name));
  const renamed = fields.map((field, i) => {
    if (fields.findIndex(({ name }) => name === field.name) === i) return field;
    let number = 2;
    while (taken.has(`${field.name}_${number}`)) number++;
    taken.add(`${field.name}_${number}`);
    return { ...field, name: `${field.name}_${number}` };
  });
  return { fields: renamed, batches };
}

/** Iceberg's writers leave out a column of `NULL`s that has no type. */
function storable(field: NestedField): NestedField {
  const { type } = field;
  return {
    ...field,
    type: type.kind === 'unknown' ? { kind: 'string' } : withChildFields(type, childFields(type).map(storable)),
  };
}

async function toParquet(output: Output, { codecs, signal }: Job): Promise<Blob> {
  const fields = output.fields.map(storable);
  const format = await loadFormat('PARQUET');
  const { properties } = writeSettings(new Map([['write.parquet.compression-codec', 'zstd']]), 'data', '');
  const options = format.options({ schemaId: 0, fields, identifierFieldIds: [] }, properties);
  const all = concat(output.batches, fields.length);
  const groups: EncodedBlock[] = [];
  for (let start = 0; start < all.length; start += ROWS_PER_GROUP) {
    const parts = [pack(fields, slice(all, start, start + ROWS_PER_GROUP))];
    groups.push(await codecs.run(encodeTask, { format: 'PARQUET', fields, parts, options }, { signal }));
  }
  return new Blob([(await format.assemble(fields, groups, options, new Map(), true)).bytes as BlobPart]);
}

async function toArrow({ fields, batches }: Output): Promise<Blob> {
  const { toArrowStream } = await import('../../formats/arrow/ipc');
  return new Blob([toArrowStream(fields, batches, 'file') as BlobPart]);
}

export async function exportOutput(output: Output, format: ExportFormat, job: Job): Promise<Blob> {
  if (format === 'csv') return toCsv(output);
  if (format === 'arrow') return toArrow(output);
  return format === 'json' ? toJson(withDistinctNames(output)) : toParquet(withDistinctNames(output), job);
}

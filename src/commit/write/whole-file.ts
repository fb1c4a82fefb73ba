// Encodes rows that are all in memory as one file, and stores nothing.
import type { Batch } from '../../formats/columns/batch';
import { pack } from '../../formats/columns/packed';
import { slice } from '../../formats/columns/select';
import type { AssembledFile, EncodedBlock } from '../../formats/format';
import { loadFormat } from '../../formats/registry';
import type { Job } from '../../runtime/job';
import type { FileContent, FileFormat } from '../../spec/files';
import { stringifyJson } from '../../spec/json';
import { schemaToJson } from '../../spec/type-json';
import type { NestedField } from '../../spec/types';
import { writeSettings } from './settings';
import { encodeTask } from './tasks';

const BLOCK_ROWS = 128 * 1024;

export interface WholeFile {
  readonly format: FileFormat;
  readonly content: FileContent;
  readonly fields: readonly NestedField[];
  readonly rows: Batch;
}

/** It takes the format's defaults, since a table that is only being copied may ask for a codec that Bergy cannot write. */
export async function encodeWholeFile({ format, content, fields, rows }: WholeFile, job: Job): Promise<AssembledFile> {
  const schema = { schemaId: 0, fields, identifierFieldIds: [] };
  const codec = await loadFormat(format);
  const options = codec.options(schema, writeSettings(new Map(), content, job.ids.uuid()).properties);
  const blocks: EncodedBlock[] = [];
  for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
    const parts = [pack(fields, slice(rows, start, start + BLOCK_ROWS))];
    blocks.push(await job.codecs.run(encodeTask, { format, fields, parts, options }, { signal: job.signal }));
  }
  const keyValues = new Map([['iceberg.schema', stringifyJson(schemaToJson(schema))]]);
  if (content === 'position-deletes') keyValues.set('delete-type', 'position');
  return codec.assemble(fields, blocks, options, keyValues);
}

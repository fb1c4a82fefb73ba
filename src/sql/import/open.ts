// Opens a file of any kind that can be imported.
import type { Batch } from '../../formats/columns/batch';
import { readBlocks, type ByteSource } from '../../formats/text/blocks';
import { wideEncoding } from '../../formats/text/encoding';
import type { ImportRequest } from '../../inspect/api/import';
import { openRemote } from '../../io/remote';
import { isWebPage } from '../../io/web-page';
import type { Job } from '../../runtime/job';
import { BergyError } from '../../spec/errors';
import type { SessionState } from '../context';
import { parseType } from '../parser/parse';
import { parseOptions } from '../procedures/options';
import type { FileTable } from './file-table';
import { READ_OPTIONS } from './options';
import { openParquet } from './parquet-table';
import { openText } from './text-table';

const HEAD_BYTES = 1024;

async function headOf(source: ByteSource, job: Job): Promise<Uint8Array> {
  const { io, location, size, gzipped } = source;
  if (!gzipped) return io.readRange(location, 0, Math.min(size, HEAD_BYTES), job);
  for await (const block of readBlocks(source, job)) return block.subarray(0, HEAD_BYTES);
  return new Uint8Array();
}

function formatOf(location: string, head: Uint8Array): FileTable['format'] {
  const text = new TextDecoder(wideEncoding(head)).decode(head);
  const controls = [...text].filter((char) => char < '\t').length;
  if (text.startsWith('PAR1') && controls > 0) return 'parquet';
  if (text.startsWith('PK\x03') || controls > 8 + text.length / 16 || isWebPage(head)) {
    const hint = 'From a spreadsheet, save it as CSV. From a web page, take the link to the raw file.';
    throw new BergyError('UNSUPPORTED', 'The file is not CSV, TSV, JSON, JSON Lines or Parquet.', { hint });
  }
  const extension = /\.(\w+)(\.gz)?([?#].*)?$/i.exec(location)?.[1] ?? '';
  if (/^[ct]sv$/i.test(extension)) return 'csv';
  return /json/i.test(extension) || /^\s*(\{|\[\s*[{\]])/.test(text) ? 'json' : 'csv';
}

export async function openFileTable(
  request: ImportRequest,
  state: SessionState,
  job: Job,
  topOnly: boolean,
): Promise<FileTable> {
  const { location } = request;
  const options = parseOptions(new Map(request.options), READ_OPTIONS);
  const types = new Map(request.types.map(([name, type]) => [name, parseType(type)]));
  const [local] = state.catalogs.values();
  const io = local.metastore?.io ?? openRemote();
  const located = (error: unknown): never => {
    throw error instanceof BergyError ? error.withDefaults({ location }) : error;
  };

  async function open(): Promise<FileTable> {
    const { length: size } = await io.readTail(location, 1, 0, job);
    const stored = { io, location, size, gzipped: false };
    const head = await headOf(stored, job);
    const source = { ...stored, gzipped: head[0] === 0x1f && head[1] === 0x8b };
    const format = options.format ?? formatOf(location, source.gzipped ? await headOf(source, job) : head);
    const file = { source, options, types, topOnly };
    return format === 'parquet' ? openParquet(file, job) : openText(format, file, job);
  }

  const table = await open().catch(located);
  async function* read(columns: readonly number[], job: Job): AsyncGenerator<Batch> {
    try {
      for await (const batch of table.read(columns, job)) if (batch.length > 0) yield batch;
    } catch (error) {
      located(error);
    }
  }
  return { ...table, read };
}

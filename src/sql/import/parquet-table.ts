import { canCast, nullableCast } from '../../exec/cast/cast';
import { typeName } from '../../exec/types';
import { columnOf, valueAt } from '../../formats/columns/batch';
import { openDataFile, rowCountOf } from '../../formats/data-file';
import { readBlocks, type ByteSource } from '../../formats/text/blocks';
import { storedRows } from '../../inspect/decode/rows';
import { ownColumns } from '../../inspect/decode/stored';
import { MemoryIO } from '../../io/memory';
import { startWork, type Job } from '../../runtime/job';
import { FileProjector } from '../../scan/project';
import { concatBytes } from '../../spec/bytes';
import { BergyError } from '../../spec/errors';
import { checkUnpacked } from '../../spec/limits';
import type { FileRequest, FileTable } from './file-table';
import { chosenTypes, distinctNames } from './infer';

const TOP_ROWS = 1000;

/** Parquet is read from its end, so it cannot stream out of a gzip. */
async function unpacked(source: ByteSource, job: Job): Promise<ByteSource> {
  const blocks: Uint8Array[] = [];
  let size = 0;
  for await (const block of readBlocks(source, job, startWork(job, 'Unpacking', source.size))) {
    checkUnpacked((size += block.length), 'file');
    blocks.push(block);
  }
  const io = new MemoryIO();
  await io.write(source.location, concatBytes(blocks));
  return { ...source, io, size, gzipped: false };
}

export async function openParquet({ source, types, topOnly }: FileRequest, job: Job): Promise<FileTable> {
  const { io, location, size } = source.gzipped ? await unpacked(source, job) : source;
  const file = await openDataFile(io, { filePath: location, fileSizeInBytes: size, fileFormat: 'PARQUET' }, job);
  const { nodes, fields: own } = ownColumns(file.stored);
  const names = distinctNames(own.map(({ name }) => name));
  const chosen = chosenTypes(names, types);
  const casts = own.map(({ type: from }, i) => {
    const to = chosen[i];
    if (!to || canCast(from, to)) return to && nullableCast(from, to);
    throw new BergyError('ANALYSIS', `Column ${names[i]} is ${typeName(from)}, which cannot become ${typeName(to)}.`);
  });
  const rowCount = await rowCountOf(file);
  return {
    format: 'parquet',
    found: {},
    fields: own.map(({ type }, i) => ({ name: names[i], type: chosen[i] ?? type })),
    rowCount,
    questions: [],
    notes: [],
    async *read(indexes, job) {
      const advance = startWork(job, 'Reading rows', rowCount);
      const projector = new FileProjector(file.stored, file, nodes);
      const range = { offset: 0, limit: topOnly ? TOP_ROWS : rowCount };
      const wanted = indexes.map((index) => own[index]);
      for await (const { length, columns } of storedRows(file, projector, wanted, range, job)) {
        advance(length);
        yield {
          length,
          columns: columns.map((column, i) => {
            const cast = casts[indexes[i]];
            return cast ? columnOf(Array.from({ length }, (_, row) => cast(valueAt(column, row)))) : column;
          }),
        };
      }
    },
  };
}

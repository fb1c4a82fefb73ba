// Position deletes and deletion vectors name their data files, so a copy needs new ones.
import type { Table } from '../../catalog/table';
import { encodeWholeFile } from '../../commit/write/whole-file';
import { constantColumn } from '../../formats/columns/batch';
import { concat } from '../../formats/columns/select';
import { buffersOfBlock, fetchBlocks, openDataFile } from '../../formats/data-file';
import { readBlob, readPuffinFooter, writePuffin } from '../../formats/puffin/container';
import type { Job } from '../../runtime/job';
import { DELETE_FILE_PATH, DELETE_FILE_POS } from '../../scan/metadata-columns';
import { FileProjector } from '../../scan/project';
import { positionDeletesTask } from '../../scan/read-tasks';
import { groupBy } from '../../spec/collections';
import type { DataFile } from '../../spec/files';
import { createNameMapping } from '../../spec/name-mapping';
import { compareStrings } from '../../spec/values';
import type { Destination } from './destination';

const FIELDS = [DELETE_FILE_PATH, DELETE_FILE_POS];
const REFERENCED = 'referenced-data-file';

/** What a manifest must say of a delete file that was rewritten. */
export interface DeleteLayout {
  readonly size: number;
  readonly splitOffsets?: readonly number[];
  /** From each vector's old offset to its new one. */
  readonly offsets?: ReadonlyMap<number, number>;
}

export interface MovedDeletes {
  readonly bytes: Uint8Array;
  readonly layout: DeleteLayout;
}

async function moveVectors(table: Table, { filePath }: DataFile, to: Destination, job: Job): Promise<MovedDeletes> {
  const file = await table.io.read(filePath, job);
  const old = readPuffinFooter(file, filePath).blobs;
  const { bytes, blobs } = await writePuffin(
    old.map((blob) => {
      const referenced = blob.properties.get(REFERENCED);
      const properties =
        referenced === undefined ? blob.properties : new Map(blob.properties).set(REFERENCED, to.file(referenced));
      return { ...blob, properties, compressionCodec: undefined, bytes: readBlob(file, blob, filePath) };
    }),
  );
  return {
    bytes,
    layout: { size: bytes.length, offsets: new Map(old.map(({ offset }, i) => [offset, blobs[i].offset])) },
  };
}

/** The optional column with the deleted rows is left out, as no reader needs it. */
async function movePositions(table: Table, file: DataFile, to: Destination, job: Job): Promise<MovedDeletes> {
  const opened = await openDataFile(table.io, file, job);
  const projector = new FileProjector(opened.stored, {
    location: file.filePath,
    mapping: createNameMapping({ fields: FIELDS }),
  });
  const lists: (readonly [path: string, positions: Float64Array])[] = [];
  for await (const block of fetchBlocks(
    opened,
    FIELDS.map((field) => projector.project(field)),
  )) {
    const options = { signal: job.signal, transfer: buffersOfBlock(block) };
    for (const list of await job.codecs.run(positionDeletesTask, block, options)) lists.push(list);
  }
  const batches = [...groupBy(lists, ([path]) => to.file(path))]
    .sort(([a], [b]) => compareStrings(a, b))
    .map(([path, parts]) => {
      const values = BigInt64Array.from(
        parts.flatMap(([, positions]) => [...positions]),
        BigInt,
      ).sort();
      return { length: values.length, columns: [constantColumn(path, values.length), { values, nulls: null }] };
    });
  const rows = concat(batches, FIELDS.length);
  const { bytes, offsets } = await encodeWholeFile(
    { format: file.fileFormat, content: file.content, fields: FIELDS, rows },
    job,
  );
  return { bytes, layout: { size: bytes.length, splitOffsets: offsets } };
}

export function moveDeletes(table: Table, file: DataFile, to: Destination, job: Job): Promise<MovedDeletes> {
  return (file.fileFormat === 'PUFFIN' ? moveVectors : movePositions)(table, file, to, job);
}

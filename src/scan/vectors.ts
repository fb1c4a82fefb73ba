// Reads deletion vectors by the offsets in their manifest entries. The Puffin footer is not needed, and may be absent.
import { damaged } from '../formats/bytes/damage';
import { readDeletionVector } from '../formats/puffin/deletion-vector';
import { cardinalityOf, type Runs } from '../formats/puffin/roaring';
import type { FileIO, IoContext } from '../io/file-io';
import { BergyError } from '../spec/errors';
import type { DataFile } from '../spec/files';

/** Up to this size, one request for all of a file's wanted vectors costs less than one for each. */
const MAX_SHARED_READ = 4 * 2 ** 20;
/** A few bytes can stand for billions of positions. Beyond this many, the data file must have the rows for them. */
const MAX_UNCHECKED_POSITIONS = 2 ** 20;

interface Span {
  readonly start: number;
  readonly end: number;
}

function spanOf({ filePath: location, contentOffset, contentSizeInBytes, referencedDataFile }: DataFile): Span {
  const [start, size] = [contentOffset ?? -1, contentSizeInBytes ?? -1];
  if (start >= 0 && size > 0 && referencedDataFile) return { start, end: start + size };
  const message = `The manifest entry of a deletion vector in ${location} lacks its offset, its size or its data file.`;
  throw new BergyError('CORRUPT', message, { location });
}

export async function readVector(io: FileIO, vector: DataFile, context: IoContext): Promise<Runs> {
  return new VectorReader(io, [vector], context).read(vector);
}

/** Reads some vectors, each as often as it is listed, and shares a request among those of one small file. */
export class VectorReader {
  private readonly files = new Map<string, Span & { usesLeft: number; bytes?: Promise<Uint8Array> }>();

  constructor(
    private readonly io: FileIO,
    vectors: Iterable<DataFile>,
    private readonly context: IoContext,
  ) {
    for (const vector of vectors) {
      const own = spanOf(vector);
      const { start, end, usesLeft } = this.files.get(vector.filePath) ?? { ...own, usesLeft: 0 };
      const joined = { start: Math.min(start, own.start), end: Math.max(end, own.end), usesLeft: usesLeft + 1 };
      this.files.set(vector.filePath, joined);
    }
  }

  async read(vector: DataFile): Promise<Runs> {
    return readDeletionVector(await this.fetch(vector.filePath, spanOf(vector)), vector.filePath);
  }

  private async fetch(path: string, { start, end }: Span): Promise<Uint8Array> {
    const file = this.files.get(path);
    if (!file || file.end - file.start > MAX_SHARED_READ) return this.io.readRange(path, start, end, this.context);
    if (--file.usesLeft === 0) this.files.delete(path);
    const bytes = await (file.bytes ??= this.io.readRange(path, file.start, file.end, this.context));
    return bytes.subarray(start - file.start, end - file.start);
  }
}

/** A vector's positions, ascending. `rowCount` is that of its data file, or what the manifest says it deletes. */
export function positionsOf(runs: Runs, rowCount: number, location: string): Float64Array {
  const count = cardinalityOf(runs);
  if (count > Math.max(rowCount, MAX_UNCHECKED_POSITIONS)) {
    throw damaged('deletion vector in', `it deletes ${count} rows, and its manifest allows for ${rowCount}`, location);
  }
  const positions = new Float64Array(count);
  for (let i = 0, at = 0; i < runs.length; i += 2) {
    for (let position = runs[i]; position < runs[i + 1]; position++) positions[at++] = position;
  }
  return positions;
}

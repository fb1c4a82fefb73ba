// A data or delete file of any format, opened for ranged reads.
import type { FileIO, IoContext } from '../io/file-io';
import { BergyError } from '../spec/errors';
import type { FileFormat } from '../spec/files';
import { constantColumn, type Batch } from './columns/batch';
import type { Block, BlockBytes, FileRef, StoredFile } from './format';
import { loadFormat } from './registry';
import type { Projection } from './stored';

export interface OpenFile {
  readonly location: string;
  readonly stored: StoredFile;
  /** All the block's rows. The returned buffers belong to the caller. */
  fetch(block: Block, projections: readonly Projection[]): Promise<BlockBytes>;
}

function allConstant(projections: readonly Projection[]): projections is Extract<Projection, { kind: 'constant' }>[] {
  return projections.every(({ kind }) => kind === 'constant');
}

export async function openDataFile(
  io: FileIO,
  file: FileRef & { readonly fileFormat: FileFormat },
  context: IoContext,
): Promise<OpenFile> {
  const { filePath: location, fileFormat: format } = file;
  const stored = await (await loadFormat(format, location)).open(io, file, context);
  async function fetch(block: Block, projections: readonly Projection[]): Promise<BlockBytes> {
    try {
      const fetched = allConstant(projections) ? { parts: [], layout: undefined } : await block.fetch(projections);
      return { ...fetched, format, location, offset: 0, rowCount: block.rowCount, projections };
    } catch (error) {
      throw error instanceof BergyError ? error.withDefaults({ location }) : error;
    }
  }
  return { location, stored, fetch };
}

/** Each block that has rows, fetched in turn. */
export async function* fetchBlocks(file: OpenFile, projections: readonly Projection[]): AsyncGenerator<BlockBytes> {
  for await (const block of file.stored.blocks()) if (block.rowCount > 0) yield await file.fetch(block, projections);
}

export async function rowCountOf({ stored }: OpenFile): Promise<number> {
  let count = 0;
  for await (const { rowCount } of stored.blocks()) count += rowCount;
  return count;
}

/** For a worker. */
export async function decodeBlock(block: BlockBytes): Promise<Batch> {
  const { rowCount: length, projections } = block;
  if (allConstant(projections))
    return { length, columns: projections.map(({ value }) => constantColumn(value, length)) };
  return (await loadFormat(block.format)).decode(block);
}

export function buffersOfBlock({ parts }: BlockBytes): ArrayBuffer[] {
  return [...new Set(parts.map((part) => part.buffer as ArrayBuffer))];
}

// A data or delete file of any format, opened for ranged reads.
import type { FileIO, IoContext } from '../io/file-io';
import { BergyError } from '../spec/errors';
import type { FileFormat } from '../spec/files';
import { constantColumn, type Batch } from './columns/batch';
import { morselOf, type Morsel } from './columns/morsel';
import type { Block, BlockBytes, Fetched, FileRef, StoredFile } from './format';
import { loadFormat } from './registry';
import type { Projection } from './stored';

export interface OpenFile {
  readonly location: string;
  readonly stored: StoredFile;
  /** All the block's rows. The returned buffers belong to the caller. */
  fetch(block: Block, projections: readonly Projection[]): Promise<BlockBytes>;
  /** Some of its rows at a time, where those need only some of its bytes. */
  rowFetcher(
    block: Block,
    projections: readonly Projection[],
  ): ((offset: number, rowCount: number) => Promise<BlockBytes>) | undefined;
}

const NOTHING: Fetched = { parts: [], layout: undefined };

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
  async function located(
    fetch: () => Fetched | Promise<Fetched>,
    rows: Pick<BlockBytes, 'offset' | 'rowCount' | 'projections'>,
  ): Promise<BlockBytes> {
    try {
      return { ...(await fetch()), format, location, ...rows };
    } catch (error) {
      throw error instanceof BergyError ? error.withDefaults({ location }) : error;
    }
  }
  return {
    location,
    stored,
    fetch: (block, projections) =>
      located(() => (allConstant(projections) ? NOTHING : block.fetch(projections)), {
        offset: 0,
        rowCount: block.rowCount,
        projections,
      }),
    rowFetcher(block, projections) {
      const fetch = allConstant(projections) ? () => NOTHING : block.rowFetcher?.(projections);
      return fetch && ((offset, rowCount) => located(() => fetch(offset, rowCount), { offset, rowCount, projections }));
    },
  };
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

/** Likewise, about `size` rows at a time if the format can. A morsel serves until the next is taken. */
export async function blockMorsels(block: BlockBytes, size: number): Promise<Iterable<Morsel>> {
  const format = allConstant(block.projections) ? undefined : await loadFormat(block.format);
  return format?.morsels ? format.morsels(block, size) : [morselOf(await decodeBlock(block))];
}

export function buffersOfBlock({ parts }: BlockBytes): ArrayBuffer[] {
  return [...new Set(parts.map((part) => part.buffer as ArrayBuffer))];
}

// ORC files by themselves, with no table around them.
import { rowsOf } from '../../src/formats/columns/batch';
import { decodeBlock, fetchBlocks, openDataFile, type OpenFile } from '../../src/formats/data-file';
import { ownColumns } from '../../src/inspect/decode/stored';
import { MemoryIO } from '../../src/io/memory';
import { FileProjector } from '../../src/scan/project';
import type { Value } from '../../src/spec/values';

export const ORC_LOCATION = 'bergy://w/file.orc';

export async function openOrc(bytes: Uint8Array): Promise<OpenFile> {
  const io = new MemoryIO();
  await io.write(ORC_LOCATION, new Uint8Array(bytes));
  return openDataFile(io, { filePath: ORC_LOCATION, fileSizeInBytes: bytes.length, fileFormat: 'ORC' }, {});
}

/** Every column, as the type that the file gives it. */
export function ownProjections({ stored, location }: OpenFile) {
  const { nodes, fields } = ownColumns(stored);
  const projector = new FileProjector(stored, { location }, nodes);
  return fields.map((field) => projector.project(field));
}

export async function orcRows(bytes: Uint8Array): Promise<Value[][]> {
  const file = await openOrc(bytes);
  const blocks: Value[][][] = [];
  for await (const block of fetchBlocks(file, ownProjections(file))) blocks.push(rowsOf(await decodeBlock(block)));
  return blocks.flat();
}

// A data or delete file in Avro. It has no index, so its blocks are found by reading it, a window at a time.
import type { FileIO, IoContext } from '../../io/file-io';
import { formatCount } from '../../spec/amounts';
import { sumOf } from '../../spec/collections';
import { BergyError, hasCode } from '../../spec/errors';
import { checkUnpacked, MAX_UNPACKED } from '../../spec/limits';
import { compareBytes } from '../../spec/values';
import { damaged } from '../bytes/damage';
import { ByteReader } from '../bytes/reader';
import type { Block, FileDescription, FileRef, StoredFile } from '../format';
import { converter } from '../parquet/convert';
import { mostUnpacked } from './codecs';
import { readHeader, SYNC_SIZE, type AvroHeader } from './container';
import type { AvroLayout } from './decode';
import { avroFields, avroLeafType, type AvroLeaf } from './fields';
import { ReadTap } from './taps';

const WINDOW = 4 * 1024 * 1024;
const MAX_HEADER = 64 * 1024 * 1024;
/** Blocks are small, so a worker gets a run of them, which ends at either size. */
const RUN_SIZE = 2 * 1024 * 1024;
const RUN_ROWS = 128 * 1024;
/** Its count and its size. */
const MAX_BLOCK_HEAD = 20;
/** A guess at the bytes of a decoded batch for each stored one. */
const EXPANSION = 6;

interface Extent {
  readonly start: number;
  readonly end: number;
  readonly rowCount: number;
}

interface Run extends Extent {
  readonly blocks: readonly Extent[];
}

/** Keeps the last window that it read. */
class Windows {
  constructor(
    private readonly readRange: (start: number, end: number) => Promise<Uint8Array>,
    readonly length: number,
    private bytes: Uint8Array,
    private start = length - bytes.length,
  ) {}

  held(start: number, end: number): Uint8Array | undefined {
    const stop = Math.min(end, this.length) - this.start;
    return start >= this.start && stop <= this.bytes.length ? this.bytes.subarray(start - this.start, stop) : undefined;
  }

  /** A view, which is shorter where the file ends. */
  async read(start: number, end: number): Promise<Uint8Array> {
    const held = this.held(start, end);
    if (held) return held;
    const kept = this.held(start, this.start + this.bytes.length) ?? new Uint8Array();
    const bytes = new Uint8Array(Math.min(this.length, Math.max(end, start + WINDOW)) - start);
    bytes.set(kept);
    bytes.set(await this.readRange(start + kept.length, start + bytes.length), kept.length);
    [this.bytes, this.start] = [bytes, start];
    return bytes.subarray(0, end - start);
  }
}

function describe({ metadata }: AvroHeader, blocks: readonly Extent[]): FileDescription {
  const explanations = new Map([
    ['avro.schema', 'How each row is laid out, with the field ids.'],
    ['avro.codec', 'How each block is compressed.'],
    ['iceberg.schema', "The table's schema when the file was written."],
  ]);
  const rows = formatCount(sumOf(blocks, (block) => block.rowCount));
  return {
    header: [
      ...[...metadata].map(([name, value]) => ({ name, value, explanation: explanations.get(name) })),
      { name: 'rows', value: rows, explanation: 'Rows in all blocks. Avro keeps no statistics, so a scan reads each.' },
    ],
    blockName: 'Block',
    blocks: blocks.map(({ start, end, rowCount }) => ({
      rowCount,
      size: end - start,
      details: () => [
        { name: 'offset', value: formatCount(start), explanation: 'Where it starts.' },
        { name: 'count', value: formatCount(rowCount), explanation: 'Rows, each stored whole, one after another.' },
        { name: 'size', value: formatCount(end - start), explanation: 'Bytes in the file, with the sync marker.' },
      ],
    })),
  };
}

export async function openAvro(
  io: FileIO,
  file: FileRef,
  context: IoContext,
): Promise<StoredFile<AvroLeaf, AvroLayout>> {
  const { filePath: location, fileSizeInBytes: recordedSize } = file;
  const readRange = (start: number, end: number): Promise<Uint8Array> => io.readRange(location, start, end, context);
  const tail = await io.readTail(location, recordedSize <= WINDOW ? WINDOW : SYNC_SIZE, recordedSize, context);
  const { length } = tail;
  const windows = new Windows(readRange, length, tail.bytes);
  const fault = (problem: string): BergyError => damaged('Avro file', problem, location);
  function parse<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw damaged('Avro file', error, location);
    }
  }

  async function readStart(size: number): Promise<{ header: AvroHeader; sync: Uint8Array; dataStart: number }> {
    const tap = new ReadTap(await windows.read(0, size));
    try {
      return parse(() => ({ header: readHeader(tap), sync: tap.readFixed(SYNC_SIZE), dataStart: tap.pos }));
    } catch (error) {
      if (size >= Math.min(length, MAX_HEADER) || !hasCode(error, 'CORRUPT')) throw error;
      return readStart(MAX_HEADER);
    }
  }
  const { header, sync, dataStart } = await readStart(WINDOW);
  const layout = { codec: header.metadata.get('avro.codec') ?? 'null', fields: parse(() => avroFields(header.schema)) };

  /** Leaves the window over the whole run. */
  async function findRun(start: number): Promise<Run> {
    const blocks: Extent[] = [];
    let [end, rows] = [start, 0];
    while (end < length && end - start < RUN_SIZE && rows < RUN_ROWS) {
      const head = new ByteReader((await windows.read(start, end + MAX_BLOCK_HEAD)).subarray(end - start));
      const [rowCount, size] = parse(() => [head.zigzag(), head.zigzag()]);
      const next = end + head.pos + size + SYNC_SIZE;
      if (size < 0 || next > length) throw fault('it ends in the middle of a block');
      const most = parse(() => (checkUnpacked(size, 'block'), mostUnpacked(layout.codec, size)));
      // A row can take no bytes at all.
      if (rowCount < 0 || rowCount > Math.min(most, MAX_UNPACKED) + RUN_ROWS)
        throw fault('a block has an impossible count');
      const marker = (await windows.read(start, next)).subarray(-SYNC_SIZE);
      if (compareBytes(marker, sync) !== 0) throw fault('a sync marker is wrong');
      blocks.push({ start: end, end: next, rowCount });
      [end, rows] = [next, rows + rowCount];
    }
    return { start, end, rowCount: rows, blocks };
  }

  const found: Run[] = [];
  async function* runs(): AsyncGenerator<Run> {
    let rows = 0;
    for (let index = 0, at = dataStart; at < length; index++) {
      context.signal?.throwIfAborted();
      const run = found[index] ?? (await findRun(at));
      [found[index], at, rows] = [run, run.end, rows + run.rowCount];
      yield run;
    }
    // Nothing in a file that was cut between two blocks shows it.
    if (length < recordedSize && rows < (file.recordCount ?? 0)) throw fault('it ends before its last block');
  }

  function blockOf({ start, end, rowCount }: Run): Block<AvroLeaf, AvroLayout> {
    const held = windows.held(start, end);
    return {
      rowCount,
      stats: () => ({}),
      columnSize: () => undefined,
      sizeOf: () => ({ stored: end - start, decoded: EXPANSION * (end - start) }),
      fetch: async () => ({ parts: [held ? new Uint8Array(held) : await readRange(start, end)], layout }),
    };
  }

  return {
    fields: layout.fields,
    matchedByName: true,
    async *blocks() {
      for await (const run of runs()) yield blockOf(run);
    },
    typeOf: avroLeafType,
    storageOf: ({ avro }) => avro,
    canRead: ({ avro, storage }, type) => (storage ? converter(storage, type) !== undefined : avro === 'null'),
    async describe() {
      const blocks: (readonly Extent[])[] = [];
      for await (const run of runs()) blocks.push(run.blocks);
      return describe(header, blocks.flat());
    },
  };
}

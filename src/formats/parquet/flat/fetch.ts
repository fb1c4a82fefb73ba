// Fetches the pages that hold some rows of a row group's flat columns.
import { damaged } from '../../bytes/damage';
import type { Fetched, RowFetcher } from '../../format';
import type { Projection } from '../../stored';
import type { ByteRange } from '../../tail';
import { rangeOf, type ColumnChunk, type LeafNode, type RowGroup } from '../model';
import { readPages } from '../pages';
import { mergeRanges } from '../read-plan';
import { readThrift, type ThriftStruct } from '../thrift';
import { canUnpack } from './codecs';
import { FLAT_ENCODINGS } from './page';

type Read = (range: ByteRange) => Promise<Uint8Array>;

/** Bytes of one of the fetched parts. */
interface Span extends ByteRange {
  readonly part: number;
}

interface Rows {
  readonly firstRow: number;
  readonly endRow: number;
}

export interface FlatLayout {
  /** For each projection that is no constant: the pages that hold these rows, and their dictionary if it lies apart. */
  readonly runs: readonly (Rows & { readonly codec: number; readonly dictionary?: Span; readonly pages: Span })[];
}

/** Where a data page starts in the file. A chunk's list ends with one more, for where the chunk ends. */
interface PageLocation {
  readonly offset: number;
  readonly firstRow: number;
}

export function bytesOf({ part, start, end }: Span, parts: readonly Uint8Array[]): Uint8Array {
  return start === end ? new Uint8Array() : parts[part].subarray(start, end);
}

/** The projections' chunks, if all are flat and have encodings and codecs that need no parquet-wasm. */
export function flatChunks(group: RowGroup, projections: readonly Projection<LeafNode>[]): ColumnChunk[] | undefined {
  if (!projections.every(({ kind }) => kind === 'leaf' || kind === 'constant')) return undefined;
  const chunks = projections.flatMap((each) => (each.kind === 'leaf' ? [group.chunks[each.leaf.column]] : []));
  const isPlain = ({ codec, encodings, valueCount }: ColumnChunk): boolean =>
    canUnpack(codec) &&
    valueCount === group.rowCount &&
    encodings.length > 0 &&
    encodings.every((encoding) => FLAT_ENCODINGS.includes(encoding));
  return chunks.length > 0 && chunks.every(isPlain) ? chunks : undefined;
}

/** Reads neighbouring ranges together. */
async function readAll(ranges: readonly ByteRange[], read: Read): Promise<{ parts: Uint8Array[]; spans: Span[] }> {
  const merged = mergeRanges(ranges.filter(({ start, end }) => start < end));
  const spans = ranges.map(({ start, end }) => {
    if (start === end) return { part: -1, start, end };
    const part = merged.findLastIndex((range) => range.start <= start);
    return { part, start: start - merged[part].start, end: end - merged[part].start };
  });
  return { parts: await Promise.all(merged.map(read)), spans };
}

async function viewsOf(ranges: readonly ByteRange[], read: Read): Promise<Uint8Array[]> {
  const { parts, spans } = await readAll(ranges, read);
  return spans.map((span) => bytesOf(span, parts));
}

export async function fetchChunks(
  chunks: readonly ColumnChunk[],
  rowCount: number,
  read: Read,
): Promise<Fetched<FlatLayout>> {
  const { parts, spans } = await readAll(chunks.map(rangeOf), read);
  const runs = chunks.map(({ codec }, i) => ({ codec, pages: spans[i], firstRow: 0, endRow: rowCount }));
  return { parts, layout: { runs } };
}

/** Undefined for an index that does not fit its chunk, since the pages' own headers can take its place. */
function indexedPages(index: Uint8Array, chunk: ColumnChunk): PageLocation[] | undefined {
  let listed: PageLocation[];
  try {
    const raw = readThrift(index)[1] as ThriftStruct[];
    listed = raw.map((each) => ({ offset: each[1] as number, firstRow: each[3] as number }));
  } catch {
    return undefined;
  }
  const pages = [...listed, { offset: chunk.start + chunk.size, firstRow: chunk.valueCount }];
  const follows = (page: PageLocation, i: number): boolean =>
    i === 0
      ? page.offset >= chunk.start && page.firstRow === 0
      : page.offset > pages[i - 1].offset && page.firstRow > pages[i - 1].firstRow;
  return pages.every(follows) ? pages : undefined;
}

function walkedPages(bytes: Uint8Array, chunk: ColumnChunk): PageLocation[] {
  let rows = 0;
  const pages = readPages(bytes, chunk.valueCount).filter(({ kind }) => kind === 'data');
  return [
    ...pages.map(({ start, valueCount }) => ({
      offset: chunk.start + start,
      firstRow: (rows += valueCount) - valueCount,
    })),
    { offset: chunk.start + pages.at(-1)!.end, firstRow: chunk.valueCount },
  ];
}

/** Where each chunk's pages lie, and how to get their bytes. */
interface Paging {
  readonly pages: readonly (readonly PageLocation[])[];
  /** What lies ahead of each chunk's first data page. */
  readonly dictionaries: readonly Uint8Array[];
  fetch(this: void, ranges: readonly ByteRange[]): Promise<{ parts: Uint8Array[]; spans: Span[] }>;
}

async function pagingOf(chunks: readonly ColumnChunk[], read: Read, location: string): Promise<Paging> {
  const indexes = chunks.flatMap(({ offsetIndex }) => offsetIndex ?? []);
  if (indexes.length === chunks.length) {
    const pages = (await viewsOf(indexes, read)).map((index, i) => indexedPages(index, chunks[i]));
    if (pages.every((each) => each !== undefined)) {
      const heads = chunks.map(({ start }, i) => ({ start, end: pages[i][0].offset }));
      return { pages, dictionaries: await viewsOf(heads, read), fetch: (ranges) => readAll(ranges, read) };
    }
  }
  const whole = await viewsOf(chunks.map(rangeOf), read);
  let pages: PageLocation[][];
  try {
    pages = whole.map((bytes, i) => walkedPages(bytes, chunks[i]));
  } catch (error) {
    throw damaged('Parquet file', error, location);
  }
  return {
    pages,
    dictionaries: whole.map((bytes, i) => bytes.subarray(0, pages[i][0].offset - chunks[i].start)),
    async fetch(ranges) {
      const parts = ranges.map(
        ({ start, end }, i) => new Uint8Array(whole[i].subarray(start - chunks[i].start, end - chunks[i].start)),
      );
      return { parts, spans: parts.map(({ length }, part) => ({ part, start: 0, end: length })) };
    },
  };
}

/** With an offset index, each call fetches only its own pages. Without one, the first fetches the chunks for all. */
export function pageFetcher(chunks: readonly ColumnChunk[], read: Read, location: string): RowFetcher<FlatLayout> {
  let paging: Promise<Paging> | undefined;
  return async (offset, rowCount) => {
    const { pages, dictionaries, fetch } = await (paging ??= pagingOf(chunks, read, location));
    const wanted = pages.map((all): ByteRange & Rows => {
      const first = all.findLast(({ firstRow }) => firstRow <= offset)!;
      const after = all.find(({ firstRow }) => firstRow >= offset + rowCount)!;
      return { start: first.offset, end: after.offset, firstRow: first.firstRow, endRow: after.firstRow };
    });
    const { parts, spans } = await fetch(wanted);
    const runs = wanted.map(({ firstRow, endRow }, i) => {
      const dictionary = { part: parts.length + i, start: 0, end: dictionaries[i].length };
      return { codec: chunks[i].codec, dictionary, pages: spans[i], firstRow, endRow };
    });
    return { parts: [...parts, ...dictionaries.map((bytes) => new Uint8Array(bytes))], layout: { runs } };
  };
}

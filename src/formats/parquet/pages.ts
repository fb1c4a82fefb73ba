// The pages of a column chunk, as their headers describe them.
import { BergyError } from '../../spec/errors';
import { checkUnpacked } from '../../spec/limits';
import { ByteReader } from '../bytes/reader';
import { crc32 } from '../compression/crc32';
import { readThriftFrom } from './thrift';

export interface Page {
  readonly kind: 'data' | 'dictionary' | 'other';
  /** Where its header starts and its data ends, in the bytes that it was read from. */
  readonly start: number;
  readonly end: number;
  readonly stored: Uint8Array;
  readonly uncompressedSize: number;
  readonly checksum?: number;
  readonly valueCount: number;
  readonly encoding: number;
  /** Of the definition levels. */
  readonly levelEncoding?: number;
  /** The second version of data pages keeps its levels ahead of what it compresses. */
  readonly v2?: { readonly repetitionSize: number; readonly definitionSize: number; readonly compressed: boolean };
}

type Fields = Readonly<Record<number, number | undefined>>;

function size(value: number | undefined): number {
  if (Number.isInteger(value) && value! >= 0) return value!;
  throw new BergyError('CORRUPT', 'a page has an impossible size');
}

/** The numbers are those of PageHeader in parquet.thrift. */
function readPage(reader: ByteReader): Page {
  const start = reader.pos;
  const header = readThriftFrom(reader);
  const [v1, dictionary, v2] = [5, 7, 8].map((id) => header[id] as Fields | undefined);
  const uncompressedSize = size(header[2] as number);
  const stored = reader.take(size(header[3] as number));
  checkUnpacked(uncompressedSize, 'page');
  const details = v1 ?? v2 ?? dictionary;
  return {
    kind: (v1 ?? v2) ? 'data' : dictionary ? 'dictionary' : 'other',
    start,
    end: reader.pos,
    stored,
    uncompressedSize,
    checksum: header[4] as number | undefined,
    valueCount: details ? size(details[1]) : 0,
    encoding: details?.[details === v2 ? 4 : 2] ?? -1,
    levelEncoding: v1?.[3],
    v2:
      v2 && !v1
        ? { repetitionSize: size(v2[6]), definitionSize: size(v2[5]), compressed: (v2[7] as unknown) !== false }
        : undefined,
  };
}

/** The pages up to the one that holds the last of `valueCount` values. */
export function readPages(bytes: Uint8Array, valueCount: number): Page[] {
  const reader = new ByteReader(bytes);
  const pages: Page[] = [];
  for (let left = valueCount; left > 0;) {
    const page = readPage(reader);
    pages.push(page);
    if (page.kind === 'data') left -= page.valueCount;
  }
  return pages;
}

export function readPagesToEnd(bytes: Uint8Array): Page[] {
  const pages: Page[] = [];
  for (const reader = new ByteReader(bytes); reader.remaining > 0;) pages.push(readPage(reader));
  return pages;
}

export function verifyChecksum({ checksum, stored }: Page): void {
  if (checksum !== undefined && checksum >>> 0 !== crc32(stored))
    throw new BergyError('CORRUPT', 'a page fails its checksum');
}

/** parquet-wasm trusts the sizes of pages, and ignores their checksums. */
export function checkPages(chunk: Uint8Array, valueCount: number): void {
  readPages(chunk, valueCount).forEach(verifyChecksum);
}

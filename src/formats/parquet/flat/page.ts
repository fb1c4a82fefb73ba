// Unpacks one page of a column that is in no list, map or struct.
import { free } from '../../../spec/bytes';
import { BergyError } from '../../../spec/errors';
import { ByteReader } from '../../bytes/reader';
import type { Values } from '../../columns/batch';
import { takeColumn } from '../../columns/select';
import type { Converter } from '../convert';
import type { LeafNode } from '../model';
import { verifyChecksum, type Page } from '../pages';
import type { Unpack } from './codecs';
import { decodeHybrid, isAllOnes } from './hybrid';
import { decodePlain, type Picker } from './plain';

const [PLAIN, PLAIN_DICTIONARY, RLE, BIT_PACKED, RLE_DICTIONARY] = [0, 2, 3, 4, 8];
export const FLAT_ENCODINGS = [PLAIN, PLAIN_DICTIONARY, RLE, BIT_PACKED, RLE_DICTIONARY];

export interface Leaf {
  readonly node: LeafNode;
  readonly convert: Converter;
  readonly unpack: Unpack;
}

export interface PageValues {
  /** Each row's place among the values, or -1 for null. Undefined where that is the row itself. */
  readonly places: Int32Array | undefined;
  /** Without it, the values are those of the chunk's dictionary. */
  readonly pick?: Picker;
  /** Frees the places, and whatever else no column that was picked shares. */
  release(): void;
}

export function isDictionaryCoded({ encoding }: Page): boolean {
  return encoding === PLAIN_DICTIONARY || encoding === RLE_DICTIONARY;
}

function unlistedEncoding(): BergyError {
  return new BergyError('CORRUPT', 'a page has an encoding that the footer does not list for it');
}

function lengthPrefixed(reader: ByteReader): Uint8Array {
  return reader.take(reader.uint32());
}

function hybridLevels(bytes: Uint8Array, count: number): Int32Array | undefined {
  return isAllOnes(bytes, count) ? undefined : decodeHybrid(bytes, 1, count, 2);
}

/** The page's encoded values, and its definition levels unless it certainly has no null. */
function divide(page: Page, { node, unpack }: Leaf): { levels?: Int32Array; bytes: Uint8Array } {
  const { v2, valueCount: count, uncompressedSize } = page;
  const reader = new ByteReader(v2 ? page.stored : unpack(page.stored, uncompressedSize));
  if (v2) {
    reader.advance(v2.repetitionSize);
    const levels = reader.take(v2.definitionSize);
    const size = uncompressedSize - reader.pos;
    const rest = reader.take(reader.remaining);
    return {
      levels: node.optional ? hybridLevels(levels, count) : undefined,
      bytes: v2.compressed ? unpack(rest, size) : rest,
    };
  }
  let levels: Int32Array | undefined;
  if (node.optional && page.levelEncoding === RLE) levels = hybridLevels(lengthPrefixed(reader), count);
  else if (node.optional) {
    if (page.levelEncoding !== BIT_PACKED) throw unlistedEncoding();
    const bits = reader.take(Math.ceil(count / 8));
    levels = new Int32Array(count).map((_, i) => (bits[i >> 3] >> (7 - (i & 7))) & 1);
  }
  return { levels, bytes: reader.take(reader.remaining) };
}

/** Turns levels into each row's place among the values, and returns how many values there are. */
function toPlaces(levels: Int32Array): number {
  let count = 0;
  for (let row = 0; row < levels.length; row++) levels[row] = levels[row] === 1 ? count++ : -1;
  return count;
}

/** `places` are those of `PageValues`, and may be changed. */
function decodeValues(
  page: Page,
  leaf: Leaf,
  bytes: Uint8Array,
  count: number,
  places: Int32Array | undefined,
  dictionary: () => Values,
): Omit<PageValues, 'release'> {
  const { encoding } = page;
  if (encoding === PLAIN || count === 0) return { places, pick: decodePlain(bytes, count, leaf.node, leaf.convert) };
  const reader = new ByteReader(bytes);
  if (encoding === RLE && leaf.node.physical === 'BOOLEAN') {
    const all = takeColumn({ values: [false, true], nulls: null }, decodeHybrid(lengthPrefixed(reader), 1, count, 2));
    return { places, pick: (indexes) => (indexes ? takeColumn(all, indexes) : all) };
  }
  if (!isDictionaryCoded(page)) throw unlistedEncoding();
  const width = reader.byte();
  const codes = decodeHybrid(reader.take(reader.remaining), width, count, dictionary().length);
  if (!places) return { places: codes };
  for (let row = 0; row < places.length; row++) if (places[row] >= 0) places[row] = codes[places[row]];
  free(codes.buffer);
  return { places };
}

export function decodeDataPage(page: Page, leaf: Leaf, dictionary: () => Values): PageValues {
  verifyChecksum(page);
  const { levels, bytes } = divide(page, leaf);
  const count = levels ? toPlaces(levels) : page.valueCount;
  const { places, pick } = decodeValues(
    page,
    leaf,
    bytes,
    count,
    count < page.valueCount ? levels : undefined,
    dictionary,
  );
  return {
    places,
    pick,
    release() {
      pick?.release?.();
      for (const view of [levels, places, bytes]) if (view && view.buffer !== page.stored.buffer) free(view.buffer);
    },
  };
}

export function decodeDictionaryPage(page: Page | undefined, { node, convert, unpack }: Leaf): Values {
  if (!page) throw new BergyError('CORRUPT', 'a column chunk lacks its dictionary');
  if (page.encoding !== PLAIN && page.encoding !== PLAIN_DICTIONARY) throw unlistedEncoding();
  verifyChecksum(page);
  const bytes = unpack(page.stored, page.uncompressedSize);
  const { values } = decodePlain(bytes, page.valueCount, node, convert)(undefined);
  if (bytes.buffer !== page.stored.buffer) free(bytes.buffer);
  return values;
}

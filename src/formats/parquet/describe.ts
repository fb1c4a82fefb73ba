// A footer, for the file viewer.
import { formatBytes, formatCount } from '../../spec/amounts';
import { sumOf } from '../../spec/collections';
import { toHex } from '../../spec/text';
import type { Detail, FileDescription, ShowValue } from '../format';
import { leafNames, leavesOf } from '../stored';
import type { ColumnChunk, Footer, LeafNode } from './model';
import { leafType } from './read-schema';
import { boundValue } from './statistics';

// Both in the order of their numbers on disk.
const CODECS = ['UNCOMPRESSED', 'SNAPPY', 'GZIP', 'LZO', 'BROTLI', 'LZ4', 'ZSTD', 'LZ4_RAW'];
const ENCODINGS = `PLAIN GROUP_VAR_INT PLAIN_DICTIONARY RLE BIT_PACKED DELTA_BINARY_PACKED DELTA_LENGTH_BYTE_ARRAY
  DELTA_BYTE_ARRAY RLE_DICTIONARY BYTE_STREAM_SPLIT`.split(/\s+/);

function chunkFields(chunk: ColumnChunk, leaf: LeafNode, show: ShowValue): Detail[] {
  const type = leafType(leaf);
  const { min, max, nullCount } = chunk.statistics ?? {};
  const bound = (bytes: Uint8Array | undefined): string | null => {
    const value = bytes && boundValue(bytes, leaf, type);
    return value !== undefined ? show(type, value) : bytes ? `0x${toHex(bytes)}` : null;
  };
  const rows: [string, string | null, string][] = [
    ['field_id', leaf.id?.toString() ?? null, 'The Iceberg field that this column holds.'],
    ['codec', CODECS[chunk.codec] ?? String(chunk.codec), 'How its pages are compressed.'],
    [
      'encodings',
      chunk.encodings.map((code) => ENCODINGS[code] ?? code).join(', '),
      'How values and nulls are laid out before compression.',
    ],
    ['offset', formatCount(chunk.start), 'Where it starts, so that a ranged read can fetch this column alone.'],
    ['compressed_size', formatCount(chunk.size), 'Bytes in the file.'],
    ['uncompressed_size', formatCount(chunk.uncompressedSize), 'Bytes after decompression.'],
    ['num_values', formatCount(chunk.valueCount), 'Values, nulls included.'],
    ['null_count', nullCount === undefined ? null : formatCount(nullCount), 'Nulls among them.'],
    ['min', bound(min), 'No value is lower. A scan skips row groups by this.'],
    ['max', bound(max), 'No value is higher. A scan skips row groups by this.'],
  ];
  return rows.map(([name, value, explanation]) => ({ name, value, explanation }));
}

export function describeFooter({ fields, rowGroups, createdBy }: Footer, show: ShowValue): FileDescription {
  const names = leafNames(fields);
  const rows = sumOf(rowGroups, (group) => group.rowCount);
  return {
    header: [
      { name: 'created_by', value: createdBy ?? null, explanation: 'The library that wrote the file.' },
      { name: 'num_rows', value: formatCount(rows), explanation: 'Rows in all row groups.' },
    ],
    blockName: 'Row group',
    blocks: rowGroups.map(({ rowCount, chunks }) => ({
      rowCount,
      size: sumOf(chunks, (chunk) => chunk.size),
      details: () =>
        leavesOf(fields).map((leaf, i) => ({
          name: names[i],
          value: formatBytes(chunks[leaf.column].size),
          children: chunkFields(chunks[leaf.column], leaf, show),
        })),
    })),
  };
}

// A Puffin file's footer and blobs, and the positions of its deletion vectors.
import { readBlob, readPuffinFooter, type StoredBlob } from '../../formats/puffin/container';
import { DELETION_VECTOR_TYPE, readDeletionVector } from '../../formats/puffin/deletion-vector';
import { cardinalityOf, type Runs } from '../../formats/puffin/roaring';
import { THETA_BLOB_TYPE } from '../../formats/sketches/theta';
import { DELETE_FILE_PATH, DELETE_FILE_POS, POSITION_COLUMN } from '../../scan/metadata-columns';
import { formatBytes, formatCount, plural } from '../../spec/amounts';
import { sumOf } from '../../spec/collections';
import { toHex } from '../../spec/text';
import type { Range } from '../api/common';
import type { DecodedField, DecodedRecord, FileRow, FileRowPage } from '../api/files';
import { faultOf } from '../faults';
import { resultColumns } from './rows';

const RUNS_SHOWN = 40;
const BYTES_SHOWN = 48;

const PROPERTIES = new Map([
  ['created-by', 'The library that wrote the file.'],
  ['ndv', 'The estimated number of distinct values.'],
  ['cardinality', 'How many rows the vector deletes.'],
  ['referenced-data-file', 'The one data file whose rows the vector deletes.'],
]);

export interface Vector {
  /** Unknown for a vector with neither a manifest entry nor a footer. */
  readonly dataFile: string | undefined;
  readonly runs: Runs;
}

function propertyFields(properties: ReadonlyMap<string, string>): DecodedField[] {
  return [...properties].map(([name, value]) => ({ name, value, explanation: PROPERTIES.get(name) }));
}

export function vectorFields(runs: Runs): DecodedField[] {
  const count = runs.length / 2;
  const shown = Array.from({ length: Math.min(count, RUNS_SHOWN) }, (_, i) => {
    const [first, last] = [runs[2 * i], runs[2 * i + 1] - 1];
    return first === last ? String(first) : `${first}–${last}`;
  });
  const value = count === 0 ? 'none' : `${shown.join(', ')}${count > RUNS_SHOWN ? ', …' : ''}`;
  const explanation = `The Roaring bitmap holds ${plural(cardinalityOf(runs), 'position')}, and passes its checksum.`;
  return [{ name: 'deleted positions', value, explanation }];
}

/** The preamble of a compact sketch is one, two or three longs. Undefined for any other form. */
function sketchFields(sketch: Uint8Array): DecodedField[] | undefined {
  const [longs, version, family] = [sketch[0] & 0x3f, sketch[1], sketch[2]];
  if (version !== 3 || family !== 3 || longs < 1 || longs > 3 || sketch.length < 8 * longs) return undefined;
  const view = new DataView(sketch.buffer, sketch.byteOffset, sketch.length);
  const hashes = longs === 1 ? Number(sketch.length >= 16) : view.getUint32(8, true);
  const theta = longs === 3 ? Number(view.getBigUint64(16, true)) / 2 ** 63 : 1;
  return [
    { name: 'hashes kept', value: formatCount(hashes), explanation: "The smallest of the distinct values' hashes." },
    {
      name: 'theta',
      value: String(Number(theta.toPrecision(6))),
      explanation: 'The share of all hashes that is kept. At 1, the count is exact.',
    },
    {
      name: 'estimate',
      value: formatCount(Math.floor(hashes / theta)),
      explanation: 'Distinct values: the hashes kept, divided by theta.',
    },
  ];
}

function contentFields(file: Uint8Array, blob: StoredBlob, location: string): DecodedField[] {
  try {
    const bytes = readBlob(file, blob, location);
    if (blob.type === DELETION_VECTOR_TYPE) return vectorFields(readDeletionVector(bytes, location));
    const start = `${toHex(bytes.subarray(0, BYTES_SHOWN))}${bytes.length > BYTES_SHOWN ? '…' : ''}`;
    return (
      (blob.type === THETA_BLOB_TYPE && sketchFields(bytes)) || [
        { name: 'bytes', value: start, explanation: 'In hexadecimal.' },
      ]
    );
  } catch (error) {
    return [{ name: 'content', value: faultOf(error, location).message }];
  }
}

export interface PuffinView {
  readonly header: DecodedField[];
  readonly blobs: readonly StoredBlob[];
  record(index: number): DecodedRecord;
  vectors(): Vector[];
}

/** `nameOf` gives a column's name where there is a table to ask. */
export function puffinView(file: Uint8Array, location: string, nameOf?: (fieldId: number) => string): PuffinView {
  const { blobs, properties } = readPuffinFooter(file, location);
  const fieldText = (id: number): string =>
    id === POSITION_COLUMN.id ? POSITION_COLUMN.name : (nameOf?.(id) ?? String(id));
  const unlessInherited = (value: bigint): string => (value === -1n ? '-1 (the manifest tells)' : String(value));
  return {
    blobs,
    header: [
      ...propertyFields(properties),
      { name: 'blobs', value: formatCount(blobs.length), explanation: 'The footer gives the type and place of each.' },
    ],
    record(index) {
      const blob = blobs[index];
      const columns = blob.fields.map(fieldText).join(', ');
      const [rows, ndv] = [blob.properties.get('cardinality'), blob.properties.get('ndv')];
      return {
        title: blob.type === THETA_BLOB_TYPE ? `Theta sketch of ${columns}` : `${blob.type} at byte ${blob.offset}`,
        summary: [rows && `${rows} deleted`, ndv && `${ndv} distinct`, formatBytes(blob.length)]
          .filter(Boolean)
          .join(', '),
        fields: [
          ...contentFields(file, blob, location),
          ...propertyFields(blob.properties),
          { name: 'type', value: blob.type, explanation: 'What the blob holds, and in which form.' },
          { name: 'fields', value: columns, explanation: 'The columns that it was computed for.' },
          {
            name: 'snapshot-id',
            value: unlessInherited(blob.snapshotId),
            explanation: 'The snapshot that it describes.',
          },
          {
            name: 'sequence-number',
            value: unlessInherited(blob.sequenceNumber),
            explanation: 'That of the snapshot.',
          },
          { name: 'offset', value: String(blob.offset), explanation: 'Where it starts in the file.' },
          { name: 'length', value: String(blob.length), explanation: 'The bytes that it takes there.' },
          { name: 'compression-codec', value: blob.compressionCodec ?? null },
        ],
      };
    },
    vectors: () =>
      blobs
        .filter(({ type }) => type === DELETION_VECTOR_TYPE)
        .map((blob) => ({
          dataFile: blob.properties.get('referenced-data-file'),
          runs: readDeletionVector(readBlob(file, blob, location), location),
        })),
  };
}

/** As the rows that a position delete file would have. */
export function vectorRows(vectors: readonly Vector[], { offset, limit }: Range): FileRowPage {
  const items: FileRow[] = [];
  let passed = 0;
  for (const { dataFile = null, runs } of vectors) {
    for (let i = 0; i < runs.length && items.length < limit; i += 2) {
      for (let pos = runs[i] + Math.max(0, offset - passed); pos < runs[i + 1] && items.length < limit; pos++) {
        items.push({ position: offset + items.length, values: [dataFile, String(pos)], deletedBy: [] });
      }
      passed += runs[i + 1] - runs[i];
    }
  }
  const total = sumOf(vectors, ({ runs }) => cardinalityOf(runs));
  return { columns: resultColumns([DELETE_FILE_PATH, DELETE_FILE_POS]), items, total, deletes: [] };
}

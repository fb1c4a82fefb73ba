// Decodes a run of a data file's blocks into a batch.
import { BergyError } from '../../spec/errors';
import { damaged } from '../bytes/damage';
import { ByteReader } from '../bytes/reader';
import { constantColumn, type Batch, type Column } from '../columns/batch';
import { listColumn, structColumn } from '../columns/nested';
import type { BlockBytes } from '../format';
import { converter } from '../parquet/convert';
import type { Projection } from '../stored';
import { unshred } from '../variant/shredded';
import { loadDecompressor } from './codecs';
import { Collector, type Collectors, Cursor } from './collect';
import { SYNC_SIZE } from './container';
import type { AvroLeaf, AvroNode } from './fields';

/** Goes with whole blocks, as the file holds them. */
export interface AvroLayout {
  readonly codec: string;
  readonly fields: readonly AvroNode[];
}

const ROOT = -1;

function columnsIn(projection: Projection<AvroLeaf>): number[] {
  if (projection.kind === 'constant') return [];
  if (projection.kind === 'leaf') return [projection.leaf.column];
  const inner = projection.kind === 'list' ? [projection.element] : projection.fields;
  return [projection.group.column!, ...inner.flatMap(columnsIn)];
}

function columnFrom(collectors: Collectors, projection: Projection<AvroLeaf>, length: number): Column {
  if (projection.kind === 'constant') return constantColumn(projection.value, length);
  const collector = collectors.get((projection.kind === 'leaf' ? projection.leaf : projection.group).column!)!;
  const nulls = collector.nulls();
  if (projection.kind === 'leaf') {
    const { storage } = projection.leaf;
    if (!storage) return constantColumn(null, length);
    return { values: converter(storage, projection.type)!(collector.physical(), nulls), nulls };
  }
  if (projection.kind === 'struct') {
    const fields = projection.fields.map((field) => columnFrom(collectors, field, length));
    return unshred(projection, structColumn(fields, length, projection.group.kind === 'map' ? null : nulls));
  }
  const offsets = collector.offsets();
  return listColumn(columnFrom(collectors, projection.element, offsets[length]), offsets, nulls);
}

export async function decodeAvro(run: BlockBytes<AvroLeaf, AvroLayout>): Promise<Batch> {
  const { layout, projections, offset, rowCount } = run;
  try {
    const decompress = await loadDecompressor(layout.codec);
    const collectors: Collectors = new Map([ROOT, ...projections.flatMap(columnsIn)].map((id) => [id, undefined]));
    const root = { kind: 'struct', name: '', optional: false, column: ROOT, children: layout.fields } as const;
    const rows = new Collector(root, collectors);
    const blocks = new ByteReader(run.parts[0]);
    for (let first = 0; first < offset + rowCount;) {
      const count = blocks.zigzag();
      const stored = blocks.take(blocks.zigzag());
      blocks.advance(SYNC_SIZE);
      const [start, end] = [offset - first, Math.min(count, offset + rowCount - first)];
      first += count;
      if (start >= count) continue;
      const cursor = new Cursor(decompress(stored));
      const size = cursor.bytes.length;
      for (let row = 0; row < end && cursor.pos <= size; row++) {
        if (row < start) rows.skip(cursor);
        else rows.read(cursor);
      }
      if (end === count ? cursor.pos !== size : cursor.pos > size)
        throw new BergyError('CORRUPT', 'a block does not end with its last record');
    }
    return { length: rowCount, columns: projections.map((each) => columnFrom(collectors, each, rowCount)) };
  } catch (error) {
    // Running out of memory is no fault of the file.
    throw error instanceof RangeError ? error : damaged('Avro file', error, run.location);
  }
}

// Decodes rows of a stripe. A column has an entry only where its parent is not null.
import { checkUnpacked } from '../../spec/limits';
import type { Value } from '../../spec/values';
import { damaged } from '../bytes/damage';
import { constantColumn, valueAt, type Batch, type Column, type Values } from '../columns/batch';
import { listColumn } from '../columns/nested';
import { takeColumn } from '../columns/select';
import type { BlockBytes } from '../format';
import type { Projection } from '../stored';
import { unshred } from '../variant/shredded';
import { unpacker } from './codecs';
import { leafReader, readOffsets, type ValueReader } from './read-leaf';
import type { OrcLeaf } from './read-schema';
import { ColumnStreams } from './streams';
import type { StripeLayout } from './stripe-plan';

type ColumnReader = (count: number) => Column;

/** Rows before the wanted ones are decoded and dropped, this many at a time. */
const SKIP_ROWS = 16 * 1024;

/** No stream vouches for the count, so it is held to the limit. */
function repeated(value: Value, count: number): Column {
  checkUnpacked(8 * count, 'stripe');
  return constantColumn(value, count);
}

function withNulls(streams: ColumnStreams, open: () => ValueReader): ColumnReader {
  const present = streams.layout.streams.PRESENT && streams.bits('PRESENT');
  const read = open();
  return (count) => {
    const nulls = present?.readClear(count);
    if (!nulls?.includes(1)) return { values: read(count), nulls: null };
    const rows = new Int32Array(count);
    let stored = 0;
    for (let row = 0; row < count; row++) rows[row] = nulls[row] ? -1 : stored++;
    return takeColumn({ values: read(stored), nulls: null }, rows);
  };
}

class StripeReader {
  readonly opened: ColumnStreams[] = [];

  constructor(
    private readonly layout: StripeLayout,
    private readonly streamsOf: (column: number) => ColumnStreams,
  ) {}

  column(projection: Projection<OrcLeaf>): ColumnReader {
    if (projection.kind === 'constant') return (count) => repeated(projection.value, count);
    const streams = this.streamsOf(projection.kind === 'leaf' ? projection.leaf.column : projection.group.column!);
    this.opened.push(streams);
    const read = withNulls(streams, () => {
      if (projection.kind === 'leaf') return leafReader(streams, projection.leaf, projection.type, this.layout);
      return projection.kind === 'struct' ? this.structs(projection.fields) : this.lists(streams, projection);
    });
    return projection.kind === 'struct' ? (count) => unshred(projection, read(count)) : read;
  }

  private structs(fields: readonly Projection<OrcLeaf>[]): ValueReader {
    if (fields.every((field) => field.kind === 'constant')) {
      const only = fields.map((field) => field.value);
      return (count) => repeated(only, count).values;
    }
    const readers = fields.map((field) => (field.kind === 'constant' ? undefined : this.column(field)));
    const constants = fields.map((field) => (field.kind === 'constant' ? field.value : null));
    return (count) => {
      const columns = readers.map((read) => read?.(count));
      const values = new Array<Value>(count);
      for (let row = 0; row < count; row++) {
        values[row] = columns.map((column, i) => (column ? valueAt(column, row) : constants[i]));
      }
      return values;
    };
  }

  private lists(streams: ColumnStreams, { group, element }: Projection<OrcLeaf> & { kind: 'list' }): ValueReader {
    const lengths = streams.integers('LENGTH', false);
    // A map's entries have no column of their own.
    const entries = group.kind === 'map' && element.kind === 'struct' && this.structs(element.fields);
    const read = entries ? (count: number) => ({ values: entries(count), nulls: null }) : this.column(element);
    return (count): Values => {
      const offsets = readOffsets(lengths, count);
      return listColumn(read(offsets[count]), offsets, null).values;
    };
  }
}

/** Moves the streams as near to the row as the index allows, and returns the row that they are at. */
function seek(opened: readonly ColumnStreams[], row: number, stride: number): number {
  if (stride === 0 || row < stride) return 0;
  const rowGroup = Math.floor(row / stride);
  const seekers = opened.map((streams) => streams.seeker(rowGroup));
  if (seekers.includes(undefined)) return 0;
  for (const move of seekers) move!();
  return rowGroup * stride;
}

export async function decodeStripe(block: BlockBytes<OrcLeaf, StripeLayout>): Promise<Batch> {
  const { layout, parts, offset, rowCount } = block;
  const unpack = await unpacker(layout.compression);
  const read = (projection: Projection<OrcLeaf>): Column => {
    if (projection.kind === 'constant') return constantColumn(projection.value, rowCount);
    const stripe = new StripeReader(layout, (column) => new ColumnStreams(layout.columns.get(column)!, parts, unpack));
    const reader = stripe.column(projection);
    for (let row = seek(stripe.opened, offset, layout.rowIndexStride); row < offset; row += SKIP_ROWS) {
      reader(Math.min(SKIP_ROWS, offset - row));
    }
    return reader(rowCount);
  };
  try {
    return { length: rowCount, columns: block.projections.map(read) };
  } catch (error) {
    throw damaged('ORC file', error, block.location);
  }
}

// Encodes a batch as one stripe.
import { concatBytes } from '../../spec/bytes';
import { sumOf } from '../../spec/collections';
import { isPrimitive, type NestedField, type PrimitiveType } from '../../spec/types';
import type { Batch, Column, Values } from '../columns/batch';
import { fieldColumn, flatten } from '../columns/nested';
import { takeColumn } from '../columns/select';
import { summarize, type ColumnSummary } from '../columns/summary';
import type { EncodedBlock } from '../format';
import { bloomFilterIndex } from './bloom-filter';
import { packer, type Pack, type WritableCodec } from './codecs';
import { ENCODINGS, ROW_INDEX, STREAM_KINDS, STRIPE_FOOTER, type StreamKind } from './messages';
import { bitStream, packStream } from './output';
import { encodeMessage } from './protobuf';
import { leafStreams, numberStream, type LeafStreams } from './write-leaf';
import { orcSchema, type ColumnNode } from './write-schema';
import { mergeTallies, statisticsOf, type Tally } from './write-statistics';

export const ROW_INDEX_STRIDE = 10_000;
const UTC_BLOOM_FILTER = 1;

export interface OrcOptions {
  readonly codec: WritableCodec;
  readonly strategy: 'speed' | 'compression';
  /** The fields that get bloom filters. */
  readonly bloomFilterIds: ReadonlySet<number>;
  readonly bloomFilterFpp: number;
}

export interface EncodedStripe extends EncodedBlock {
  readonly indexLength: number;
  readonly dataLength: number;
  /** By column. */
  readonly tallies: readonly Tally[];
}

interface Stream {
  readonly kind: StreamKind;
  readonly column: number;
  readonly bytes: Uint8Array;
}

/** A column's entries, and where those of each row group end. */
interface Entries {
  readonly column: Column;
  readonly ends: readonly number[];
  /** Inside a list or a map. */
  readonly repeated: boolean;
}

function withoutNulls({ column, ends }: Entries): { values: Values; ends: readonly number[] } {
  const { nulls } = column;
  if (!nulls) return { values: column.values, ends };
  const rows = new Int32Array(nulls.length);
  let [row, count] = [0, 0];
  const kept = ends.map((end) => {
    for (; row < end; row++) if (!nulls[row]) rows[count++] = row;
    return count;
  });
  return { values: takeColumn(column, rows.subarray(0, count)).values, ends: kept };
}

function columnSum(values: Values | undefined, start: number, end: number): number {
  let sum = 0;
  for (let i = start; values && i < end; i++) sum += Number(values[i]);
  return sum;
}

class StripeWriter {
  readonly index: Stream[] = [];
  readonly data: Stream[] = [];
  readonly encodings: { kind: number; dictionarySize?: number; bloomEncoding?: number }[] = [];
  readonly tallies: Tally[] = [];
  readonly summaries = new Map<number, ColumnSummary>();
  readonly columnSizes = new Map<number, number>();

  constructor(
    private readonly rowEnds: readonly number[],
    private readonly options: OrcOptions,
    private readonly pack: Pack | undefined,
  ) {}

  write(node: ColumnNode, entries: Entries, childColumn?: (place: number) => Column): void {
    const { values, ends } = withoutNulls(entries);
    const dense = { values, nulls: null };
    const finish = (own: LeafStreams): void => this.add(node, entries, values, ends, own);

    if (node.kind === 'struct') {
      finish({ encoding: 'DIRECT', streams: [] });
      for (const child of node.children) {
        const column = childColumn?.(child.place) ?? fieldColumn(dense, child.place);
        this.write(child, { column, ends, repeated: entries.repeated });
      }
    } else if (node.kind === 'list' || node.kind === 'map') {
      const { offsets, elements } = flatten(dense);
      const lengths = new Float64Array(values.length).map((_, i) => offsets[i + 1] - offsets[i]);
      finish({ encoding: 'DIRECT_V2', streams: [numberStream('LENGTH', lengths, ends, false)] });
      for (const child of node.children) {
        const column = node.kind === 'list' ? elements : fieldColumn(elements, child.place);
        this.write(child, { column, ends: ends.map((end) => offsets[end]), repeated: true });
      }
    } else {
      finish(leafStreams(values, node.type as PrimitiveType, ends));
    }
  }

  private add(node: ColumnNode, entries: Entries, values: Values, ends: readonly number[], own: LeafStreams): void {
    const { column, type, field } = node;
    const { nulls } = entries.column;
    const hasNulls = values.length < entries.column.values.length;
    const plain = [...(hasNulls ? [bitStream('PRESENT', entries.ends, (i) => !nulls![i])] : []), ...own.streams];
    const packed = plain.map(({ bytes }) => packStream(bytes, this.pack));
    plain.forEach(({ kind }, i) => this.data.push({ kind, column, bytes: packed[i].bytes }));

    const leaf = node.children.length === 0 && isPrimitive(type) ? type : undefined;
    const summed = own.lengths ?? (['boolean', 'float', 'double'].includes(type.kind) ? values : undefined);
    const all = entries.repeated ? entries.ends : this.rowEnds;
    const groups = ends.map((end, group): Tally => {
      const start = ends[group - 1] ?? 0;
      const summary = leaf ? summarize({ values: values.slice(start, end), nulls: null }, leaf) : { nanCount: 0 };
      // A filter sees a field of a null struct as null, and Java asks only the field's own statistics.
      const nullCount = all[group] - (all[group - 1] ?? 0) - (end - start);
      return { count: end - start, summary: { ...summary, nullCount }, sum: columnSum(summed, start, end) };
    });
    const entry = groups.map((tally, group) => ({
      positions: plain.flatMap(({ starts }, i) =>
        starts[group] ? [...packed[i].position(starts[group][0]), ...starts[group].slice(1)] : [],
      ),
      statistics: statisticsOf(tally, type),
    }));
    this.addIndex('ROW_INDEX', column, encodeMessage(ROW_INDEX, { entry }));
    const { bloomFilterIds, bloomFilterFpp } = this.options;
    const filters =
      leaf && field && bloomFilterIds.has(field.id) && bloomFilterIndex(values, leaf, ends, bloomFilterFpp);
    if (filters) this.addIndex('BLOOM_FILTER_UTF8', column, filters);

    const bloomEncoding = filters ? UTC_BLOOM_FILTER : undefined;
    this.encodings.push({ kind: ENCODINGS.indexOf(own.encoding), dictionarySize: own.dictionarySize, bloomEncoding });
    const bytesOnDisk = sumOf(packed, ({ bytes }) => bytes.length);
    const tally = { ...mergeTallies(groups, type), bytesOnDisk };
    this.tallies.push(tally);
    if (!field || !leaf) return;
    this.columnSizes.set(field.id, bytesOnDisk);
    if (!entries.repeated) this.summaries.set(field.id, tally.summary);
  }

  private addIndex(kind: StreamKind, column: number, plain: Uint8Array): void {
    this.index.push({ kind, column, bytes: packStream(plain, this.pack).bytes });
  }
}

export async function encodeStripe(
  fields: readonly NestedField[],
  batch: Batch,
  options: OrcOptions,
): Promise<EncodedStripe> {
  const rowCount = batch.length;
  const pack = await packer(options.codec, options.strategy);
  const ends = Array.from({ length: Math.ceil(rowCount / ROW_INDEX_STRIDE) }, (_, i) =>
    Math.min(rowCount, (i + 1) * ROW_INDEX_STRIDE),
  );
  const writer = new StripeWriter(ends, options, pack);
  const rows = { values: new Int32Array(rowCount), nulls: null };
  writer.write(orcSchema(fields), { column: rows, ends, repeated: false }, (place) => batch.columns[place]);

  const { index, data, tallies, summaries, columnSizes } = writer;
  const streams = [...index, ...data];
  const footer = encodeMessage(STRIPE_FOOTER, {
    streams: streams.map(({ kind, column, bytes }) => ({
      kind: STREAM_KINDS.indexOf(kind),
      column,
      length: bytes.length,
    })),
    columns: writer.encodings,
    writerTimezone: 'UTC',
  });
  const [indexLength, dataLength] = [index, data].map((part) => sumOf(part, ({ bytes }) => bytes.length));
  const bytes = concatBytes([...streams.map((stream) => stream.bytes), packStream(footer, pack).bytes]);
  return { rowCount, bytes, indexLength, dataLength, tallies, summaries, columnSizes };
}

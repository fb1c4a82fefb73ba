// Which of a stripe's bytes a projection needs.
import { BergyError } from '../../spec/errors';
import type { Projection } from '../stored';
import type { ByteRange } from '../tail';
import type { Compression } from './codecs';
import { ENCODINGS, STREAM_KINDS, type Encoding, type STRIPE_FOOTER, type StreamKind } from './messages';
import type { Decoded } from './protobuf';
import type { OrcLeaf } from './read-schema';
import type { Stripe } from './read-tail';

/** Streams this close share a request: the bytes between them cost less than a round trip. */
const MAX_GAP = 16 * 1024;

export type StripeFooter = Decoded<typeof STRIPE_FOOTER>;

export interface ColumnLayout {
  readonly encoding: Encoding;
  readonly dictionarySize: number;
  /** Each is a range of one of the fetched parts. */
  readonly streams: Partial<Record<StreamKind, ByteRange & { readonly part: number }>>;
}

/** Plain data. */
export interface StripeLayout {
  readonly compression: Compression;
  readonly version: string;
  readonly writer: number;
  readonly rowIndexStride: number;
  readonly timeZone?: string;
  readonly columns: ReadonlyMap<number, ColumnLayout>;
}

/** The columns that are read, those of structs, lists and maps among them. */
export function columnsOf(projections: readonly Projection<OrcLeaf>[]): number[] {
  return projections.flatMap((projection) => {
    if (projection.kind === 'constant') return [];
    if (projection.kind === 'leaf') return [projection.leaf.column];
    const inner = columnsOf(projection.kind === 'list' ? [projection.element] : projection.fields);
    return [...new Set([projection.group.column!, ...inner])];
  });
}

export function planStripe(
  stripe: Stripe,
  footer: StripeFooter,
  wanted: readonly number[],
  withIndex: boolean,
): { ranges: ByteRange[]; columns: Map<number, ColumnLayout> } {
  const columns = new Map<number, ColumnLayout>();
  for (const column of wanted) {
    const stored = footer.columns?.[column];
    const encoding = stored && ENCODINGS[stored.kind ?? 0];
    if (!encoding) throw new BergyError('CORRUPT', `a stripe has no known encoding for column ${column}`);
    columns.set(column, { encoding, dictionarySize: stored.dictionarySize ?? 0, streams: {} });
  }
  const ranges: { start: number; end: number }[] = [];
  let end = stripe.offset;
  for (const { kind: code = 0, column = 0, length = 0 } of footer.streams ?? []) {
    const start = end;
    end += length;
    const kind = STREAM_KINDS[code];
    const unused = !kind || kind.startsWith('BLOOM') || (kind === 'ROW_INDEX' && !withIndex);
    if (unused || length === 0 || !columns.has(column)) continue;
    if (ranges.length === 0 || start > ranges.at(-1)!.end + MAX_GAP) ranges.push({ start, end });
    const range = ranges.at(-1)!;
    range.end = end;
    columns.get(column)!.streams[kind] = {
      part: ranges.length - 1,
      start: start - range.start,
      end: end - range.start,
    };
  }
  if (end > stripe.offset + stripe.indexLength + stripe.dataLength) {
    throw new BergyError('CORRUPT', 'a stream lies beyond its stripe');
  }
  return { ranges, columns };
}

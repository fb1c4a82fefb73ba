// A data or delete file in ORC, opened for ranged reads.
import type { FileIO, IoContext } from '../../io/file-io';
import { damaged } from '../bytes/damage';
import type { Block, Fetched, FileRef, StoredFile } from '../format';
import { leavesOf, type Projection } from '../stored';
import { openTail, type ByteRange } from '../tail';
import { unpacker } from './codecs';
import { describeFile } from './describe';
import { Input } from './input';
import { STRIPE_FOOTER } from './messages';
import { decodeMessage } from './protobuf';
import { canRead, type OrcLeaf } from './read-schema';
import { readTail, tailSize, type OrcTail, type Stripe } from './read-tail';
import { trustedStats } from './statistics';
import { columnsOf, planStripe, type StripeFooter, type StripeLayout } from './stripe-plan';

/** Up to this size, a stripe is read whole: asking for its footer first costs more than the bytes that it saves. */
const SMALL_STRIPE = 128 * 1024;
/** From this decoded size on, a stripe may be decoded in slices, which the row index finds. */
const LARGE_STRIPE = 16 * 1024 * 1024;
/** For a column of which the file says nothing. */
const USUAL_RATIO = 4;

function sizeOf(tail: OrcTail, stripe: Stripe, columns: readonly number[]): { stored: number; decoded: number } {
  const share = stripe.dataLength / Math.max(1, tail.statistics.length - 1, columns.length);
  const size = { stored: 0, decoded: 0 };
  for (const column of columns) {
    const own = stripe.statistics?.[column];
    const stats = own ?? tail.statistics[column];
    const part = own ? 1 : stripe.rowCount / tail.rowCount;
    const text = stats?.stringStatistics?.sum ?? stats?.binaryStatistics?.sum;
    const stored = Math.min(own?.bytesOnDisk ?? share, stripe.dataLength);
    const values = Math.max(stripe.rowCount, part * (stats?.numberOfValues ?? 0));
    size.stored += stored;
    size.decoded +=
      8 * values + (text === undefined ? USUAL_RATIO * stored : Math.max(0, part * Number(text)) + 8 * values);
  }
  return size;
}

export async function openOrc(
  io: FileIO,
  file: FileRef,
  context: IoContext,
): Promise<StoredFile<OrcLeaf, StripeLayout>> {
  const { bytes, length, read } = await openTail(io, file, context, tailSize);
  /** Only for parsing: a failed request is no fault of the file's. */
  async function parsed<T>(parse: () => T | Promise<T>): Promise<T> {
    try {
      return await parse();
    } catch (error) {
      throw damaged('ORC file', error, file.filePath);
    }
  }
  const tail = await parsed(() => readTail(bytes, length));
  const { compression, version, writer, rowIndexStride, fields } = tail;
  const unpack = await unpacker(compression);
  const leaves = leavesOf(fields);

  async function footerOf(stripe: Stripe, readRange = read): Promise<StripeFooter> {
    const start = stripe.offset + stripe.indexLength + stripe.dataLength;
    const stored = await readRange({ start, end: start + stripe.footerLength });
    return parsed(() => decodeMessage(STRIPE_FOOTER, new Input(stored, unpack).takeRest()));
  }

  async function fetch(stripe: Stripe, projections: readonly Projection<OrcLeaf>[]): Promise<Fetched<StripeLayout>> {
    const wanted = columnsOf(projections);
    const size = stripe.indexLength + stripe.dataLength + stripe.footerLength;
    let readRange = read;
    if (size <= SMALL_STRIPE || leaves.every((leaf) => wanted.includes(leaf.column))) {
      const whole = await read({ start: stripe.offset, end: stripe.offset + size });
      readRange = async ({ start, end }: ByteRange) => whole.subarray(start - stripe.offset, end - stripe.offset);
    }
    const footer = await footerOf(stripe, readRange);
    const withIndex = readRange !== read || sizeOf(tail, stripe, wanted).decoded >= LARGE_STRIPE;
    const { ranges, columns } = await parsed(() => planStripe(stripe, footer, wanted, withIndex));
    return {
      parts: await Promise.all(ranges.map((range) => readRange(range))),
      layout: { compression, version, writer, rowIndexStride, timeZone: footer.writerTimezone, columns },
    };
  }

  const blockOf = (stripe: Stripe): Block<OrcLeaf, StripeLayout> => ({
    rowCount: stripe.rowCount,
    stats: (leaf, type) =>
      canRead(leaf, type) ? trustedStats(stripe.statistics?.[leaf.column], stripe.rowCount, leaf, type, tail) : {},
    // Java too records 0 where the writer has not said.
    columnSize: (leaf) => stripe.statistics?.[leaf.column]?.bytesOnDisk ?? 0,
    sizeOf: (projections) => sizeOf(tail, stripe, columnsOf(projections)),
    fetch: (projections) => fetch(stripe, projections),
  });

  return {
    fields,
    // Old Hive files have only made-up names.
    matchedByName: !fields.every(({ name }) => /^_col\d+$/.test(name)),
    blocks: () => tail.stripes.map(blockOf),
    typeOf: (leaf) => leaf.type,
    storageOf: (leaf) => leaf.storage,
    canRead,
    describe: async (show) =>
      describeFile(tail, await Promise.all(tail.stripes.map((stripe) => footerOf(stripe))), show),
  };
}

// The end of a file: its postscript, its footer and the statistics of its stripes.
import { sumOf } from '../../spec/collections';
import { BergyError } from '../../spec/errors';
import type { StoredField } from '../stored';
import { unpacker, type Compression } from './codecs';
import { Input } from './input';
import { COMPRESSIONS, FOOTER, MAGIC, METADATA, POSTSCRIPT, type ColumnStatistics } from './messages';
import { decodeMessage, type Decoded } from './protobuf';
import { readSchema, type OrcLeaf } from './read-schema';

const DEFAULT_BLOCK_SIZE = 256 * 1024;
/** A chunk's header has 23 bits for its length. */
const MAX_BLOCK_SIZE = 1 << 23;
const MAX_STRIPE_ROWS = 2 ** 31;
/** ORC's own libraries write this version when asked for the coming encoding of short decimals. */
export const PREVIEW_VERSION = '1.9999';

type Postscript = Decoded<typeof POSTSCRIPT>;

export interface Stripe {
  readonly offset: number;
  readonly indexLength: number;
  readonly dataLength: number;
  readonly footerLength: number;
  readonly rowCount: number;
  /** By column. */
  readonly statistics?: readonly ColumnStatistics[];
}

export interface OrcTail {
  readonly compression: Compression;
  readonly version: string;
  /** The library, and which of its faults had been mended. */
  readonly writer: number;
  readonly writerVersion: number;
  readonly softwareVersion?: string;
  readonly rowIndexStride: number;
  readonly fields: readonly StoredField<OrcLeaf>[];
  readonly rowCount: number;
  readonly stripes: readonly Stripe[];
  /** Of the whole file, by column. */
  readonly statistics: readonly ColumnStatistics[];
}

function readPostscript(tail: Uint8Array): Postscript | undefined {
  const length = tail.at(-1);
  if (!length || length >= tail.length) return undefined;
  try {
    const postscript = decodeMessage(POSTSCRIPT, tail.subarray(-1 - length, -1));
    // Only the earliest files lack the magic here.
    const early = postscript.magic === undefined && ['0.11', undefined].includes(postscript.version?.join('.'));
    return postscript.footerLength && (early || postscript.magic === MAGIC) ? postscript : undefined;
  } catch {
    return undefined;
  }
}

/** How many of a file's last bytes `readTail` needs, or undefined if these bytes do not end an ORC file. */
export function tailSize(tail: Uint8Array): number | undefined {
  const postscript = readPostscript(tail);
  return postscript && 1 + tail.at(-1)! + postscript.footerLength! + (postscript.metadataLength ?? 0);
}

function compressionOf({ compression = 0, compressionBlockSize }: Postscript): Compression {
  const codec = COMPRESSIONS[compression];
  if (codec === undefined || codec === 'BROTLI') {
    throw new BergyError(
      'UNSUPPORTED',
      `The ORC compression codec ${codec ?? `number ${compression}`} is not supported.`,
      {
        hint: 'Bergy reads zlib, Snappy, Zstandard, LZ4 and LZO.',
      },
    );
  }
  return { codec, blockSize: Math.min(compressionBlockSize || DEFAULT_BLOCK_SIZE, MAX_BLOCK_SIZE) };
}

function stripesOf(footer: Decoded<typeof FOOTER>, metadata: Decoded<typeof METADATA>, contentEnd: number): Stripe[] {
  const { stripes = [], statistics } = footer;
  const complete = metadata.stripeStats?.length === stripes.length;
  let end = 0;
  return stripes.map(({ offset = 0, indexLength = 0, dataLength = 0, footerLength = 0, numberOfRows = 0 }, i) => {
    if (offset < end) throw new BergyError('CORRUPT', 'its stripes overlap');
    end = offset + indexLength + dataLength + footerLength;
    if (end > contentEnd) throw new BergyError('CORRUPT', 'a stripe lies beyond its end');
    if (numberOfRows >= MAX_STRIPE_ROWS) throw new BergyError('CORRUPT', 'a stripe has an impossible number of rows');
    const own = complete ? metadata.stripeStats![i].colStats : stripes.length === 1 ? statistics : undefined;
    return { offset, indexLength, dataLength, footerLength, rowCount: numberOfRows, statistics: own };
  });
}

export async function readTail(tail: Uint8Array, fileLength: number): Promise<OrcTail> {
  const size = tailSize(tail);
  if (size === undefined) throw new BergyError('CORRUPT', 'it does not end with an ORC postscript');
  if (size > tail.length) throw new BergyError('CORRUPT', 'its footer is longer than the file');
  const postscript = readPostscript(tail)!;
  const version = postscript.version?.join('.') ?? '0.11';
  if (!['0.11', '0.12', PREVIEW_VERSION].includes(version)) {
    throw new BergyError('UNSUPPORTED', `ORC file version ${version} is not supported.`, {
      hint: 'Bergy reads versions 0.11 and 0.12.',
    });
  }
  const compression = compressionOf(postscript);
  const unpack = await unpacker(compression);
  const section = (start: number, length: number): Uint8Array =>
    new Input(tail.subarray(start, start + length), unpack).takeRest();
  const { metadataLength = 0, footerLength = 0, writerVersion = 0 } = postscript;
  const footer = decodeMessage(FOOTER, section(tail.length - size + metadataLength, footerLength));
  // Without the key, a reader would get masked values in place of the real ones.
  if (footer.encryption?.variants) {
    throw new BergyError('UNSUPPORTED', 'The ORC file has encrypted columns, and Bergy does not read encrypted files.');
  }
  const stripes = stripesOf(
    footer,
    decodeMessage(METADATA, section(tail.length - size, metadataLength)),
    fileLength - size,
  );
  const rowCount = sumOf(stripes, (stripe) => stripe.rowCount);
  if (rowCount !== (footer.numberOfRows ?? rowCount))
    throw new BergyError('CORRUPT', 'its stripes do not add up to its rows');
  const { writer = 0, softwareVersion, rowIndexStride = 0, types = [], statistics = [] } = footer;
  const fields = readSchema(types);
  return {
    compression,
    version,
    writer,
    writerVersion,
    softwareVersion,
    rowIndexStride,
    fields,
    rowCount,
    stripes,
    statistics,
  };
}

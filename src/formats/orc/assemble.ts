// Joins stripes into a file.
import { version } from '../../../package.json';
import { concatBytes } from '../../spec/bytes';
import { sumOf } from '../../spec/collections';
import type { NestedField } from '../../spec/types';
import { encodeUtf8 } from '../bytes/utf8';
import type { AssembledFile } from '../format';
import { packer } from './codecs';
import { ROW_INDEX_STRIDE, type EncodedStripe, type OrcOptions } from './encode';
import { COMPRESSIONS, FOOTER, MAGIC, METADATA, POSTSCRIPT, type ColumnStatistics } from './messages';
import { BLOCK_SIZE, packStream } from './output';
import { encodeMessage } from './protobuf';
import { nodesOf, orcSchema, typeMessage } from './write-schema';
import { mergeTallies, statisticsOf } from './write-statistics';

/** ORC's number for a writer that has none of its own. Such writers start at version 6. */
const [UNKNOWN_WRITER, WRITER_VERSION] = [0x7fffffff, 6];
/** Iceberg's Java writer says this too. If told of the proleptic calendar, its reader would shift early dates. */
const HYBRID_CALENDAR = 1;

export async function assembleFile(
  fields: readonly NestedField[],
  stripes: readonly EncodedStripe[],
  options: OrcOptions,
  keyValues: ReadonlyMap<string, string>,
  plain = false,
): Promise<AssembledFile> {
  const pack = await packer(options.codec, options.strategy);
  const nodes = nodesOf(orcSchema(fields));
  const statisticsOver = (some: readonly EncodedStripe[]): ColumnStatistics[] =>
    nodes.map(({ column, type }) =>
      statisticsOf(
        mergeTallies(
          some.map(({ tallies }) => tallies[column]),
          type,
        ),
        type,
      ),
    );
  let end = MAGIC.length;
  const places = stripes.map(({ bytes, indexLength, dataLength, rowCount }) => {
    const offset = end;
    end += bytes.length;
    return {
      offset,
      indexLength,
      dataLength,
      footerLength: bytes.length - indexLength - dataLength,
      numberOfRows: rowCount,
    };
  });
  const stripeStats = stripes.map((stripe) => ({ colStats: statisticsOver([stripe]) }));
  const metadata = packStream(encodeMessage(METADATA, { stripeStats }), pack).bytes;
  const plainFooter = encodeMessage(FOOTER, {
    headerLength: MAGIC.length,
    contentLength: end,
    stripes: places,
    types: nodes.map((node) => typeMessage(node, plain)),
    metadata: [...keyValues].map(([name, value]) => ({ name, value: encodeUtf8(value) })),
    numberOfRows: sumOf(stripes, (stripe) => stripe.rowCount),
    statistics: statisticsOver(stripes),
    rowIndexStride: ROW_INDEX_STRIDE,
    writer: UNKNOWN_WRITER,
    calendar: HYBRID_CALENDAR,
    softwareVersion: `Bergy ${version}`,
  });
  const footer = packStream(plainFooter, pack).bytes;
  const postscript = encodeMessage(POSTSCRIPT, {
    footerLength: footer.length,
    compression: COMPRESSIONS.indexOf(options.codec),
    compressionBlockSize: BLOCK_SIZE,
    version: [0, 12],
    metadataLength: metadata.length,
    writerVersion: WRITER_VERSION,
    magic: MAGIC,
  });
  const tail = [metadata, footer, postscript, Uint8Array.of(postscript.length)];
  return {
    bytes: concatBytes([encodeUtf8(MAGIC), ...stripes.map((stripe) => stripe.bytes), ...tail]),
    offsets: places.map((place) => place.offset),
  };
}

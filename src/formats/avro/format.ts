// Avro, as a format of data and delete files.
import { concatBytes } from '../../spec/bytes';
import { uuidToBytes } from '../../spec/text';
import type { Format } from '../format';
import type { DataCodec } from './codecs';
import { writeHeader } from './container';
import { decodeAvro, type AvroLayout } from './decode';
import { encodeAvro, type AvroOptions } from './encode';
import type { AvroLeaf } from './fields';
import { openAvro } from './file';
import { avroRecordSchema } from './write-schema';

const CODECS = new Map<string, DataCodec>([
  ['gzip', 'deflate'],
  ['zstd', 'zstandard'],
  ['snappy', 'snappy'],
  ['uncompressed', 'null'],
]);

export const avro: Format<AvroLeaf, AvroLayout, AvroOptions> = {
  open: openAvro,
  decode: decodeAvro,
  options: (_schema, properties) => ({
    codec: properties.choice('avro.compression-codec', 'gzip', CODECS, 'the Avro codec'),
    level: properties.size('avro.compression-level', 0) || undefined,
    sync: uuidToBytes(properties.uuid),
  }),
  encode: encodeAvro,
  assemble(fields, blocks, { codec, sync }, metadata, plain) {
    const unlessId = (key: string, value: unknown): unknown => (plain && key.endsWith('-id') ? undefined : value);
    const header = writeHeader(JSON.stringify(avroRecordSchema('table', fields), unlessId), codec, metadata, sync);
    return { bytes: concatBytes([header, ...blocks.map((block) => block.bytes)]) };
  },
};

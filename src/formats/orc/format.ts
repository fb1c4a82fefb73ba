// ORC, as a format of data and delete files.
import { indexSchema } from '../../spec/schema';
import type { Schema } from '../../spec/types';
import type { Format } from '../format';
import { assembleFile } from './assemble';
import type { WritableCodec } from './codecs';
import { decodeStripe } from './decode';
import { encodeStripe, type EncodedStripe, type OrcOptions } from './encode';
import { openOrc } from './file';
import type { OrcLeaf } from './read-schema';
import type { StripeLayout } from './stripe-plan';
import { orcSchema } from './write-schema';

const CODECS = new Map(
  (['ZLIB', 'SNAPPY', 'ZSTD', 'LZ4', 'NONE'] as WritableCodec[]).map((name) => [name.toLowerCase(), name]),
);
const STRATEGIES = new Map((['speed', 'compression'] as const).map((name) => [name, name]));
const USUAL_FPP = 0.05;

/** A name covers all that is nested in its column, and `*` covers every column. */
function fieldsNamed(schema: Schema, list = ''): Set<number> {
  const names = list.split(',').map((name) => name.trim());
  const columns = [...indexSchema(schema).byId.values()];
  const named = columns.filter(({ name }) => names.some((each) => each === '*' || `${name}.`.startsWith(`${each}.`)));
  return new Set(named.map(({ field }) => field.id));
}

export const orc: Format<OrcLeaf, StripeLayout, OrcOptions, EncodedStripe> = {
  open: openOrc,
  decode: decodeStripe,
  options(schema, properties) {
    orcSchema(schema.fields);
    const fpp = Number(properties.text('orc.bloom.filter.fpp'));
    return {
      codec: properties.choice('orc.compression-codec', 'zlib', CODECS, 'the ORC codec'),
      strategy: properties.choice('orc.compression-strategy', 'speed', STRATEGIES, 'the ORC compression strategy'),
      bloomFilterIds: fieldsNamed(
        schema,
        properties.content === 'data' ? properties.text('orc.bloom.filter.columns') : '',
      ),
      bloomFilterFpp: fpp > 0 && fpp < 1 ? fpp : USUAL_FPP,
    };
  },
  encode: encodeStripe,
  assemble: assembleFile,
};

// The formats of data and delete files. Each but Parquet is loaded on first use.
import { BergyError } from '../spec/errors';
import type { FileFormat } from '../spec/files';
import type { Format } from './format';
import { parquet } from './parquet/format';

const MIB = 1024 * 1024;

export interface Registered {
  readonly name: FileFormat;
  /** The `write.*` property that sizes its blocks, if it has one, and the default. */
  readonly blockSize: readonly [property: string | undefined, fallback: number];
  load(): Promise<Format>;
}

export const FORMATS: readonly Registered[] = [
  { name: 'PARQUET', blockSize: ['parquet.row-group-size-bytes', 128 * MIB], load: async () => parquet },
  { name: 'ORC', blockSize: ['orc.stripe-size-bytes', 64 * MIB], load: async () => (await import('./orc/format')).orc },
  { name: 'AVRO', blockSize: [undefined, 128 * MIB], load: async () => (await import('./avro/format')).avro },
];

export function registered(name: FileFormat, location?: string): Registered {
  const found = FORMATS.find((each) => each.name === name);
  if (found) return found;
  throw new BergyError('UNSUPPORTED', `Rows cannot be read from ${name} files${location ? `: ${location}` : '.'}`, {
    location,
  });
}

export function loadFormat(name: FileFormat, location?: string): Promise<Format> {
  return registered(name, location)
    .load()
    .catch((cause: unknown) => {
      throw new BergyError('NETWORK', `The code for ${name} files could not be loaded from this site.`, {
        hint: 'Check the connection and reload the page.',
        cause,
      });
    });
}

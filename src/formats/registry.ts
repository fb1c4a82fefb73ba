// The formats of data and delete files. Each but Parquet is loaded on first use.
import { MIB } from '../spec/amounts';
import { BergyError } from '../spec/errors';
import type { FileFormat } from '../spec/files';
import type { Format } from './format';
import { parquet } from './parquet/format';

export const MAGIC_BYTES = 4;

export interface Registered {
  /** As manifests spell it. In lower case it is the files' extension, and a value of `write.format.default`. */
  readonly name: FileFormat;
  /** What each file starts with, in at most `MAGIC_BYTES`. */
  readonly magic: string;
  /** The `write.*` property that sizes its blocks, if it has one, and the default. */
  readonly blockSize: readonly [property: string | undefined, fallback: number];
  load(): Promise<Format>;
}

export const FORMATS: readonly Registered[] = [
  { name: 'PARQUET', magic: 'PAR', blockSize: ['parquet.row-group-size-bytes', 128 * MIB], load: async () => parquet },
  {
    name: 'ORC',
    magic: 'ORC',
    blockSize: ['orc.stripe-size-bytes', 64 * MIB],
    load: async () => (await import('./orc/format')).orc,
  },
  {
    name: 'AVRO',
    magic: 'Obj\u0001',
    blockSize: [undefined, 128 * MIB],
    load: async () => (await import('./avro/format')).avro,
  },
];

/** Whatever the case of `text`. */
export function formatNamed(text: string): FileFormat | undefined {
  return FORMATS.find(({ name }) => name === text.toUpperCase())?.name;
}

/** The format of a file that starts with these bytes. */
export function formatOfHead(head: Uint8Array): FileFormat | undefined {
  const start = String.fromCharCode(...head.subarray(0, MAGIC_BYTES));
  return FORMATS.find(({ magic }) => start.startsWith(magic))?.name;
}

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

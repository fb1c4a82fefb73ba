// What a folder's names and first file say of the table that it holds.
import { textParser } from '../../exec/cast/from-text';
import { openDataFile } from '../../formats/data-file';
import { formatOfHead, MAGIC_BYTES } from '../../formats/registry';
import { asOptional } from '../../inspect/decode/rows';
import { ownColumns } from '../../inspect/decode/stored';
import { delegatingIO } from '../../io/delegate';
import type { FileIO, IoContext } from '../../io/file-io';
import { BergyError, hasCode } from '../../spec/errors';
import type { FileFormat } from '../../spec/files';
import type { Type } from '../../spec/types';
import { type HiveFile, listVisible } from '../../catalog/hive/listing';
import { type Level, levelsOf } from '../../catalog/hive/paths';
import { type HiveDefinition, type HiveTable, hiveTable } from '../../catalog/hive/table';

export interface Discovered {
  readonly files: readonly HiveFile[];
  /** Of the partition columns. */
  readonly names: readonly string[];
  /** By folder. */
  readonly partitions: ReadonlyMap<string, readonly Level[]>;
}

function folderOf({ path }: HiveFile): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function sameNames(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((name, i) => name.toLowerCase() === b[i].toLowerCase());
}

/** Files outside `key=value` folders belong to no partition. `expected` also passes over those of other keys. */
export async function discover(
  io: FileIO,
  location: string,
  context: IoContext,
  expected?: readonly string[],
): Promise<Discovered> {
  const listed = await listVisible(io, location, context);
  const partitions = new Map<string, Level[]>();
  let names = expected;
  for (const folder of new Set(listed.map(folderOf))) {
    const levels = levelsOf(folder);
    if (!levels) continue;
    const own = levels.map(({ name }) => name);
    if (sameNames(own, (names ??= own))) partitions.set(folder, levels);
    else if (!expected) {
      const both = [names, own].map((each) => `(${each.join(', ')})`).join(' and by ');
      throw new BergyError('ANALYSIS', `The files below ${location} are partitioned both by ${both}.`, {
        hint: 'Name the folder of one table, whose data files all lie in folders of the same keys.',
        location,
      });
    }
  }
  return { files: listed.filter((file) => partitions.has(folderOf(file))), names: names ?? [], partitions };
}

function parses(type: Type, text: string): boolean {
  return textParser(type)!(text) !== undefined;
}

function typeOfText(text: string): Type {
  if (/^[+-]?\d+$/.test(text)) {
    const precision = text.replace(/^[+-]?0*/, '').length;
    const whole = (['int', 'long'] as const).find((kind) => parses({ kind }, text));
    if (whole) return { kind: whole };
    if (precision <= 38) return { kind: 'decimal', precision, scale: 0 };
  }
  if (/^[+-]?(NaN|Infinity|(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?)$/.test(text)) return { kind: 'double' };
  if (/^\d{4}-\d\d-\d\d$/.test(text) && parses({ kind: 'date' }, text)) return { kind: 'date' };
  const isTimestamp = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d)?$/.test(text) && parses({ kind: 'timestamptz' }, text);
  return { kind: isTimestamp ? 'timestamptz' : 'string' };
}

/** Spark's rule: the narrowest type that loses nothing of any value, or else string. */
function inferType(texts: readonly string[]): Type {
  const types = texts.map(typeOfText);
  const within = (...kinds: string[]): boolean => types.length > 0 && types.every(({ kind }) => kinds.includes(kind));
  if (within('int')) return { kind: 'int' };
  if (within('int', 'long')) return { kind: 'long' };
  if (within('int', 'double')) return { kind: 'double' };
  if (within('int', 'long', 'decimal')) {
    const digits = (type: Type): number => (type.kind === 'decimal' ? type.precision : type.kind === 'long' ? 20 : 10);
    return { kind: 'decimal', precision: types.reduce((most, type) => Math.max(most, digits(type)), 0), scale: 0 };
  }
  if (within('date')) return { kind: 'date' };
  return { kind: within('date', 'timestamptz') ? 'timestamptz' : 'string' };
}

/** Hive gives its files no extension. */
async function formatOf(io: FileIO, { location }: HiveFile, context: IoContext): Promise<FileFormat> {
  const format = formatOfHead(await io.readRange(location, 0, MAGIC_BYTES, context));
  if (format) return format;
  throw new BergyError('UNSUPPORTED', `${location} is not a Parquet, ORC or Avro file.`, { location });
}

export type Shape = Omit<HiveDefinition, 'properties'>;

/** As in Spark, the first file alone gives the columns. */
export async function inferShape(
  io: FileIO,
  location: string,
  known: FileFormat | undefined,
  context: IoContext,
): Promise<Shape> {
  const { files, names, partitions } = await discover(io, location, context);
  if (files.length === 0) {
    throw new BergyError('NOT_FOUND', `There is no data file in ${location}, or in key=value folders below it.`, {
      hint: 'Check the location. For a new table, list its columns.',
      location,
    });
  }
  const fileFormat = known ?? (await formatOf(io, files[0], context));
  const first = { filePath: files[0].location, fileSizeInBytes: files[0].size ?? 0, fileFormat };
  const { stored } = await openDataFile(io, first, context);
  const textsAt = (i: number): string[] => [...partitions.values()].flatMap((levels) => levels[i].text ?? []);
  return {
    location,
    format: fileFormat,
    columns: ownColumns(stored)
      .fields.filter((field) => !names.some((name) => sameNames([name], [field.name])))
      .map(asOptional),
    partitionColumns: names.map((name, i) => ({ id: 0, name, type: inferType(textsAt(i)), required: false })),
    partitions: [...partitions.keys()],
  };
}

/** A folder, or a single file, as a table that no metastore knows. */
export async function folderTable(
  io: FileIO,
  location: string,
  format: FileFormat,
  context: IoContext,
): Promise<HiveTable> {
  const tableIn = async (store: FileIO, folder: string): Promise<HiveTable> => {
    const shape = await inferShape(store, folder, format, context);
    return hiveTable({ namespace: [], name: location }, { ...shape, properties: new Map() }, store, true);
  };
  try {
    return await tableIn(io, location);
  } catch (error) {
    const mayBeFile = hasCode(error, 'NOT_FOUND', 'UNSUPPORTED') && !location.endsWith('/');
    if (!mayBeFile || !(await io.readRange(location, 0, 1, context).catch(() => undefined))) throw error;
    const alone = { ...delegatingIO((path) => [io, path]), inventory: async () => [{ location }] };
    return tableIn(alone, location.slice(0, location.lastIndexOf('/')));
  }
}

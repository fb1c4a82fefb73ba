// Partition values in the names of folders, as Hive spells them.
import { castKernel } from '../../exec/cast/cast';
import { textParser } from '../../exec/cast/from-text';
import { STRING, typeName } from '../../exec/types';
import { BergyError } from '../../spec/errors';
import type { NestedField } from '../../spec/types';
import type { Value } from '../../spec/values';

/** Stands for null, and for the empty string, which so reads back as null. */
const DEFAULT_PARTITION = '__HIVE_DEFAULT_PARTITION__';

function escaped(text: string): string {
  const hex = (char: string): string => char.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0');
  return text.replace(/[^ -~\u0080-\uffff]|["#%'*/:=?\\{[\]^]/g, (char) => `%${hex(char)}`);
}

function unescaped(text: string): string {
  return text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** The folder of a partition, below its table's. */
export function partitionFolder(columns: readonly NestedField[], values: readonly Value[]): string {
  const textOf = ({ type }: NestedField, value: Value): string =>
    value === null ? '' : (castKernel(type, STRING)(value) as string);
  return columns
    .map((each, i) => `${escaped(each.name)}=${escaped(textOf(each, values[i])) || DEFAULT_PARTITION}`)
    .join('/');
}

export interface Level {
  readonly name: string;
  readonly text: string | null;
}

/** Undefined unless each folder on the path is `key=value`. */
export function levelsOf(folder: string): Level[] | undefined {
  const levels = (folder === '' ? [] : folder.split('/')).map((each) => /^([^=]+)=(.+)$/s.exec(each));
  if (!levels.every((match) => match !== null)) return undefined;
  return levels.map(([, name, text]) => ({
    name: unescaped(name),
    text: text === DEFAULT_PARTITION ? null : unescaped(text),
  }));
}

export function partitionValue({ name, type }: NestedField, text: string | null): Value {
  const value = text === null ? null : textParser(type)?.(text);
  if (value !== undefined) return value;
  throw new BergyError('ANALYSIS', `The partition value '${text}' of ${name} is not of type ${typeName(type)}.`);
}

export function partitionValues(columns: readonly NestedField[], folder: string): Value[] {
  return levelsOf(folder)!.map(({ text }, i) => partitionValue(columns[i], text));
}

/** Readers pass over these, such as `_SUCCESS`, checksums, and the staging folder of a write. */
export function isHidden(name: string): boolean {
  return name.startsWith('.') || (name.startsWith('_') && !name.includes('='));
}

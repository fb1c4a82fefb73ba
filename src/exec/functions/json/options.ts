// The options that the JSON and CSV functions take as a map, and the datetime formats that they choose.
import { BergyError } from '../../../spec/errors';
import { isZoned } from '../../../spec/types';
import type { Value } from '../../../spec/values';
import { castKernel } from '../../cast/cast';
import { textParser, type TextParser } from '../../cast/from-text';
import { compileFormatter } from '../../datetime/pattern-format';
import { compileParser } from '../../datetime/pattern-parse';
import { executionError, quoted } from '../../errors';
import { TIMESTAMP, type DataType } from '../../types';
import type { Call } from '../signature';

/** By name, in lower case. */
export type Options = ReadonlyMap<string, string>;

const FORMAT_OPTIONS = ['dateformat', 'timestampformat', 'timestampntzformat'];

/** Refuses an option that is not `known`, since to ignore it could change the rows. */
export function optionsOf(call: Call, index: number, known: readonly string[]): Options {
  if (index >= call.args.length) return new Map();
  const { key, value } = call.map(index);
  if (![key, value].every(({ kind }) => kind === 'string' || kind === 'unknown'))
    throw call.mismatch(index, 'a map of strings');
  const entries = (call.constant(index) ?? []) as [string, string][];
  for (const [name] of entries) {
    if (![...known, ...FORMAT_OPTIONS].includes(name.toLowerCase())) {
      throw new BergyError('UNSUPPORTED', `Bergy's ${call.name} lacks the option ${quoted(name)}.`);
    }
  }
  return new Map(entries.map(([name, setting]) => [name.toLowerCase(), setting]));
}

export function flag(options: Options, name: string, otherwise: boolean): boolean {
  return (options.get(name)?.toLowerCase() ?? String(otherwise)) === 'true';
}

/** What to do about a record that does not fit the schema: by default nothing, so its bad fields are null. */
export function malformedHandler(call: Call, options: Options): (text: string) => void {
  const mode = options.get('mode')?.toUpperCase();
  if (mode === 'DROPMALFORMED') throw call.error('has no mode DROPMALFORMED', 'Use PERMISSIVE or FAILFAST.');
  return (text) => {
    if (mode === 'FAILFAST') throw executionError(`${call.name} got the malformed record ${quoted(text)}.`);
  };
}

function patternFor(type: DataType, options: Options): string | undefined {
  return options.get(FORMAT_OPTIONS[type.kind === 'date' ? 0 : isZoned(type) ? 1 : 2]);
}

export function datetimeReader(type: DataType, options: Options): TextParser {
  const pattern = patternFor(type, options);
  if (pattern === undefined) return textParser(type)!;
  const [parse, cast] = [compileParser(pattern, isZoned(type)), castKernel(TIMESTAMP, type)];
  return (text) => {
    const value = parse(text);
    return value === undefined ? undefined : cast(value);
  };
}

export function datetimeWriter(type: DataType, options: Options): (value: Value) => string {
  const standard = type.kind === 'date' ? 'yyyy-MM-dd' : `yyyy-MM-dd'T'HH:mm:ss.SSS${isZoned(type) ? 'XXX' : ''}`;
  const [format, cast] = [compileFormatter(patternFor(type, options) ?? standard), castKernel(type, TIMESTAMP)];
  return (value) => format(cast(value) as bigint);
}

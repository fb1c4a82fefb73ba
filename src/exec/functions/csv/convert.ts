// `from_csv` and `to_csv`. The analyser parses the schema, and passes it as the type of the second argument.
import { BergyError } from '../../../spec/errors';
import type { Value } from '../../../spec/values';
import { textParser, type TextParser } from '../../cast/from-text';
import { textKernel } from '../../cast/to-text';
import { isBinary, isDatetime, isNested } from '../../coercion';
import { STRING, isIntegral, typeName, type DataType, type Field } from '../../types';
import type { Overload, ScalarFunction } from '../define';
import { rule, type Call, type Items } from '../signature';
import { CSV_OPTIONS, dialectOf, joinRecord, splitRecord } from './record';
import { datetimeReader, datetimeWriter, malformedHandler, optionsOf, type Options } from '../json/options';

function fieldsOf(call: Call, index: number): readonly Field[] {
  const type = call.types[index];
  if (type.kind === 'struct') return type.fields;
  throw call.mismatch(index, 'a struct');
}

/** Stricter than a cast: an integer has no spaces round it, and a boolean is `true` or `false`. */
function fieldReader(call: Call, type: DataType, options: Options): TextParser {
  const parse = isDatetime(type) ? datetimeReader(type, options) : textParser(type);
  if (!parse) throw call.error(`cannot read a ${typeName(type)}`);
  if (type.kind === 'decimal') return (text) => (/\s/.test(text) ? undefined : parse(text.replaceAll(',', '')));
  const shape = isIntegral(type) ? /^\S+$/ : type.kind === 'boolean' ? /^(true|false)$/i : undefined;
  return shape ? (text) => (shape.test(text) ? parse(text) : undefined) : parse;
}

function fromCsv(call: Call): Overload {
  const options = optionsOf(call, 2, [...CSV_OPTIONS, 'mode']);
  const [dialect, onMalformed] = [dialectOf(options), malformedHandler(call, options)];
  const readers = fieldsOf(call, 1).map(({ type }) => fieldReader(call, type, options));
  const kernel = (text: string | null): Value => {
    if (text === null) return null;
    const fields = splitRecord(text, dialect);
    const values = readers.map((read, i) => (typeof fields[i] === 'string' ? read(fields[i]) : null));
    if (fields.length !== readers.length || values.includes(undefined)) onMalformed(text);
    return values.map((value) => value ?? null);
  };
  return { parameters: [call.oneOf(0, STRING), ...call.types.slice(1)], type: call.types[1], takesNulls: true, kernel };
}

function toCsv(call: Call): Overload {
  const options = optionsOf(call, 1, CSV_OPTIONS);
  const dialect = dialectOf(options);
  const writers = fieldsOf(call, 0).map(({ type }) => {
    if (isNested(type) || isBinary(type)) {
      throw new BergyError('UNSUPPORTED', `Bergy's to_csv cannot write a ${typeName(type)}.`, {
        hint: 'Cast the field to a string.',
      });
    }
    return isDatetime(type) ? datetimeWriter(type, options) : textKernel(type);
  });
  const kernel = (values: Items): string =>
    joinRecord(
      values.map((value, i) => (value === null ? null : writers[i](value))),
      dialect,
    );
  return { parameters: call.types, type: STRING, kernel };
}

export const CSV: readonly ScalarFunction[] = [rule('from_csv', [2, 3], fromCsv), rule('to_csv', [1, 2], toCsv)];

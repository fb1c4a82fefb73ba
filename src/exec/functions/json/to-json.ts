import { toBase64 } from '../../../spec/bytes';
import { BergyError } from '../../../spec/errors';
import { isFloating } from '../../../spec/types';
import type { Value } from '../../../spec/values';
import { textKernel } from '../../cast/to-text';
import { isBinary, isDatetime, isNested } from '../../coercion';
import { absolute, digitCount } from '../../decimal';
import { type DataType, isIntegral, STRING, typeName } from '../../types';
import type { ScalarFunction } from '../define';
import { rule, type Entries, type Items } from '../signature';
import { floatingJson, quoteJson } from './tree';
import { datetimeWriter, flag, optionsOf, type Options } from './options';

type Writer = (value: Value) => string;

/** Java's `BigDecimal` takes an exponent below a millionth. */
function decimalJson(unscaled: bigint, scale: number, plain: Writer): string {
  const exponent = digitCount(unscaled) - 1 - scale;
  if (exponent >= -6) return plain(unscaled);
  return `${unscaled < 0n ? '-' : ''}${String(absolute(unscaled)).replace(/^\d(?=\d)/, '$&.')}E${exponent}`;
}

function scalarWriter(type: DataType, options: Options): Writer {
  if (type.kind === 'variant') return textKernel(type);
  if (isBinary(type)) return (value) => `"${toBase64(value as Uint8Array)}"`;
  const text = isDatetime(type) ? datetimeWriter(type, options) : textKernel(type);
  if (type.kind === 'decimal') return (value) => decimalJson(value as bigint, type.scale, text);
  if (isFloating(type)) return (value) => floatingJson(value as number, text(value));
  return isIntegral(type) || type.kind === 'boolean' ? text : (value) => quoteJson(text(value));
}

function presentWriter(type: DataType, options: Options): Writer {
  if (type.kind === 'list') {
    const element = writer(type.element, options);
    return (items) => `[${(items as Items).map(element).join(',')}]`;
  }
  if (type.kind === 'map') {
    if (isNested(type.key) || isBinary(type.key)) {
      throw new BergyError('UNSUPPORTED', `to_json cannot write a key of type ${typeName(type.key)}.`);
    }
    // Spark writes a key as it holds it, so a date is its number of days.
    const [key, value] = [isDatetime(type.key) ? String : textKernel(type.key), writer(type.value, options)];
    return (entries) => `{${(entries as Entries).map(([k, v]) => `${quoteJson(key(k))}:${value(v)}`).join(',')}}`;
  }
  if (type.kind !== 'struct') return scalarWriter(type, options);
  const skipsNulls = flag(options, 'ignorenullfields', true);
  const fields = type.fields.map((field) => ({ name: quoteJson(field.name), write: writer(field.type, options) }));
  const member = (value: Value, i: number): string[] =>
    value === null && skipsNulls ? [] : [`${fields[i].name}:${fields[i].write(value)}`];
  return (values) => `{${(values as Items).flatMap(member).join(',')}}`;
}

function writer(type: DataType, options: Options): Writer {
  const write = presentWriter(type, options);
  return (value) => (value === null ? 'null' : write(value));
}

export const TO_JSON: readonly ScalarFunction[] = [
  rule('to_json', [1, 2], (call) => {
    if (!isNested(call.types[0]) && !['unknown', 'variant'].includes(call.types[0].kind))
      throw call.mismatch(0, 'a struct, an array, a map or a variant');
    return {
      parameters: call.types,
      type: STRING,
      kernel: writer(call.types[0], optionsOf(call, 1, ['ignorenullfields'])),
    };
  }),
];

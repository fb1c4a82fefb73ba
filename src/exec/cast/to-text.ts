// The text of `CAST(x AS STRING)`.
import { decodeUtf8 } from '../../formats/bytes/utf8';
import { wkbToWkt } from '../../formats/geo/to-wkt';
import type { Variant } from '../../formats/variant/model';
import { decodeVariant } from '../../formats/variant/read';
import { BergyError } from '../../spec/errors';
import { formatDate, formatDecimal, formatTime, formatTimestamp } from '../../spec/text';
import { isNanos } from '../../spec/types';
import type { Value } from '../../spec/values';
import { calendarIntervalText, intervalText } from '../datetime/intervals';
import type { DataType } from '../types';
import { doubleText, floatText } from '../../spec/float-text';
import { nodeJson } from '../variant/json';

type Items = readonly Value[];

function withoutTrailingZeros(time: string): string {
  return time.replace(/\.?0*$/, '');
}

function nullableText(type: DataType): (value: Value) => string {
  const text = textKernel(type);
  return (value) => (value === null ? 'null' : text(value));
}

function spatialText(wkb: Uint8Array): string {
  const text = wkbToWkt(wkb);
  if (text !== undefined) return text;
  throw new BergyError('CORRUPT', 'A stored geometry is not valid well-known binary.', {
    hint: 'st_asbinary gives its bytes.',
  });
}

function writerOf(type: DataType): (value: never) => string {
  switch (type.kind) {
    case 'float':
      return floatText;
    case 'double':
      return doubleText;
    case 'decimal':
      return (value: bigint) => formatDecimal(value, type.scale);
    case 'binary':
    case 'fixed':
      return decodeUtf8;
    case 'date':
      return formatDate;
    case 'time':
      return (value: bigint) => withoutTrailingZeros(formatTime(value));
    case 'timestamp':
    case 'timestamptz':
    case 'timestamp_ns':
    case 'timestamptz_ns': {
      const digits = isNanos(type) ? 9 : 6;
      return (value: bigint) => withoutTrailingZeros(formatTimestamp(value, digits).replace('T', ' '));
    }
    case 'year-month':
    case 'day-time':
      return (value: number | bigint) => intervalText(value, type);
    case 'calendar':
      return calendarIntervalText;
    case 'list': {
      const element = nullableText(type.element);
      return (items: Items) => `[${items.map(element).join(', ')}]`;
    }
    case 'map': {
      const [key, value] = [type.key, type.value].map(nullableText);
      return (entries: readonly Items[]) => `{${entries.map(([k, v]) => `${key(k)} -> ${value(v)}`).join(', ')}}`;
    }
    case 'struct': {
      const fields = type.fields.map((field) => nullableText(field.type));
      return (items: Items) => `{${fields.map((text, i) => text(items[i])).join(', ')}}`;
    }
    case 'variant':
      return (value: Variant) => nodeJson(decodeVariant(value));
    case 'geometry':
    case 'geography':
      return spatialText;
    default:
      return String;
  }
}

/** For values that are not null. */
export function textKernel(type: DataType): (value: Value) => string {
  return writerOf(type) as (value: Value) => string;
}

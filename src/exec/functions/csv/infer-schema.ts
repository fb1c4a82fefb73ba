// `schema_of_csv`.
import { textParser } from '../../cast/from-text';
import { BOOLEAN, DATE, DOUBLE, INT, STRING, TIMESTAMP, structOf, type DataType } from '../../types';
import type { ScalarFunction } from '../define';
import { inference, integerType, schemaText } from '../json/infer-schema';
import { datetimeReader, type Options } from '../json/options';
import { CSV_OPTIONS, dialectOf, splitRecord } from './record';

function csvType(text: string | null, options: Options): DataType {
  if (text === null) return STRING;
  if (/^[+-]?\d+$/.test(text)) return textParser(INT)!(text) === undefined ? integerType(BigInt(text)) : INT;
  if (textParser(DOUBLE)!(text) !== undefined) return DOUBLE;
  if (/^(true|false)$/i.test(text)) return BOOLEAN;
  const isDate =
    (options.has('dateformat') || /^\d{4}-\d\d-\d\d$/.test(text)) && datetimeReader(DATE, options)(text) !== undefined;
  return isDate ? DATE : datetimeReader(TIMESTAMP, options)(text) !== undefined ? TIMESTAMP : STRING;
}

export const CSV_SCHEMA: readonly ScalarFunction[] = [
  inference('schema_of_csv', CSV_OPTIONS, (text, options) => {
    const fields = splitRecord(text, dialectOf(options)).map((field, i) => ({
      name: `_c${i}`,
      type: csvType(field, options),
    }));
    return schemaText(structOf(fields))!;
  }),
];

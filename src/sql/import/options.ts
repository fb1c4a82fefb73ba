import { booleanOption, choiceOption, wholeOption, type Option, type OptionValues } from '../procedures/options';

const encoding: Option<string> = {
  expected: "an encoding's name, such as utf-8, utf-16le or windows-1251",
  parse(text) {
    try {
      return new TextDecoder(text).encoding;
    } catch {
      return undefined;
    }
  },
};

const delimiter: Option<string> = {
  expected: 'one character other than a space, a quote or a line end',
  parse: (text) => (/^[^ "\r\n\ufeff]$/.test(text) ? text : undefined),
};

export const READ_OPTIONS = {
  format: choiceOption(['csv', 'json', 'parquet']),
  encoding,
  delimiter,
  quoted: booleanOption,
  skip: wholeOption(0),
  header: booleanOption,
  units_row: choiceOption(['skip', 'keep']),
  totals_row: choiceOption(['skip', 'keep']),
  short_rows: choiceOption(['fill']),
  decimal_mark: choiceOption(['.', ',']),
  date_order: choiceOption(['dmy', 'mdy']),
  serial_dates: choiceOption(['1900', '1904', 'none']),
};

export type ReadOptions = OptionValues<typeof READ_OPTIONS>;

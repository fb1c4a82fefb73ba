import type { ImportRequest } from '../../inspect/api/import';
import { quoteString } from '../../spec/quote';

/** The types that `read_file` can read text as. */
export const TEXT_TYPES = /^(string|boolean|int|bigint|float|double|decimal\(.*\)|date|timestamp|timestamp_ntz)$/i;

/** `table` is a name as SQL spells it. */
export function importStatement({ location, options, types }: ImportRequest, table: string, append: boolean): string {
  const args = [quoteString(location), ...options.map(([name, value]) => `${name} => ${quoteString(value)}`)];
  if (types.length > 0) args.push(`types => map(${types.flat().map(quoteString).join(', ')})`);
  const head = append ? `INSERT INTO ${table} BY NAME` : `CREATE TABLE ${table} AS`;
  return `${head}\nSELECT * FROM read_file(${args.join(args.length > 2 ? ',\n  ' : ', ')})`;
}

export function nameAfter(fileName: string): string {
  const stem = fileName.replace(/\.\w+(\.gz)?$/i, '').toLowerCase();
  return stem.match(/[\p{L}\d]+/gu)?.join('_') ?? 'imported';
}

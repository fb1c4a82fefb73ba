// The browser peer: hyparquet decodes the needed columns of the table's data files, and plain loops answer the query.
import { asyncBufferFromUrl, parquetMetadataAsync, parquetRead } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';

const DAY_MS = 86_400_000;
const day = (text: string) => Date.parse(text) / DAY_MS;

/** A row group at a time, as columns. Dates stay numbers, which saves an object a row. */
async function* rowGroups(urls: string[], columns: string[]) {
  for (const url of urls) {
    const file = await asyncBufferFromUrl({ url });
    const metadata = await parquetMetadataAsync(file);
    let rowStart = 0;
    for (const { num_rows: count } of metadata.row_groups) {
      const rowEnd = rowStart + Number(count);
      const chunks: Record<string, any[]> = Object.fromEntries(columns.map((name) => [name, []]));
      const onChunk = ({ columnName, columnData }: any) => chunks[columnName].push(columnData);
      const parsers: any = { dateFromDays: (days: number) => days };
      await parquetRead({ file, metadata, columns, rowStart, rowEnd, compressors, parsers, onChunk });
      yield columns.map((name) =>
        chunks[name].length === 1 ? chunks[name][0] : chunks[name].flatMap((each) => Array.from(each)),
      );
      rowStart = rowEnd;
    }
  }
}

export async function q6(urls: string[]) {
  const [from, to] = [day('1994-01-01'), day('1995-01-01')];
  let total = 0;
  const columns = ['l_shipdate', 'l_discount', 'l_quantity', 'l_extendedprice'];
  for await (const [shipped, discount, quantity, price] of rowGroups(urls, columns)) {
    for (let i = 0; i < price.length; i++) {
      const isWanted = shipped[i] >= from && shipped[i] < to && discount[i] > 0.045 && discount[i] < 0.075;
      if (isWanted && quantity[i] < 24) total += price[i] * discount[i];
    }
  }
  return [[total]];
}

export async function q1(urls: string[]) {
  const last = day('1998-09-02');
  const groups = new Map<string, Float64Array>();
  const columns = [
    'l_shipdate',
    'l_returnflag',
    'l_linestatus',
    'l_quantity',
    'l_extendedprice',
    'l_discount',
    'l_tax',
  ];
  for await (const [shipped, flag, status, quantity, price, discount, tax] of rowGroups(urls, columns)) {
    for (let i = 0; i < price.length; i++) {
      if (shipped[i] > last) continue;
      const key = flag[i] + status[i];
      const sums = groups.get(key) ?? groups.set(key, new Float64Array(6)).get(key)!;
      const net = price[i] * (1 - discount[i]);
      sums[0] += quantity[i];
      sums[1] += price[i];
      sums[2] += net;
      sums[3] += net * (1 + tax[i]);
      sums[4] += discount[i];
      sums[5]++;
    }
  }
  return [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, [quantity, price, net, charge, discount, count]]) => [
      ...[...key, quantity, price, net, charge],
      ...[quantity / count, price / count, discount / count, count],
    ]);
}

// Checks pages before the codec sees them, since it trusts their sizes and ignores their checksums.
import { BergyError } from '../../spec/errors';
import { checkUnpacked } from '../bytes/limits';
import { ByteReader } from '../bytes/reader';
import { crc32 } from '../compression/crc32';
import { readThriftFrom } from './thrift';

/** The numbers are those of PageHeader in parquet.thrift. */
export function checkPages(chunk: Uint8Array, valueCount: number): void {
  const reader = new ByteReader(chunk);
  for (let left = valueCount; left > 0;) {
    const header = readThriftFrom(reader) as Record<number, number | undefined> &
      Record<5 | 8, Record<1, number> | undefined>;
    const [size = -1, storedSize = -1, checksum] = [header[2], header[3], header[4]];
    if (!(size >= 0 && storedSize >= 0)) throw new BergyError('CORRUPT', 'a page has an impossible size');
    const page = reader.take(storedSize);
    checkUnpacked(size, 'page');
    if (checksum !== undefined && checksum >>> 0 !== crc32(page))
      throw new BergyError('CORRUPT', 'a page fails its checksum');
    left -= (header[5] ?? header[8])?.[1] ?? 0;
  }
}

/** Eight tables, so that each step takes eight bytes. */
const TABLES = new Int32Array(8 * 256);
for (let at = 0; at < TABLES.length; at++) {
  let crc = at < 256 ? at : TABLES[at - 256];
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  TABLES[at] = crc;
}

function fourBytes(word: number, table: number): number {
  return (
    TABLES[table + 768 + (word & 0xff)] ^
    TABLES[table + 512 + ((word >>> 8) & 0xff)] ^
    TABLES[table + 256 + ((word >>> 16) & 0xff)] ^
    TABLES[table + (word >>> 24)]
  );
}

/** The CRC-32 of zlib, unsigned. */
export function crc32(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = -1;
  let at = 0;
  for (; at + 8 <= bytes.length; at += 8)
    crc = fourBytes(crc ^ view.getInt32(at, true), 1024) ^ fourBytes(view.getInt32(at + 4, true), 0);
  for (; at < bytes.length; at++) crc = TABLES[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

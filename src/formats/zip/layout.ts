// What the reader and the writer of zips agree on.

export const MOST_ENTRIES = 100_000;
export const LARGEST_ENTRY: number = 2 ** 30;

export const SIGNATURES = {
  local: 0x04034b50,
  central: 0x02014b50,
  end: 0x06054b50,
  end64: 0x06064b50,
  locator: 0x07064b50,
} as const;
export const STORED = 0;
export const DEFLATED = 8;
/** In a field whose value is in the Zip64 extra field. */
export const TOO_LARGE = 0xffffffff;

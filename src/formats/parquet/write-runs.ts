// Parquet's hybrid of repeated and bit-packed runs, which holds definition levels and dictionary ids.

/** The most groups of eight whose count fits a header of one byte. */
const MAX_GROUPS = 63;

/** The room that `writeRuns` may need. */
export function runsSize(count: number, width: number): number {
  return Math.ceil(count / 8) * (width + 4) + 8;
}

/** Writes the values, of 1 to 24 bits each, at `start`, and returns where they end. */
export function writeRuns(values: Int32Array, width: number, out: Uint8Array, start: number): number {
  const { length } = values;
  let at = start;
  let header = 0;
  let groups = 0;
  for (let i = 0; i < length;) {
    const first = values[i];
    let end = i + 1;
    while (end < length && values[end] === first) end++;
    if (end - i >= 8) {
      let rest = 2 * (end - i);
      for (; rest >= 128; rest >>>= 7) out[at++] = rest | 0x80;
      out[at++] = rest;
      for (let shift = 0; shift < width; shift += 8) out[at++] = first >>> shift;
      groups = 0;
      i = end;
      continue;
    }
    if (groups === 0) header = at++;
    let held = 0;
    let bits = 0;
    for (end = i + 8; i < end; i++) {
      if (i < length) held |= values[i] << bits;
      for (bits += width; bits >= 8; bits -= 8, held >>>= 8) out[at++] = held;
    }
    out[header] = 2 * ++groups + 1;
    if (groups === MAX_GROUPS) groups = 0;
  }
  return at;
}

import type { IdSource } from './job';

/** Builds every kind of id from a source of unsigned 32-bit words. */
function idsFrom(word: () => number): IdSource {
  const hex = (value: number): string => (value >>> 0).toString(16).padStart(8, '0');
  return {
    uuid() {
      const version4 = (word() & 0xffff0fff) | 0x4000;
      const variant1 = (word() & 0x3fffffff) | 0x80000000;
      return [word(), version4, variant1, word()]
        .map(hex)
        .join('')
        .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
    },
    snapshotId: () => (BigInt(word() >>> 1) << 32n) | BigInt(word()) || 1n,
    random: () => ((word() >>> 5) * 2 ** 26 + (word() >>> 6)) / 2 ** 53,
  };
}

/** Plain-HTTP origins have `getRandomValues`, though they lack `randomUUID`. */
export const randomIds: IdSource = idsFrom(() => crypto.getRandomValues(new Uint32Array(1))[0]);

/** The same ids for the same seed, from the sfc32 generator. */
export function seededIds(seed: number | bigint = 1): IdSource {
  const [low, high] = [0n, 32n].map((shift) => Number(BigInt.asIntN(32, BigInt(seed) >> shift)));
  let [a, b, c, counter] = [0x9e3779b9, low, high, 1];
  const word = (): number => {
    const next = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + next) | 0;
    return next >>> 0;
  };
  // The first words of neighbouring seeds are alike.
  for (let i = 0; i < 16; i++) word();
  return idsFrom(word);
}

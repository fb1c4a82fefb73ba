/** The widths in which the second integer encoding packs values, by their five-bit codes. */
export const BIT_WIDTHS: readonly number[] = [
  ...Array.from({ length: 24 }, (_, i) => i + 1),
  ...[26, 28, 30, 32, 40, 48, 56, 64],
];

/** The most values in one run. */
export const MAX_RUN = 512;

export const [SHORT_REPEAT, DIRECT, PATCHED_BASE, DELTA] = [0, 1, 2, 3];

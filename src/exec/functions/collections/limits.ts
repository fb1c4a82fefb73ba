import { BergyError } from '../../../spec/errors';

const MAX_ELEMENTS = 20_000_000;

/** Refuses, before it is built, an array that could exhaust the tab's memory. */
export function checkLength(length: number): number {
  if (length <= MAX_ELEMENTS) return length;
  throw new BergyError('LIMIT', `An array of ${length} elements is over the limit of ${MAX_ELEMENTS}.`, {
    hint: 'To make many rows, select from range(…).',
  });
}

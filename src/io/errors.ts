// Faults that every store reports in the same words.
import { BergyError } from '../spec/errors';

export function fileNotFound(location: string): BergyError {
  return new BergyError('NOT_FOUND', `The file ${location} does not exist.`, { location });
}

export function rangeOutsideFile(location: string, start: number, end: number): BergyError {
  return new BergyError('CORRUPT', `The file ${location} has no bytes from ${start} to ${end}.`, {
    location,
    hint: 'The file is damaged or was cut short. Copy it again from its source.',
  });
}

/** Rejects a range that a damaged offset gave, before it reaches a store. */
export function checkRange(location: string, start: number, end: number, length: number = Infinity): void {
  const whole = Number.isSafeInteger(start) && Number.isSafeInteger(end);
  if (!whole || start < 0 || start > end || end > length) throw rangeOutsideFile(location, start, end);
}

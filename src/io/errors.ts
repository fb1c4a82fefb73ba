// Faults that every store reports in the same words.
import { BergyError, hasCode } from '../spec/errors';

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

export function isStorageFull(error: unknown): boolean {
  return hasCode(error, 'STORAGE') && (error.cause as Error | undefined)?.name === 'QuotaExceededError';
}

/** Words a failure of the browser's storage. */
export function storageError(error: unknown, location?: string): BergyError {
  if (error instanceof BergyError) return error;
  const { name, message } = error instanceof Error ? error : { name: '', message: String(error) };
  if (name === 'QuotaExceededError') {
    return new BergyError('STORAGE', "The browser's storage for this site is full.", {
      location,
      hint: 'Open Storage in the top bar to free some, run DROP TABLE … PURGE, or make room on the disk.',
      cause: error,
    });
  }
  return new BergyError('STORAGE', `The browser's storage failed${location ? ` for ${location}` : ''}: ${message}`, {
    location,
    hint: 'Check that the browser lets this site store data, then reload the page.',
    cause: error,
  });
}

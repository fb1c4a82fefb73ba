import { BergyError } from '../../spec/errors';

/**
 * Words whatever a decoder threw as an error about its input. `what` is a phrase such as "Avro file".
 * Decoders throw `CORRUPT` with just the reason, in lower case.
 */
export function damaged(what: string, error: unknown, location?: string): BergyError {
  if (error instanceof BergyError && error.code !== 'CORRUPT') return error.withDefaults({ location });
  const reason = error instanceof Error ? error.message : String(error);
  return new BergyError('CORRUPT', `The ${what}${location ? ` ${location}` : ''} is damaged: ${reason}.`, {
    hint: 'Restore the file, or read a snapshot that does not use it.',
    location,
    cause: error,
  });
}

import { BergyError } from '../spec/errors';
import { delegatingIO } from './delegate';
import type { FileIO } from './file-io';
import { schemeOf } from './location';

/** The store for a scheme that has none: it sends no request. */
export const nowhere: FileIO = {
  ...delegatingIO((location) => {
    const scheme = schemeOf(location);
    const reason = scheme ? `a page cannot open ${scheme}: locations` : 'it is not a URL';
    throw new BergyError('UNSUPPORTED', `Bergy cannot reach ${location}: ${reason}.`, {
      location,
      hint: 'Give a location that starts with https://, http://, s3://, gs:// or abfss://.',
    });
  }),
  serves: async () => false,
};

/** One FileIO over several stores, keyed by scheme. */
export function routeByScheme(stores: Readonly<Record<string, FileIO>>, others: FileIO = nowhere): FileIO {
  const byScheme = new Map(Object.entries(stores));
  return delegatingIO((location) => {
    const scheme = schemeOf(location) || (location.startsWith('/') ? 'file' : '');
    return [byScheme.get(scheme) ?? others, location];
  });
}

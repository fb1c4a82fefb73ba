import { BergyError } from '../spec/errors';
import { delegatingIO } from './delegate';
import type { FileIO } from './file-io';
import { schemeOf } from './location';

/** One FileIO over several stores, keyed by scheme. A location with any other scheme is never requested. */
export function routeByScheme(stores: Readonly<Record<string, FileIO>>): FileIO {
  const byScheme = new Map(Object.entries(stores));
  return delegatingIO((location) => {
    const scheme = schemeOf(location);
    const store = byScheme.get(scheme || (location.startsWith('/') ? 'file' : ''));
    if (store) return [store, location];
    const reason = scheme ? `a page cannot open ${scheme}: locations` : 'it is not a URL';
    throw new BergyError('UNSUPPORTED', `Bergy cannot reach ${location}: ${reason}.`, {
      location,
      hint: 'Give a URL that starts with https:// or http://. For a bucket, use its HTTPS address.',
    });
  });
}

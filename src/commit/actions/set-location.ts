import { withoutTrailingSlash } from '../../catalog/properties';
import type { Action } from '../action';

/** Changes where new files go. No file moves. */
export function setLocation(location: string): Action {
  return {
    name: 'set-location',
    apply: ({ table }) =>
      withoutTrailingSlash(location) === table.metadata.location ? [] : [{ action: 'set-location', location }],
  };
}

// Views that live in the session, and end with it.
import { BergyError } from '../../spec/errors';
import { quoteParts } from '../../spec/quote';
import type { SessionState } from '../context';
import { type View, viewKey } from './view';

export function addTemporaryView(view: View, replace: boolean, { views }: SessionState): void {
  const key = viewKey(view.parts);
  if (views.has(key) && !replace) {
    throw new BergyError('ALREADY_EXISTS', `The temporary view ${quoteParts(view.parts)} already exists.`, {
      hint: 'Choose another name, or write CREATE OR REPLACE.',
    });
  }
  views.set(key, view);
}

export function dropTemporaryView(parts: readonly string[], { views }: SessionState): boolean {
  return views.delete(viewKey(parts));
}

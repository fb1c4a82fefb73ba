import { textKernel } from '../../cast/to-text';
import { keyFunction } from '../../compare';
import { executionError, quoted } from '../../errors';
import type { DataType } from '../../types';
import type { Entries } from '../signature';

/** Checks that entries make a map: no key is null, and none comes twice. */
export function buildMap(keyType: DataType): (entries: Entries) => Entries {
  const keyOf = keyFunction(keyType);
  return (entries) => {
    const seen = new Set<unknown>();
    for (const [key] of entries) {
      if (key === null) throw executionError('A map key cannot be null.');
      if (seen.has(keyOf(key))) throw executionError(`The map key ${quoted(textKernel(keyType)(key))} is a duplicate.`);
      seen.add(keyOf(key));
    }
    return entries;
  };
}

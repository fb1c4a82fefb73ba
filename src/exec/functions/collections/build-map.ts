import { textKernel } from '../../cast/to-text';
import { isOrderable, keyFunction } from '../../compare';
import { executionError, quoted } from '../../errors';
import { typeName, type DataType } from '../../types';
import type { Call, Entries } from '../signature';

export function mapKeyType(call: Call, type: DataType): DataType {
  if (isOrderable(type) || type.kind === 'calendar') return type;
  throw call.error(`cannot use a ${typeName(type)} as a map's key`);
}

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

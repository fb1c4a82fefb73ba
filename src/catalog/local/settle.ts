import { isStorageFull } from '../../io/errors';
import { BergyError, toBergyError } from '../../spec/errors';
import type { PointerStore, Swap } from './store';

/**
 * A swap whose rejection means that nothing was set, unless it is `COMMIT_UNKNOWN`. The store itself may fail after
 * it has written, as when the connection to it is lost, and a caller that believed it would delete committed files.
 */
export async function settledSwap(store: PointerStore, swaps: readonly Swap[]): Promise<boolean> {
  try {
    return await store.swap(swaps);
  } catch (cause) {
    if (isStorageFull(cause)) throw cause;
    const changes = swaps.filter(({ expected, value }) => expected !== value);
    const found = await Promise.all(changes.map(({ key }) => store.get(key))).catch(() => undefined);
    if (found?.every((value, i) => value === changes[i].expected)) throw cause;
    if (found?.every((value, i) => value === changes[i].value)) return true;
    throw new BergyError('COMMIT_UNKNOWN', `The change may have been stored. ${toBergyError(cause).message}`, {
      hint: 'Check whether it took effect before you run the statement again.',
      cause,
    });
  }
}

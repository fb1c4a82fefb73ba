import type { Session } from './api';

type Calls = Record<string, (...args: unknown[]) => Promise<unknown>>;

/** Makes one call, on whichever session is the right one by then. */
export type Via = (use: (session: object) => Promise<unknown>) => Promise<unknown>;

/** Every name is a call, but for `then`, so that the object is not taken for a promise. */
function calling<T extends object>(own: Partial<T>, via: Via): T {
  return new Proxy(own as T, {
    get: (_, name) =>
      Object.hasOwn(own, name) || typeof name === 'symbol' || name === 'then'
        ? own[name as keyof T]
        : (...args: unknown[]) => via((target) => (target as Calls)[name](...args)),
  });
}

/** One lasting session that stands for others. `own` has the members that it does not hand on. */
export function forwarding<T extends Session>(via: Via, own: Partial<T>): T {
  const inspect = calling({}, (use) => via((session) => use((session as Session).inspect)));
  return calling<T>({ inspect, ...own }, via);
}

import type { Clock } from './job';

export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = (): void => {
        clearTimeout(timer);
        reject(signal?.reason);
      };
      const timer = setTimeout(() => {
        signal?.removeEventListener('abort', abort);
        resolve();
      }, ms);
      signal?.addEventListener('abort', abort, { once: true });
    }),
};

export interface ManualClock extends Clock {
  set(ms: number): void;
  advance(ms: number): void;
}

/** A clock for runs that must repeat. Each reading moves it on by `stepMs`, and a sleep moves it without waiting. */
export function manualClock(startMs: number = Date.UTC(2025, 0, 1), stepMs: number = 1): ManualClock {
  let time = startMs;
  return {
    now: () => (time += stepMs) - stepMs,
    set: (ms) => void (time = ms),
    advance: (ms) => void (time += ms),
    async sleep(ms, signal) {
      signal?.throwIfAborted();
      time += Math.ceil(ms);
    },
  };
}

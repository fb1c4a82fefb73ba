// Lets long synchronous work hear a cancel. No message reaches a busy worker, and a page without special headers has no
// shared memory. But a worker can ask at any time whether a blob URL, which another thread revokes, still exists.

/** Steps between two looks at the clock. */
const STEPS = 64;
/** Work that is shorter than this never pays for a look at the flag. */
const POLL_MS = 100;

/** For the thread that may cancel. `url` goes to the thread that works. */
export interface Flag {
  readonly url: string;
  raise(): void;
}

export function createFlag(): Flag {
  const url = URL.createObjectURL(new Blob());
  return { url, raise: () => URL.revokeObjectURL(url) };
}

function exists(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open('GET', url, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

export function isRaised(url: string): boolean {
  // Only Chromium is tested with this. Elsewhere a cancel is heard at the next `await`.
  if (!globalThis.navigator?.userAgent.includes('Chrome/') || exists(url)) return false;
  // A browser that cannot read any blob this way has not cancelled anything.
  const control = createFlag();
  const works = exists(control.url);
  control.raise();
  return works;
}

let poll: (() => void) | undefined;
let steps = 0;
let due = 0;

/** While `work` runs, the checkpoints on this thread call `check` now and then, which throws to stop it. */
export async function interruptible<T>(check: () => void, work: () => Promise<T>): Promise<T> {
  [poll, due] = [check, performance.now() + POLL_MS];
  try {
    return await work();
  } finally {
    poll = undefined;
  }
}

/** For each step of a loop whose length the user's text decides. It may throw, so no commit has one. */
export function checkpoint(): void {
  if (!poll || ++steps % STEPS !== 0 || performance.now() < due) return;
  poll();
  due = performance.now() + POLL_MS;
}

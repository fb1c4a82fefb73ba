export interface Debounced {
  schedule(): void;
  /** Runs now, if a run is due. */
  flush(): void;
}

/** Runs `action` once requests have paused for `quietMs`, or `maxMs` after the first of them. */
export function debounce(action: () => void, quietMs: number, maxMs: number): Debounced {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let deadline = 0;

  function flush(): void {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    action();
  }

  function schedule(): void {
    const now = performance.now();
    if (timer === undefined) deadline = now + maxMs;
    else if (now + quietMs > deadline) return;
    clearTimeout(timer);
    timer = setTimeout(flush, quietMs);
  }

  return { schedule, flush };
}

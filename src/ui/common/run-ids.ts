let last = 0;

/** An id for `Session.progress` and `Session.cancel` that no statement or inspection has used. */
export function nextRunId(): number {
  return ++last;
}

/** Follows the pointer from a `pointerdown` until it is let go, and reports how far it is from where it began. */
export function drag(start: PointerEvent, onMove: (dx: number, dy: number) => void): void {
  const handle = start.currentTarget as HTMLElement;
  const ended = new AbortController();
  const move = (event: PointerEvent): void => onMove(event.clientX - start.clientX, event.clientY - start.clientY);
  start.preventDefault();
  handle.setPointerCapture(start.pointerId);
  handle.addEventListener('pointermove', move, { signal: ended.signal });
  handle.addEventListener('lostpointercapture', () => ended.abort(), { signal: ended.signal });
}

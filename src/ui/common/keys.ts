/** What this platform's keyboard calls the key that shortcuts start with. */
export const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

export function hasMod(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey;
}

/** Whether a key is free to be a shortcut of the page: pressed once, alone, and not in a dialog or in one of `fields`. */
export function isBareKey(event: KeyboardEvent, fields: string = 'input, textarea'): boolean {
  const isTyping = event.target instanceof Element && event.target.closest(`${fields}, .cm-editor, dialog`);
  return !isTyping && !event.repeat && !event.altKey && !hasMod(event);
}

/** Where an arrow key, Home or End leads in a line of `count` items. */
export function stepIndex(key: string, index: number, count: number, axis: 'x' | 'y'): number | undefined {
  if (key === 'Home') return 0;
  if (key === 'End') return count - 1;
  if (key === (axis === 'x' ? 'ArrowLeft' : 'ArrowUp')) return Math.max(0, index - 1);
  if (key === (axis === 'x' ? 'ArrowRight' : 'ArrowDown')) return Math.min(count - 1, index + 1);
  return undefined;
}

/** An attachment that lets the arrow keys move among a list's buttons, so that the list needs only one tab stop. */
export function arrowKeys(list: HTMLElement): () => void {
  const onKey = (event: KeyboardEvent): void => {
    const buttons = [...list.querySelectorAll('button')];
    const next = stepIndex(event.key, buttons.indexOf(event.target as HTMLButtonElement), buttons.length, 'y');
    if (next === undefined) return;
    event.preventDefault();
    buttons[next]?.focus();
  };
  list.addEventListener('keydown', onKey);
  return () => list.removeEventListener('keydown', onKey);
}

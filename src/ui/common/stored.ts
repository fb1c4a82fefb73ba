export interface Stored<T> {
  /** Undefined when nothing usable is stored. */
  read(): T | undefined;
  write(value: T): void;
}

/**
 * A value in `localStorage`. The version is part of the key, so two releases never misread each other. Storage
 * that is blocked or full is not an error: the workbench then only forgets on reload.
 */
export function stored<T>(name: string, version: number, isValid: (value: unknown) => value is T): Stored<T> {
  const key = `bergy.ui.${name}.v${version}`;
  return {
    read() {
      try {
        const value: unknown = JSON.parse(localStorage.getItem(key) ?? '');
        return isValid(value) ? value : undefined;
      } catch {
        return undefined;
      }
    },
    write(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value));
      } catch {
        // The value lives on in memory.
      }
    },
  };
}

/** Keeps nothing. */
export const UNSAVED: Stored<never> = { read: () => undefined, write: () => {} };

/** Whether `value` is an object whose properties have these `typeof`s. */
export function hasShape(value: unknown, shape: Record<string, 'string' | 'number' | 'boolean' | 'object'>): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(shape).every(([key, type]) => typeof (value as Record<string, unknown>)[key] === type);
}

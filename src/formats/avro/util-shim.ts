// What avsc uses of Node's `util`. The browser build puts this in its place.

export function inherits(child: { prototype: object }, parent: { prototype: object }): void {
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

export function format(template: string, ...values: unknown[]): string {
  let next = 0;
  return template.replace(/%[sjd]/g, () => String(values[next++]));
}

export function debuglog(): () => void {
  return () => {};
}

export function deprecate<T>(method: T): T {
  return method;
}

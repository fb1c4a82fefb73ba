// JSON with exact 64-bit integers, and reading that names the field at fault.
import { JSONParse } from 'json-with-bigint';
import { BergyError } from './errors';

/** Text that is JSON already. */
export class RawJson {
  constructor(readonly text: string) {}
}

/** Writes a bigint as a bare integer and a Map as an object, and leaves out undefined members. */
export function stringifyJson(value: unknown): string {
  if (typeof value === 'bigint') return String(value);
  if (Object.is(value, -0)) return '-0.0';
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  if (value instanceof RawJson) return value.text;
  if (Array.isArray(value)) return `[${value.map(stringifyJson).join(',')}]`;
  const members: string[] = [];
  for (const [key, member] of value instanceof Map ? value : Object.entries(value)) {
    if (member !== undefined) members.push(`${JSON.stringify(key)}:${stringifyJson(member)}`);
  }
  return `{${members.join(',')}}`;
}

/** Parses text, with integers past 2^53 as bigints. `what` names the text in errors. */
export function parseJson(text: string, what: string): JsonNode {
  try {
    return new JsonNode(JSONParse(text.replace(/^\uFEFF/, '')), what);
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause;
    throw new BergyError('CORRUPT', `The ${what} is not valid JSON: ${cause.message}`, { cause });
  }
}

/** A parsed value that knows where it lies. Asking for what it is not throws `CORRUPT`. */
export class JsonNode {
  /** `key` is the member's name or index in `parent`, or for a root, what the whole text is. */
  constructor(
    readonly value: unknown,
    private readonly key: string | number,
    private readonly parent?: JsonNode,
  ) {}

  static of(value: unknown, what: string): JsonNode {
    return value instanceof JsonNode ? value : new JsonNode(value, what);
  }

  get(key: string): JsonNode {
    const members = this.members();
    return new JsonNode(Object.hasOwn(members, key) ? members[key] : undefined, key, this);
  }

  /** A member, unless it is absent or null. */
  optional(key: string): JsonNode | undefined {
    const member = this.get(key);
    return member.value === undefined || member.value === null ? undefined : member;
  }

  entries(): [string, JsonNode][] {
    return Object.entries(this.members()).map(([key, member]) => [key, new JsonNode(member, key, this)]);
  }

  items(): JsonNode[] {
    if (!Array.isArray(this.value)) throw this.expected('a list');
    return this.value.map((item, index) => new JsonNode(item, index, this));
  }

  string(): string {
    if (typeof this.value !== 'string') throw this.expected('a string');
    return this.value;
  }

  oneOf<Word extends string>(words: readonly Word[]): Word {
    const text = this.string().toLowerCase();
    const word = words.find((each) => each === text);
    if (word === undefined) throw this.expected(`one of ${words.join(', ')}`);
    return word;
  }

  boolean(): boolean {
    if (typeof this.value !== 'boolean') throw this.expected('true or false');
    return this.value;
  }

  int(): number {
    if (!Number.isSafeInteger(this.value)) throw this.expected('a whole number');
    return this.value as number;
  }

  long(): bigint {
    return typeof this.value === 'bigint' ? this.value : BigInt(this.int());
  }

  /** Some writers leave numbers and booleans unquoted, or write null for a key that is not set. */
  stringMap(): Map<string, string> {
    const map = new Map<string, string>();
    for (const [key, member] of Object.entries(this.members())) {
      if (typeof member !== 'object') map.set(key, String(member));
      else if (member !== null) throw this.get(key).expected('a string');
    }
    return map;
  }

  expected(what: string): BergyError {
    if (this.value === undefined) return this.invalid('is missing');
    const found = stringifyJson(this.value);
    return this.invalid(`should be ${what}, but is ${found.length > 60 ? `${found.slice(0, 60)}…` : found}`);
  }

  invalid(fault: string): BergyError {
    const { root, path } = this.place();
    return new BergyError('CORRUPT', path ? `In the ${root}, ${path} ${fault}.` : `The ${root} ${fault}.`);
  }

  private members(): Record<string, unknown> {
    if (typeof this.value !== 'object' || this.value === null || Array.isArray(this.value)) {
      throw this.expected('an object');
    }
    return this.value as Record<string, unknown>;
  }

  private place(): { root: string; path: string } {
    if (!this.parent) return { root: String(this.key), path: '' };
    const { root, path } = this.parent.place();
    return { root, path: typeof this.key === 'number' ? `${path}[${this.key}]` : `${path}${path && '.'}${this.key}` };
  }
}

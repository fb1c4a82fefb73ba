// The words that the grammar is written in. A rule first runs once on placeholders, while Chevrotain records it. So
// it may branch only through these functions, and it computes with what it has parsed only inside `action`.
import type { TokenType } from 'chevrotain';
import { BergyError, type ErrorCode, type Position } from '../../spec/errors';
import { type Branch, Engine } from './engine';
import { Bare, End, positionOf, type Token, tokenTypeOf } from './tokens';

/** Where parsing stopped, and what would have let it go on. */
export interface Failure {
  readonly token: Token;
  readonly expected: readonly string[];
}

export type Outcome<T> = { readonly value: T } | { readonly failure: Failure };

export interface Alternative<T> extends Branch<T> {
  readonly phrase?: string;
}

const engine = new Engine();
let source = '';
/** The furthest place at which a phrase began to match, and then did not. */
let nearMiss: { token: Token; expected: string[] } | undefined;

export function prepareGrammar(): void {
  engine.analyse();
}

/** A piece of grammar that is recorded once, however many rules use it. Only a rule may lead back to itself. */
export function rule<T>(name: string, body: () => T): () => T {
  return engine.define(`${name}Rule`, body);
}

/** A way into the grammar. `body` must account for all of the tokens. */
export function entry<T>(name: string, body: () => T): (text: string, tokens: Token[]) => Outcome<T> {
  const enter = engine.defineEntry(`${name}Entry`, () => {
    const value = body();
    take(End);
    return value;
  });
  return (text, tokens) => {
    [source, nearMiss, engine.input] = [text, undefined, tokens];
    try {
      const value = enter();
      const [error] = engine.errors;
      if (!error) return { value };
      const stopped: Failure = { token: error.token, expected: [error.message] };
      const missed = nearMiss as Failure | undefined;
      return { failure: missed && missed.token.startOffset >= error.token.startOffset ? missed : stopped };
    } finally {
      [source, engine.input] = ['', []];
    }
  };
}

export function peek(distance = 1): Token {
  return engine.peek(distance);
}

export function here(): Position {
  return positionOf(peek());
}

export function sourceText(start: number, end: number): string {
  return source.slice(start, end);
}

export function take(type: TokenType): Token {
  return engine.take(type);
}

const phrases = new Map<string, string[]>();

/** A phrase is keywords and signs, with spaces between them. */
function wordsOf(phrase: string): string[] {
  let words = phrases.get(phrase);
  if (!words) phrases.set(phrase, (words = phrase.split(' ')));
  return words;
}

export function expect(phrase: string): void {
  for (const word of wordsOf(phrase)) take(tokenTypeOf(word));
}

function countMatched(words: readonly string[], distance: number): number {
  let matched = 0;
  while (matched < words.length && peek(distance + matched).spelling === words[matched]) matched++;
  return matched;
}

/** Whether the phrase comes next. For gates: it consumes nothing. */
export function sees(phrase: string, distance = 1): boolean {
  const words = wordsOf(phrase);
  return countMatched(words, distance) === words.length;
}

function awaits(phrase: string): boolean {
  const words = wordsOf(phrase);
  const matched = countMatched(words, 1);
  if (matched > 0 && matched < words.length) {
    const token = peek(matched + 1);
    if (!nearMiss || token.startOffset > nearMiss.token.startOffset) nearMiss = { token, expected: [] };
    if (token === nearMiss.token) nearMiss.expected.push(words[matched]);
  }
  return matched === words.length;
}

/** An alternative that starts with a phrase. `parse` gets the phrase's position. */
export function on<T>(phrase: string, parse: (at: Position) => T, gate?: () => boolean): Alternative<T> {
  const whole = phrase.includes(' ');
  return {
    phrase,
    gate: whole || gate ? () => awaits(phrase) && (!gate || gate()) : undefined,
    parse() {
      const at = here();
      expect(phrase);
      return parse(at);
    },
  };
}

/** An alternative that is taken if the gate is open and the next token can start it. */
export function when<T>(gate: () => boolean, parse: () => T): Alternative<T> {
  return { gate, parse };
}

/** An alternative that is taken if the next token can start it. */
export function otherwise<T>(parse: () => T): Alternative<T> {
  return { parse };
}

export function listWords(words: readonly string[]): string {
  const distinct = [...new Set(words)];
  return distinct.length < 2 ? distinct.join('') : `${distinct.slice(0, -1).join(', ')} or ${distinct.at(-1)}`;
}

/** The first alternative that fits. Without `expected`, an error lists the words that they start with. */
export function choice<T>(alternatives: readonly Alternative<T>[], expected?: string): T {
  const describe = (): string =>
    expected ?? listWords(alternatives.flatMap(({ phrase }) => phrase?.split(' ')[0] ?? []));
  return engine.choose(describe, alternatives);
}

const NOTHING = otherwise(() => undefined);

export function optionalChoice<T>(alternatives: readonly Alternative<T>[]): T | undefined {
  return choice<T | undefined>([...alternatives, NOTHING]);
}

/** Alternatives that are only phrases, each with the value that it stands for. */
export function meanings<const T>(table: Record<string, T>): Alternative<T>[] {
  return Object.entries(table).map(([phrase, value]) => on(phrase, () => value));
}

export function optional<T>(parse: () => T, gate?: () => boolean): T | undefined {
  return engine.maybe(parse, gate);
}

/** If the phrase comes next, consumes it and parses what follows. */
export function after<T>(phrase: string, parse: () => T, gate?: () => boolean): T | undefined {
  return engine.maybe(
    () => {
      expect(phrase);
      return parse();
    },
    () => awaits(phrase) && (!gate || gate()),
  );
}

const YES = (): boolean => true;

export function accept(phrase: string, gate?: () => boolean): boolean {
  return after(phrase, YES, gate) !== undefined;
}

/** Consumes any one word or sign of a set, and gives its spelling. */
export function acceptAny(spellings: { has(spelling: string): boolean }): string | undefined {
  return optional(
    () => take(Bare).spelling,
    () => spellings.has(peek().spelling!),
  );
}

/** Builds on a value with a piece of grammar that is optional, until that gives undefined. */
export function fold<T>(first: T, extend: (sofar: T) => T | undefined): T {
  const start = engine.place;
  let result = first;
  do {
    const extended = extend(result);
    if (extended === undefined) break;
    result = extended;
  } while (engine.again(start));
  return result;
}

/** Repeats a piece of grammar that is optional, until it gives undefined. */
export function repeat<T>(parse: () => T | undefined): T[] {
  const start = engine.place;
  const items: T[] = [];
  do {
    const item = parse();
    if (item === undefined) break;
    items.push(item);
  } while (engine.again(start));
  return items;
}

/** One or more items. */
export function list<T>(item: () => T, separator = ','): T[] {
  const start = engine.place;
  const items: T[] = [];
  do items.push(item());
  while (accept(separator) && engine.again(start));
  return items;
}

export function parens<T>(parse: () => T): T {
  expect('(');
  const result = parse();
  expect(')');
  return result;
}

export function parenList<T>(item: () => T): T[] {
  return parens(() => list(item));
}

/** Computes with what was parsed. While a rule is being recorded it does nothing. */
export function action<T>(compute: () => T): T {
  return engine.recording ? ({} as T) : compute();
}

export function refuse(code: ErrorCode, message: string, position: Position, hint?: string): never {
  throw new BergyError(code, message, { position, hint });
}

/** For Spark's syntax that Bergy knows and cannot run. */
export function unsupported(feature: string, at: Position, hint?: string): never {
  return action(() => refuse('UNSUPPORTED', `Bergy does not support ${feature}.`, at, hint));
}

export function lacking(phrase: string, feature = phrase, hint?: string): Alternative<never> {
  return on(phrase, (at) => unsupported(feature, at, hint));
}

// A worker's two jobs on a chunk of a JSON file.
import { parseJson, type Json } from '../../exec/functions/json/tree';
import { columnOf, type Batch } from '../../formats/columns/batch';
import { jsonError } from '../../formats/json/records';
import { countBreaks, type Chunk } from '../../formats/text/chunks';
import {
  AS_MOMENT,
  emptyProfile,
  HAS,
  isMissingMark,
  MOST_COLUMNS,
  observe,
  type Profile,
} from '../../formats/text/profile';
import { excerpt } from '../../formats/text/question';
import type { Value } from '../../spec/values';
import { converter, misfitError } from './convert';
import type { Reading } from './infer';
import type { ChunkInput, Surveyed } from './tasks';

/** What lies deeper stays JSON text. */
const MOST_DEPTH = 16;

type Part = (json: Json, at: number) => Value;

/** Each with its offset. What is not an object becomes one, with the key `value`. */
function* recordsOf(chunk: Chunk): Generator<[Json, number]> {
  const { text, bounds = [] } = chunk;
  for (let i = 0; i < bounds.length; i += 2) {
    const source = text.slice(bounds[i], bounds[i + 1]);
    const json = parseJson(source, 'typed');
    // The parser stops after one value, and would take `true-ish` for `true`.
    if (json === undefined || (!/^[{["]/.test(source) && textOf(json) !== source))
      throw jsonError(chunk, bounds[i], 'starts a record that is not valid JSON');
    yield [json?.kind === 'object' ? json : { kind: 'object', members: json ? [['value', json]] : [] }, bounds[i]];
  }
}

/** Numbers keep their digits. */
function textOf(json: Json): string {
  if (json === null) return 'null';
  if (json.kind === 'number') return json.text;
  if (json.kind === 'array') return `[${json.items.map(textOf).join(',')}]`;
  if (json.kind !== 'object') return JSON.stringify(json.value);
  return `{${json.members.map(([key, value]) => `${JSON.stringify(key)}:${textOf(value)}`).join(',')}}`;
}

/** Gives a key that an object has twice. */
function observeJson(profile: Profile, json: Json, depth: number): string | undefined {
  if (json === null) return undefined;
  if (json.kind === 'string') {
    observe(profile, json.value);
    // JSON has no dates, but it has numbers: one in quotes is meant as text.
    if (!(profile.readings & AS_MOMENT) && !isMissingMark(json.value)) profile.has |= HAS.spelling;
    if (json.value === '') profile.has |= HAS.missingMark;
  } else if (json.kind === 'number' || json.kind === 'boolean') observe(profile, textOf(json), true);
  else if (depth > MOST_DEPTH) Object.assign(profile, { readings: 0, has: profile.has | HAS.value });
  else if (json.kind === 'array') {
    profile.element ??= emptyProfile();
    for (const item of json.items) {
      const twice = observeJson(profile.element, item, depth + 1);
      if (twice !== undefined) return twice;
    }
  } else {
    const members = (profile.members ??= new Map<string, Profile>());
    const seen = new Set<string>();
    for (const [key, value] of json.members) {
      if (seen.has(key)) return key;
      seen.add(key);
      if (!members.has(key) && members.size <= MOST_COLUMNS) members.set(key, emptyProfile());
      const twice = observeJson(members.get(key) ?? emptyProfile(), value, depth + 1);
      if (twice !== undefined) return twice;
    }
  }
  return undefined;
}

export function survey({ chunk }: ChunkInput): Surveyed {
  const profile = emptyProfile();
  for (const [json, at] of recordsOf(chunk)) {
    const twice = observeJson(profile, json, 0);
    if (twice !== undefined) throw jsonError(chunk, at, `starts a record that has the key ${excerpt(twice)} twice`);
  }
  return { profile, rowCount: chunk.bounds!.length / 2, questions: [] };
}

function structPart(readings: readonly Reading[], chunk: Chunk): (json: Json, at: number) => Value[] {
  const parts = new Map(readings.map((reading, index) => [reading.key, { index, read: partOf(reading, chunk) }]));
  return (json, at) => {
    const values = new Array<Value>(readings.length).fill(null);
    for (const [key, value] of json?.kind === 'object' ? json.members : []) {
      const part = parts.get(key);
      if (part) values[part.index] = part.read(value, at);
    }
    return values;
  };
}

function partOf(reading: Reading, chunk: Chunk): Part {
  const { type, parts } = reading;
  if (parts && type.kind === 'list') {
    const element = partOf(parts[0], chunk);
    return (json, at) => (json?.kind === 'array' ? json.items.map((item) => element(item, at)) : null);
  }
  if (parts) {
    const struct = structPart(parts, chunk);
    return (json, at) => json && struct(json, at);
  }
  const [ofString, ofLiteral] = [converter(reading), converter({ ...reading, decimalComma: false })];
  return (json, at) => {
    if (json === null) return null;
    const text = json.kind === 'string' ? json.value : textOf(json);
    const value = (json.kind === 'string' ? ofString : ofLiteral)(text);
    if (value !== undefined || isMissingMark(text)) return value ?? null;
    throw misfitError(chunk.line + countBreaks(chunk.text.slice(0, at)), reading, text);
  };
}

export function convert({ chunk }: ChunkInput, readings: readonly Reading[]): Batch {
  const read = structPart(readings, chunk);
  const columns = readings.map((): Value[] => []);
  for (const [json, at] of recordsOf(chunk)) read(json, at).forEach((value, i) => columns[i].push(value));
  return { length: chunk.bounds!.length / 2, columns: columns.map(columnOf) };
}

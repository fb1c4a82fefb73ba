// Functions that pick values out of JSON text without a schema.
import { INT, STRING, listOf } from '../../types';
import type { ScalarFunction } from '../define';
import { memoLast, rule, simple } from '../signature';
import { jsonAsText, parseJson, writeJson, type Json } from './tree';

/** A member's name, an index, or null for `[*]`. */
type Step = string | number | null;

/** How a match is written: a string bare, as JSON, or with an array's brackets dropped. */
type Style = 'raw' | 'quoted' | 'flat';

function parsePath(path: string): Step[] | undefined {
  const matches = Array.from(path.slice(1).matchAll(/\.\s*([^.[]+)|\['([^'?]+)'\]|\[(\d+|\*)\]/gy));
  if (`$${matches.map(([text]) => text).join('')}` !== path) return undefined;
  // Spark parses a wildcard for members and then never matches it.
  if (matches.some(([, dotted, quoted]) => (dotted ?? quoted) === '*')) return undefined;
  return matches.map(([, dotted, quoted, index]) => dotted ?? quoted ?? (index === '*' ? null : Number(index)));
}

function selectEach(items: readonly Json[], path: readonly Step[], style: Style, out: string[]): number {
  return items.filter((item) => select(item, path, style, out)).length;
}

/** Hive's rules, which Spark keeps: one match of `[*]` stands alone, and `[*][*]` flattens. */
function selectAll(items: readonly Json[], rest: readonly Step[], style: Style, out: string[]): boolean {
  const found: string[] = [];
  const flattens = rest[0] === null;
  const count = selectEach(
    items,
    flattens ? rest.slice(1) : rest,
    flattens || style === 'flat' ? 'flat' : 'quoted',
    found,
  );
  if (flattens || style === 'quoted' || count > 1) out.push(`[${found.join(',')}]`);
  else if (count === 1) out.push(found.join(','));
  return count > 0;
}

/** Adds the text of what the path matches to `out`, and says whether anything did. */
function select(json: Json, path: readonly Step[], style: Style, out: string[]): boolean {
  if (path.length === 0) {
    if (style === 'flat' && json?.kind === 'array') return selectEach(json.items, path, style, out) > 0;
    out.push(style === 'raw' ? jsonAsText(json) : writeJson(json));
    return true;
  }
  const [step, ...rest] = path;
  if (typeof step === 'string') {
    return (
      json?.kind === 'object' &&
      json.members.some(([name, value]) => name === step && value !== null && select(value, rest, style, out))
    );
  }
  if (json?.kind !== 'array') return false;
  if (step === null) return selectAll(json.items, rest, style, out);
  return step < json.items.length && select(json.items[step], rest, rest[0] === null ? 'quoted' : style, out);
}

export const JSON_PATHS: readonly ScalarFunction[] = [
  rule('get_json_object', 2, (call) => {
    const stepsOf = memoLast(parsePath);
    const kernel = (text: string, path: string): string | null => {
      const [json, steps] = [parseJson(text), stepsOf(path)];
      const out: string[] = [];
      return json !== undefined && steps && select(json, steps, 'raw', out) ? out.join('') : null;
    };
    return { parameters: call.expect([STRING]), type: STRING, kernel };
  }),
  simple('json_array_length', [STRING], INT, (text: string) => {
    const json = parseJson(text);
    return json?.kind === 'array' ? json.items.length : null;
  }),
  simple('json_object_keys', [STRING], listOf(STRING), (text: string) => {
    const json = parseJson(text);
    return json?.kind === 'object' ? json.members.map(([name]) => name) : null;
  }),
];

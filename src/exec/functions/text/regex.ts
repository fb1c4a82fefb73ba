import { executionError, quoted } from '../../errors';
import { checkWeight } from '../../memory';
import { codePointCount, sliceCodePoints } from '../../strings';
import { BOOLEAN, INT, STRING, listOf, mapOf, type DataType } from '../../types';
import { buildMap } from '../collections/build-map';
import type { Kernel, ScalarFunction } from '../define';
import { memoLast, rule } from '../signature';
import { compileJavaRegex, groupText, type JavaRegex } from './java-regex';

type Compile = (pattern: string) => JavaRegex;

function firstMatch({ regex }: JavaRegex, text: string): RegExpExecArray | null {
  regex.lastIndex = 0;
  return regex.exec(text);
}

const MATCH_WEIGHT = 256;

function allMatches({ regex }: JavaRegex, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  regex.lastIndex = 0;
  for (let match = regex.exec(text); match; match = regex.exec(text)) {
    checkWeight(matches.push(match) * MATCH_WEIGHT, 'A regular expression');
    if (match[0] === '') regex.lastIndex += (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
  }
  return matches;
}

function checkGroup({ groupCount }: JavaRegex, group: number): number {
  if (group >= 0 && group <= groupCount) return group;
  throw executionError(`The pattern has no group ${group}: it has ${groupCount}.`, 'Group 0 is the whole match.');
}

function extract(regex: JavaRegex, match: RegExpExecArray, group: number): string {
  return groupText(match, checkGroup(regex, group));
}

/** Java's replacement text as literal text and group numbers. `$12` is group 1 and then a 2, unless there is a group 12. */
function parseReplacement(replacement: string): (regex: JavaRegex, match: RegExpExecArray) => string {
  const tokens = Array.from(replacement.matchAll(/\\(.)|\$(\d+)|\$\{(\w+)\}|([^\\$]+)|./gsu));
  return (regex, match) => {
    let text = '';
    for (const [, escaped, digits, name, plain] of tokens) {
      if (digits !== undefined) {
        let length = 1;
        while (length < digits.length && Number(digits.slice(0, length + 1)) <= regex.groupCount) length++;
        text += extract(regex, match, Number(digits.slice(0, length))) + digits.slice(length);
      } else if (regex.names.has(name)) text += groupText(match, regex.names.get(name)!);
      else if ((escaped ?? plain) !== undefined) text += escaped ?? plain;
      else
        throw executionError(
          `The replacement ${quoted(replacement)} has a stray $ or \\.`,
          'Write a plain $ as \\\\$.',
        );
    }
    return text;
  };
}

function replaceKernel(compile: Compile): Kernel {
  const replacer = memoLast(parseReplacement);
  return (whole: string, pattern: string, replacement: string, position = 1) => {
    const regex = compile(pattern);
    if (position > 1 && position > whole.length) return whole;
    const text = whole.slice(position - 1);
    let result = whole.slice(0, position - 1);
    let at = 0;
    for (const match of allMatches(regex, text)) {
      result += text.slice(at, match.index) + replacer(replacement)(regex, match);
      at = match.index + match[0].length;
    }
    return result + text.slice(at);
  };
}

function split(compile: Compile, text: string, pattern: string, limit: number): string[] {
  if (pattern === '' && text !== '') {
    const chars = Array.from(text);
    return limit > 0 && limit < chars.length ? [...chars.slice(0, limit - 1), sliceCodePoints(text, limit - 1)] : chars;
  }
  const parts: string[] = [];
  let at = 0;
  for (const match of allMatches(compile(pattern), text)) {
    if (limit > 0 && parts.length === limit - 1) break;
    if (match.index === 0 && match[0] === '') continue;
    parts.push(text.slice(at, match.index));
    at = match.index + match[0].length;
  }
  parts.push(text.slice(at));
  return parts;
}

/** A function of a string, a pattern and perhaps an int. Each call site keeps its own compiled pattern. */
function withPattern(
  names: string,
  most: number,
  type: DataType,
  kernel: (compile: Compile) => Kernel,
): ScalarFunction {
  return rule(names, [2, most], (call) => ({
    parameters: call.expect([STRING, STRING, INT]),
    type,
    kernel: kernel(memoLast(compileJavaRegex)),
  }));
}

export const REGEX: readonly ScalarFunction[] = [
  withPattern('rlike regexp regexp_like', 2, BOOLEAN, (compile) => (text: string, pattern: string) => {
    const { regex } = compile(pattern);
    regex.lastIndex = 0;
    return regex.test(text);
  }),
  withPattern(
    'regexp_count',
    2,
    INT,
    (compile) => (text: string, pattern: string) => allMatches(compile(pattern), text).length,
  ),
  withPattern(
    'regexp_substr',
    2,
    STRING,
    (compile) => (text: string, pattern: string) => firstMatch(compile(pattern), text)?.[0] || null,
  ),
  withPattern('regexp_instr', 3, INT, (compile) => (text: string, pattern: string) => {
    const match = firstMatch(compile(pattern), text);
    return match ? codePointCount(text.slice(0, match.index)) + 1 : 0;
  }),
  withPattern('regexp_extract', 3, STRING, (compile) => (text: string, pattern: string, group = 1) => {
    const match = firstMatch(compile(pattern), text);
    return match ? extract(compile(pattern), match, group) : '';
  }),
  withPattern(
    'regexp_extract_all',
    3,
    listOf(STRING),
    (compile) =>
      (text: string, pattern: string, group = 1) =>
        allMatches(compile(pattern), text).map((match) => extract(compile(pattern), match, group)),
  ),
  withPattern(
    'split',
    3,
    listOf(STRING),
    (compile) =>
      (text: string, pattern: string, limit = -1) =>
        split(compile, text, pattern, limit),
  ),
  rule('regexp_replace', [3, 4], (call) => {
    const position = call.args.length === 4 ? call.constant(3) : null;
    if (position !== null && Number(position) <= 0) throw call.error('needs a position of 1 or more');
    return {
      parameters: call.expect([STRING, STRING, STRING, INT]),
      type: STRING,
      kernel: replaceKernel(memoLast(compileJavaRegex)),
    };
  }),
  rule('str_to_map', [1, 3], (call) => {
    const [pairs, keys] = [memoLast(compileJavaRegex), memoLast(compileJavaRegex)];
    const build = buildMap(STRING);
    const kernel = (text: string, betweenPairs = ',', afterKey = ':'): ReturnType<typeof build> =>
      build(
        split(pairs, text, betweenPairs, -1).map((pair) => {
          const [key, value = null] = split(keys, pair, afterKey, 2);
          return [key, value];
        }),
      );
    return { parameters: call.expect([STRING]), type: mapOf(STRING, STRING), kernel };
  }),
];

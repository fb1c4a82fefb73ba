// Finds the records of a JSON file without parsing them: the items of one array, or values one after another.
import type { BergyError } from '../../spec/errors';
import { countBreaks, type Chunk, type Cutter } from '../text/chunks';
import { excerpt, lineError } from '../text/question';

const BETWEEN = /(?:[\s,]|\/\/[^\r\n]*(?=[\r\n]))*/y;
const WORD = /[^\s,[\]{}"]*/y;

function past(token: RegExp, text: string, at: number): number {
  token.lastIndex = at;
  token.test(text);
  return token.lastIndex;
}

/** -1 if the text ends first. */
function valueEnd(text: string, start: number): number {
  if (!'{["'.includes(text[start])) return Math.max(start + 1, past(WORD, text, start));
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 34) {
      for (at++; at < text.length && text.charCodeAt(at) !== 34; at++) if (text.charCodeAt(at) === 92) at++;
      if (at >= text.length) return -1;
    } else if (code === 123 || code === 91) depth++;
    else if (code === 125 || code === 93) depth--;
    if (depth === 0) return at + 1;
  }
  return -1;
}

export function jsonError({ text, line }: Chunk, at: number, problem: string): BergyError {
  const found = excerpt(text.slice(at, at + 100).replace(/\s+/g, ' '));
  const hint = 'Bergy reads an array of objects, or objects one after another. Mend the record, or export it again.';
  return lineError('CORRUPT', line + countBreaks(text.slice(0, at)), `${problem}: ${found}`, hint);
}

/** It remembers where it is, so each reading of a file takes a new one. */
export function jsonCutter(): Cutter {
  let place: 'start' | 'sequence' | 'array' | 'end' = 'start';
  return (pending) => {
    const { text, last } = pending;
    const bounds: number[] = [];
    let end = 0;
    for (let at = past(BETWEEN, text, 0); at < text.length; at = past(BETWEEN, text, end)) {
      if (text[at] === '/' && !last) break;
      if (place === 'end') throw jsonError(pending, at, 'has more after the end of the array');
      if (place === 'start' ? text[at] === '[' : place === 'array' && text[at] === ']') {
        [place, end] = [place === 'start' ? 'array' : 'end', at + 1];
        continue;
      }
      if (place === 'start') place = 'sequence';
      const stop = valueEnd(text, at);
      if (stop < 0 && last) throw jsonError(pending, at, 'starts a record that never ends');
      if (stop < 0 || (stop === text.length && !last)) break;
      bounds.push(at, (end = stop));
    }
    if (last && place === 'array') throw jsonError(pending, bounds.at(-2) ?? 0, 'ends the file, and the array is open');
    return { end: last ? text.length : end, bounds };
  };
}

import { tokenMatcher } from 'chevrotain';
import { distance } from 'fastest-levenshtein';
import { BergyError, hasCode, toBergyError } from '../../spec/errors';
import { type Failure, listWords, type Outcome } from './grammar';
import { End, keywords, positionOf, respell, type Token, Word } from './tokens';

type Attempt = (tokens: Token[]) => Outcome<unknown>;

/** A misspelt keyword often passes for a name, so parsing stops this many tokens later at most. */
const REACH = 3;
const MAX_ATTEMPTS = 12;

function letters(word: string): string {
  return [...word].sort().join('');
}

/** How far a word is from a keyword, if it could be a slip for it. Letters out of order count as one slip. */
function slips(word: string, keyword: string): number | undefined {
  if (word.length < 3 || word === keyword || Math.abs(word.length - keyword.length) > 2) return undefined;
  const edits = distance(word, keyword);
  if (edits === 2 && letters(word) === letters(keyword)) return 1;
  return edits <= (keyword.length > 5 ? 2 : 1) ? edits : undefined;
}

/** The index of the token at which parsing stops, or Infinity if it does not. */
function progress(tokens: Token[], attempt: Attempt): number {
  try {
    const outcome = attempt(tokens);
    return 'failure' in outcome ? tokens.indexOf(outcome.failure.token) : Infinity;
  } catch (error) {
    if (hasCode(toBergyError(error), 'CANCELLED')) throw error;
    return hasCode(error, 'UNSUPPORTED') ? Infinity : 0;
  }
}

/** Tries keywords in place of the words around the failure, and keeps the one that lets parsing get furthest. */
function findTypo(tokens: Token[], stop: number, attempt: Attempt): { token: Token; keyword: string } | undefined {
  const repairs = [];
  for (let index = stop; index >= Math.max(0, stop - REACH); index--) {
    if (!tokenMatcher(tokens[index], Word)) continue;
    for (const keyword of keywords()) {
      const cost = slips(tokens[index].spelling!, keyword);
      if (cost !== undefined) repairs.push({ index, keyword, cost });
    }
  }
  let best;
  let furthest = stop + 1;
  for (const { index, keyword } of repairs.sort((a, b) => a.cost - b.cost).slice(0, MAX_ATTEMPTS)) {
    const reached = progress(tokens.with(index, respell({ ...tokens[index] }, keyword)), attempt);
    // A word that is a keyword already is less likely to be a slip.
    if (reached < Infinity && tokens[index].tokenType !== Word) continue;
    if (reached > furthest) [best, furthest] = [{ token: tokens[index], keyword }, reached];
    if (reached === Infinity) break;
  }
  return best;
}

function describe({ image, tokenType }: Token): string {
  if (tokenType === End) return 'the end of the statement';
  return quoteSign(image.length > 40 ? `${image.slice(0, 40)}…` : image);
}

/** Anything after the name in `CREATE CATALOG` may be part of a secret. */
function mayBeSecret(tokens: readonly Token[], token: Token): boolean {
  const start = tokens.findIndex(({ spelling }, i) => spelling === 'CATALOG' && tokens[i - 1]?.spelling === 'CREATE');
  return start >= 0 && tokens.indexOf(token) > start + 1 && token.tokenType !== End && !/^[(),=]$/.test(token.image);
}

function quoteSign(text: string): string {
  return /^[^\p{L}\d_'"`]{1,3}$/u.test(text) ? `"${text}"` : text;
}

function hintFor(tokens: readonly Token[], stop: number): string | undefined {
  const { image, spelling } = tokens[stop];
  const before = tokens[stop - 1]?.spelling;
  if (/^[‘’“”]$/.test(image)) return "Use straight quotes: '.";
  if (before === ',') return 'Is the comma before it one too many?';
  if (image === '-' && tokens[stop + 1].startOffset === tokens[stop].startOffset + 1) {
    return 'Put a name with a hyphen in backticks: `my-name`.';
  }
  if (before === 'AS' && /^['"]/.test(image)) return 'Quotes make a string. Put a name in backticks.';
  if (spelling === 'FETCH' || before === 'FETCH' || tokens[1]?.spelling === 'TOP') return 'Use LIMIT.';
  const unclosed = tokens.findLast((token) => token.spelling === '(' && token.span === undefined);
  if (unclosed) return `The "(" at line ${unclosed.startLine}, column ${unclosed.startColumn} is never closed.`;
  const startsStatement = /^(SELECT|INSERT|CREATE|ALTER|DROP|UPDATE|DELETE|MERGE|CALL|SHOW)$/.test(spelling ?? '');
  return startsStatement && tokens[stop].startColumn === 1 ? 'Is a semicolon missing before it?' : undefined;
}

export function syntaxError(tokens: Token[], { token, expected }: Failure, attempt: Attempt): BergyError {
  const stop = tokens.indexOf(token);
  const typo = findTypo(tokens, stop, attempt);
  const [found, wanted] = typo ? [typo.token, typo.keyword] : [token, listWords(expected.map(quoteSign))];
  const shown = mayBeSecret(tokens, found) ? 'something else' : describe(found);
  return new BergyError('SYNTAX', `Expected ${wanted} but found ${shown}.`, {
    position: positionOf(found),
    hint: typo ? `Did you mean ${typo.keyword}?` : hintFor(tokens, stop),
  });
}

// Gates for the places where one token does not tell a keyword from a name, or a query from an expression.
import { peek } from './grammar';
import { End, Name, type Token, Word } from './tokens';
import { tokenMatcher } from 'chevrotain';

export function wordSet(words: string): ReadonlySet<string | undefined> {
  return new Set(words.split(/\s+/));
}

const FOLLOWS_OPERAND = wordSet('AS IS IN AND OR LIKE BETWEEN FROM ASC DESC THEN ELSE END');
const PREFIXES = wordSet('( - + ~ !');
const RESERVED = wordSet('SELECT FROM WHERE HAVING AND OR WHEN THEN ELSE AS ON JOIN UNION');
const STARTS_QUERY = wordSet('WITH VALUES TABLE FROM');
const CONTINUES_QUERY = wordSet(') UNION INTERSECT EXCEPT MINUS ORDER SORT CLUSTER DISTRIBUTE LIMIT OFFSET');
const ONE_WORD_CLAUSES = wordSet('FROM WHERE HAVING QUALIFY WINDOW LIMIT OFFSET UNION INTERSECT EXCEPT MINUS');
const BY_CLAUSES = wordSet('GROUP ORDER SORT CLUSTER DISTRIBUTE');
const AFTER_RELATION = wordSet(
  'JOIN INNER CROSS LEFT RIGHT FULL SEMI ANTI NATURAL LATERAL ON USING SET WHEN SELECT INSERT PIVOT UNPIVOT TABLESAMPLE',
);

export function isName(token: Token): boolean {
  return tokenMatcher(token, Name);
}

export function isEnd(token: Token): boolean {
  return token.tokenType === End;
}

/** Whether the word at `distance` stands alone as an operand, to judge by what follows it. */
export function standsAlone(distance = 1): boolean {
  const next = peek(distance + 1);
  if (isEnd(next) || FOLLOWS_OPERAND.has(next.spelling)) return true;
  return next.spelling !== undefined && !tokenMatcher(next, Word) && !PREFIXES.has(next.spelling);
}

/** Spark would read `SELECT a, FROM t` as a column named `FROM`. It is a name here only if it can be nothing else. */
export function canBeName(): boolean {
  return !RESERVED.has(peek().spelling) || (standsAlone() && !isEnd(peek(2)));
}

/** Whether a query starts at `distance`. In `((SELECT 1) + 1)` none does, and in `((SELECT 1) LIMIT 1)` one does. */
export function startsQuery(distance = 1): boolean {
  for (let at = distance; ; at++) {
    const { spelling, span } = peek(at);
    if (spelling !== '(') return spelling === 'SELECT' || (STARTS_QUERY.has(spelling) && !standsAlone(at));
    if (span !== undefined && !CONTINUES_QUERY.has(peek(at + span + 1).spelling)) return false;
  }
}

export function startsSubquery(distance = 1): boolean {
  return peek(distance).spelling === '(' && startsQuery(distance + 1);
}

function startsClause(): boolean {
  const [word, next] = [peek().spelling, peek(2).spelling];
  if (BY_CLAUSES.has(word)) {
    return (
      !standsAlone() && next !== '(' && ![ONE_WORD_CLAUSES, BY_CLAUSES, AFTER_RELATION].some((set) => set.has(next))
    );
  }
  return word === 'LATERAL' ? next === 'VIEW' : ONE_WORD_CLAUSES.has(word);
}

/** Whether the next word is a column's alias, without `AS`. */
export function startsColumnAlias(): boolean {
  const [word, next] = [peek().spelling, peek(2).spelling];
  if (word === 'INSERT') return next !== 'INTO' && next !== 'OVERWRITE';
  if (word === 'FOR') return standsAlone();
  return !startsClause() || (word !== 'FROM' && (next === ',' || next === 'FROM'));
}

/** The same for a table's alias. */
export function startsTableAlias(): boolean {
  return !startsClause() && !AFTER_RELATION.has(peek().spelling);
}

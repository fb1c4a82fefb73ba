// Which tables a script needs, and which it makes for itself. The script may be half typed, so it is not parsed.
import { splitStatements } from '../../sql/split';
import { isName, syntaxOf, tableMentions, tokenize, type Token } from '../common/sql-tokens';

export interface Names {
  used: string[][];
  made: string[][];
  /** The catalogs that it creates. */
  catalogs: string[];
  hasUse: boolean;
}

const CREATE =
  /^(?:create (?:or replace )?(?:global |temp |temporary |external )*)(table|view|catalog) (?:if not exists )?/;

function nameAt(tokens: Token[], start: number): string[] {
  const parts: string[] = [];
  for (let at = start; isName(tokens[at]); at += 2) {
    parts.push(tokens[at].text);
    if (syntaxOf(tokens[at + 1]) !== '.') break;
  }
  return parts;
}

/** The names in the strings that follow some syntax, which `before` matches the end of. */
function quotedAfter(before: RegExp, tokens: Token[]): string[][] {
  const lead = (index: number): string =>
    tokens
      .slice(Math.max(0, index - 4), index)
      .map(syntaxOf)
      .join(' ');
  return tokens.flatMap(({ kind, text }, index) =>
    kind === 'string' && before.test(lead(index)) ? [nameAt(tokenize(text), 0)] : [],
  );
}

export function namesIn(script: string): Names {
  const names: Names = { used: [], made: [], catalogs: [], hasUse: false };
  for (const { start, end } of splitStatements(script)) {
    const tokens = tokenize(script.slice(start, end)).filter(({ kind }) => kind !== 'comment');
    const opening = tokens.slice(0, 12).map(syntaxOf).join(' ');
    const create = CREATE.exec(opening);
    if (create) {
      const name = nameAt(tokens, create[0].split(' ').length - 1);
      if (create[1] === 'catalog') names.catalogs.push(...name);
      else names.made.push(name);
    }
    if (/^call .*\b(register_table|snapshot) \(/.test(opening)) {
      names.made.push(...quotedAfter(/(register_table \(|snapshot \(  ?,|[(,] table = >)$/, tokens));
    }
    names.hasUse ||= opening.startsWith('use ');
    names.used.push(
      ...tableMentions(tokens).map(({ parts }) => parts),
      ...quotedAfter(/(\btable_\w+ \(|source_table = >)$/, tokens),
    );
  }
  return names;
}

import type { Position } from '../../spec/errors';
import type { ColumnPath } from '../ast/dml';
import type { TableName } from '../ast/query';
import {
  action,
  after,
  choice,
  expect,
  here,
  on,
  optional,
  otherwise,
  parenList,
  parens,
  peek,
  refuse,
  repeat,
  rule,
  sees,
  take,
} from './grammar';
import { isName, standsAlone } from './lookahead';
import { stringLiteral } from './strings';
import { Name, Text } from './tokens';

/** The text without its backticks, if it has them. */
export function unticked(text: string): string {
  return /^`.*`$/s.test(text) ? text.slice(1, -1).replaceAll('``', '`') : text;
}

export function identifier(): string {
  return unticked(take(Name).image);
}

export function identifierList(): string[] {
  return parenList(identifier);
}

const NAME_PART = /\s*(`(?:[^`]|``)*`|[\p{L}\d_]+)\s*(?:\.(?!$)|$)/guy;

/** `IDENTIFIER('db.t')`. */
function spelledName(at: Position): string[] {
  const text = parens(stringLiteral);
  return action(() => {
    const parts = [...text.matchAll(NAME_PART)];
    if (text === '' || parts.map((part) => part[0]).join('') !== text) refuse('SYNTAX', `'${text}' is not a name.`, at);
    return parts.map((part) => unticked(part[1]));
  });
}

export const dottedName = rule('dottedName', (): string[] =>
  choice(
    [
      on('IDENTIFIER', spelledName, () => sees('(', 2) && peek(3).tokenType === Text),
      otherwise(() => [identifier(), ...repeat(() => after('.', identifier, () => !sees('*', 2)))]),
    ],
    'a name',
  ),
);

export function columnPath(): ColumnPath {
  return { at: here(), parts: dottedName() };
}

export function tableName(): TableName {
  return { kind: 'table', at: here(), parts: dottedName() };
}

/** The optional word `TABLE` before a table's name, which may itself be `table`. */
export function optionalTableWord(): void {
  optional(
    () => expect('TABLE'),
    () => isName(peek(2)) && !standsAlone() && !['VALUES', 'SELECT'].includes(peek(2).spelling ?? ''),
  );
}

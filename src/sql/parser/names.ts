import type { ColumnPath } from '../ast/dml';
import type { TableName } from '../ast/query';
import { after, expect, here, optional, parenList, peek, repeat, rule, take } from './grammar';
import { isName, standsAlone } from './lookahead';
import { Name, QuotedName } from './tokens';

export function identifier(): string {
  const { image, tokenType } = take(Name);
  return tokenType === QuotedName ? image.slice(1, -1).replaceAll('``', '`') : image;
}

export function identifierList(): string[] {
  return parenList(identifier);
}

export const dottedName = rule('dottedName', (): string[] => [
  identifier(),
  ...repeat(() => after('.', identifier, () => peek(2).spelling !== '*')),
]);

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

import type { Position } from '../../spec/errors';
import type { Expr } from '../ast/expression';
import type { Pivot, Relation, Unpivot } from '../ast/query';
import { namedExpression } from './expressions';
import {
  accept,
  choice,
  expect,
  here,
  list,
  meanings,
  optional,
  optionalChoice,
  otherwise,
  parenList,
  parens,
} from './grammar';
import { dottedName, identifier } from './names';

/** `a`, or `(a, b)`. */
function oneOrSeveral<T>(item: () => T): T[] {
  return choice([otherwise(() => [item()]), otherwise(() => parenList(item))], 'a name');
}

function column(): Expr {
  return { kind: 'name', at: here(), parts: dottedName() };
}

export function pivot(at: Position, input: Relation): Pivot {
  return parens(() => {
    const aggregates = list(namedExpression);
    expect('FOR');
    const columns = oneOrSeveral(column);
    expect('IN');
    return { kind: 'pivot', at, input, aggregates, columns, values: parenList(namedExpression) };
  });
}

function unpivotSet(): Unpivot['sets'][number] {
  const columns = oneOrSeveral(column);
  const alias = optional(() => {
    accept('AS');
    return identifier();
  });
  return { columns, alias };
}

export function unpivot(at: Position, input: Relation): Unpivot {
  const includeNulls = optionalChoice(meanings({ 'INCLUDE NULLS': true, 'EXCLUDE NULLS': false })) === true;
  return parens(() => {
    const valueColumns = oneOrSeveral(identifier);
    expect('FOR');
    const nameColumn = identifier();
    expect('IN');
    return { kind: 'unpivot', at, input, includeNulls, valueColumns, nameColumn, sets: parenList(unpivotSet) };
  });
}

import type { Expr } from '../ast/expression';
import type { GroupingElement, Relation, Select } from '../ast/query';
import { distinctOrAll } from './calls';
import { expression, namedExpression } from './expressions';
import {
  action,
  after,
  choice,
  expect,
  here,
  list,
  on,
  optional,
  optionalChoice,
  otherwise,
  parenList,
  peek,
  refuse,
  repeat,
  rule,
  sees,
} from './grammar';
import { isEnd, standsAlone } from './lookahead';
import { identifier } from './names';
import { fromClause, lateralView } from './relations';
import { windowSpec } from './windows';

export function selectAll(from: Relation): Select {
  const { at } = from;
  return {
    kind: 'select',
    at,
    distinct: false,
    items: [{ kind: 'star', at, qualifier: [], except: [] }],
    from,
    windows: [],
  };
}

/** `()`, `(a, b)` or `a`. */
function groupingSet(): readonly Expr[] {
  const set = (): readonly Expr[] => {
    const expr = expression();
    return expr.kind === 'row' ? expr.items : [expr];
  };
  return choice([on('( )', () => []), otherwise(set)], 'an expression');
}

function groupingSets(): GroupingElement {
  return { kind: 'sets', sets: parenList(nestedElement) };
}

function element(plain: () => readonly Expr[]): GroupingElement {
  const hasItems = (): boolean => sees('(', 2);
  return choice<GroupingElement>(
    [
      on('ROLLUP', () => ({ kind: 'rollup', items: parenList(groupingSet) }), hasItems),
      on('CUBE', () => ({ kind: 'cube', items: parenList(groupingSet) }), hasItems),
      on('GROUPING SETS', groupingSets),
      otherwise(() => ({ kind: 'exprs', exprs: plain() })),
    ],
    'an expression',
  );
}

const nestedElement = rule('groupingElement', (): GroupingElement => element(groupingSet));

function groupingElements(): GroupingElement[] {
  const [at, elements] = [here(), list(() => element(() => [expression()]))];
  const plain = (clause: string): (readonly Expr[])[] =>
    elements.map((each) =>
      each.kind === 'exprs' ? each.exprs : refuse('SYNTAX', `${clause} takes plain expressions.`, at),
    );
  const over = (kind: 'rollup' | 'cube'): GroupingElement =>
    action(() => ({ kind, items: plain(`WITH ${kind.toUpperCase()}`) }));
  const whole = optionalChoice([
    on('WITH ROLLUP', () => over('rollup')),
    on('WITH CUBE', () => over('cube')),
    on('GROUPING SETS', () => ({ ...groupingSets(), keys: action(() => plain('GROUPING SETS').flat()) })),
  ]);
  return whole ? [whole] : elements;
}

function groupBy(): Select['groupBy'] {
  const isAll = (): boolean => isEnd(peek(2)) || sees(')', 2) || (!standsAlone() && !sees('(', 2));
  return choice<Select['groupBy']>([on('ALL', () => 'all', isAll), otherwise(groupingElements)], 'an expression');
}

export const windowClause = rule('windowClause', (): Select['windows'] => {
  expect('WINDOW');
  return list(() => {
    const name = identifier();
    expect('AS');
    return { name, spec: windowSpec() };
  });
});

export const selectClauses = rule('select', (): Select => {
  const at = here();
  expect('SELECT');
  const distinct = distinctOrAll();
  const items = list(namedExpression);
  let from = after('FROM', fromClause);
  repeat(() => after('LATERAL VIEW', () => (from = lateralView(from))));
  const where = after('WHERE', expression);
  const grouping = after('GROUP BY', groupBy);
  const having = after('HAVING', expression);
  const windows = optional(windowClause) ?? [];
  const qualify = after('QUALIFY', expression);
  return { kind: 'select', at, distinct, items, from, where, groupBy: grouping, having, qualify, windows };
});

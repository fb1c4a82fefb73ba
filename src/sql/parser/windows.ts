import type { Expr, FrameBound, SortItem, WindowSpec } from '../ast/expression';
import { expression, sortItems, valueExpression } from './expressions';
import {
  choice,
  expect,
  list,
  meanings,
  on,
  optional,
  optionalChoice,
  otherwise,
  parens,
  peek,
  rule,
  sees,
  when,
} from './grammar';
import { isName } from './lookahead';
import { identifier } from './names';

function frameBound(): FrameBound {
  return choice<FrameBound>(
    [
      ...meanings<FrameBound>({
        'UNBOUNDED PRECEDING': { kind: 'unbounded-preceding' },
        'UNBOUNDED FOLLOWING': { kind: 'unbounded-following' },
        'CURRENT ROW': { kind: 'current-row' },
      }),
      otherwise(() => ({
        offset: valueExpression(),
        kind: choice(meanings({ PRECEDING: 'preceding', FOLLOWING: 'following' })),
      })),
    ],
    'a bound such as 1 PRECEDING',
  );
}

function frame(): WindowSpec['frame'] {
  const unit = choice(meanings({ ROWS: 'rows', RANGE: 'range' }));
  return choice<WindowSpec['frame']>([
    on('BETWEEN', () => {
      const start = frameBound();
      expect('AND');
      return { unit, start, end: frameBound() };
    }),
    otherwise(() => ({ unit, start: frameBound(), end: { kind: 'current-row' } })),
  ]);
}

function definition(): WindowSpec {
  const keys = (): Expr[] => list(expression);
  const partitionBy = optionalChoice([on('PARTITION BY', keys), on('DISTRIBUTE BY', keys), on('CLUSTER BY', keys)]);
  const orderBy = optionalChoice<SortItem[]>([on('ORDER BY', sortItems), on('SORT BY', sortItems)]);
  return { partitionBy: partitionBy ?? [], orderBy: orderBy ?? [], frame: optional(frame) };
}

/** A window, or the name of one. */
export const windowSpec = rule('windowSpec', (): WindowSpec | string =>
  choice<WindowSpec | string>(
    [
      otherwise(identifier),
      when(
        () => isName(peek(2)) && sees(')', 3),
        () => parens(identifier),
      ),
      otherwise(() => parens(definition)),
    ],
    'a window',
  ),
);

import { cast } from '../../exec/plan/build';
import { ONE_ROW, project, type Plan } from '../../exec/plan/plan';
import { attribute, type ScalarOf } from '../../exec/plan/scalar';
import { FLOAT } from '../../exec/types';
import { batchOfRows } from '../../formats/columns/batch';
import type { Values } from '../ast/query';
import type { Environment } from './context';
import { analysisError, at } from './errors';
import { analyseExpr } from './expression';
import { unqualified, type Bound } from './scope';
import { commonTypeOf } from './typing';

export function analyseValues({ rows: written }: Values, env: Environment): Bound {
  const place = { env, clause: 'VALUES', columns: [] };
  const width = written[0].length;
  const rows = written.map((row) =>
    at(row[0], () => {
      if (row.length !== width) throw analysisError(`This row has ${row.length} values, but the first has ${width}.`);
      return row.map((expr) => analyseExpr(expr, place));
    }),
  );
  const columns = written[0].map((expr, i) => {
    const types = [...new Set(rows.map((row) => row[i].type))];
    const common = commonTypeOf(types, `Column ${i + 1} of VALUES`, false);
    // Only here do a float and an integer meet in a float.
    const type =
      common.kind === 'double' && !types.some(({ kind }) => kind === 'double' || kind === 'decimal') ? FLOAT : common;
    return unqualified(expr.kind === 'alias' ? expr.names[0] : `col${i + 1}`, attribute(type));
  });
  const output = columns.map((each) => each.attribute);
  const typed = rows.map((row) => row.map((value, i) => cast(value, output[i].type)));
  if (typed.every((row): row is ScalarOf<'literal'>[] => row.every((value) => value.kind === 'literal'))) {
    const batch = batchOfRows(
      typed.map((row) => row.map((each) => each.value)),
      width,
    );
    return { plan: { kind: 'batch', batch, output }, columns };
  }
  const inputs = typed.map((row): Plan =>
    project(
      ONE_ROW,
      row.map((expr) => ({ attribute: attribute(expr.type), expr })),
    ),
  );
  return { plan: { kind: 'union', inputs, output }, columns };
}

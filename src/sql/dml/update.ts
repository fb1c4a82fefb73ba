import type { Stream } from '../../exec/operators/stream';
import { filter, TRUE } from '../../exec/plan/build';
import { project } from '../../exec/plan/plan';
import { plural } from '../../spec/amounts';
import { analyseCondition } from '../analyse/expression';
import type { Update } from '../ast/dml';
import type { StatementContext, StatementResult } from '../context';
import { done } from '../result';
import { withWrite } from '../tables';
import { applyAssignments, rowItems } from './assign';
import { RowChanger } from './row-change';

export async function runUpdate(statement: Update, context: StatementContext): Promise<StatementResult> {
  let count = 0;
  async function* counted(rows: Stream): Stream {
    for await (const batch of rows) {
      count += batch.length;
      yield batch;
    }
  }
  await withWrite(statement.table.parts, statement.table.at, context, async (target) => {
    const changer = await RowChanger.open(statement, target, context);
    const {
      env,
      bound: { plan, columns },
    } = changer;
    const { fields } = target.schema;
    const condition = statement.where ? analyseCondition(statement.where, { env, clause: 'WHERE', columns }) : TRUE;
    const values = applyAssignments(statement.assignments, fields, columns, changer.oldValue, {
      env,
      clause: 'SET',
      columns,
    });
    const changes = project(filter(plan, [condition]), [
      ...changer.rowId,
      ...rowItems(fields, values),
      ...changer.lineage,
    ]);
    return changer.write('update', counted(changer.removing(changer.planner.stream(changes))), condition);
  });
  return done(`Updated ${plural(count, 'row')}.`);
}

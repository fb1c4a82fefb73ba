import { canDeleteByFilter, deleteByFilter } from '../../commit/actions/delete-by-filter';
import { filter, TRUE } from '../../exec/plan/build';
import { project } from '../../exec/plan/plan';
import { plural } from '../../spec/amounts';
import { analyseCondition } from '../analyse/expression';
import type { Delete } from '../ast/dml';
import type { StatementContext, StatementResult } from '../context';
import { done } from '../result';
import { withWrite } from '../tables';
import { RowChanger } from './row-change';

export async function runDelete(statement: Delete, context: StatementContext): Promise<StatementResult> {
  let message = 'Deleted by metadata alone: no data file was read or written.';
  await withWrite(statement.table.parts, statement.table.at, context, async (target) => {
    const changer = await RowChanger.open(statement, target, context);
    const { env, bound } = changer;
    const condition = statement.where
      ? analyseCondition(statement.where, { env, clause: 'WHERE', columns: bound.columns })
      : TRUE;
    const { table, branch, wapId } = target;
    const pushed = changer.filterOf(condition);
    if (pushed.filter.op === 'false') {
      message = `Deleted ${plural(0, 'row')}.`;
      return undefined;
    }
    if (pushed.exact && (await canDeleteByFilter(table, pushed.filter, context.job, branch))) {
      return deleteByFilter(pushed.filter, { branch, wapId });
    }
    let count = 0;
    for await (const batch of changer.removing(
      changer.planner.stream(project(filter(bound.plan, [condition]), changer.rowId)),
    )) {
      count += batch.length;
    }
    message = `Deleted ${plural(count, 'row')}.`;
    return changer.write('delete', [], condition);
  });
  return done(message);
}

import type { Table } from '../../catalog/table';
import { BergyError } from '../../spec/errors';
import type { Expr } from '../ast/expression';
import type { Truncate } from '../ast/statement';
import type { StatementContext, StatementResult } from '../context';
import { runDelete } from '../dml/delete';
import { resolveWrite } from '../tables';
import { partitionTerms } from './terms';

function checkIdentityColumns(partitions: Truncate['partitions'], table: Table): void {
  const identities = partitionTerms(table.metadata).filter((term) => term.transform.kind === 'identity');
  const columns = identities.map((term) => term.column.join('.'));
  for (const { column, test } of partitions.flat()) {
    if (columns.some((each) => each.toLowerCase() === column.toLowerCase())) continue;
    const those = columns.length > 0 ? `PARTITION can name ${columns.join(', ')}. ` : '';
    throw new BergyError('ANALYSIS', `The table is not partitioned by the value of ${column}.`, {
      hint: `${those}DELETE FROM … WHERE takes any condition.`,
      position: test.at,
    });
  }
}

function joined(kind: 'and' | 'or', operands: readonly Expr[]): Expr | undefined {
  return operands.length > 1 ? { kind, at: operands[0].at, operands } : operands[0];
}

/** Undefined for every row. */
export function partitionCondition({ partitions }: Truncate, table: Table): Expr | undefined {
  checkIdentityColumns(partitions, table);
  return joined(
    'or',
    partitions.map((tests) =>
      joined(
        'and',
        tests.map(({ test }) => test),
      )!,
    ),
  );
}

export async function runTruncate(statement: Truncate, context: StatementContext): Promise<StatementResult> {
  const { at, table } = statement;
  const where = partitionCondition(statement, (await resolveWrite(table.parts, table.at, context)).table);
  return runDelete({ kind: 'delete', at, ctes: [], recursive: false, table, where }, context);
}

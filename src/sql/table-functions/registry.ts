import { BergyError, hasCode } from '../../spec/errors';
import type { Call, Expr } from '../ast/expression';
import type { StatementContext } from '../context';
import type { FileRows } from '../import/read-file';
import { partsOf } from '../names';
import { existingTable } from '../procedures/define';
import { located, type ReadTarget } from '../tables';
import { headOf } from '../versions';
import type { Constant, TableFunction } from './define';
import { tableAppends } from './table-appends';
import { tableDiff } from './table-diff';

export const TABLE_FUNCTIONS: ReadonlyMap<string, TableFunction> = new Map([
  ['table_appends', tableAppends],
  ['table_diff', tableDiff],
]);

/** Like a procedure, it may be qualified by `system`. */
function tableFunctionOf({ name }: Call): TableFunction | undefined {
  return (name.at(-2) ?? 'system') === 'system' ? TABLE_FUNCTIONS.get(name[name.length - 1]) : undefined;
}

export function isTableFunction(call: Call): boolean {
  return call.name.join('.') === 'read_file' || tableFunctionOf(call) !== undefined;
}

export function openTableFunction(
  call: Call,
  evaluate: (expr: Expr) => Constant,
  context: StatementContext,
): Promise<ReadTarget | FileRows> {
  const ofTable = tableFunctionOf(call);
  if (!ofTable)
    return located(call.at, async () =>
      (await import('../import/read-file')).readFile(
        call.args.map((arg) => evaluate(arg)),
        context,
      ),
    );
  const { parameters, open } = ofTable;
  const name = call.name[call.name.length - 1];
  const hint = `Write ${name}(${["'db.t'", ...parameters].join(', ')}), with names in single quotes.`;
  const constant = (expr: Expr): Constant => {
    try {
      return evaluate(expr);
    } catch (cause) {
      if (!hasCode(cause, 'ANALYSIS')) throw cause;
      throw new BergyError('ANALYSIS', `The arguments of ${name} must be constants. ${cause.message}`, {
        hint,
        position: expr.at,
        cause,
      });
    }
  };
  return located(call.at, async () => {
    if (call.args.length !== parameters.length + 1) {
      throw new BergyError('ANALYSIS', `${name} takes ${parameters.length + 1} arguments, not ${call.args.length}.`, {
        hint,
      });
    }
    const [{ value }, ...args] = call.args.map(constant);
    if (typeof value !== 'string')
      throw new BergyError('ANALYSIS', `The first argument of ${name} must be a table's name.`, { hint });
    const { catalog, table } = await existingTable.read(value, context);
    return {
      catalog,
      table,
      ...headOf(table),
      qualifier: partsOf(catalog, table.identifier),
      ...open(table, args),
    };
  });
}

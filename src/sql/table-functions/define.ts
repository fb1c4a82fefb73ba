// A function in FROM that reads one table: `name('db.t', …)`, with constant arguments.
import type { Table } from '../../catalog/table';
import { typeName, type DataType } from '../../exec/types';
import { BergyError } from '../../spec/errors';
import type { Value } from '../../spec/values';
import type { ReadTarget } from '../tables';
import { requireSnapshot, versionNamed, versionOfSnapshot, type Version } from '../versions';

export interface Constant {
  readonly type: DataType;
  readonly value: Value;
}

export interface TableFunction {
  /** The names of the arguments after the table's, for errors. */
  readonly parameters: readonly string[];
  /** Gets one argument for each parameter, and reads nothing until its rows are asked for. */
  open(table: Table, args: readonly Constant[]): Pick<ReadTarget, 'computed' | 'appends' | 'snapshot'>;
}

/** A number is a snapshot's id. A text is what `VERSION AS OF` takes. */
export function versionArgument(table: Table, parameter: string, { type, value }: Constant): Version {
  if (typeof value === 'string') return versionNamed(table, value);
  const isWhole = ['byte', 'short', 'int', 'long'].includes(type.kind) || (type.kind === 'decimal' && type.scale === 0);
  if (isWhole && value !== null)
    return versionOfSnapshot(table, requireSnapshot(table, BigInt(value as number | bigint)));
  const given = value === null ? 'null' : `of type ${typeName(type)}`;
  throw new BergyError(
    'ANALYSIS',
    `The argument ${parameter} must be a snapshot id or a ref's name, but it is ${given}.`,
    {
      hint: "Write an id as a number, and a branch or a tag in single quotes: 'main'.",
    },
  );
}

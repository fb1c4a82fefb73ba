// What a procedure is, and the kinds of parameter that it can have.
import type { Catalog } from '../../catalog/catalog';
import { BOOLEAN, type DataType, INT, listOf, LONG, mapOf, STRING, TIMESTAMP } from '../../exec/types';
import { BergyError, hasCode } from '../../spec/errors';
import { quoteParts } from '../../spec/quote';
import { floorDiv } from '../../spec/text';
import type { Value } from '../../spec/values';
import type { StatementContext, StatementResult } from '../context';
import { findCatalog, tableAddress, type TableAddress, tableKey } from '../names';
import { parseName } from '../parser/parse';
import { type NamedTable, resolveTable } from '../tables';

export interface CallContext extends StatementContext {
  /** The catalog that the call names, if it names one. */
  readonly catalog?: Catalog;
}

export interface Parameter<T> {
  readonly type: DataType;
  readonly optional?: boolean;
  /** Gets a value of `type` that is not null. */
  read(value: Value, context: CallContext): T | Promise<T>;
  /** Text to pass for the same argument, where the given text depends on the session's current namespace. */
  inFull?(read: T): string;
}

export interface Procedure {
  /** In positional order. */
  readonly parameters: Readonly<Record<string, Parameter<unknown>>>;
  run(args: Record<string, unknown>, context: StatementContext): Promise<StatementResult>;
}

export function procedure<Args extends Record<string, unknown>>(
  parameters: { readonly [Name in keyof Args]: Parameter<Args[Name]> },
  run: (args: Args, context: StatementContext) => Promise<StatementResult>,
): Procedure {
  return { parameters, run };
}

export function optional<T>(parameter: Parameter<T>): Parameter<T | undefined> {
  return { ...parameter, optional: true };
}

export const text: Parameter<string> = { type: STRING, read: (value) => value as string };
export const bigint: Parameter<bigint> = { type: LONG, read: (value) => value as bigint };
export const int: Parameter<number> = { type: INT, read: (value) => value as number };
export const boolean: Parameter<boolean> = { type: BOOLEAN, read: (value) => value as boolean };
export const timestampMs: Parameter<number> = {
  type: TIMESTAMP,
  read: (value) => Number(floorDiv(value as bigint, 1000n)),
};

/** `name` is the parameter's, for the error. */
export function positiveInt(name: string): Parameter<number> {
  return {
    type: INT,
    read(value) {
      if ((value as number) < 1) throw new BergyError('ANALYSIS', `The argument ${name} must be above 0.`);
      return value as number;
    },
  };
}

function arrayOf<T extends Value>(element: DataType): Parameter<T[]> {
  return {
    type: listOf(element),
    read(value) {
      if ((value as Value[]).includes(null)) throw new BergyError('ANALYSIS', 'This array cannot hold a null.');
      return value as T[];
    },
  };
}

export const textArray: Parameter<string[]> = arrayOf(STRING);
export const bigintArray: Parameter<bigint[]> = arrayOf(LONG);

export const textMap: Parameter<Map<string, string>> = {
  type: mapOf(STRING, STRING),
  read(value) {
    const pairs = value as [string, string | null][];
    const empty = pairs.find((pair) => pair[1] === null);
    if (empty) throw new BergyError('ANALYSIS', `The value for '${empty[0]}' is null.`);
    return new Map(pairs as [string, string][]);
  },
};

export function nameParts(name: string, { catalog, state }: CallContext, anyCatalog = false): string[] {
  let parts: string[];
  try {
    parts = parseName(name);
  } catch (cause) {
    const hint = "Write it like 'db.trips', with backticks around a part that is not a plain word.";
    throw new BergyError('ANALYSIS', `'${name}' is not a table's name.`, { hint, cause });
  }
  const named = parts.length > 1 ? findCatalog(parts[0], state) : undefined;
  if (catalog && named && named !== catalog && !anyCatalog) {
    throw new BergyError('ANALYSIS', `A procedure of catalog ${catalog.name} cannot act on a table of ${named.name}.`);
  }
  return catalog && !named ? [catalog.name, ...parts] : parts;
}

export function nameInFull({ catalog, table }: NamedTable): string {
  return tableKey(catalog, table.identifier);
}

export const existingTable: Parameter<NamedTable> = {
  type: STRING,
  read: (value, context) => resolveTable(nameParts(value as string, context), context),
  inFull: nameInFull,
};

/** A table, or `t.branch_b` for one of its branches. */
export const tableOrBranch: Parameter<NamedTable & { readonly branch?: string }> = {
  type: STRING,
  async read(value, context) {
    const parts = nameParts(value as string, context);
    try {
      return await resolveTable(parts, context);
    } catch (error) {
      const branch = /^branch_(.+)/s.exec(parts[parts.length - 1])?.[1];
      if (branch === undefined || !hasCode(error, 'ANALYSIS')) throw error;
      return { ...(await resolveTable(parts.slice(0, -1), context)), branch };
    }
  },
  inFull: (named) =>
    nameInFull(named) + (named.branch === undefined ? '' : `.${quoteParts([`branch_${named.branch}`])}`),
};

export const tableOfAnyCatalog: Parameter<NamedTable> = {
  type: STRING,
  read: (value, context) => resolveTable(nameParts(value as string, context, true), context),
  inFull: nameInFull,
};

export const newTable: Parameter<TableAddress> = {
  type: STRING,
  read: (value, context) => tableAddress(nameParts(value as string, context), context.state),
  inFull: ({ catalog, identifier }) => tableKey(catalog, identifier),
};

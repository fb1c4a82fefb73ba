// The pieces that `CREATE` and `ALTER` share: columns, transforms, orders and properties.
import type { Position } from '../../spec/errors';
import type { Properties, Transform } from '../../spec/model';
import { didYouMean } from '../../spec/suggest';
import type { ColumnDefinition, ColumnOptions, SortTerm, Term } from '../ast/ddl';
import { expression, ordering } from './expressions';
import {
  accept,
  action,
  choice,
  here,
  list,
  on,
  optional,
  optionalChoice,
  otherwise,
  parenList,
  refuse,
  repeat,
  rule,
  sees,
  unsupported,
} from './grammar';
import { dottedName, identifier } from './names';
import { intLiteral, numberText } from './numbers';
import { singleString, stringLiteral } from './strings';
import { declaredType } from './types';

export const columnOptions = rule('columnOptions', (): ColumnOptions => {
  const options = repeat(() =>
    optionalChoice<Partial<ColumnOptions>>([
      on('NOT NULL', () => ({ required: true })),
      on('NULL', () => ({})),
      on('COMMENT', () => ({ comment: stringLiteral() })),
      on('DEFAULT', () => ({ default: expression() })),
      on('GENERATED', (at) => unsupported('generated columns', at)),
    ]),
  );
  return Object.assign({ required: false }, ...options) as ColumnOptions;
});

export function columnDefinition(): ColumnDefinition {
  return { at: here(), name: identifier(), type: declaredType(), ...columnOptions() };
}

const TRANSFORMS = new Map<string, Exclude<Transform['kind'], 'unknown'>>(
  Object.entries({
    identity: 'identity',
    year: 'year',
    years: 'year',
    month: 'month',
    months: 'month',
    day: 'day',
    days: 'day',
    date: 'day',
    hour: 'hour',
    hours: 'hour',
    date_hour: 'hour',
    bucket: 'bucket',
    truncate: 'truncate',
    void: 'void',
  } as const),
);

function applied(name: string, args: readonly (number | string[])[], at: Position): Term {
  const kind = TRANSFORMS.get(name.toLowerCase());
  if (!kind) {
    const hint = didYouMean(name, TRANSFORMS.keys()) ?? 'There are year, month, day, hour, bucket and truncate.';
    refuse('ANALYSIS', `There is no transform named ${name}.`, at, hint);
  }
  const columns = args.filter((arg) => typeof arg !== 'number');
  const [size] = args.filter((arg) => typeof arg === 'number');
  const sized = kind === 'bucket' || kind === 'truncate';
  if (columns.length !== 1 || args.length !== (sized ? 2 : 1)) {
    const [takes, example] = sized ? ['a number and a column', '16, id'] : ['one column', 'ts'];
    refuse('ANALYSIS', `The transform ${name} takes ${takes}.`, at, `Write it like ${name}(${example}).`);
  }
  if (!sized) return { at, column: columns[0], transform: { kind } };
  if (size < 1) refuse('ANALYSIS', `The number in ${name} must be at least 1, not ${size}.`, at);
  return { at, column: columns[0], transform: kind === 'bucket' ? { kind, count: size } : { kind, width: size } };
}

export const term = rule('term', (): Term => {
  const [at, parts] = [here(), dottedName()];
  const argument = (): number | string[] =>
    choice<number | string[]>([otherwise(intLiteral), otherwise(dottedName)], 'a column or a number');
  const args = optional(() => parenList(argument));
  return action(() =>
    args ? applied(parts.join('.'), args, at) : { at, column: parts, transform: { kind: 'identity' } },
  );
});

function sortTerm(): SortTerm {
  const [sorted, { descending, nullsFirst = !descending }] = [term(), ordering()];
  return { ...sorted, direction: descending ? 'desc' : 'asc', nullOrder: nullsFirst ? 'nulls-first' : 'nulls-last' };
}

export const sortOrder = rule('sortOrder', (): SortTerm[] =>
  choice([otherwise(() => parenList(sortTerm)), otherwise(() => list(sortTerm))], 'a column'),
);

/** The `sort_order` of a rewrite. `zOrder` is the columns of its `zorder(…)` terms. */
export interface RewriteOrder {
  readonly terms: readonly SortTerm[];
  readonly zOrder: readonly string[][];
}

function rewriteTerm(): RewriteOrder {
  const zOrder = (): RewriteOrder => {
    const columns = parenList(dottedName);
    // Spark takes a direction here, and ignores it.
    ordering();
    return { terms: [], zOrder: columns };
  };
  return choice(
    [on('ZORDER', zOrder, () => sees('(', 2)), otherwise(() => ({ terms: [sortTerm()], zOrder: [] }))],
    'a column',
  );
}

export function rewriteOrder(): RewriteOrder {
  const parts = choice([otherwise(() => parenList(rewriteTerm)), otherwise(() => list(rewriteTerm))], 'a column');
  return action(() => ({ terms: parts.flatMap((part) => part.terms), zOrder: parts.flatMap((part) => part.zOrder) }));
}

export function propertyKey(): string {
  const dotted = (): string => list(identifier, '.').join('.');
  return choice([otherwise(singleString), otherwise(dotted)], "a property's name in quotes");
}

function property(): { at: Position; key: string; value: string } {
  const [at, key] = [here(), propertyKey()];
  accept('=');
  const value = choice(
    [otherwise(stringLiteral), otherwise(numberText), on('TRUE', () => 'true'), on('FALSE', () => 'false')],
    'a value in quotes',
  );
  return { at, key, value };
}

export const propertyList = rule('propertyList', (): Properties => {
  const pairs = parenList(property);
  return action(() => {
    const properties = new Map<string, string>();
    for (const { at, key, value } of pairs) {
      if (properties.has(key)) refuse('SYNTAX', `The property ${key} is given twice.`, at);
      properties.set(key, value);
    }
    return properties;
  });
});

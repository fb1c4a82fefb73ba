import { formatNamed } from '../../formats/registry';
import type { Position } from '../../spec/errors';
import type { Properties } from '../../spec/model';
import type { ColumnDefinition, SortTerm, TableDefinition, Term } from '../ast/ddl';
import type { ColumnPath } from '../ast/dml';
import type { Statement } from '../ast/statement';
import { columnDefinition, propertyList, sortOrder, term } from './definitions';
import {
  accept,
  action,
  after,
  type Alternative,
  choice,
  expect,
  here,
  lacking,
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
  unsupported,
  when,
} from './grammar';
import { isName, startsSubquery } from './lookahead';
import { columnPath, identifier, tableName } from './names';
import { intLiteral } from './numbers';
import { query } from './queries';
import { stringLiteral } from './strings';

/** What one clause adds to the definition. */
interface Part {
  readonly columns?: readonly ColumnDefinition[];
  readonly partitionBy?: readonly Term[];
  readonly sortBy?: readonly SortTerm[];
  readonly identifierFields?: readonly ColumnPath[];
  readonly properties?: Properties;
  readonly location?: string;
  readonly hive?: boolean;
  readonly usingHive?: boolean;
}

interface Clause extends Part {
  readonly at: Position;
  readonly name: string;
}

function primaryKey(): Part {
  const identifierFields = parenList(columnPath);
  accept('NOT ENFORCED');
  return { identifierFields };
}

function columnElement(): Part {
  const column = columnDefinition();
  const key = after('PRIMARY KEY', () => {
    accept('NOT ENFORCED');
    return [{ at: column.at, parts: [column.name] }];
  });
  return { columns: [column], identifierFields: key };
}

function element(): Part {
  return choice<Part>([on('PRIMARY KEY', primaryKey), otherwise(columnElement)], 'a column');
}

/** Hive's `c type` adds a column, and partitions by it. */
function partitionElement(): Part {
  const typed = (): Part => {
    const column = columnDefinition();
    return {
      columns: [column],
      partitionBy: [{ at: column.at, column: [column.name], transform: { kind: 'identity' } }],
    };
  };
  return choice([when(() => isName(peek(2)), typed), otherwise(() => ({ partitionBy: [term()] }))], 'a column');
}

function combine(parts: readonly Part[]): Required<Omit<Part, 'location'>> & Part {
  return action(() => ({
    columns: parts.flatMap((part) => part.columns ?? []),
    partitionBy: parts.flatMap((part) => part.partitionBy ?? []),
    sortBy: parts.flatMap((part) => part.sortBy ?? []),
    identifierFields: parts.flatMap((part) => part.identifierFields ?? []),
    properties: new Map(parts.flatMap((part) => [...(part.properties ?? [])])),
    location: parts.findLast((part) => part.location !== undefined)?.location,
    hive: parts.some((part) => part.hive),
    usingHive: parts.some((part) => part.usingHive),
  }));
}

function buckets(at: Position): Part {
  const columns = parenList(columnPath);
  expect('INTO');
  const count = intLiteral();
  expect('BUCKETS');
  return action(() => {
    if (columns.length > 1 || count < 1) refuse('ANALYSIS', 'Iceberg spreads one column over at least one bucket.', at);
    return { partitionBy: [{ at, column: columns[0].parts, transform: { kind: 'bucket', count } }] };
  });
}

function format(hive: boolean): Part {
  const [at, written] = [here(), choice([otherwise(identifier), otherwise(stringLiteral)], 'ICEBERG')];
  return action(() => {
    const name = written.toLowerCase();
    if (name === 'iceberg' || name.endsWith('.hiveicebergstoragehandler')) return { hive };
    if (name === 'hive' && !hive) return { usingHive: true };
    if (formatNamed(name)) return { properties: new Map([['write.format.default', name]]) };
    return unsupported(`tables stored as ${written}`, at, 'Write USING iceberg, or USING hive.');
  });
}

function clause(name: string, parse: (at: Position) => Part): Alternative<Clause> {
  return on(name, (at) => ({ at, name, ...parse(at) }));
}

const clauses = rule('tableClauses', (): Clause[] =>
  repeat(() =>
    optionalChoice<Clause>([
      clause('USING', () => format(false)),
      clause('STORED BY', () => format(true)),
      clause('STORED AS', () => format(true)),
      clause('PARTITIONED BY SPEC', () => ({ partitionBy: parenList(term) })),
      clause('PARTITIONED BY', () => combine(parenList(partitionElement))),
      clause('CLUSTERED BY', buckets),
      clause('WRITE ORDERED BY', () => ({ sortBy: sortOrder() })),
      clause('WRITE LOCALLY ORDERED BY', () => ({ sortBy: sortOrder() })),
      clause('SORT BY', () => ({ sortBy: sortOrder() })),
      clause('LOCATION', () => ({ location: stringLiteral() })),
      clause('COMMENT', () => ({ properties: new Map([['comment', stringLiteral()]]) })),
      clause('TBLPROPERTIES', () => ({ properties: propertyList() })),
      clause('OPTIONS', () => ({ properties: propertyList() })),
      lacking('CLUSTER BY', 'CLUSTER BY on a table', 'Use ALTER TABLE … WRITE ORDERED BY.'),
      lacking('ROW FORMAT'),
    ]),
  ),
);

function checkOnce(given: readonly Clause[]): void {
  given.forEach(({ name, at }, index) => {
    if (given.findIndex((other) => other.name === name) < index) refuse('SYNTAX', `${name} is given twice.`, at);
  });
}

/** What follows the word `TABLE`. */
export function tableDefinition(at: Position, verb: TableDefinition['mode']): Statement {
  const ifNotExists = accept('IF NOT EXISTS', () => verb === 'create');
  const table = tableName();
  const like = after('LIKE', tableName);
  const elements = optional(
    () => combine(parenList(element)),
    () => !like && !startsSubquery(),
  );
  const given = clauses();
  const source = optional(
    () => {
      accept('AS');
      return query();
    },
    () => !like && (!sees('(') || startsSubquery()),
  );
  return action(() => {
    checkOnce(given);
    const mode = ifNotExists ? 'create-if-not-exists' : verb;
    const definition: TableDefinition = { at, table, mode, ...combine([elements ?? {}, ...given]) };
    return source ? { kind: 'create-as', ...definition, query: source } : { kind: 'create-table', ...definition, like };
  });
}

import {
  BINARY,
  BOOLEAN,
  BYTE,
  type DataType,
  DATE,
  type DayTimeUnit,
  decimal,
  DOUBLE,
  FLOAT,
  INT,
  LONG,
  SHORT,
  STRING,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  VOID,
  type YearMonthUnit,
} from '../../exec/types';
import { EDGE_ALGORITHMS } from '../../formats/parquet/model';
import type { Position } from '../../spec/errors';
import { didYouMean } from '../../spec/suggest';
import type { ColumnDefinition, DeclaredType } from '../ast/ddl';
import {
  accept,
  acceptAny,
  action,
  after,
  choice,
  expect,
  here,
  list,
  meanings,
  on,
  optional,
  otherwise,
  parenList,
  peek,
  refuse,
  rule,
  unsupported,
  when,
} from './grammar';
import { identifier } from './names';
import { intLiteral } from './numbers';
import { operand } from './operands';
import { stringLiteral } from './strings';
import { Numeral } from './tokens';

const PLAIN_TYPES = new Map(
  Object.entries({
    boolean: BOOLEAN,
    tinyint: BYTE,
    byte: BYTE,
    smallint: SHORT,
    short: SHORT,
    int: INT,
    integer: INT,
    bigint: LONG,
    long: LONG,
    float: FLOAT,
    real: FLOAT,
    double: DOUBLE,
    string: STRING,
    binary: BINARY,
    date: DATE,
    timestamp: { kind: 'plain-timestamp' },
    timestamp_ltz: TIMESTAMP,
    timestamptz: TIMESTAMP,
    timestamp_ntz: TIMESTAMP_NTZ,
    timestamp_ns: { kind: 'timestamp_ns' },
    timestamptz_ns: { kind: 'timestamptz_ns' },
    time: { kind: 'time' },
    uuid: { kind: 'uuid' },
    variant: { kind: 'variant' },
    geometry: { kind: 'geometry' },
    geography: { kind: 'geography' },
    void: VOID,
    unknown: VOID,
  }) as [string, DeclaredType][],
);

const EXAMPLES = new Map([
  ['array', 'ARRAY<INT>'],
  ['map', 'MAP<STRING, INT>'],
  ['struct', 'STRUCT<a: INT>'],
  ['char', 'CHAR(10)'],
  ['character', 'CHARACTER(10)'],
  ['varchar', 'VARCHAR(10), or use STRING'],
  ['fixed', 'FIXED(16)'],
]);

const OTHER_DIALECTS = new Map(
  Object.entries({ text: 'STRING', bool: 'BOOLEAN', datetime: 'TIMESTAMP_NTZ', number: 'DECIMAL', blob: 'BINARY' }),
);

function namedType(written: string, sizes: readonly number[], at: Position): DeclaredType {
  const name = written.toLowerCase();
  const [size, scale = 0] = sizes;
  if (['decimal', 'dec', 'numeric'].includes(name) && sizes.length <= 2) {
    const precision = size ?? 10;
    if (precision >= 1 && precision <= 38 && scale >= 0 && scale <= precision) return decimal(precision, scale);
    const hint = 'The precision goes from 1 to 38, and the scale from 0 to the precision.';
    refuse('ANALYSIS', `There is no type decimal(${precision},${scale}).`, at, hint);
  }
  if (sizes.length === 1 && size > 0) {
    if (['char', 'character', 'varchar'].includes(name)) return STRING as DeclaredType;
    if (name === 'fixed') return { kind: 'fixed', length: size };
    if (name === 'time' && size === 6) return { kind: 'time' };
  }
  const plain = PLAIN_TYPES.get(name);
  if (plain && sizes.length === 0) return plain;
  if (plain) refuse('SYNTAX', `The type ${written} takes no size.`, at);
  if (EXAMPLES.has(name))
    refuse('SYNTAX', `The type ${written} is incomplete.`, at, `Write it like ${EXAMPLES.get(name)}.`);
  const known = [...PLAIN_TYPES.keys(), 'decimal', ...EXAMPLES.keys()].map((each) => each.toUpperCase());
  const hint = OTHER_DIALECTS.has(name) ? `Did you mean ${OTHER_DIALECTS.get(name)}?` : didYouMean(name, known);
  return refuse('SYNTAX', `There is no type named ${written}.`, at, hint);
}

const YEAR_MONTH: readonly string[] = ['year', 'month'];
const DAY_TIME: readonly string[] = ['day', 'hour', 'minute', 'second'];
const INTERVAL_FIELDS = new Set([...YEAR_MONTH, ...DAY_TIME].map((unit) => unit.toUpperCase()));

/** The type `INTERVAL start [TO end]`, from units in lower case. */
function intervalType(start: string, end: string | undefined, at: Position): DataType {
  const units = YEAR_MONTH.includes(start) ? YEAR_MONTH : DAY_TIME;
  if (!units.includes(start) || (end !== undefined && units.indexOf(end) <= units.indexOf(start))) {
    refuse('SYNTAX', `An interval cannot run from ${start} to ${end}.`, at);
  }
  return units === YEAR_MONTH
    ? { kind: 'year-month', start: start as YearMonthUnit, end: (end ?? start) as YearMonthUnit }
    : { kind: 'day-time', start: start as DayTimeUnit, end: (end ?? start) as DayTimeUnit };
}

function intervalFields(at: Position): DeclaredType {
  const start = acceptAny(INTERVAL_FIELDS);
  const end = after('TO', identifier, () => start !== undefined);
  return action(() =>
    start ? (intervalType(start.toLowerCase(), end?.toLowerCase(), at) as DeclaredType) : { kind: 'calendar' },
  );
}

/** Spark names a CRS by its SRID. Iceberg's own name for one goes in quotes. */
function spatialType(kind: 'geometry' | 'geography', at: Position): DeclaredType {
  const given = choice<string | number>([
    when(() => peek().tokenType === Numeral, intLiteral),
    otherwise(stringLiteral),
  ]);
  const algorithm = after(',', stringLiteral, () => kind === 'geography');
  expect(')');
  return action(() => {
    const crs =
      typeof given === 'string' ? given : given === 4326 ? 'OGC:CRS84' : given === 0 ? 'SRID:0' : `EPSG:${given}`;
    if (!/^[^,()\s]+$/.test(crs))
      refuse('ANALYSIS', `'${crs}' is not the name of a CRS.`, at, "Write it like 'EPSG:3857'.");
    const edges = algorithm?.toLowerCase();
    if (edges !== undefined && !EDGE_ALGORITHMS.includes(edges))
      refuse('ANALYSIS', `There is no edge algorithm '${algorithm}'.`, at, `Use one of ${EDGE_ALGORITHMS.join(', ')}.`);
    return { kind, ...(crs.toUpperCase() !== 'OGC:CRS84' && { crs }), ...(edges && { algorithm: edges }) };
  });
}

function structField(): ColumnDefinition {
  const [at, name] = [here(), identifier()];
  accept(':');
  // A whole expression would take the closing > for a comparison.
  const [type, required, value] = [declaredType(), accept('NOT NULL'), after('DEFAULT', operand)];
  return { at, name, type, required, comment: after('COMMENT', stringLiteral), ...(value && { default: value }) };
}

function closed(type: DeclaredType): DeclaredType {
  expect('>');
  return type;
}

function mapType(): DeclaredType {
  const key = declaredType();
  expect(',');
  return closed({ kind: 'map', key, value: declaredType() });
}

/** The default collation is the only one that compares strings as Iceberg does. */
export function collation(at: Position): void {
  const name = identifier();
  action(() => name.toUpperCase() === 'UTF8_BINARY' || unsupported(`the collation ${name}`, at));
}

export const declaredType = rule('declaredType', (): DeclaredType =>
  choice<DeclaredType>(
    [
      on('ARRAY <', () => closed({ kind: 'list', element: declaredType() })),
      on('MAP <', mapType),
      on('STRUCT <', () => closed({ kind: 'struct', fields: optional(() => list(structField)) ?? [] })),
      on('STRUCT <>', () => ({ kind: 'struct', fields: [] })),
      on('INTERVAL', intervalFields),
      on('GEOMETRY (', (at) => spatialType('geometry', at)),
      on('GEOGRAPHY (', (at) => spatialType('geography', at)),
      ...meanings<DeclaredType>({
        'TIMESTAMP WITHOUT TIME ZONE': { kind: 'timestamp' },
        'TIMESTAMP WITH LOCAL TIME ZONE': { kind: 'timestamptz' },
        'TIMESTAMP WITH TIME ZONE': { kind: 'timestamptz' },
        'DOUBLE PRECISION': { kind: 'double' },
      }),
      otherwise(() => {
        const [at, name] = [here(), identifier()];
        const sizes = optional(() => parenList(intLiteral));
        after('COLLATE', () => collation(at));
        return action(() => namedType(name, sizes ?? [], at));
      }),
    ],
    'a type',
  ),
);

function toDataType(type: DeclaredType): DataType {
  switch (type.kind) {
    case 'plain-timestamp':
      return TIMESTAMP;
    case 'struct':
      return {
        kind: 'struct',
        fields: type.fields.map((field) => ({ name: field.name, type: toDataType(field.type) })),
      };
    case 'list':
      return { kind: 'list', element: toDataType(type.element) };
    case 'map':
      return { kind: 'map', key: toDataType(type.key), value: toDataType(type.value) };
    default:
      return type;
  }
}

export function dataType(): DataType {
  const type = declaredType();
  return action(() => toDataType(type));
}

/** `a INT, b STRING`, as functions such as `from_json` take it. */
export function fieldList(): DataType {
  const fields = list(structField);
  return action(() => toDataType({ kind: 'struct', fields }));
}

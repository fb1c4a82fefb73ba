// How Spark spells a call in a column's name.
import type { Call, Expr, FrameBound, SortItem, WindowSpec } from '../ast/expression';
import { isCastName } from './special';

export type Spell = (expr: Expr) => string;

const TIME_PATTERN = 'yyyy-MM-dd HH:mm:ss';
const VARIABLE = 'namedlambdavariable()';
const ROW_FRAME = 'ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW';

function byName<T>(table: Record<string, T>): Map<string, T> {
  return new Map(Object.entries(table).flatMap(([names, value]) => names.split(' ').map((name) => [name, value])));
}

function nullsLast(a: string, b: string): string {
  const cases = [
    [`((${a} IS NULL) AND (${b} IS NULL))`, 0],
    [`(${a} IS NULL)`, 1],
    [`(${b} IS NULL)`, -1],
    [`(${a} < ${b})`, -1],
    [`(${a} > ${b})`, 1],
  ];
  return cases.reduceRight((otherwise, [test, result]) => `(IF(${test}, ${result}, ${otherwise}))`, '0');
}

export function spellLambda(body: string, arity: number): string {
  return `lambdafunction(${body}${`, ${VARIABLE}`.repeat(arity)})`;
}

/** The position of the first argument that may be left out, and what Spark fills in from there on. */
const DEFAULTS = byName<readonly [number, ...string[]]>({
  'round bround': [1, '0'],
  'substr substring': [2, '2147483647'],
  split: [2, '-1'],
  overlay: [3, '-1'],
  'locate position percentile regexp_extract regexp_extract_all': [2, '1'],
  regexp_instr: [2, '0'],
  regexp_replace: [3, '1'],
  'lpad rpad': [2, ' '],
  replace: [2, ''],
  mask: [1, 'X', 'x', 'n', 'NULL'],
  str_to_map: [1, ',', ':'],
  sort_array: [1, 'true'],
  array_sort: [1, spellLambda(nullsLast(VARIABLE, VARIABLE), 2)],
  'aggregate reduce': [3, spellLambda(VARIABLE, 1)],
  months_between: [2, 'true'],
  'from_unixtime to_unix_timestamp unix_timestamp': [0, 'current_timestamp()', TIME_PATTERN],
  make_ym_interval: [0, '0', '0'],
  make_dt_interval: [0, '0', '0', '0', '0.000000'],
  'make_interval try_make_interval': [0, '0', '0', '0', '0', '0', '0', '0.000000'],
  'percentile_approx approx_percentile': [2, '10000'],
  'listagg string_agg': [1, 'NULL'],
  'lag lead': [1, '1', 'NULL'],
});

const RENAMED = byName({
  array_agg: 'collect_list',
  curdate: 'current_date',
  current_database: 'current_schema',
  dateadd: 'date_add',
  random: 'rand',
  string_agg: 'listagg',
});

const UPPER_CASE = new Set(
  `exp expm1 log log10 log1p log2 sqrt cbrt sin cos tan cot sec csc asin acos atan atan2 sinh cosh tanh asinh acosh atanh
  hypot signum degrees radians pi e power rlike regexp regexp_like rank dense_rank percent_rank`.split(/\s+/),
);
const FIRST_ARGUMENT_ONLY = new Set(
  'from_json from_csv to_json to_csv first first_value last last_value any_value approx_count_distinct'.split(' '),
);
const TRIM_SIDES = byName({ trim: 'BOTH', ltrim: 'LEADING', rtrim: 'TRAILING' });

/** Calls that are not spelled `name(arguments)`, unless this gives false. */
const FORMS = byName<(args: readonly string[], name: string) => string | false>({
  'variant_get try_variant_get': (args, name) => `${name}(${args.slice(0, 2).join(', ')})`,
  if: (args) => `(IF(${args.join(', ')}))`,
  'extract datepart': ([unit, value], name) => `${name}(${unit} FROM ${value})`,
  'trim ltrim rtrim': (args, name) => args.length === 2 && `TRIM(${TRIM_SIDES.get(name)} ${args[0]} FROM ${args[1]})`,
  'floor ceil': (args, name) => args.length === 1 && `${name.toUpperCase()}(${args[0]})`,
  log: (args) => args.length === 1 && `LOG(E(), ${args[0]})`,
  convert_timezone: (args, name) => args.length === 2 && `${name}(current_timezone(), ${args.join(', ')})`,
  like: ([text, pattern, escape]) => `${text} LIKE ${pattern}${escape ? ` ESCAPE '${escape}'` : ''}`,
  ilike: ([text, pattern]) => `ilike(${text}, ${pattern})`,
  div: ([a, b]) => `(${a} div ${b})`,
  positive: ([value]) => `(+ ${value})`,
  isnull: ([value]) => `(${value} IS NULL)`,
  isnotnull: ([value]) => `(${value} IS NOT NULL)`,
  assert_true: (args) => args.length === 1 && `assert_true(${args[0]}, '${args[0]}' is not true!)`,
  raise_error: ([message]) => `raise_error(USER_RAISED_EXCEPTION, map(errorMessage, ${message}))`,
  mode: ([value, ordered]) =>
    ordered === 'true' ? `mode() WITHIN GROUP (ORDER BY ${value} DESC)` : `mode(${value ?? ''})`,
});

export function spellFunction(name: string, written: readonly string[], distinct = false): string {
  const special = isCastName(name) ? written[0] : (FORMS.get(name)?.(written, name) ?? false);
  if (special !== false) return special;
  const [first, ...defaults] = DEFAULTS.get(name) ?? [0];
  const args = FIRST_ARGUMENT_ONLY.has(name) ? [written[0]] : [...written, ...defaults.slice(written.length - first)];
  const shown = UPPER_CASE.has(name) ? name.toUpperCase() : (RENAMED.get(name) ?? name);
  return `${shown}(${distinct ? 'DISTINCT ' : ''}${args.join(', ')})`;
}

function spellOrder(items: readonly SortItem[], spell: Spell): string {
  const keys = items.map(
    ({ expr, descending, nullsFirst = !descending }) =>
      `${spell(expr)} ${descending ? 'DESC' : 'ASC'} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`,
  );
  return `ORDER BY ${keys.join(', ')}`;
}

function spellWithinGroup(name: string, items: readonly SortItem[], spell: Spell): string {
  if (name === 'listagg' || name === 'string_agg') return spellOrder(items, spell);
  // Spark names a mode after the opposite of its order.
  return `ORDER BY ${spell(items[0].expr)}${items[0].descending === (name === 'mode') ? '' : ' DESC'}`;
}

function spellFrame(name: string, args: readonly Expr[], { frame, orderBy }: WindowSpec, spell: Spell): string {
  const bound = (each: FrameBound): string =>
    `${'offset' in each ? `${spell(each.offset)} ` : ''}${each.kind.replace('-', ' ').toUpperCase()}`;
  if (frame) return `${frame.unit.toUpperCase()} BETWEEN ${bound(frame.start)} AND ${bound(frame.end)}`;
  if (name === 'lag' || name === 'lead') {
    const offset = `${name === 'lag' ? '-' : ''}${args[1] ? spell(args[1]) : 1} FOLLOWING`.replace('--', '');
    return `ROWS BETWEEN ${offset} AND ${offset}`;
  }
  if (/^(row_number|ntile|(dense_|percent_)?rank)$/.test(name)) return ROW_FRAME;
  return orderBy.length > 0
    ? ROW_FRAME.replace('ROWS', 'RANGE')
    : ROW_FRAME.replace('CURRENT ROW', 'UNBOUNDED FOLLOWING');
}

export function spellCall(call: Call, window: WindowSpec | undefined, spell: Spell): string {
  const name = call.name.join('.');
  const shown = call.ignoreNulls ? name.replace(/^(first|last)_value$/, '$1') : name;
  let text = spellFunction(shown, call.args.map(spell), call.distinct);
  if (call.ignoreNulls && name === 'nth_value') text += ' ignore nulls';
  if (call.withinGroup) text += ` WITHIN GROUP (${spellWithinGroup(name, call.withinGroup, spell)})`;
  if (call.filter) text += ` FILTER (WHERE ${spell(call.filter)})`;
  if (!window) return text;
  const clauses = [
    window.partitionBy.length > 0 && `PARTITION BY ${window.partitionBy.map(spell).join(', ')}`,
    window.orderBy.length > 0 && spellOrder(window.orderBy, spell),
    spellFrame(name, call.args, window, spell),
  ];
  return `${text} OVER (${clauses.filter(Boolean).join(' ')})`;
}

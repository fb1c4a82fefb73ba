// The name that Spark gives a select item without an alias: its own spelling of the expression.
import { textKernel } from '../../exec/cast/to-text';
import { isDatetime, isNested } from '../../exec/coercion';
import { isIntegral, typeName, VOID, type DataType } from '../../exec/types';
import { toHex } from '../../spec/text';
import type { Value } from '../../spec/values';
import type { Call, Expr, FrameBound, SortItem, WindowSpec } from '../ast/expression';
import type { Surroundings } from './context';
import type { ExprOf } from './expression';
import { sameName } from './scope';
import { isCastName } from './special';

type Spell = (expr: Expr) => string;

/** Arguments that Spark fills in, by the number that were written. */
const DEFAULT_ARGUMENTS: Record<string, Record<number, string>> = {
  round: { 1: '0' },
  bround: { 1: '0' },
  substr: { 2: '2147483647' },
  substring: { 2: '2147483647' },
  split: { 2: '-1' },
  locate: { 2: '1' },
  position: { 2: '1' },
  lpad: { 2: ' ' },
  rpad: { 2: ' ' },
  replace: { 2: '' },
  regexp_extract: { 2: '1' },
  regexp_extract_all: { 2: '1' },
  regexp_replace: { 3: '1' },
  sort_array: { 1: 'true' },
  months_between: { 2: 'true' },
  from_unixtime: { 1: 'yyyy-MM-dd HH:mm:ss' },
  unix_timestamp: { 1: 'yyyy-MM-dd HH:mm:ss' },
  percentile: { 2: '1' },
  percentile_approx: { 2: '10000' },
  approx_percentile: { 2: '10000' },
  lag: { 1: '1, NULL', 2: 'NULL' },
  lead: { 1: '1, NULL', 2: 'NULL' },
};
const UPPER_CASE = new Set(
  'exp expm1 log10 log1p log2 sqrt cbrt floor ceil sin cos tan asin acos atan atan2 sinh cosh tanh degrees radians pi e power rank dense_rank percent_rank'.split(
    ' ',
  ),
);
const ROW_FRAME = 'ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW';

function spellLiteral(value: Value, type: DataType): string {
  if (value === null) return 'NULL';
  if (value instanceof Uint8Array) return `X'${toHex(value).toUpperCase()}'`;
  const text = textKernel(type)(value);
  return type.kind === 'date' || type.kind.startsWith('time') ? `${typeName(type).toUpperCase()} '${text}'` : text;
}

function spellSort({ expr, descending, nullsFirst = !descending }: SortItem, spell: Spell): string {
  return `${spell(expr)} ${descending ? 'DESC' : 'ASC'} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`;
}

function spellFrame(name: string, args: readonly Expr[], { frame, orderBy }: WindowSpec, spell: Spell): string {
  const bound = (each: FrameBound): string =>
    `${'offset' in each ? `${spell(each.offset)} ` : ''}${each.kind.replace('-', ' ').toUpperCase()}`;
  if (frame) return `${frame.unit.toUpperCase()} BETWEEN ${bound(frame.start)} AND ${bound(frame.end)}`;
  if (name === 'lag' || name === 'lead') {
    const offset = `${name === 'lag' ? '-' : ''}${args[1] ? spell(args[1]) : 1} FOLLOWING`;
    return `ROWS BETWEEN ${offset} AND ${offset}`;
  }
  if (/^(row_number|ntile|(dense_|percent_)?rank)$/.test(name)) return ROW_FRAME;
  return orderBy.length > 0
    ? ROW_FRAME.replace('ROWS', 'RANGE')
    : ROW_FRAME.replace('CURRENT ROW', 'UNBOUNDED FOLLOWING');
}

function spellCall(call: Call, spell: Spell): string {
  const name = call.name.join('.');
  const args = call.args.map(spell);
  if (isCastName(name)) return args[0];
  if (name === 'if') return `(IF(${args.join(', ')}))`;
  if (name === 'extract') return `extract(${args[0]} FROM ${args[1]})`;
  const filled = Object.hasOwn(DEFAULT_ARGUMENTS, name) ? DEFAULT_ARGUMENTS[name][args.length] : undefined;
  if (filled !== undefined) args.push(filled);
  let text = `${UPPER_CASE.has(name) ? name.toUpperCase() : name}(${call.distinct ? 'DISTINCT ' : ''}${args.join(', ')})`;
  if (call.filter) text += ` FILTER (WHERE ${spell(call.filter)})`;
  if (call.over === undefined) return text;
  if (typeof call.over === 'string') return `${text} OVER ${call.over}`;
  const { partitionBy, orderBy } = call.over;
  const clauses = [
    partitionBy.length > 0 && `PARTITION BY ${partitionBy.map(spell).join(', ')}`,
    orderBy.length > 0 && `ORDER BY ${orderBy.map((item) => spellSort(item, spell)).join(', ')}`,
    spellFrame(name, call.args, call.over, spell),
  ];
  return `${text} OVER (${clauses.filter(Boolean).join(' ')})`;
}

/** Spark plans arithmetic on dates and timestamps as other functions, and names the column after those. */
function spellBinary({ op, left, right }: ExprOf<'binary'>, { types }: Surroundings, spell: Spell): string {
  const isInstant = (each: Expr): boolean => isDatetime(types.get(each) ?? VOID);
  const [instant, step] = op === '+' && isInstant(right) ? [right, left] : [left, right];
  const [a, b, type] = [spell(instant), spell(step), types.get(step) ?? VOID];
  if (!isInstant(instant) || isInstant(step)) return `(${a} ${op} ${b})`;
  if (types.get(instant)!.kind === 'date') {
    if (isIntegral(type)) return `${op === '+' ? 'date_add' : 'date_sub'}(${a}, ${b})`;
    if (type.kind === 'day-time' && type.end === 'day') {
      return `date_add(${a}, ${op === '+' ? `extractansiintervaldays(${b})` : `(- extractansiintervaldays(${b}))`})`;
    }
  }
  return `${a} ${op} ${b}`;
}

/** Spark makes a balanced tree of a chain of `AND` or `OR`. */
function spellChain(operator: string, operands: readonly string[]): string {
  if (operands.length === 1) return operands[0];
  const half = Math.ceil(operands.length / 2);
  return `(${spellChain(operator, operands.slice(0, half))} ${operator} ${spellChain(operator, operands.slice(half))})`;
}

function spellExpr(expr: Expr, env: Surroundings): string {
  const spell: Spell = (child) => spellExpr(child, env);
  const resolved = env.spellings.get(expr);
  const access = (base: Expr, key: string): string => {
    const type = env.types.get(base)!;
    return `${spell(base)}${(type.kind === 'list' ? type.element : type).kind === 'struct' ? `.${key}` : `[${key}]`}`;
  };
  switch (expr.kind) {
    case 'literal':
      return spellLiteral(expr.value, expr.type);
    case 'name':
      return resolved ?? `${expr.parts.join('.').toLowerCase().replace('__', '_')}()`;
    case 'star':
      return resolved ?? '1';
    case 'field':
      return access(expr.base, expr.name);
    case 'index':
      if (expr.index.kind === 'literal' && typeof expr.index.value === 'string')
        return access(expr.base, expr.index.value);
      return `${spell(expr.base)}[${spell(expr.index)}]`;
    case 'unary':
      return expr.op === '~' ? `~${spell(expr.operand)}` : `(${expr.op} ${spell(expr.operand)})`;
    case 'binary':
      return spellBinary(expr, env, spell);
    case 'and':
    case 'or':
      return spellChain(expr.kind.toUpperCase(), expr.operands.map(spell));
    case 'not':
      return `(NOT ${spell(expr.operand)})`;
    case 'is':
      return `(${spell(expr.operand)} ${expr.test === 'null' ? 'IS NULL' : expr.test === 'not-null' ? 'IS NOT NULL' : `<=> ${expr.test}`})`;
    case 'between':
      return `between(${[expr.operand, expr.low, expr.high].map(spell).join(', ')})`;
    case 'like':
      if (expr.op === 'like')
        return `${spell(expr.operand)} LIKE ${spell(expr.pattern)}${expr.escape ? ` ESCAPE '${expr.escape}'` : ''}`;
      return `${expr.op === 'rlike' ? 'RLIKE' : 'ilike'}(${spell(expr.operand)}, ${spell(expr.pattern)})`;
    case 'in':
      return `(${spell(expr.operand)} IN (${expr.list.map(spell).join(', ')}))`;
    case 'in-query':
      return `(${spell(expr.operand)} IN (listquery(${resolved})))`;
    case 'exists':
      return `exists(${resolved})`;
    case 'subquery':
      return `scalarsubquery(${resolved})`;
    case 'case': {
      const test = (when: Expr): string => (expr.operand ? `(${spell(expr.operand)} = ${spell(when)})` : spell(when));
      const whens = expr.whens.map(({ when, then }) => ` WHEN ${test(when)} THEN ${spell(then)}`).join('');
      return `CASE${whens}${expr.otherwise ? ` ELSE ${spell(expr.otherwise)}` : ''} END`;
    }
    case 'cast':
      if (isNested(expr.type)) return spell(expr.operand);
      return `${expr.safe ? 'TRY_CAST' : 'CAST'}(${spell(expr.operand)} AS ${typeName(expr.type).toUpperCase()})`;
    case 'lambda':
      return `lambdafunction(${[spell(expr.body), ...expr.parameters.map(() => 'namedlambdavariable()')].join(', ')})`;
    case 'row': {
      const fieldName = (item: Expr, i: number): string => (item.kind === 'name' ? item.parts.at(-1)! : `col${i + 1}`);
      return `named_struct(${expr.items.map((item, i) => `${fieldName(item, i)}, ${spell(item)}`).join(', ')})`;
    }
    case 'alias':
      return `${spell(expr.operand)} AS ${expr.names[0]}`;
    case 'call':
      return spellCall(expr, spell);
  }
}

/** The expression has been analysed in `env`. */
export function columnName(expr: Expr, env: Surroundings): string {
  if (expr.kind === 'name' && (env.spellings.has(expr) || sameName(expr.parts[0], 'grouping__id')))
    return expr.parts.at(-1)!;
  // The cast of a whole column keeps its name.
  const inner = expr.kind === 'cast' ? expr.operand : expr;
  const isColumn = inner.kind === 'name' && env.spellings.get(inner) === inner.parts.at(-1);
  return spellExpr(isColumn ? inner : expr, env);
}

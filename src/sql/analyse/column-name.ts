// The name that Spark gives a select item without an alias: its own spelling of the expression.
import { textKernel } from '../../exec/cast/to-text';
import { isDatetime, isNested } from '../../exec/coercion';
import { isIntegral, typeName, VOID, type DataType } from '../../exec/types';
import { sameName } from '../../spec/quote';
import { toHex } from '../../spec/text';
import type { Value } from '../../spec/values';
import type { Expr } from '../ast/expression';
import { spellCall, spellFunction, spellLambda, type Spell } from './call-name';
import type { Surroundings } from './context';
import type { ExprOf } from './expression';

function spellLiteral(value: Value, type: DataType): string {
  if (value === null) return 'NULL';
  if (value instanceof Uint8Array) return `X'${toHex(value).toUpperCase()}'`;
  const text = textKernel(type)(value);
  return type.kind === 'date' || type.kind.startsWith('time') ? `${typeName(type).toUpperCase()} '${text}'` : text;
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

const LONGEST_REPEATED = 10_000;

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
      return spellFunction(expr.op, [spell(expr.operand), spell(expr.pattern), ...(expr.escape ? [expr.escape] : [])]);
    case 'in':
      return `(${spell(expr.operand)} IN (${expr.list.map(spell).join(', ')}))`;
    case 'in-query':
      return `(${spell(expr.operand)} IN (listquery(${resolved})))`;
    case 'exists':
      return `exists(${resolved})`;
    case 'subquery':
      return `scalarsubquery(${resolved})`;
    case 'case': {
      // Each branch repeats the operand, so a name would double with each level of nesting.
      const operand = expr.operand && spell(expr.operand).slice(0, LONGEST_REPEATED);
      const test = (when: Expr): string => (operand ? `(${operand} = ${spell(when)})` : spell(when));
      const whens = expr.whens.map(({ when, then }) => ` WHEN ${test(when)} THEN ${spell(then)}`).join('');
      return `CASE${whens}${expr.otherwise ? ` ELSE ${spell(expr.otherwise)}` : ''} END`;
    }
    case 'cast':
      if (isNested(expr.type)) return spell(expr.operand);
      return `${expr.safe ? 'TRY_CAST' : 'CAST'}(${spell(expr.operand)} AS ${typeName(expr.type).toUpperCase()})`;
    case 'lambda':
      return spellLambda(spell(expr.body), expr.parameters.length);
    case 'row': {
      const fieldName = (item: Expr, i: number): string => (item.kind === 'name' ? item.parts.at(-1)! : `col${i + 1}`);
      return `named_struct(${expr.items.map((item, i) => `${fieldName(item, i)}, ${spell(item)}`).join(', ')})`;
    }
    case 'alias':
      return `${spell(expr.operand)} AS ${expr.names[0]}`;
    case 'call':
      return spellCall(expr, env.windows.get(expr), spell);
  }
}

/** The expression has been analysed in `env`. */
export function columnName(expr: Expr, env: Surroundings): string {
  if (expr.kind === 'name' && (env.spellings.has(expr) || sameName(expr.parts[0], 'grouping__id')))
    return expr.parts.at(-1)!;
  // The cast of a whole column keeps its name.
  const inner = expr.kind === 'cast' ? expr.operand : expr;
  if (inner.kind === 'call' && inner.label !== undefined) return inner.label;
  const isColumn = inner.kind === 'name' && env.spellings.get(inner) === inner.parts.at(-1);
  return spellExpr(isColumn ? inner : expr, env);
}

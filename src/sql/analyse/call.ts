// Function calls: finds what kind of function a name is, and analyses its arguments.
import { aggregateNames, findAggregate } from '../../exec/functions/aggregate/registry';
import type { Argument } from '../../exec/functions/define';
import { findGenerator, generatorNames } from '../../exec/functions/generator/registry';
import { findFunction, functionNames } from '../../exec/functions/registry';
import { argumentOf, call, constantOf, literal } from '../../exec/plan/build';
import type { RecordedArgument, Scalar } from '../../exec/plan/scalar';
import { VOID, type DataType } from '../../exec/types';
import { didYouMean } from '../../spec/suggest';
import type { Call, Expr } from '../ast/expression';
import { parseType } from '../parser/parse';
import { analyseAggregate } from './aggregates';
import type { Alias, Place } from './context';
import { analysisError, at } from './errors';
import { analyseExpr, type ExprOf } from './expression';
import { expandStar } from './names';
import { findSpecialForm, specialFormNames } from './special';
import { analyseWindowCall, WINDOW_FUNCTIONS } from './windows';

const GROUPING_FUNCTIONS = ['grouping', 'grouping_id'];
/** The argument at this position is the text of a type, which only the parser can read. */
const TAKE_SCHEMA = new Map(Object.entries({ from_json: 1, from_csv: 1, variant_get: 2, try_variant_get: 2 }));

/** Every function that SQL can call by name. */
export function allFunctionNames(): string[] {
  const names = [
    functionNames(),
    aggregateNames(),
    generatorNames(),
    specialFormNames(),
    WINDOW_FUNCTIONS,
    GROUPING_FUNCTIONS,
  ];
  return [...new Set(names.flat())].filter((name) => /^[a-z]/.test(name)).sort();
}

/** Drops the catalog from `test.system.bucket`. */
export function functionName({ name }: Call): string {
  return name.slice(-2).join('.');
}

/** The generator that a call names, and whether it keeps rows that give none. */
export function generatorOf(expr: Expr): { name: string; outer: boolean } | undefined {
  const name = expr.kind === 'call' ? functionName(expr).replace(/_outer$/, '') : '';
  return expr.kind === 'call' && findGenerator(name) ? { name, outer: name !== functionName(expr) } : undefined;
}

export function analyseCall(expr: Call, place: Place): Scalar {
  const name = functionName(expr);
  if (expr.over !== undefined) return analyseWindowCall(expr, place);
  if (findAggregate(name) || GROUPING_FUNCTIONS.includes(name)) return analyseAggregate(expr, place);
  if (WINDOW_FUNCTIONS.includes(name))
    throw analysisError(`${name} is a window function.`, 'Add OVER (ORDER BY …) after it.');
  if (generatorOf(expr)) {
    throw analysisError(
      `${name} gives rows, so it cannot be part of an expression.`,
      'Make it an item of its own, or use LATERAL VIEW.',
    );
  }
  const special = findSpecialForm(name, expr.args.length);
  if (!special && !findFunction(name)) throw unknownFunction(name);
  if (expr.distinct || expr.filter || expr.withinGroup || expr.ignoreNulls !== undefined) {
    throw analysisError(`${name} is not an aggregate, so it takes no DISTINCT, FILTER, WITHIN GROUP or IGNORE NULLS.`);
  }
  return special ? special(analyseArguments(expr.args, place), place, name) : callFunction(name, expr.args, place);
}

export function unknownFunction(name: string): Error {
  const hint = didYouMean(name, allFunctionNames()) ?? 'SHOW FUNCTIONS lists those that Bergy has.';
  return analysisError(`There is no function named ${name}.`, hint);
}

/** The name that an argument would give a struct field. */
function nameOf(expr: Expr): string | undefined {
  if (expr.kind === 'alias') return expr.names[0];
  return expr.kind === 'name' ? expr.parts.at(-1) : expr.kind === 'field' ? expr.name : undefined;
}

function namedArguments(expr: Expr, place: Place): (Partial<Alias> & Pick<Alias, 'expr'>)[] {
  return expr.kind === 'star'
    ? at(expr, () => expandStar(expr, place))
    : [{ name: nameOf(expr), expr: analyseExpr(expr, place) }];
}

export function analyseArguments(args: readonly Expr[], place: Place): Scalar[] {
  return args.flatMap((arg) => namedArguments(arg, place)).map((each) => each.expr);
}

function analyseLambda(lambda: ExprOf<'lambda'>, types: readonly DataType[], place: Place): Scalar {
  const outer = place.variables ?? [];
  // Named by depth, so that two lambdas that differ only in their names are equal.
  const parameters = lambda.parameters.map((_, i) => `p${outer.length + i}`);
  if (types.length < parameters.length) throw analysisError(`This lambda takes at most ${types.length} parameters.`);
  const own = lambda.parameters.map((name, i): Alias => ({
    name,
    expr: { kind: 'variable', name: parameters[i], type: types[i], args: [] },
  }));
  const body = analyseExpr(lambda.body, { ...place, variables: [...own, ...outer] });
  return { kind: 'lambda', parameters, type: body.type, args: [body] };
}

function schemaArgument(name: string, scalar: Scalar): Scalar {
  const text = constantOf(scalar);
  if (typeof text !== 'string') throw analysisError(`The schema of ${name} must be a constant string.`);
  return literal(null, parseType(text));
}

export function callFunction(name: string, exprs: readonly Expr[], place: Place): Scalar {
  const args: Scalar[] = [];
  const recorded: RecordedArgument[] = [];
  const live: Argument[] = [];
  for (const expr of exprs) {
    if (expr.kind === 'lambda') {
      const [index, arity, answers] = [args.push(literal(null, VOID)) - 1, expr.parameters.length, [] as DataType[]];
      const bind = (types: readonly DataType[]): DataType => {
        args[index] = analyseLambda(expr, types, place);
        answers.push(args[index].type);
        return args[index].type;
      };
      recorded.push({ type: VOID, lambda: { arity, answers } });
      live.push({ type: VOID, lambda: { arity, bind } });
      continue;
    }
    for (const each of namedArguments(expr, place)) {
      const arg = TAKE_SCHEMA.get(name) === args.length ? schemaArgument(name, each.expr) : each.expr;
      const described = { ...argumentOf(arg), name: each.name };
      args.push(arg);
      recorded.push(described);
      live.push(described);
    }
  }
  if (live.some((each) => each.lambda)) {
    // The rule decides the types of a lambda's parameters, and so analyses its body.
    findFunction(name)!.resolve(live, name);
    if (recorded.some((each) => each.lambda?.answers.length === 0))
      throw analysisError(`${name} takes no lambda there.`);
  }
  return call(name, args, recorded);
}

// Window calls. Each becomes a column of a window node, and calls over one window share a node.
import { findAggregate } from '../../exec/functions/aggregate/registry';
import { Call as Arguments } from '../../exec/functions/signature';
import { aggregate, argumentOf, call as callScalar, cast, constantOf } from '../../exec/plan/build';
import {
  WHOLE_PARTITION,
  type Frame,
  type FrameBound,
  type Plan,
  type RankFunction,
  type SortKey,
  type WindowCall,
} from '../../exec/plan/plan';
import { attribute, column, fingerprint, type Scalar } from '../../exec/plan/scalar';
import { columnsOf, mapScalars } from '../../exec/plan/walk';
import { DOUBLE, INT, isNumeric } from '../../exec/types';
import type * as ast from '../ast/expression';
import type { Select } from '../ast/query';
import { aggregateArguments, PICKS_ROW } from './aggregates';
import { allFunctionNames, analyseArguments, functionName, unknownFunction } from './call';
import type { Place } from './context';
import { analysisError } from './errors';
import { analyseExpr } from './expression';
import { nameHint } from './names';
import { sortKey } from './order';
import { matchName } from './scope';
import { checkOrderable, comparable, constantInteger, unify } from './typing';

const RANKS = ['row_number', 'rank', 'dense_rank', 'percent_rank', 'cume_dist', 'ntile'];
export const WINDOW_FUNCTIONS = [...RANKS, 'lag', 'lead', 'nth_value'];

interface Window {
  readonly partitionBy: readonly Scalar[];
  readonly orderBy: readonly SortKey[];
}

export class Windows {
  private readonly nodes: (Window & { readonly text: string; readonly calls: WindowCall[] })[] = [];

  constructor(private readonly named: Select['windows']) {}

  spec(over: ast.WindowSpec | string, depth = 0): ast.WindowSpec {
    if (typeof over !== 'string') return over;
    const [found] = matchName(this.named, over);
    if (found && depth <= this.named.length) return this.spec(found.spec, depth + 1);
    throw analysisError(
      `There is no window named ${over}.`,
      nameHint(
        over,
        this.named.map((each) => each.name),
      ),
    );
  }

  add(window: Window, call: WindowCall): Scalar {
    const order = window.orderBy.map((key) => [fingerprint(key.expr), key.descending, key.nullsFirst]);
    const text = JSON.stringify([window.partitionBy.map(fingerprint), order]);
    // A call that reads another's result has to come after it.
    const shared = call.args.some((arg) => this.isReadBy(arg))
      ? undefined
      : this.nodes.find((node) => node.text === text);
    if (shared) shared.calls.push(call);
    else this.nodes.push({ ...window, text, calls: [call] });
    return column(call.attribute);
  }

  isReadBy(scalar: Scalar): boolean {
    const read = columnsOf([scalar]);
    return this.nodes.some((node) => node.calls.some((call) => read.has(call.attribute.id)));
  }

  /** Puts the window nodes on a plan. `rewrite` fits their expressions to its columns. */
  over(plan: Plan, rewrite: (scalar: Scalar) => Scalar): Plan {
    return this.nodes.reduce(
      (input, { partitionBy, orderBy, calls }) =>
        mapScalars({ kind: 'window', input, partitionBy, orderBy, calls }, rewrite),
      plan,
    );
  }
}

function rangeBound(offset: Scalar, preceding: boolean, { orderBy }: Window): FrameBound {
  if (orderBy.length !== 1) throw analysisError('A RANGE frame with an offset needs exactly one ORDER BY key.');
  const [{ expr, descending }] = orderBy;
  if (offset.kind !== 'literal' || offset.value === null)
    throw analysisError('The offset of a frame must be a constant.');
  const step = isNumeric(expr.type) && isNumeric(offset.type) ? cast(offset, expr.type) : offset;
  const [key, limit] = comparable(expr, callScalar(preceding === descending ? '+' : '-', [expr, step]));
  return { kind: 'range', key, limit };
}

function analyseFrame({ frame }: ast.WindowSpec, window: Window, place: Place): Frame {
  if (!frame)
    return window.orderBy.length === 0 ? WHOLE_PARTITION : { start: { kind: 'unbounded' }, end: { kind: 'peers' } };
  const bound = (each: ast.FrameBound): FrameBound => {
    if (each.kind === 'current-row') return frame.unit === 'rows' ? { kind: 'rows', offset: 0 } : { kind: 'peers' };
    if (!('offset' in each)) return { kind: 'unbounded' };
    const offset = analyseExpr(each.offset, place);
    if (frame.unit === 'range') return rangeBound(offset, each.kind === 'preceding', window);
    return {
      kind: 'rows',
      offset: constantInteger(offset, 'The offset of a ROWS frame') * (each.kind === 'preceding' ? -1 : 1),
    };
  };
  const [start, end] = [bound(frame.start), bound(frame.end)];
  const backwards =
    start.kind === 'rows' && end.kind === 'rows'
      ? start.offset > end.offset
      : frame.start.kind === 'following' && frame.end.kind === 'preceding';
  if (backwards || frame.start.kind === 'unbounded-following' || frame.end.kind === 'unbounded-preceding') {
    throw analysisError('This window frame starts after its end.');
  }
  if (
    frame.unit === 'range' &&
    window.orderBy.length === 0 &&
    (start.kind !== 'unbounded' || end.kind !== 'unbounded')
  ) {
    throw analysisError('A RANGE frame needs an ORDER BY.');
  }
  return { start, end };
}

function positional(name: string, args: readonly Scalar[], ignoreNulls: boolean, frame: Frame): WindowCall {
  const checked = new Arguments(name, args.map(argumentOf));
  if (RANKS.includes(name)) {
    if (name === 'ntile' || name === 'row_number' || name === 'cume_dist')
      checked.checkArity([0, name === 'ntile' ? 1 : 0]);
    const buckets = name === 'ntile' && args[0] ? constantInteger(args[0], 'The number of tiles', 1) : 1;
    const type = name === 'percent_rank' || name === 'cume_dist' ? DOUBLE : INT;
    return {
      kind: 'rank',
      name: name as RankFunction,
      buckets,
      attribute: attribute(type),
      args: [],
      frame: WHOLE_PARTITION,
    };
  }
  if (name === 'nth_value') {
    checked.checkArity(2);
    const offset = constantInteger(args[1], 'The position of nth_value', 1);
    return { kind: 'nth', offset, ignoreNulls, attribute: attribute(args[0].type), args: [args[0]], frame };
  }
  checked.checkArity([1, 3]);
  const offset = (args[1] ? constantInteger(args[1], `The offset of ${name}`) : 1) * (name === 'lag' ? -1 : 1);
  const values = args[2] && args[0].type.kind === 'unknown' ? unify([args[0], args[2]], name) : [args[0]];
  if (args[2] && values.length === 1) values.push(cast(args[2], checked.oneOf(2, args[0].type)));
  return {
    kind: 'shift',
    offset,
    ignoreNulls,
    attribute: attribute(values[0].type),
    args: values,
    frame: WHOLE_PARTITION,
  };
}

function aggregated(name: string, call: ast.Call, frame: Frame, place: Place): WindowCall {
  const { attribute: result, signature, args } = aggregate(name, aggregateArguments(call, place));
  if (!PICKS_ROW.includes(name)) return { kind: 'aggregate', attribute: result, signature, args, frame };
  const ignoreNulls = args.length > 1 && constantOf(args[1]) === true;
  return {
    kind: 'nth',
    offset: name.startsWith('last') ? -1 : 1,
    ignoreNulls,
    attribute: result,
    args: [args[0]],
    frame,
  };
}

export function analyseWindowCall(call: ast.Call, place: Place): Scalar {
  const name = functionName(call);
  const { windows } = place;
  if (!windows)
    throw analysisError(`A window function cannot be used in ${place.clause}.`, 'Compute it in a subquery first.');
  if (call.distinct || call.filter) throw analysisError('A window function takes no DISTINCT or FILTER.');
  const spec = windows.spec(call.over!);
  place.env.windows.set(call, spec);
  const inner: Place = { ...place, prefersAlias: undefined, variables: undefined };
  const window = {
    partitionBy: spec.partitionBy.map((expr) => analyseExpr(expr, inner)),
    orderBy: spec.orderBy.map((item) => sortKey(item, inner)),
  };
  for (const key of window.partitionBy) checkOrderable(key.type, 'PARTITION BY');
  const frame = analyseFrame(spec, window, inner);
  if (findAggregate(name)) return windows.add(window, aggregated(name, call, frame, inner));
  if (!WINDOW_FUNCTIONS.includes(name)) {
    throw allFunctionNames().includes(name)
      ? analysisError(`${name} cannot be used over a window.`)
      : unknownFunction(name);
  }
  if (window.orderBy.length === 0)
    throw analysisError(`${name} needs an ordered window.`, 'Add ORDER BY inside OVER (…).');
  const isRunning =
    spec.frame?.unit === 'rows' && frame.start.kind === 'unbounded' && spec.frame.end.kind === 'current-row';
  if (spec.frame && name !== 'nth_value' && !(isRunning && RANKS.includes(name)))
    throw analysisError(`${name} takes no window frame.`);
  return windows.add(window, positional(name, analyseArguments(call.args, inner), call.ignoreNulls ?? false, frame));
}

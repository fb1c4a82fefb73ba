// Aggregate calls. Each becomes a column of the query's aggregation.
import { aggregate, and, literal, struct } from '../../exec/plan/build';
import type { Aggregate } from '../../exec/plan/plan';
import { attribute, column, fingerprint, type Attribute, type Scalar } from '../../exec/plan/scalar';
import { columnsOf } from '../../exec/plan/walk';
import { BOOLEAN, BYTE, LONG, structOf, VOID } from '../../exec/types';
import type { Call } from '../ast/expression';
import { analyseArguments, functionName } from './call';
import type { Place } from './context';
import { analysisError } from './errors';
import { analyseCondition } from './expression';
import { sortKey } from './order';
import { checkOrderable } from './typing';

/** A call of `grouping` or `grouping_id`. Without arguments it covers every key. */
export interface GroupingCall {
  readonly attribute: Attribute;
  readonly args: readonly Scalar[];
}

export class Aggregates {
  readonly groupings: GroupingCall[] = [];
  private readonly byText = new Map<string, Aggregate>();
  private readonly ids = new Set<number>();
  /** A condition that every call from now on has beside its own, as in a `PIVOT`. */
  restriction?: Scalar;

  get calls(): Aggregate[] {
    return [...this.byText.values()];
  }

  /** The same call, written twice, is computed once. */
  add(own: Aggregate): Scalar {
    const call = this.restriction
      ? { ...own, filter: and([this.restriction, ...(own.filter ? [own.filter] : [])]) }
      : own;
    const text = [
      call.signature.name,
      call.distinct,
      call.filter && fingerprint(call.filter),
      ...call.args.map(fingerprint),
    ].join();
    if (!this.byText.has(text)) {
      this.byText.set(text, call);
      this.ids.add(call.attribute.id);
    }
    return column(this.byText.get(text)!.attribute);
  }

  /** Whether an expression reads the result of a call. */
  isReadBy(scalar: Scalar): boolean {
    const isResult = (id: number): boolean =>
      this.ids.has(id) || this.groupings.some((each) => each.attribute.id === id);
    return [...columnsOf([scalar]).keys()].some(isResult);
  }
}

export const PICKS_ROW = ['first', 'first_value', 'last', 'last_value', 'any_value'];

/** Puts `WITHIN GROUP` into arguments, in the form that each aggregate documents. */
function withinGroup(name: string, args: readonly Scalar[], call: Call, place: Place): Scalar[] {
  const keys = call.withinGroup!.map((item) => sortKey(item, place));
  if (name === 'listagg' || name === 'string_agg') {
    if (call.distinct && keys.some((key) => fingerprint(key.expr) !== fingerprint(args[0])))
      throw analysisError(`With DISTINCT, ${name} can only be ordered by the values that it joins.`);
    const type = structOf(keys.map(({ expr }, i) => ({ name: `key${i}`, type: expr.type })));
    const directions = literal(
      keys.map((key) => [key.descending, key.nullsFirst]),
      VOID,
    );
    return [
      args[0],
      args[1] ?? literal(null, VOID),
      struct(
        keys.map((key) => key.expr),
        type,
      ),
      directions,
    ];
  }
  const wanted = name === 'mode' ? 0 : name === 'percentile_cont' || name === 'percentile_disc' ? 1 : undefined;
  if (wanted === undefined) throw analysisError(`${name} takes no WITHIN GROUP.`);
  if (args.length !== wanted || keys.length !== 1)
    throw analysisError(`${name} takes ${wanted} arguments, and one key in WITHIN GROUP.`);
  return [keys[0].expr, args[0] ?? literal(true, BOOLEAN), literal(keys[0].descending, BOOLEAN)];
}

/** The arguments of an aggregate, whether it stands in a group or over a window. */
export function aggregateArguments(call: Call, place: Place): Scalar[] {
  const name = functionName(call);
  const [first] = call.args;
  const countsRows = name === 'count' && call.args.length === 1 && first.kind === 'star' && !call.distinct;
  if (countsRows && first.qualifier.length > 0)
    throw analysisError('count(table.*) is unclear.', 'Write count(*), or name the columns.');
  if (!first && name !== 'mode')
    throw analysisError(`${name} needs an argument.`, name === 'count' ? 'Write count(*).' : undefined);
  const args = countsRows ? [] : analyseArguments(call.args, place);
  // More arguments would be taken for those that `WITHIN GROUP` adds.
  if (['listagg', 'string_agg', 'mode'].includes(name) && args.length > 2)
    throw analysisError(`${name} takes at most 2 arguments.`);
  if (call.ignoreNulls !== undefined) {
    if (!PICKS_ROW.includes(name)) throw analysisError(`${name} takes no IGNORE NULLS or RESPECT NULLS.`);
    return [args[0], literal(call.ignoreNulls, BOOLEAN)];
  }
  if (call.withinGroup) return withinGroup(name, args, call, place);
  if (name === 'percentile_cont' || name === 'percentile_disc')
    throw analysisError(`${name} needs WITHIN GROUP (ORDER BY …).`);
  // `count(1)` is `count(*)`, which manifests can answer.
  return name === 'count' && !call.distinct ? args.filter((arg) => arg.kind !== 'literal' || arg.value === null) : args;
}

/** The aggregates of the query whose columns the arguments read. */
function ownerOf(name: string, args: readonly Scalar[], place: Place): Aggregates {
  const read = [...columnsOf(args).keys()];
  const isOuter = (each: Place): boolean =>
    read.length > 0 && !read.some((id) => each.columns.some(({ attribute }) => attribute.id === id));
  const owner = isOuter(place) ? place.env.enclosing : place;
  if (!owner || isOuter(owner))
    throw analysisError(`${name} reads only columns of an outer query.`, 'Compute it in that query.');
  if (owner.aggregates) return owner.aggregates;
  const hint = owner.clause === 'WHERE' ? 'Put the condition in HAVING.' : 'Compute it in a subquery first.';
  throw analysisError(`The aggregate ${name} cannot be used in ${owner.clause}.`, hint);
}

export function analyseAggregate(call: Call, place: Place): Scalar {
  const name = functionName(call);
  const inner: Place = { env: place.env, clause: 'an aggregate', columns: place.columns, aliases: place.aliases };
  if (name === 'grouping' || name === 'grouping_id') {
    const args = analyseArguments(call.args, inner);
    if (name === 'grouping' && args.length !== 1) throw analysisError('grouping takes one argument.');
    const result = attribute(name === 'grouping' ? BYTE : LONG);
    ownerOf(name, [], place).groupings.push({ attribute: result, args });
    return column(result);
  }
  const args = aggregateArguments(call, inner);
  const filter = call.filter && analyseCondition(call.filter, { ...inner, clause: 'FILTER' });
  if (
    [...args, ...(filter ? [filter] : [])].some(
      (each) => place.aggregates?.isReadBy(each) || place.windows?.isReadBy(each),
    )
  ) {
    throw analysisError(`${name} cannot take an aggregate or a window function.`, 'Compute it in a subquery first.');
  }
  // Maps have no order, but Spark counts the distinct ones.
  if (call.distinct) for (const { type } of args) if (type.kind !== 'map') checkOrderable(type, 'DISTINCT');
  return ownerOf(name, args, place).add(aggregate(name, args, filter, call.distinct));
}

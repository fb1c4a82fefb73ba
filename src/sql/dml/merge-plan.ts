// MERGE as a query: joins source and target, finds each row's clause, and computes the rows to write.
import { and, caseOf, compare, filter, isNull, literal, not, or, TRUE } from '../../exec/plan/build';
import { splitJoinCondition } from '../../exec/plan/join-keys';
import { extend, idsOf, itemOf, project, type Plan } from '../../exec/plan/plan';
import { column, type Scalar } from '../../exec/plan/scalar';
import { columnsOf } from '../../exec/plan/walk';
import { INT, type Field } from '../../exec/types';
import type { NestedField } from '../../spec/types';
import type { Place } from '../analyse/context';
import { analysisError, at } from '../analyse/errors';
import { analyseCondition } from '../analyse/expression';
import { joinPlans } from '../analyse/join';
import { nameHint } from '../analyse/names';
import { analyseRelation } from '../analyse/relation';
import { type Bound, findColumn, type ScopeColumn, visible } from '../analyse/scope';
import type { Assignment, Merge, MergeClause } from '../ast/dml';
import { applyAssignments, assign, omitted, rowItems } from './assign';
import type { RowChanger } from './row-change';

export interface MergePlan {
  /** Gives the target row's file and position, the clause's index or -1, the `keys`, and the row to write. */
  readonly plan: Plan;
  /** The target's columns in `ON`, with which an error can name a row. */
  readonly keys: readonly Field[];
  /** What a row of the target must meet for the statement to depend on it. */
  readonly condition: Scalar;
  /** Whether a row that is matched twice is an error. Deleting it twice is not. */
  readonly matchesOnce: boolean;
}

function fromSource(field: NestedField, shown: readonly ScopeColumn[]): Scalar {
  const match = findColumn(shown, [field.name]);
  if (match) return assign(column(match.found.attribute), field.type, field.name, 'by-name');
  const names = shown.map((each) => each.name);
  throw analysisError(`* needs the source to have a column named ${field.name}.`, nameHint(field.name, names));
}

function rowOf(
  { schemaEvolution }: Merge,
  { action, at: position }: MergeClause,
  fields: readonly NestedField[],
  source: Bound,
  changer: RowChanger,
  place: Place,
): Scalar[] | undefined {
  if (action.kind === 'delete') return undefined;
  if (action.kind === 'insert-row' && action.values.length !== fields.length) {
    throw analysisError(`INSERT gives ${action.values.length} values for ${fields.length} columns.`);
  }
  const assignments =
    action.kind === 'insert-row'
      ? action.values.map((value, i) => ({ target: { parts: [fields[i].name], at: position }, value }))
      : action.assignments;
  const old = action.kind === 'update' ? changer.oldValue : (index: number): Scalar => omitted(fields[index]);
  if (assignments === 'star') {
    const shown = visible(source.columns);
    const mayLack = (field: NestedField): boolean => schemaEvolution && !findColumn(shown, [field.name]);
    return fields.map((field, i) => (mayLack(field) ? old(i) : fromSource(field, shown)));
  }
  const isWhole = ({ target }: Assignment): boolean =>
    target.parts.length <= (findColumn(changer.bound.columns, target.parts)?.used ?? Infinity);
  if (action.kind === 'insert' && !assignments.every(isWhole)) {
    throw analysisError(
      'INSERT cannot set the fields of a struct one by one.',
      'Give the whole value, with named_struct.',
    );
  }
  return applyAssignments(assignments, fields, changer.bound.columns, old, place);
}

/** As in Spark, such a merge is an append. */
export function onlyInserts({ clauses }: Merge): boolean {
  return clauses.every((clause) => clause.when === 'not-matched');
}

export function planMerge(merge: Merge, fields: readonly NestedField[], changer: RowChanger): MergePlan {
  const { env, bound: target, rowId } = changer;
  const source = analyseRelation(merge.source, env);
  const both = [...target.columns, ...source.columns];
  const on = analyseCondition(merge.on, { env, clause: 'ON', columns: both });
  const marker = itemOf(TRUE);
  const [noSource, noTarget] = [isNull(column(marker.attribute)), isNull(rowId[1].expr)];
  const sides = {
    matched: { columns: both, applies: and([not(noSource), not(noTarget)]) },
    'not-matched': { columns: source.columns, applies: noTarget },
    'not-matched-by-source': { columns: target.columns, applies: noSource },
  };
  const clauses = merge.clauses.map((clause) =>
    at(clause, () => {
      const { columns, applies } = sides[clause.when];
      const place = { env, clause: 'a WHEN clause', columns };
      // `CASE`, because the condition must not be evaluated for rows of another kind.
      const condition = clause.condition
        ? caseOf([[applies, analyseCondition(clause.condition, place)]], literal(false, TRUE.type))
        : applies;
      return { condition, row: rowOf(merge, clause, fields, source, changer, place) };
    }),
  );

  const matched = merge.clauses.filter((clause) => clause.when === 'matched');
  const [keepsSource, keepsTarget] = ['not-matched', 'not-matched-by-source'].map((when) =>
    merge.clauses.some((clause) => clause.when === when),
  );
  const matchesOnce =
    matched.length > 1 || matched.some((clause) => clause.condition || clause.action.kind !== 'delete');
  const type = keepsSource ? (keepsTarget ? 'full' : 'right') : keepsTarget ? 'left' : 'inner';
  const joined = joinPlans(type, target.plan, extend(source.plan, [marker]), on);
  const chosen = itemOf(
    caseOf(
      clauses.map(({ condition }, i) => [condition, literal(i, INT)]),
      literal(-1, INT),
    ),
  );
  const index = column(chosen.attribute);
  const wanted = or([compare('>=', index, literal(0, INT)), ...(matchesOnce ? [sides.matched.applies] : [])]);
  const row = fields.map((field, i) =>
    caseOf(
      clauses.flatMap((clause, number) =>
        clause.row ? [[compare('=', index, literal(number, INT)), clause.row[i]] as const] : [],
      ),
      literal(null, field.type),
    ),
  );

  const equalities = splitJoinCondition(on, idsOf(target.plan), idsOf(source.plan)).keys.map((key) => key.left);
  const read = columnsOf(equalities.length > 0 ? equalities : [on]);
  const keys = target.columns.filter((each) => read.has(each.attribute.id));
  const items = [
    ...rowId,
    itemOf(index),
    ...keys.map((each) => itemOf(column(each.attribute))),
    ...rowItems(fields, row),
    ...(onlyInserts(merge) ? [] : changer.lineage),
  ];
  return {
    plan: project(filter(extend(joined, [chosen]), [wanted]), items),
    keys: keys.map(({ name, attribute }) => ({ name, type: attribute.type })),
    condition: keepsTarget ? TRUE : on,
    matchesOnce,
  };
}

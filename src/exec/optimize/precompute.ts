// Runs subqueries that name no outer column ahead of their query. Their values then prune its scans.
import { valueAt, type Batch } from '../../formats/columns/batch';
import { tooManyRows } from '../operators/apply';
import { inSet, literal } from '../plan/build';
import { distinct, limit, project, type Plan } from '../plan/plan';
import { rewriteUp, visit, type Scalar, type ScalarOf } from '../plan/scalar';
import { freeColumns, mapScalars, nodesOf, rewritePlan, scalarsOf } from '../plan/walk';

type Subquery = ScalarOf<'subquery'>;

function standsAlone({ plan, args }: Subquery): boolean {
  const nodes = nodesOf(plan);
  const filled = new Set(nodes.flatMap((node) => (node.kind === 'recursive' ? [node.slot] : [])));
  return (
    args.length <= 1 &&
    freeColumns(plan).size === 0 &&
    nodes.every((node) => node.kind !== 'slot' || filled.has(node.slot))
  );
}

function gather(plan: Plan, found: Map<number, Subquery>): Map<number, Subquery> {
  for (const scalar of nodesOf(plan).flatMap(scalarsOf)) {
    visit(scalar, (node) => {
      if (node.kind !== 'subquery') return;
      if (standsAlone(node)) found.set(node.nonce, node);
      else gather(node.plan, found);
    });
  }
  return found;
}

function neededRows({ mode, plan }: Subquery): Plan {
  return mode === 'in' ? distinct(plan) : mode === 'scalar' ? limit(plan, 2) : limit(project(plan, []), 1);
}

function answer(subquery: Subquery, rows: Batch): Scalar {
  if (subquery.mode === 'exists') return literal(rows.length > 0, subquery.type);
  const values = Array.from({ length: rows.length }, (_, row) => valueAt(rows.columns[0], row));
  if (subquery.mode === 'in') return inSet(subquery.args[0], values);
  if (values.length > 1) throw tooManyRows();
  return literal(values[0] ?? null, subquery.type);
}

/** `results` lasts for a statement, so that a subquery runs once however many of its plans hold it. */
export async function precomputeSubqueries(
  root: Plan,
  results: Map<number, Batch>,
  run: (plan: Plan) => Promise<Batch>,
): Promise<Plan> {
  const found = gather(root, new Map());
  for (const [nonce, subquery] of found) if (!results.has(nonce)) results.set(nonce, await run(neededRows(subquery)));
  const fill = (node: Scalar): Scalar => {
    if (node.kind !== 'subquery') return node;
    const rows = results.get(node.nonce);
    return rows ? answer(node, rows) : { ...node, plan: fillPlan(node.plan) };
  };
  const fillPlan = (plan: Plan): Plan =>
    rewritePlan(plan, (node) => mapScalars(node, (scalar) => rewriteUp(scalar, fill)));
  return found.size === 0 ? root : fillPlan(root);
}

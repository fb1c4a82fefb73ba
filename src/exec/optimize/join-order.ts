// Chooses which relation an inner join takes next.
import type { JoinKey } from '../plan/join-keys';
import { outputOf, type Plan } from '../plan/plan';
import type { Scalar } from '../plan/scalar';
import { nodesOf } from '../plan/walk';
import { estimateRows } from './estimate';

/**
 * Tables record no counts of distinct values. So columns that are equated are taken to refer to the smallest table
 * among them, and to have as many values as it has rows. The result estimates how many rows of a relation each row
 * that is joined with it by these keys will match.
 */
export function fanOutEstimator(
  relations: readonly Plan[],
  conditions: readonly Scalar[],
): (relation: Plan, keys: readonly JoinKey[]) => number {
  const tableRows = new Map<number, number>();
  for (const node of relations.flatMap(nodesOf)) {
    if (node.kind !== 'scan' && node.kind !== 'batch' && node.kind !== 'range') continue;
    for (const { id } of outputOf(node)) tableRows.set(id, estimateRows(node));
  }
  const idOf = (key: Scalar): number =>
    key.kind === 'cast' ? idOf(key.args[0]) : key.kind === 'column' ? key.id : NaN;

  const parents = new Map<number, number>();
  const rowsOf = (id: number): number => tableRows.get(id) ?? Infinity;
  function smallest(id: number): number {
    while (parents.has(id)) id = parents.get(id)!;
    return id;
  }
  for (const each of conditions) {
    if (each.kind !== 'compare' || (each.op !== '=' && each.op !== '<=>')) continue;
    const [a, b] = each.args.map((arg) => smallest(idOf(arg)));
    if (a === b || Number.isNaN(a + b)) continue;
    if (rowsOf(a) < rowsOf(b)) parents.set(b, a);
    else parents.set(a, b);
  }

  return (relation, keys) => {
    const ids = keys.map((key) => idOf(key.right));
    const combinations = [...new Set(ids.map(smallest))].reduce((product, id) => product * rowsOf(id), 1);
    const values = Math.min(combinations, Math.max(...ids.map(rowsOf)));
    return Number.isFinite(values) ? estimateRows(relation) / Math.max(1, values) : 1;
  };
}

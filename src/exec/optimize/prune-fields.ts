// Narrows a scanned struct to the fields that are read, so that the others are never fetched.
import { outputOf, type Plan } from '../plan/plan';
import { mapArgs, type Attribute, type Scalar } from '../plan/scalar';
import { inputsOf, mapScalars, nodesOf, rewritePlan, scalarsOf } from '../plan/walk';
import { structOf, type DataType } from '../types';

/** The fields of a struct that are read, by position. */
interface Usage {
  whole: boolean;
  readonly fields: Map<number, Usage>;
}

function unused(): Usage {
  return { whole: false, fields: new Map() };
}

function narrowType(type: DataType, usage: Usage): DataType {
  if (usage.whole || type.kind !== 'struct' || usage.fields.size === 0) return type;
  return structOf(
    type.fields.flatMap((field, i) =>
      usage.fields.has(i) ? [{ ...field, type: narrowType(field.type, usage.fields.get(i)!) }] : [],
    ),
  );
}

function isPassThrough(plan: Plan, index: number): boolean {
  if (plan.kind !== 'project') return false;
  const { attribute, expr } = plan.items[index];
  return expr.kind === 'column' && expr.id === attribute.id;
}

function findUsage(root: Plan): Map<number, Usage> {
  const nodes = nodesOf(root);
  const scanned = nodes.flatMap((node) => (node.kind === 'scan' ? node.narrowable : []));
  const usages = new Map(scanned.map((id) => [id, unused()]));
  /** The usage of a scanned struct or of a field in one, if the expression is that. */
  const reach = (scalar: Scalar): Usage | undefined => {
    if (scalar.kind === 'column') return usages.get(scalar.id);
    if (scalar.kind !== 'field' || scalar.args[0].type.kind !== 'struct') return void scalar.args.forEach(use);
    const parent = reach(scalar.args[0]);
    if (parent && !parent.fields.has(scalar.index)) parent.fields.set(scalar.index, unused());
    return parent?.fields.get(scalar.index);
  };
  const markWhole = (usage: Usage | undefined): void => void (usage && (usage.whole = true));
  const use = (scalar: Scalar): void => markWhole(reach(scalar));
  const byPosition = nodes.flatMap((node) =>
    ['union', 'recursive', 'apply'].includes(node.kind) ? inputsOf(node) : [],
  );
  for (const { id } of [root, ...byPosition].flatMap(outputOf)) markWhole(usages.get(id));
  for (const node of nodes) scalarsOf(node).forEach((scalar, i) => isPassThrough(node, i) || use(scalar));
  return usages;
}

export function pruneFields(root: Plan): Plan {
  const usages = findUsage(root);
  if ([...usages.values()].every((usage) => usage.whole || usage.fields.size === 0)) return root;
  const narrow = ({ id, type }: Attribute): Attribute => ({
    id,
    type: usages.has(id) ? narrowType(type, usages.get(id)!) : type,
  });
  const rewrite = (scalar: Scalar): [Scalar, Usage | undefined] => {
    if (scalar.kind === 'column') return [{ ...scalar, ...narrow(scalar) }, usages.get(scalar.id)];
    if (scalar.kind !== 'field') return [mapArgs(scalar, (arg) => rewrite(arg)[0]), undefined];
    const [base, usage] = rewrite(scalar.args[0]);
    if (!usage || usage.whole || base.type.kind !== 'struct') return [{ ...scalar, args: [base] }, undefined];
    const index = [...usage.fields.keys()].filter((position) => position < scalar.index).length;
    return [{ ...scalar, index, type: base.type.fields[index].type, args: [base] }, usage.fields.get(scalar.index)];
  };
  return rewritePlan(root, (node) =>
    node.kind === 'scan'
      ? { ...node, output: node.output.map(narrow) }
      : mapScalars(node, (scalar) => rewrite(scalar)[0]),
  );
}

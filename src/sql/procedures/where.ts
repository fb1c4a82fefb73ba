// The argument `where`, which chooses the files of a rewrite.
import { simplify } from '../../exec/optimize/simplify';
import { rewriteUp, type Scalar } from '../../exec/plan/scalar';
import { TRUE } from '../../expr/expression';
import { partitionEvaluator } from '../../expr/partitions';
import type { FileChoice } from '../../maintenance/rewrite/groups';
import { refuse } from '../../spec/errors';
import type { DataFile } from '../../spec/files';
import { specById } from '../../spec/metadata';
import { partitionOf } from '../../spec/partition';
import { transformName } from '../../spec/transforms';
import type { Value } from '../../spec/values';
import { analyseCondition } from '../analyse/expression';
import type { StatementContext } from '../context';
import { partsOf } from '../names';
import { parseExpression } from '../parser/parse';
import { Planner } from '../query/planner';
import { type ScanFilter, scanFilter, termOf } from '../query/scan-filter';
import type { Source } from '../query/source';
import type { NamedTable } from '../tables';
import { headOf } from '../versions';
import { withinArgument } from './rewriting';

interface Transformed {
  readonly sourceId: number;
  /** As a partition spec spells it. */
  readonly transform: string;
}

/** What a call such as `system.bucket(16, id)` computes. */
function transformedBy(scalar: Scalar, source: Source): Transformed | undefined {
  if (scalar.kind !== 'call') return undefined;
  const kind = /^system\.(bucket|truncate|year|month|day|hour)s?$/.exec(scalar.signature.name)?.[1];
  const term = kind === undefined ? undefined : termOf(scalar.args[scalar.args.length - 1], source);
  if (kind === undefined || !term) return undefined;
  const size = scalar.args.length > 1 ? `[${Number(scalar.signature.args[0].constant)}]` : '';
  return { sourceId: term.fieldId, transform: kind + size };
}

export function filesWhere(where: string | undefined, named: NamedTable, context: StatementContext): FileChoice {
  if (where === undefined) return { filter: TRUE };
  const { metadata } = named.table;
  const planner = new Planner(context);
  const qualifier = partsOf(named.catalog, named.table.identifier);
  const source = planner.addSource({ ...named, qualifier, ...headOf(named.table) });
  const scope = { env: planner.env, clause: 'WHERE', columns: source.bound.columns };
  return withinArgument('where', () => {
    const condition = simplify(analyseCondition(parseExpression(where), scope));
    const { filter, exact } = scanFilter([condition], source);
    if (exact) return { filter };

    /** The condition, with each transform whose value is known replaced by it. */
    const given = (valueOf: (transformed: Transformed) => Value | undefined): ScanFilter => {
      const known = rewriteUp(condition, (node) => {
        const transformed = transformedBy(node, source);
        const value = transformed && valueOf(transformed);
        return value === undefined ? node : { kind: 'literal', value, type: node.type, args: [] };
      });
      return scanFilter([simplify(known)], source);
    };
    if (!given(() => null).exact)
      refuse('Iceberg cannot choose files by this condition.', 'Compare columns or their transforms with constants.');
    const judge = (file: DataFile): boolean => {
      const { fields } = specById(metadata, file.specId);
      const rest = given(({ sourceId, transform }) => {
        const at = fields.findIndex(
          (each) => each.sourceId === sourceId && transformName(each.transform) === transform,
        );
        return at < 0 ? undefined : file.partition[at];
      });
      return partitionEvaluator(rest.filter, metadata).mightMatch(file);
    };
    const verdicts = new Map<string, boolean>();
    return {
      filter,
      inPartition(file) {
        const key = partitionOf(file);
        if (!verdicts.has(key)) verdicts.set(key, judge(file));
        return verdicts.get(key)!;
      },
    };
  });
}

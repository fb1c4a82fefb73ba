import { splitFragments } from '../../exec/optimize/fragments';
import { optimize } from '../../exec/optimize/optimize';
import { LONG, listOf, STRING } from '../../exec/types';
import { describeFilter } from '../../expr/wording';
import { BergyError } from '../../spec/errors';
import type { Value } from '../../spec/values';
import { analyseQuery } from '../analyse/query';
import { exactly } from '../analyse/scope';
import type { Explain } from '../ast/statement';
import type { StatementContext, StatementResult } from '../context';
import { rowsResult } from '../result';
import { Planner } from './planner';
import { planFragment } from './scan';

const COLUMNS = {
  table: STRING,
  columns: listOf(STRING),
  filter: STRING,
  manifests_total: LONG,
  manifests_read: LONG,
  files_total: LONG,
  files_read: LONG,
};

/** A row for each scan of a table's data. It reads manifests, and no data file. */
export async function runExplain({ statement, mode }: Explain, context: StatementContext): Promise<StatementResult> {
  if (statement.kind !== 'query' || mode === 'analyze') {
    throw new BergyError('UNSUPPORTED', 'Bergy explains only queries, and does so without running them.', {
      hint: 'Write EXPLAIN SELECT ….',
    });
  }
  const planner = await Planner.over(statement, context);
  const rows: Value[][] = [];
  for (const fragment of splitFragments(optimize(exactly(analyseQuery(statement, planner.env)))).fragments) {
    const source = planner.sources[fragment.scan.source];
    if (source.metadataTable) continue;
    const { filter, counters } = await planFragment(fragment, source, context.job);
    context.job.meter.filesRead += counters.filesPlanned;
    const counts = [counters.manifestsTotal, counters.manifestsRead, counters.filesTotal, counters.filesPlanned];
    const columns = fragment.scan.output.map(({ id }) => source.fields.get(id)!.name);
    rows.push([source.target.qualifier.join('.'), columns, describeFilter(filter), ...counts.map(BigInt)]);
  }
  return rowsResult(COLUMNS, rows);
}

import { splitFragments } from '../../exec/optimize/fragments';
import { optimize } from '../../exec/optimize/optimize';
import { LONG, STRING } from '../../exec/types';
import type { ScanTrace } from '../../inspect/api/trace';
import { scanTrace, type RecordedScan } from '../../inspect/trace/scan';
import { BergyError } from '../../spec/errors';
import { analyseQuery } from '../analyse/query';
import { exactly } from '../analyse/scope';
import type { Explain } from '../ast/statement';
import type { StatementContext, StatementResult } from '../context';
import { rowsResult } from '../result';
import { Planner } from './planner';
import { planFragment } from './scan';

/** The funnel's own detail, and before it the filter that the level was judged by. */
function detailsOf({ funnel, filter, projections, predicates }: ScanTrace): string[] {
  const partitionFilters = [...new Set(projections.flatMap((each) => each.filter ?? []))];
  const notes: Record<string, string[]> = {
    [funnel[0].level]: partitionFilters.map((each) => `partition filter: ${each}`),
    files: [
      filter === undefined ? [] : `filter: ${filter}`,
      predicates.flatMap(({ text, reason }) => (reason ? `${text}: ${reason}` : [])),
    ].flat(),
  };
  return funnel.map(({ level, detail }) => [detail, ...(notes[level] ?? [])].join('; '));
}

/** The funnel of each scan, a row for each level. Only with `ANALYZE` does the query run, and open data files. */
export async function runExplain({ statement, mode }: Explain, outer: StatementContext): Promise<StatementResult> {
  if (statement.kind !== 'query') {
    throw new BergyError('UNSUPPORTED', 'Bergy explains only queries.', {
      hint: 'To see what a change would scan, write EXPLAIN SELECT * FROM its table, with its WHERE.',
    });
  }
  const scans: RecordedScan[] = [];
  const onScan = (scan: RecordedScan): void => {
    scans.push(scan);
    outer.onScan?.(scan);
  };
  const context = { ...outer, onScan };
  const planner = await Planner.over(statement, context);
  const plan = exactly(analyseQuery(statement, planner.env));
  const analyze = mode === 'analyze';
  if (analyze) {
    const stream = planner.stream(plan)[Symbol.asyncIterator]();
    while (!(await stream.next()).done);
  } else {
    for (const fragment of splitFragments(optimize(plan)).fragments) {
      const source = planner.sources[fragment.scan.source];
      if (!source.metadataTable)
        context.job.meter.filesRead += (await planFragment(fragment, source, context)).tasks.length;
    }
  }
  const rows = scans.map(scanTrace).flatMap((trace) => {
    const { catalog, namespace, name } = trace.table;
    const details = detailsOf(trace);
    return trace.funnel.map(({ level, total, kept, read }, i) => {
      const counts = [total, kept, ...(analyze ? [read] : [])].map((count) =>
        count === undefined ? null : BigInt(count),
      );
      return [[catalog, ...namespace, name].join('.'), level, ...counts, details[i]];
    });
  });
  return rowsResult(
    { table: STRING, level: STRING, total: LONG, kept: LONG, ...(analyze && { read: LONG }), detail: STRING },
    rows,
  );
}

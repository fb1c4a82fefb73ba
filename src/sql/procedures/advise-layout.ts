import type { Table } from '../../catalog/table';
import { DOUBLE, INT, STRING } from '../../exec/types';
import type { Expression } from '../../expr/expression';
import { adviseLayout } from '../../maintenance/advisor/advise';
import { weighFilters, Workload } from '../../maintenance/advisor/workload';
import { createMeter, startWork } from '../../runtime/job';
import { plural } from '../../spec/amounts';
import { sumOf } from '../../spec/collections';
import { BergyError } from '../../spec/errors';
import type { StatementContext } from '../context';
import { tableKey } from '../names';
import { parseScript } from '../parser/parse';
import { runExplain } from '../query/explain';
import { rowsResult } from '../result';
import { existingTable, procedure } from './define';

/** Plans the queries from before this session, without running them. One that no longer makes sense is passed over. */
async function earlierFilters(table: Table, { state, job, workload }: StatementContext): Promise<Expression[]> {
  const name = table.identifier.name.toLowerCase();
  const texts = workload?.earlier.filter((text) => text.toLowerCase().includes(name) && /\bwhere\b/i.test(text)) ?? [];
  const advance = startWork(job, 'Reading the query history', texts.length);
  const replayed = new Workload();
  const context: StatementContext = {
    state,
    job: { ...job, meter: createMeter() },
    onScan: ({ plan }) => replayed.note(plan),
  };
  const tolerating = async (work: () => Promise<unknown>): Promise<void> => {
    try {
      await work();
    } catch (error) {
      job.signal.throwIfAborted();
      if (!(error instanceof BergyError)) throw error;
    }
  };
  for (const text of texts) {
    await tolerating(async () => {
      for (const statement of parseScript(text).filter(({ kind }) => kind === 'query')) {
        await tolerating(() => runExplain({ kind: 'explain', at: statement.at, statement }, context));
      }
    });
    advance();
  }
  return replayed.filtersOn(table.metadata);
}

export const adviseLayoutProcedure = procedure(
  { table: existingTable },
  async ({ table: { catalog, table } }, context) => {
    const name = tableKey(catalog, table.identifier);
    const scans = [...(await earlierFilters(table, context)), ...(context.workload?.filtersOn(table.metadata) ?? [])];
    const filters = weighFilters(scans, table.metadata);
    if (filters.length === 0) {
      throw new BergyError(
        'ANALYSIS',
        `No query in the history filters ${name}, so there is nothing to lay it out for.`,
        {
          hint: 'Run a few of its usual queries first. Only conditions that compare a column with constants count.',
        },
      );
    }
    const advice = await adviseLayout(table, name, filters, context.job);
    const columns = {
      rank: INT,
      partitioned_by: STRING,
      sorted_by: STRING,
      skipped_share: DOUBLE,
      data_files_count: INT,
      statements: STRING,
    };
    const rows = advice.map(({ partitionedBy, sortedBy, skipped, files, statements }, i) => [
      i + 1,
      partitionedBy,
      sortedBy,
      Number(skipped.toFixed(2)),
      files,
      statements ?? null,
    ]);
    return {
      ...rowsResult(columns, rows),
      message: `Judged by ${plural(
        sumOf(filters, ({ weight }) => weight),
        'filtered scan',
      )}.`,
    };
  },
);

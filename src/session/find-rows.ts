// Rows with the file and position of each, found by an ordinary query.
import type { FoundRows, RowSearch } from '../inspect/api/files';
import { liveFilesIn, manifestsOf, withContent } from '../inspect/contents';
import { fileRef, snapshotOrCurrent, sqlNameOf, type Subject } from '../inspect/subject';
import type { Job } from '../runtime/job';
import { currentSnapshot } from '../spec/metadata';
import { partitionOf } from '../spec/partition';
import { quoteString } from '../spec/quote';
import type { SessionState } from '../sql/context';
import { parseExpression, parseScript } from '../sql/parser/parse';
import { runStatement } from '../sql/run';
import { columnsOf, encodeRows, outputOf } from './output';

export async function findRows(table: Subject, search: RowSearch, state: SessionState, job: Job): Promise<FoundRows> {
  const { partition, includeDeleted = false, limit } = search;
  const snapshot = snapshotOrCurrent(table, search.snapshotId);
  const conditions: string[] = [];
  const where = search.where?.trim();
  if (where) {
    // By itself, so that it is one condition and its errors point into it.
    parseExpression(where);
    conditions.push(where.includes('--') ? `(${where}\n)` : `(${where})`);
  }
  if (partition !== undefined) {
    const files = await liveFilesIn(table, withContent(await manifestsOf(table, snapshot, job), 'data'), job);
    const paths = files.flatMap(({ dataFile }) =>
      partitionOf(dataFile) === partition ? quoteString(dataFile.filePath) : [],
    );
    conditions.push(paths.length > 0 ? `_file IN (${paths.join(', ')})` : 'false');
  }
  const located = includeDeleted ? ['_file', '_pos', '_deleted'] : ['_file', '_pos'];
  const query = [
    `SELECT ${located.join(', ')}, * FROM ${sqlNameOf(table)}`,
    snapshot === currentSnapshot(table.metadata) ? [] : `VERSION AS OF ${snapshot?.snapshotId}`,
    conditions.length > 0 ? `WHERE ${conditions.join(' AND ')}` : [],
  ]
    .flat()
    .join(' ');

  // The session's settings and open transaction must not choose another version.
  const own = { ...state, settings: new Map(), transaction: { reads: new Map([[sqlNameOf(table), table]]) } };
  const output = outputOf(await runStatement(parseScript(`${query} LIMIT ${limit + 1}`)[0], { state: own, job }));
  const rows = encodeRows(output);
  return {
    columns: columnsOf(output).slice(located.length),
    rows: rows.slice(0, limit).map((row) => ({
      values: row.slice(located.length),
      file: fileRef(table, 'data', row[0] as string, snapshot?.snapshotId),
      position: Number(row[1]),
      deleted: includeDeleted && row[2] === true,
    })),
    more: rows.length > limit,
    sql: `${query} LIMIT ${limit}`,
  };
}

// Answers the inspector's calls, each under a job of its own, beside whatever statement is running.
import type { DiffRef } from '../inspect/api/analysis';
import type { TableRef } from '../inspect/api/common';
import type { ScanRef } from '../inspect/api/trace';
import { columnSummaries } from '../inspect/columns';
import { diffFilePage, diffSummary, type Sides } from '../inspect/diff/files';
import { changedRowPage } from '../inspect/diff/present';
import { diffRows, type RowDiff } from '../inspect/diff/rows';
import { layerChanges } from '../inspect/graph/changes';
import { checkFile } from '../inspect/graph/check';
import { deleteLinkPage } from '../inspect/graph/delete-links';
import { filePage, partitionPage } from '../inspect/graph/files';
import { manifestPage } from '../inspect/graph/manifests';
import { healthOf } from '../inspect/health/health';
import { timelinesOf } from '../inspect/history/definition';
import { overviewOf, pointerOf } from '../inspect/history/overview';
import { historyPage, snapshotDetail, snapshotLogPage, versionsPage } from '../inspect/history/snapshots';
import { fileProvenance, rowProvenance } from '../inspect/provenance';
import { Recent } from '../inspect/recent';
import { storageOf } from '../inspect/storage';
import { snapshotOrCurrent, sqlNameOf, type Subject } from '../inspect/subject';
import { requestPage } from '../inspect/trace/requests';
import type { RecordedScan } from '../inspect/trace/scan';
import { fileVerdicts, manifestVerdicts, rowGroupPage } from '../inspect/trace/verdicts';
import { verifyTable } from '../inspect/verify/verify';
import { mapFiles } from '../manifest/read';
import type { Job } from '../runtime/job';
import { BergyError } from '../spec/errors';
import { quoteString } from '../spec/quote';
import type { SessionState } from '../sql/context';
import { requireSnapshot, versionNamed, versionOfSnapshot, type Version } from '../sql/versions';
import { hiveFolderPage, viewHistory } from './entries';
import { fileViewer, type WithJob } from './file-viewer';
import { findRows } from './find-rows';
import type { Inspector } from './inspect-api';
import { sourceCalls } from './sources';
import { Subjects, versionKey } from './subjects';
import type { Recordings } from './traces';
import { warehouseCalls } from './warehouse-calls';

const LISTED_PROBLEMS = 1000;

function versionOf(table: Subject, side: bigint | string): Version {
  return typeof side === 'string' ? versionNamed(table, side) : versionOfSnapshot(table, requireSnapshot(table, side));
}

function sidesOf(table: Subject, { from, to }: DiffRef): Sides {
  return { from: from === null ? undefined : versionOf(table, from).snapshot, to: versionOf(table, to).snapshot! };
}

function diffSql(table: Subject, sides: readonly (bigint | string)[]): string {
  const args = [sqlNameOf(table), ...sides].map((each) => (typeof each === 'string' ? quoteString(each) : each));
  return `SELECT * FROM table_diff(${args.join(', ')})`;
}

export function createInspector(state: SessionState, recordings: Recordings, withJob: WithJob): Inspector {
  const subjects = new Subjects(state);
  const rowDiffs = new Recent<string, RowDiff>(1);

  const about = <T>(ref: TableRef, answer: (table: Subject, job: Job) => T | Promise<T>, runId?: number): Promise<T> =>
    withJob(runId, async (job) => answer(await subjects.load(ref, job), job));

  const aboutScan = <T>(
    { runId, scan }: ScanRef,
    answer: (scan: RecordedScan, job: Job) => T | Promise<T>,
  ): Promise<T> =>
    withJob(undefined, async (job) => {
      const recorded = recordings.of(runId).scans.at(scan);
      if (!recorded) throw new BergyError('NOT_FOUND', `The run has no scan ${scan}.`);
      return answer(recorded, job);
    });

  return {
    hiveFolders: (ref, range, runId) => withJob(runId, (job) => hiveFolderPage(ref, range, state, job)),
    viewHistory: (ref) => withJob(undefined, (job) => viewHistory(ref, state, job)),

    overview: (ref) =>
      withJob(undefined, async (job) => {
        const current = await subjects.current(ref, job);
        return overviewOf(
          ref.metadataLocation === undefined ? current : await subjects.load(ref, job),
          pointerOf(current),
        );
      }),
    history: (ref, range) => about(ref, (table) => historyPage(table, range)),
    snapshot: (ref, snapshotId) => about(ref, (table) => snapshotDetail(table, snapshotId)),
    snapshotLog: (ref, range) => about(ref, (table) => snapshotLogPage(table, range)),
    versions: (ref, range) => about(ref, (table) => versionsPage(table, range)),
    timelines: (ref) => about(ref, ({ metadata }) => timelinesOf(metadata)),

    manifests: (ref, snapshotId, range) => about(ref, (table, job) => manifestPage(table, snapshotId, range, job)),
    partitions: (scope, range, runId) =>
      about(scope.table, (table, job) => partitionPage(table, scope, range, job), runId),
    files: (scope, range, runId) => about(scope.table, (table, job) => filePage(table, scope, range, job), runId),
    deleteLinks: (file, range, runId) =>
      about(file.table, (table, job) => deleteLinkPage(table, file, range, job), runId),
    check: (files) =>
      withJob(undefined, (job) =>
        mapFiles(files, job, async (file) => checkFile(await subjects.load(file.table, job), file, job)),
      ),
    changes: (ref, before) =>
      about(ref, async (table, job) => {
        const earlier =
          before === undefined ? undefined : await subjects.load({ ...table.ref, metadataLocation: before }, job);
        return layerChanges(earlier, table, job);
      }),

    ...fileViewer(subjects, withJob),
    ...sourceCalls(state, subjects, withJob),
    ...warehouseCalls(state, withJob),

    trace: (runId) => withJob(undefined, async () => recordings.of(runId).summary()),
    scanManifests: (ref, filter, range) => aboutScan(ref, (scan) => manifestVerdicts(scan, filter, range)),
    scanFiles: (ref, filter, range) => aboutScan(ref, (scan, job) => fileVerdicts(scan, filter, range, job)),
    scanRowGroups: (ref, path, range) => aboutScan(ref, (scan) => rowGroupPage(scan, path, range)),
    async requests(runId, range) {
      const { log, scans } = recordings.of(runId);
      return requestPage(
        log.requests,
        scans.map(({ plan }) => plan),
        range,
      );
    },

    diff(diff, runId) {
      const { from, to } = diff;
      const answer = async (table: Subject, job: Job): ReturnType<Inspector['diff']> => {
        const schemas = [versionOf(table, from ?? to).schema, versionOf(table, to).schema] as const;
        const summary = await diffSummary(table, sidesOf(table, diff), schemas, job);
        return { ...summary, sql: from === null ? undefined : diffSql(table, [from, to]) };
      };
      return about(diff.table, answer, runId);
    },
    diffFiles: (diff, range, runId) =>
      about(diff.table, (table, job) => diffFilePage(table, sidesOf(table, diff), range, job), runId),
    diffRows(diff, range, runId) {
      const answer = async (table: Subject, job: Job): ReturnType<Inspector['diffRows']> => {
        const sides = sidesOf(table, diff);
        const key = `${sides.from?.snapshotId} ${sides.to.snapshotId} ${versionKey(table.ref)}`;
        return changedRowPage(table, sides, await rowDiffs.load(key, () => diffRows(table, sides, job)), range);
      };
      return about(diff.table, answer, runId);
    },

    findRows: (ref, search, runId) => about(ref, (table, job) => findRows(table, search, state, job), runId),
    columns: (ref, snapshotId, runId) =>
      about(ref, (table, job) => columnSummaries(table, snapshotOrCurrent(table, snapshotId), job), runId),
    fileProvenance: (file, runId) => about(file.table, (table, job) => fileProvenance(table, file, job), runId),
    rowProvenance: (file, position, runId) =>
      about(file.table, (table, job) => rowProvenance(table, file, position, job), runId),
    storage: (ref, runId) => about(ref, (table, job) => storageOf(table, job), runId),
    health: (ref, snapshotId, runId) =>
      about(
        ref,
        (table, job) =>
          healthOf(table, snapshotOrCurrent(table, snapshotId), job, recordings.filteredColumns(table.metadata)),
        runId,
      ),
    async verify(ref, runId) {
      const verification = await about(ref, verifyTable, runId);
      return { ...verification, problems: verification.problems.slice(0, LISTED_PROBLEMS) };
    },

    sparkJob: (text, tables) =>
      withJob(undefined, async (job) => (await import('./spark/job')).sparkJob(text, tables, state, job)),
  };
}

// What recent runs recorded, kept for the views that replay them.
import type { CommitStep } from '../commit/steps';
import { referencesOf } from '../expr/rewrite';
import type { RunTrace } from '../inspect/api/trace';
import { commitTraces } from '../inspect/trace/commits';
import { scanTrace, type RecordedScan } from '../inspect/trace/scan';
import { RequestLog } from '../runtime/request-log';
import { sumOf } from '../spec/collections';
import { BergyError } from '../spec/errors';
import type { TableMetadata } from '../spec/model';

/** A plan holds an entry for each file that it kept, so only a few runs stay. */
const KEPT_RUNS = 20;
const KEPT_FILES = 300_000;

export class Recording {
  scans: RecordedScan[] = [];
  log: RequestLog = new RequestLog();
  readonly steps: CommitStep[] = [];

  startStatement(): void {
    this.scans = [];
    this.log = new RequestLog();
  }

  summary(): RunTrace {
    const { requests } = this.log;
    const endMs = requests.reduce((last, request) => Math.max(last, request.endMs ?? request.startMs), 0);
    return {
      scans: this.scans.map(scanTrace),
      commits: commitTraces(this.steps),
      requests: { count: requests.length, bytes: sumOf(requests, ({ bytes }) => bytes), endMs },
    };
  }
}

export class Recordings {
  private readonly byRun = new Map<number, Recording>();

  keep(runId: number, recording: Recording): void {
    this.byRun.delete(runId);
    this.byRun.set(runId, recording);
    let files = 0;
    for (const [age, [id, { scans }]] of [...this.byRun].reverse().entries()) {
      files += sumOf(scans, ({ plan }) => plan.tasks.length);
      if (age >= KEPT_RUNS || (age > 1 && files > KEPT_FILES)) this.byRun.delete(id);
    }
  }

  of(runId: number): Recording {
    const recording = this.byRun.get(runId);
    if (recording) return recording;
    throw new BergyError('NOT_FOUND', 'Only the latest runs keep their plans and requests.', {
      hint: 'Run the statement again.',
    });
  }

  /** The field ids that these runs filtered a table on. */
  filteredColumns({ tableUuid, location }: TableMetadata): Set<number> {
    const plans = [...this.byRun.values()].flatMap(({ scans }) => scans.map(({ plan }) => plan));
    const own = plans.filter(
      ({ table: { metadata } }) => metadata.tableUuid === tableUuid && metadata.location === location,
    );
    return new Set(own.flatMap(({ filter }) => referencesOf(filter).map(({ fieldId }) => fieldId)));
  }
}

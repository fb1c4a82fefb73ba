import type { Overrun, ReadBudget } from './budget';
import type { Claims } from './claims';
import type { RequestLog } from './request-log';
import type { TaskRunner } from './task';

export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

export interface IdSource {
  uuid(): string;
  /** A positive 63-bit number. */
  snapshotId(): bigint;
  /** From 0 up to 1. */
  random(): number;
}

/** Counters that a statement's work adds to, and that progress and the status line read. */
export interface Meter {
  manifestsTotal: number;
  manifestsRead: number;
  filesTotal: number;
  /** Data files that pruning left. */
  filesPlanned: number;
  /** Data files that were opened. A `LIMIT` can stop short of `filesPlanned`. */
  filesRead: number;
  bytesRead: number;
  requests: number;
  /** Set by long work that files read do not measure, such as a procedure's. */
  work?: Work;
  /** Set while the statement waits for leave to read past its budget. */
  overrun?: Overrun;
}

/** One stage of long work. */
export interface Work {
  /** Such as `Rewriting rows`. */
  readonly label: string;
  done: number;
  /** 0 if it is not known. */
  readonly total: number;
}

/** What one statement's work runs under. */
export interface Job {
  readonly signal: AbortSignal;
  readonly meter: Meter;
  readonly log?: RequestLog;
  /** Only where there is a user to ask. */
  readonly budget?: ReadBudget;
  readonly clock: Clock;
  readonly ids: IdSource;
  /** Shared with the other sessions of the warehouse. */
  readonly claims?: Claims;
  /** Runs decoding and encoding. */
  readonly codecs: TaskRunner;
  /** Runs joins, aggregates and sorts. Apart from `codecs`, because a query waits for its scans. */
  readonly queries: TaskRunner;
}

/** Shows a stage of work in place of the last. The function that it returns counts units of it as done. */
export function startWork({ meter }: Job, label: string, total: number): (units?: number) => void {
  const work: Work = { label, done: 0, total };
  meter.work = work;
  return (units = 1) => void (work.done += units);
}

export function createMeter(): Meter {
  return {
    manifestsTotal: 0,
    manifestsRead: 0,
    filesTotal: 0,
    filesPlanned: 0,
    filesRead: 0,
    bytesRead: 0,
    requests: 0,
  };
}

import type { Diagnosis } from './diagnosis';
import { hideUrlSecrets } from './url-secrets';

export type ErrorCode =
  | 'SYNTAX'
  | 'ANALYSIS'
  | 'NOT_FOUND'
  | 'ALREADY_EXISTS'
  | 'EXECUTION'
  | 'COMMIT_CONFLICT'
  | 'COMMIT_UNKNOWN'
  | 'READ_ONLY'
  | 'NETWORK'
  | 'ACCESS_DENIED'
  | 'CORRUPT'
  | 'UNSUPPORTED'
  | 'LIMIT'
  | 'STORAGE'
  | 'CANCELLED'
  | 'INTERNAL';

/** A place in SQL text. Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** What a file leaves open, and an option settles. */
export interface Question {
  readonly option: string;
  readonly text: string;
  readonly choices: readonly { readonly value: string; readonly label: string }[];
}

export interface ErrorDetails {
  /** What the user can do about it. */
  readonly hint?: string;
  readonly position?: Position;
  /** The file or URL at fault. */
  readonly location?: string;
  /** Why a location did not open. */
  readonly diagnosis?: Diagnosis;
  /** What the user must answer before a file can be imported. */
  readonly question?: Question;
}

/** An error as plain data, which survives a message to another thread. */
export interface ErrorData extends ErrorDetails {
  readonly code: ErrorCode;
  readonly message: string;
}

/** The one error type. It never shows the token or password of a URL. */
export class BergyError extends Error implements ErrorData {
  override readonly name = 'BergyError';
  readonly code: ErrorCode;
  declare readonly hint?: string;
  declare readonly position?: Position;
  declare readonly location?: string;
  declare readonly diagnosis?: Diagnosis;
  declare readonly question?: Question;

  constructor(code: ErrorCode, message: string, details: ErrorDetails & { cause?: unknown } = {}) {
    super(hideUrlSecrets(message), details.cause === undefined ? undefined : { cause: details.cause });
    this.code = code;
    if (details.hint !== undefined) this.hint = hideUrlSecrets(details.hint);
    if (details.position !== undefined) this.position = details.position;
    if (details.location !== undefined) this.location = hideUrlSecrets(details.location);
    if (details.diagnosis !== undefined) this.diagnosis = details.diagnosis;
    if (details.question !== undefined) this.question = details.question;
  }

  /** The same error, with the details that it lacks filled in. */
  withDefaults(details: ErrorDetails): BergyError {
    return new BergyError(this.code, this.message, {
      hint: this.hint ?? details.hint,
      position: this.position ?? details.position,
      location: this.location ?? details.location,
      diagnosis: this.diagnosis ?? details.diagnosis,
      question: this.question ?? details.question,
      cause: this,
    });
  }

  toData(): ErrorData {
    const { code, message, hint, position, location, diagnosis, question } = this;
    return { code, message, hint, position, location, ...(diagnosis && { diagnosis }), ...(question && { question }) };
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is BergyError {
  return error instanceof BergyError && codes.includes(error.code);
}

/** For a statement that is wrong before any row is read. */
export function refuse(message: string, hint?: string): never {
  throw new BergyError('ANALYSIS', message, { hint });
}

export function unlessNotFound<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => (hasCode(error, 'NOT_FOUND') ? undefined : Promise.reject(error)));
}

/** How Chromium and Firefox say that the stack, the heap, or the room in one object has run out. */
const EXHAUSTED = /allocation|call stack|recursion|out of memory|(array|string) length|maximum size/i;

/** Gives a code to anything that was thrown. */
export function toBergyError(error: unknown): BergyError {
  if (error instanceof BergyError) return error;
  const { name, message } = error instanceof Error ? error : { name: '', message: String(error) };
  if (name === 'AbortError') return new BergyError('CANCELLED', 'The statement was cancelled.');
  if (/^(Range|Internal|DataClone)Error$/.test(name) && EXHAUSTED.test(message)) {
    return new BergyError('LIMIT', `The statement needs more memory than this tab has: ${message}`, {
      hint: 'Filter earlier, select fewer columns or nest less deeply.',
      cause: error,
    });
  }
  return new BergyError('INTERNAL', message, { hint: 'This is a bug in Bergy. Please report it.', cause: error });
}

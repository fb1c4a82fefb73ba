import { formatCount } from '../../spec/amounts';
import { BergyError, type ErrorCode, type Question } from '../../spec/errors';

export type { Question };

export function question(option: string, text: string, labels: Record<string, string>): Question {
  return { option, text, choices: Object.entries(labels).map(([value, label]) => ({ value, label })) };
}

/** A user's text, short enough for a sentence. */
export function excerpt(text: string): string {
  return `“${text.length > 60 ? `${text.slice(0, 60)}…` : text}”`;
}

export function lineError(code: ErrorCode, line: number, problem: string, hint: string): BergyError {
  return new BergyError(code, `Line ${formatCount(line)} ${problem}.`, { hint });
}

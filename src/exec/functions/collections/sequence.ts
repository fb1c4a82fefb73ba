import { checkLength } from '../../../spec/limits';
import { MICROS_PER_DAY } from '../../../spec/text';
import { isDatetime } from '../../coercion';
import { addMonthsToTimestamp, daysOf, startOfDay } from '../../datetime/calendar';
import type { CalendarInterval } from '../../datetime/intervals';
import { executionError } from '../../errors';
import { TIMESTAMP, TIMESTAMP_NTZ, isIntegral, listOf } from '../../types';
import type { Overload, ScalarFunction } from '../define';
import { rule, type Call } from '../signature';

/** How many steps fit, the start included. */
function countSteps(start: bigint, stop: bigint, step: bigint): number {
  if (start === stop) return 1;
  if (step === 0n || start < stop !== step > 0n)
    throw executionError("The sequence's step does not lead from its start to its end.");
  return checkLength(Number((stop - start) / step) + 1);
}

function integers(
  start: number | bigint,
  stop: number | bigint,
  step: number | bigint = start <= stop ? 1 : -1,
): (number | bigint)[] {
  const length = countSteps(BigInt(start), BigInt(stop), BigInt(step));
  if (typeof start === 'number') return Array.from({ length }, (_, i) => start + i * Number(step));
  return Array.from({ length }, (_, i) => start + BigInt(i) * BigInt(step));
}

/** Each element counts from the start, so 31 January leads to 29 February and then to 31 March. */
function timestamps(start: bigint, stop: bigint, [months, days, micros]: CalendarInterval): bigint[] {
  const exact = BigInt(days) * MICROS_PER_DAY + micros;
  const shortest = BigInt(months) * 28n * MICROS_PER_DAY + exact;
  const most = countSteps(start, stop, shortest);
  const values: bigint[] = [];
  for (let i = 0; i < most; i++) {
    const value = addMonthsToTimestamp(start, i * months) + BigInt(i) * exact;
    if (shortest > 0n ? value > stop : value < stop) break;
    values.push(value);
  }
  return values;
}

type Step = number | bigint | CalendarInterval;

function asCalendar(step: Step | undefined, ascending: boolean): CalendarInterval {
  if (step === undefined) return [0, ascending ? 1 : -1, 0n];
  return typeof step === 'number' ? [step, 0, 0n] : typeof step === 'bigint' ? [0, 0, step] : step;
}

function dates(start: number, stop: number, step?: Step): number[] {
  const interval = asCalendar(step, start <= stop);
  if (interval[0] === 0 && interval[1] === 0 && interval[2] / MICROS_PER_DAY === 0n) {
    throw executionError('A sequence of dates needs a step of at least a day.');
  }
  return timestamps(startOfDay(start), startOfDay(stop), interval).map(daysOf);
}

function sequence(call: Call): Overload {
  const ends = call.common(call.types.slice(0, 2));
  if (!isDatetime(ends)) {
    const type = call.common(call.types);
    if (!isIntegral(type)) throw call.unfit();
    return { parameters: call.types.map(() => type), type: listOf(type), kernel: integers };
  }
  const step = call.types.slice(2);
  if (step.some(({ kind }) => !['year-month', 'day-time', 'calendar'].includes(kind)))
    throw call.mismatch(2, 'an interval');
  if (ends.kind === 'date') return { parameters: [ends, ends, ...step], type: listOf(ends), kernel: dates };
  const type = ends.kind === 'timestamp' ? TIMESTAMP_NTZ : TIMESTAMP;
  const kernel = (start: bigint, stop: bigint, by?: Step): bigint[] =>
    timestamps(start, stop, asCalendar(by, start <= stop));
  return { parameters: [type, type, ...step], type: listOf(type), kernel };
}

export const SEQUENCE: readonly ScalarFunction[] = [rule('sequence', [2, 3], sequence)];

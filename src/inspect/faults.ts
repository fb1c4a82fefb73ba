// Going on past a file that cannot be read.
import { toBergyError, type ErrorData } from '../spec/errors';

const KEPT_FAULTS = 20;

/** The error as a value. A cancel is no file's fault, so it is thrown on. */
export function faultOf(thrown: unknown, location?: string): ErrorData {
  const error = toBergyError(thrown);
  if (error.code === 'CANCELLED') throw error;
  return error.withDefaults({ location }).toData();
}

export class Faults {
  readonly list: ErrorData[] = [];

  /** Undefined if the work fails. */
  async attempt<T>(work: Promise<T>): Promise<T | undefined> {
    try {
      return await work;
    } catch (error) {
      const fault = faultOf(error);
      const isNew = !this.list.some(({ message }) => message === fault.message);
      if (isNew && this.list.length < KEPT_FAULTS) this.list.push(fault);
      return undefined;
    }
  }
}

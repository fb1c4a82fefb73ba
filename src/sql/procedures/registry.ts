import { BergyError } from '../../spec/errors';
import { didYouMean } from '../../spec/suggest';
import * as all from './all';
import type { Procedure } from './define';

export const PROCEDURES: ReadonlyMap<string, Procedure> = new Map(Object.entries(all));

export function findProcedure(name: string): Procedure {
  const found = PROCEDURES.get(name);
  if (found) return found;
  const hint = didYouMean(name, PROCEDURES.keys()) ?? `Bergy has ${[...PROCEDURES.keys()].join(', ')}.`;
  throw new BergyError('ANALYSIS', `There is no procedure named ${name}.`, { hint });
}

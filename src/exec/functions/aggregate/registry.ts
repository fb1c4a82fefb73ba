import type { AggregateFunction } from '../define';
import { byName } from '../names';
import * as all from './all';

const BY_NAME = byName<AggregateFunction>(all);

export function findAggregate(name: string): AggregateFunction | undefined {
  return BY_NAME.get(name);
}

export function aggregateNames(): string[] {
  return [...BY_NAME.keys()];
}

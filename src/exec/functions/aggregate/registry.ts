import type { AggregateFunction } from '../define';
import { SCHEMA_OF_VARIANTS } from '../variant';
import { COLLECTIONS } from './collections';
import { HISTOGRAMS } from './histogram';
import { PERCENTILES } from './percentiles';
import { PICKS } from './picks';
import { STATISTICS } from './statistics';
import { SUMS } from './sums';

const BY_NAME = new Map(
  [...SUMS, ...PICKS, ...STATISTICS, ...PERCENTILES, ...COLLECTIONS, ...HISTOGRAMS, SCHEMA_OF_VARIANTS].flatMap(
    (each) => each.names.map((name) => [name, each] as const),
  ),
);

export function findAggregate(name: string): AggregateFunction | undefined {
  return BY_NAME.get(name);
}

export function aggregateNames(): string[] {
  return [...BY_NAME.keys()];
}

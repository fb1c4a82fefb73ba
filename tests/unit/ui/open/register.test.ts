import { expect, it } from 'vitest';
import { findBySource, suggestName } from '../../../../src/ui/open/register';

const taken = { catalog: 'test', namespace: ['db'], name: 'taken', source: 'https://host/a b' };
const scope = {
  catalogs: [{ name: 'test', namespaces: [{ namespace: ['db'], tables: [taken] }] }],
  current: { catalog: 'test', namespace: ['db'] },
};

it.each([
  ['https://host/lake/trips/', 'db.trips'],
  ['https://host/lake/trips/metadata/00002-ab.gz.metadata.json?token=a/b', 'db.trips'],
  ['https://host/trips/metadata/version-hint.text', 'db.trips'],
  ['https://host/My%20Trips-2024', 'db.my_trips_2024'],
  ['https://host/100%', 'db.`100`'],
  ['https://host/Taken', 'db.taken_2'],
  ['https://host/metadata/v1.metadata.json', 'db.remote'],
])('the table at %s is named %s', (url, name) => {
  expect(suggestName(url, scope)).toBe(name);
});

it('a table is found by another spelling of its URL', () => {
  expect(findBySource('https://HOST/a%20b/', scope)).toBe(taken);
  expect(findBySource('https://host/a', scope)).toBeUndefined();
});

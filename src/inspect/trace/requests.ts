// A statement's requests, each with the kind of file that it was for.
import { fileNameOf } from '../../catalog/versions';
import type { LoggedRequest } from '../../runtime/request-log';
import type { ScanPlan } from '../../scan/plan';
import { memoize } from '../../spec/memo';
import type { Page, Range } from '../api/common';
import type { RequestEntry } from '../api/trace';
import { pageOf } from '../subject';

type Kind = RequestEntry['kind'];

const kindsOf = memoize(({ table, snapshot, tasks }: ScanPlan) => {
  const files = [
    ...tasks.map(({ file }) => file),
    ...new Set([...new Set(tasks.map(({ deletes }) => deletes))].flat()),
  ];
  const kinds = new Map<string, Kind>(files.map(({ filePath, content }) => [table.resolve(filePath), content]));
  return snapshot?.manifestList === undefined
    ? kinds
    : kinds.set(table.resolve(snapshot.manifestList), 'manifest-list');
});

/** For the files of a commit, which no plan knows. */
function kindByName(location: string): Kind {
  const name = fileNameOf(location);
  if (/\.json(\.gz)?$/.test(name)) return 'metadata';
  // A manifest is Avro too, but its name does not start with a task's number.
  if (/\.(parquet|orc)$|^\d{5}-\d+-.*\.avro$/.test(name))
    return /-deletes\.\w+$/.test(name) ? 'position-deletes' : 'data';
  if (name.endsWith('.avro')) return name.startsWith('snap-') ? 'manifest-list' : 'manifest';
  if (name.endsWith('.stats')) return 'statistics';
  return name.endsWith('-deletes.puffin') ? 'position-deletes' : 'other';
}

export function requestPage(
  requests: readonly LoggedRequest[],
  plans: readonly ScanPlan[],
  range: Range,
): Page<RequestEntry> {
  return pageOf(requests, range, (request) => {
    const known = plans.map((plan) => kindsOf(plan).get(request.location)).find(Boolean);
    return { ...request, kind: known ?? kindByName(request.location) };
  });
}

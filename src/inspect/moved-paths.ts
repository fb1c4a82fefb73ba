// Follows a registered table down to one file of each kind, and looks for those that are not where it says.
import type { Table } from '../catalog/table';
import { joinLocation, asFolder } from '../io/location';
import { movedPaths, tablePaths, tableRootOf, type TableOrigin } from '../io/resolver';
import { isLive, readManifest, readManifestList } from '../manifest/read';
import type { Job } from '../runtime/job';
import { causedBy, type Check } from '../spec/diagnosis';
import { BergyError, type ErrorData } from '../spec/errors';
import { currentSnapshot } from '../spec/metadata';
import { faultOf } from './faults';

type Mapping = readonly [from: string, to: string];

/** How many folders above a file may have moved with it. */
const DEEPEST = 5;

class Search {
  readonly checks: Check[] = [];
  readonly mappings: Mapping[] = [];
  firstFault: ErrorData | undefined;
  isProven = true;
  private readonly root: string;

  constructor(
    public table: Table,
    private readonly origin: TableOrigin,
    private readonly job: Job,
  ) {
    this.root = tableRootOf(table.metadataLocation);
  }

  /** Whether the file can be read, if need be through a mapping that this adds. */
  async reach(what: string, path: string): Promise<boolean> {
    const step = `Find ${what}`;
    const location = this.table.resolve(path);
    const isInside = location.startsWith(asFolder(this.root));
    const fault = isInside
      ? undefined
      : await this.table.io.readRange(path, 0, 1, this.job).then(() => undefined, faultOf);
    this.checks.push({
      step,
      location,
      passed: !fault,
      outcome: fault ? 'out of reach' : isInside ? "in the table's folder" : 'found',
    });
    if (!fault) return true;
    this.firstFault ??= fault;
    const mapping = await this.lookNearby(path);
    const folder = mapping?.[1] ?? this.root;
    this.checks.push({
      step: 'Look for it near the table',
      location: folder,
      passed: !!mapping,
      outcome: mapping ? 'found' : 'not there',
    });
    if (!mapping) {
      this.isProven = false;
      this.mappings.push(...(fault.diagnosis?.causes.flatMap(({ pathMap }) => pathMap ?? []) ?? []));
      return false;
    }
    this.mappings.push(mapping);
    const origin = { ...this.origin, pathMap: [...(this.origin.pathMap ?? []), ...this.mappings] };
    this.table = { ...this.table, ...tablePaths(this.table.store!, origin, this.table.metadata) };
    return true;
  }

  /** The mapping that covers the most, of those that lead to the file. */
  private async lookNearby(path: string): Promise<Mapping | undefined> {
    const { root, table, job } = this;
    const parent = /^(\w+:\/\/.+)\/[^/]+$/.exec(root)?.[1];
    const cuts = [...path.matchAll(/(?<=[^/:])\/(?!\/)/g)].map(({ index }) => index).slice(-DEEPEST);
    for (const to of [root, `${root}/data`, `${root}/metadata`, ...(parent ? [parent] : [])]) {
      const tries = cuts.map((cut) =>
        table.store!.exists(joinLocation(to, path.slice(cut + 1)), job).catch(() => false),
      );
      const cut = cuts[(await Promise.all(tries)).indexOf(true)];
      job.signal.throwIfAborted();
      if (cut !== undefined) return [path.slice(0, cut), to];
    }
    return undefined;
  }
}

async function follow(search: Search, job: Job): Promise<void> {
  const snapshot = currentSnapshot(search.table.metadata);
  if (!snapshot) return;
  if (snapshot.manifestList !== undefined && !(await search.reach('the manifest list', snapshot.manifestList))) return;
  const manifests = await readManifestList(search.table, snapshot, job);
  for (const content of ['data', 'deletes']) {
    const manifest =
      manifests.findLast((each) => each.content === content && each.addedFilesCount !== 0) ??
      manifests.find((each) => each.content === content);
    if (!manifest) continue;
    if (!(await search.reach('a manifest', manifest.manifestPath))) return;
    const entry = (await readManifest(search.table, manifest, job, { columns: [] })).find(isLive);
    if (entry && !(await search.reach(content === 'data' ? 'a data file' : 'a delete file', entry.dataFile.filePath)))
      return;
  }
}

/** Undefined unless paths lead out of the table's folder to where nothing can be read. Any other fault is a query's to report. */
export async function diagnosePaths(table: Table, job: Job): Promise<ErrorData | undefined> {
  if (!table.registered || !table.origin || !table.store) return undefined;
  const search = new Search(table, table.origin, job);
  await follow(search, job).catch(faultOf);
  const { firstFault, mappings, isProven } = search;
  if (!firstFault) return undefined;
  const others = isProven ? [] : (firstFault.diagnosis?.causes ?? []).filter(({ kind }) => kind !== 'moved-paths');
  const folder = (firstFault.location ?? '').replace(/\/(data|metadata)\/.*|\/[^/]*$/s, '');
  const pathMap = mappings.length > 0 ? mappings : [[folder, tableRootOf(table.metadataLocation)] as const];
  const { hint, diagnosis } = causedBy(movedPaths(pathMap, isProven), ...others);
  const opened = { step: 'Read the metadata file', location: table.metadataLocation, passed: true, outcome: 'a table' };
  const details = {
    location: firstFault.location,
    hint,
    diagnosis: { ...diagnosis, checks: [opened, ...search.checks] },
  };
  return new BergyError(firstFault.code, firstFault.message, details).toData();
}

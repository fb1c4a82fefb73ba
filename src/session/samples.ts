// The sample tables of a first visit. The build writes them, and the browser copies them into its own storage.
import type { Catalog } from '../catalog/catalog';
import type { TableIdentifier } from '../catalog/table';
import { SAMPLES_NAMESPACE } from '../lessons/starter';
import { unlessAborted } from '../runtime/abort';
import type { Job } from '../runtime/job';
import { BergyError } from '../spec/errors';
import type { LocalWarehouse, Warehouse } from './warehouse';

/** Where the site serves the bundle, relative to the page. */
export const SAMPLES_PATH = 'samples.bin';

export interface SampleBundle {
  /** Each table's name and metadata location. */
  readonly tables: readonly (readonly [string, string])[];
  readonly files: ReadonlyMap<string, Uint8Array>;
}

interface BundleIndex {
  readonly tables: SampleBundle['tables'];
  readonly sizes: readonly (readonly [location: string, size: number])[];
}

/** One download: a line of JSON, then the files that it lists. */
export function packSamples({ tables, files }: SampleBundle): Blob {
  const index: BundleIndex = { tables, sizes: [...files].map(([location, bytes]) => [location, bytes.length]) };
  return new Blob([`${JSON.stringify(index)}\n`, ...(files.values() as Iterable<Uint8Array<ArrayBuffer>>)]);
}

function unpackSamples(bytes: Uint8Array): SampleBundle {
  let end = bytes.indexOf(0x0a) + 1;
  const { tables, sizes } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))) as BundleIndex;
  const files = new Map(sizes.map(([location, size]) => [location, bytes.subarray(end, (end += size))]));
  if (end !== bytes.length) throw new BergyError('CORRUPT', `${SAMPLES_PATH} is not as long as its index says.`);
  return { tables, files };
}

function isInSamples(name: unknown): boolean {
  const namespace: unknown = Array.isArray(name) ? name : (name as Partial<TableIdentifier> | undefined)?.namespace;
  return Array.isArray(namespace) && String(namespace[0]).toLowerCase() === SAMPLES_NAMESPACE;
}

/** Holds back only the calls whose answer the samples could change. */
function waitingFor(seeded: Promise<void>, catalog: Catalog): Catalog {
  return new Proxy(catalog, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== 'function') return member;
      return (...args: unknown[]): unknown => {
        const call = (): unknown => member.apply(target, args);
        if (key !== 'listNamespaces' && !args.some(isInSamples)) return call();
        const job = args.at(-1) as Partial<Job> | undefined;
        return unlessAborted(seeded, job?.signal).then(call);
      };
    },
  });
}

/** Tabs take turns, since OPFS lets one writer at a file. Origins without locks have no OPFS either. */
async function inTurn(work: () => Promise<void>): Promise<void> {
  const locks = globalThis.navigator?.locks;
  let started: Promise<void> | undefined;
  // Where storage is blocked, locks are refused too.
  await locks?.request('bergy-samples', () => (started = work())).catch(() => {});
  return started ?? work();
}

/** Adds the samples in the background, unless the warehouse has ever had them. After a failure, the next load tries again. */
export function withSamples(warehouse: LocalWarehouse, download: () => Promise<Uint8Array>): Warehouse {
  const { catalog, io } = warehouse;
  const copy = async (): Promise<SampleBundle['tables']> => {
    const { tables, files } = unpackSamples(await download());
    await Promise.all([...files].map(([location, bytes]) => io.write(location, bytes)));
    return tables;
  };
  const seeded = inTurn(() => catalog.seedOnce([SAMPLES_NAMESPACE], copy)).catch((error: unknown) =>
    console.warn('The sample tables could not be added.', error),
  );
  return { ...warehouse, catalog: waitingFor(seeded, catalog) };
}

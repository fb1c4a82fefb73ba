// Whether a remote table has moved on. Stores charge for requests, so each table is asked about once a minute at most.
import { reopenSource, type Version } from '../catalog/registered';
import type { TableRef } from '../inspect/api/common';
import type { NewerVersion } from '../inspect/api/sources';
import { Recent } from '../inspect/recent';
import type { Subject } from '../inspect/subject';
import { DROPPED_SCHEME } from '../io/dropped';
import { schemeOf } from '../io/location';
import type { Job } from '../runtime/job';
import type { SessionState } from '../sql/context';
import { catalogNamed } from '../sql/names';
import { versionKey } from './subjects';

const PAUSE_MS = 60_000;

interface Look {
  readonly atMs: number;
  readonly found?: Promise<NewerVersion | undefined>;
}

export class NewerVersions {
  readonly #looks = new Recent<string, Look>(64);

  constructor(private readonly state: SessionState) {}

  /** `shown` is the version on the screen. */
  async of(shown: Subject, job: Job): Promise<NewerVersion | undefined> {
    if (['bergy', DROPPED_SCHEME].includes(schemeOf(shown.metadataLocation))) return undefined;
    const { registered, metadata, ref } = shown;
    const key = `${metadata.tableUuid} ${registered?.checkedMs} ${versionKey(ref)}`;
    const nowMs = job.clock.now();
    // A catalog's table has just been loaded when it is first shown. A registration may be of any age.
    let look = this.#looks.get(key) ?? { atMs: registered ? (registered.checkedMs ?? -Infinity) : nowMs };
    if (nowMs - look.atMs >= PAUSE_MS) look = { atMs: nowMs, found: this.#look(shown, ref, job) };
    return this.#looks.set(key, look).found;
  }

  async #look(shown: Subject, { catalog }: TableRef, job: Job): Promise<NewerVersion | undefined> {
    const { metadata, metadataLocation }: Version = shown.registered
      ? await reopenSource(shown.store!, shown.registered.source, shown.metadataLocation, job)
      : await catalogNamed(catalog, this.state).loadTable(shown.identifier, job);
    const isReplaced = metadata.tableUuid !== shown.metadata.tableUuid;
    const { lastUpdatedMs } = metadata;
    const isSame = metadataLocation === shown.metadataLocation && lastUpdatedMs === shown.metadata.lastUpdatedMs;
    return isSame && !isReplaced ? undefined : { metadataLocation, lastUpdatedMs, isReplaced };
  }
}

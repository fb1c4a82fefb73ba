// From the references in the inspector's calls to versions of tables.
import { readMetadata, sharingWith } from '../catalog/metadata-file';
import type { TableRef } from '../inspect/api/common';
import { Recent } from '../inspect/recent';
import { subjectOf, type Subject } from '../inspect/subject';
import type { Job } from '../runtime/job';
import type { SessionState } from '../sql/context';
import { catalogNamed } from '../sql/names';

export function versionKey({ catalog, namespace, name, metadataLocation }: TableRef): string {
  return JSON.stringify([catalog, namespace, name, metadataLocation]);
}

export class Subjects {
  private readonly versions = new Recent<string, Subject>(6);

  constructor(private readonly state: SessionState) {}

  /** What the catalog has committed, whatever transaction is open. */
  async current({ catalog, namespace, name }: TableRef, job: Job): Promise<Subject> {
    const owner = catalogNamed(catalog, this.state);
    const table = subjectOf(owner.name, await owner.loadTable({ namespace, name }, job));
    return this.versions.set(versionKey(table.ref), table);
  }

  async load(ref: TableRef, job: Job): Promise<Subject> {
    const { metadataLocation } = ref;
    if (metadataLocation === undefined) return this.current(ref, job);
    return this.versions.load(versionKey(ref), async () => {
      const current = await this.current(ref, job);
      if (current.metadataLocation === metadataLocation) return current;
      const metadata = sharingWith(current.metadata, await readMetadata(current.io, metadataLocation, job));
      return subjectOf(current.ref.catalog, { ...current, metadata, metadataLocation });
    });
  }
}

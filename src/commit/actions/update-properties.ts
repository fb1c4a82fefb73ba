import type { PropertyChanges } from '../../catalog/catalog';
import { columnNames } from '../../catalog/layout';
import { checkProperties, requestedFormatVersion, storedProperties } from '../../catalog/properties';
import type { TableUpdate } from '../../catalog/updates';
import type { Job } from '../../runtime/job';
import { currentSchema } from '../../spec/metadata';
import type { FormatVersion, Properties, TableMetadata } from '../../spec/model';
import { NAME_MAPPING_PROPERTY, parseNameMapping } from '../../spec/name-mapping';
import { BergyError, toBergyError } from '../../spec/errors';
import type { Action } from '../action';

export function upgradeUpdates(base: TableMetadata, formatVersion: FormatVersion, job: Job): TableUpdate[] {
  if (formatVersion === base.formatVersion) return [];
  const upgrade: TableUpdate = { action: 'upgrade-format-version', formatVersion };
  // Only version 1 may lack a UUID.
  return base.tableUuid === undefined ? [{ action: 'assign-uuid', uuid: job.ids.uuid() }, upgrade] : [upgrade];
}

/** The updates that take a table's properties from `before` to `after`. */
export function propertyUpdates(before: Properties, after: Properties): TableUpdate[] {
  const updates = new Map([...after].filter(([key, value]) => before.get(key) !== value));
  const removals = [...before.keys()].filter((key) => !after.has(key));
  return [
    ...(updates.size > 0 ? [{ action: 'set-properties', updates } as const] : []),
    ...(removals.length > 0 ? [{ action: 'remove-properties', removals } as const] : []),
  ];
}

function checkNameMapping(text: string | undefined): void {
  try {
    if (text !== undefined) parseNameMapping(text);
  } catch (cause) {
    throw new BergyError('ANALYSIS', toBergyError(cause).message, { cause });
  }
}

/** Setting `format-version` upgrades the table. The other reserved keys are not stored. */
export function updateProperties({ set = new Map(), remove = [] }: PropertyChanges): Action {
  return {
    name: 'update-properties',
    apply({ table: { metadata }, job }) {
      const stored = storedProperties(set);
      checkProperties(stored, columnNames(currentSchema(metadata)));
      checkNameMapping(stored.get(NAME_MAPPING_PROPERTY));
      const after = new Map([...metadata.properties, ...stored].filter(([key]) => !remove.includes(key)));
      const version = requestedFormatVersion(set) ?? metadata.formatVersion;
      return [...propertyUpdates(metadata.properties, after), ...upgradeUpdates(metadata, version, job)];
    },
  };
}

// Checks on manifests, snapshots, refs and metadata files.
import { booleanProperty, MANIFEST_SIZE } from '../../catalog/properties';
import { sumOf } from '../../spec/collections';
import { ancestorsOf } from '../../spec/metadata';
import { quoteName } from '../../spec/quote';
import { DAY_MS, formatBytes, formatCount, plural } from '../../spec/amounts';
import { bytesOf } from '../storage-use';
import { instantText } from '../wording';
import { alter, call, setProperty, type Check } from './check';
import { settingOf, type Survey } from './survey';

const MANY_SNAPSHOTS = 100;
const DELETE_AFTER_COMMIT = 'write.metadata.delete-after-commit.enabled';

const fragmentedManifests: Check = (survey) => {
  const { manifests } = survey;
  const { value: target, source } = settingOf(survey.table, MANIFEST_SIZE);
  const bytes = sumOf(manifests, ({ manifestLength }) => manifestLength);
  const needed = Math.ceil(bytes / target);
  return {
    check: 'fragmented-manifests',
    title: 'Fragmented manifests',
    threshold: `100 or more, when fewer would do at ${formatBytes(target)} each.`,
    source: source === 'Iceberg' ? 'Bergy' : source,
    symptom: manifests.length >= 100 &&
      needed < manifests.length && {
        severity: 'warning',
        evidence: `${plural(manifests.length, 'manifest')} total ${formatBytes(bytes)}.`,
        fix: call(survey, 'rewrite_manifests'),
        effect: `Planning reads about ${plural(needed, 'manifest')} instead.`,
      },
  };
};

function expire(survey: Survey, beforeMs: number, retain: number): string {
  return call(
    survey,
    'expire_snapshots',
    `older_than => TIMESTAMP '${instantText(beforeMs).replace(' UTC', '')}'`,
    `retain_last => ${retain}`,
  );
}

const oldSnapshots: Check = (survey) => {
  const { table, nowMs } = survey;
  const { snapshots, refs } = table.metadata;
  const age = settingOf(table, { key: 'history.expire.max-snapshot-age-ms', usual: 5 * DAY_MS });
  const least = settingOf(table, { key: 'history.expire.min-snapshots-to-keep', usual: 1 }).value;
  const retained = new Set(
    [...refs.values()].flatMap(({ type, snapshotId, minSnapshotsToKeep = least, maxSnapshotAgeMs = age.value }) =>
      ancestorsOf(table.metadata, snapshotId).filter(({ timestampMs }, i) =>
        type === 'tag' ? i === 0 : i < minSnapshotsToKeep || timestampMs >= nowMs - Number(maxSnapshotAgeMs),
      ),
    ),
  );
  const old = snapshots.filter((each) => each.timestampMs < nowMs - age.value && !retained.has(each));
  const isMany = snapshots.length > MANY_SNAPSHOTS;
  const staysMany = snapshots.length - old.length > MANY_SNAPSHOTS;
  return {
    check: 'old-or-many-snapshots',
    title: 'Old or many snapshots',
    threshold: `Expirable after ${plural(Number((age.value / DAY_MS).toFixed(2)), 'day')}. By Lakekeeper, a warning over 100 snapshots, and critical over 500.`,
    source: isMany ? 'Lakekeeper' : age.source,
    symptom: (isMany || old.length > 0) && {
      severity: snapshots.length > 500 ? 'critical' : isMany ? 'warning' : 'note',
      evidence: `The table has ${plural(snapshots.length, 'snapshot')}, with ${formatCount(old.length)} old enough to expire.`,
      fix: staysMany
        ? expire(survey, nowMs, Math.max(least, MANY_SNAPSHOTS))
        : expire(survey, nowMs - age.value, least),
      effect: 'The files that only those snapshots list are deleted, and time travel to them ends.',
    },
  };
};

const refsPinHistory: Check = (survey) => {
  const pinning = survey.refs.filter(({ only }) => only.dataBytes + only.deleteBytes > 0).slice(0, 5);
  const drops = pinning.map(({ type, name }) => alter(survey, `DROP ${type.toUpperCase()} ${quoteName(name)}`));
  return {
    check: 'refs-pin-history',
    title: 'Refs that pin history',
    threshold: 'Any data or delete file that only one branch or tag keeps. Refs never expire by default.',
    source: 'Bergy',
    symptom: pinning.length > 0 && {
      severity: 'note',
      evidence: pinning
        .map(({ type, name, only }) => `Only the ${type} ${name} keeps ${formatBytes(bytesOf(only))}.`)
        .join(' '),
      fix: [...drops, call(survey, 'expire_snapshots')].join(';\n'),
      effect:
        "Those bytes are freed once the snapshots are old enough to expire. A branch's unmerged commits are lost.",
    },
  };
};

const metadataPileUp: Check = (survey) => {
  const { metadataLog, properties } = survey.table.metadata;
  return {
    check: 'metadata-files-pile-up',
    title: 'Metadata files pile up',
    // The log stops at 100 by default, so a full one is the only sign that older files are being left behind.
    threshold: '100 or more earlier versions in the log, while none is ever deleted.',
    source: 'Lakekeeper',
    symptom: metadataLog.length >= 100 &&
      !booleanProperty(properties, DELETE_AFTER_COMMIT, false) && {
        severity: 'note',
        evidence: `The metadata log has ${plural(metadataLog.length, 'earlier version')}.`,
        fix: setProperty(survey, DELETE_AFTER_COMMIT, 'true'),
        effect: 'A version is deleted when it leaves the log. Those that have left already are orphan files.',
      },
  };
};

const formatV1: Check = (survey) => ({
  check: 'format-v1',
  title: 'Format version 1',
  threshold: 'New tables have version 2.',
  source: 'Lakekeeper',
  symptom: survey.table.metadata.formatVersion === 1 && {
    severity: 'note',
    evidence: 'The table has format version 1, which has no delete files.',
    fix: setProperty(survey, 'format-version', '2'),
    effect: 'Merge-on-read becomes possible. This cannot be undone.',
  },
});

export const METADATA_CHECKS: readonly Check[] = [
  fragmentedManifests,
  oldSnapshots,
  refsPinHistory,
  metadataPileUp,
  formatV1,
];

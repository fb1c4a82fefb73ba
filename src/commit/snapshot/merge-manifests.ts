// Keeps the number of manifests bounded, by Java's rules.
import { booleanProperty, MANIFEST_SIZE, numberProperty } from '../../catalog/properties';
import { mapFiles } from '../../manifest/read';
import type { ManifestFile } from '../../spec/files';
import type { ActionContext } from '../action';
import type { ManifestWriter } from './manifest-writer';

/** Fills bins from the oldest manifest on, so that the one with room left is the newest. Order is kept. */
function packFromEnd(manifests: readonly ManifestFile[], targetBytes: number): ManifestFile[][] {
  const bins: ManifestFile[][] = [];
  let room = -1;
  for (const manifest of manifests.toReversed()) {
    if (manifest.manifestLength > room) {
      bins.push([]);
      room = targetBytes;
    }
    bins.at(-1)!.push(manifest);
    room -= manifest.manifestLength;
  }
  return bins.reverse().map((bin) => bin.reverse());
}

/** Takes manifests of one content, newest first. `replaced` counts the old ones that were merged away. */
export async function mergeManifests(
  manifests: readonly ManifestFile[],
  writer: ManifestWriter,
  { table, job }: ActionContext,
): Promise<{ manifests: readonly ManifestFile[]; replaced: number }> {
  const { properties } = table.metadata;
  if (!booleanProperty(properties, 'commit.manifest-merge.enabled', true)) return { manifests, replaced: 0 };
  const targetBytes = numberProperty(properties, MANIFEST_SIZE.key, MANIFEST_SIZE.usual);
  const minCount = numberProperty(properties, 'commit.manifest.min-count-to-merge', 100);
  const specIds = [...new Set(manifests.map((manifest) => manifest.partitionSpecId))].sort((a, b) => b - a);
  const groups = specIds.map((specId) => manifests.filter((manifest) => manifest.partitionSpecId === specId));

  const merged: ManifestFile[] = [];
  let replaced = 0;
  for (const bin of groups.flatMap((group) => packFromEnd(group, targetBytes))) {
    // The bin that is still growing waits, or each commit would rewrite it.
    if (bin.length === 1 || (bin[0] === manifests[0] && bin.length < minCount)) {
      merged.push(...bin);
      continue;
    }
    const sources = await mapFiles(bin, job, (manifest) => writer.carriedEntries(manifest));
    merged.push(
      await writer.write(bin[0], function* () {
        for (const source of sources) yield* source();
      }),
    );
    replaced += bin.filter((manifest) => !writer.isNew(manifest)).length;
  }
  return { manifests: merged, replaced };
}

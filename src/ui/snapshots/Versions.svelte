<script lang="ts">
  import { untrack } from 'svelte';
  import type { Page } from '../../inspect/api/common';
  import type { MetadataVersion, Overview } from '../../inspect/api/history';
  import { formatInstant } from '../common/format';
  import Scroller from '../common/Scroller.svelte';
  import { fileName } from '../inspect/file-kinds';
  import FileLink from '../inspect/FileLink.svelte';
  import { Paged } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Pager from '../inspect/Pager.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench, overview }: { bench: Workbench; overview: Overview } = $props();
  const { session } = untrack(() => bench);
  const versions = new Paged<Page<MetadataVersion>>(session, 50, () => {
    const { table } = overview;
    return (range) => session.inspect.versions(table, range);
  });
</script>

<p class="soft">Every commit writes a new metadata file. Open one to compare it with any other.</p>
<Loaded load={versions.load}>
  {#snippet children({ items })}
    <Scroller label="Metadata files">
      <table class="sheet">
        <thead><tr><th>Written (UTC)</th><th>File</th></tr></thead>
        <tbody>
          {#each items as { file, timestampMs, current }, index (index)}
            <tr>
              <td>{formatInstant(timestampMs)}</td>
              <td>
                <FileLink {bench} {file} text={fileName(file.path)} />
                {#if current}<span class="chip">current</span>{/if}
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    </Scroller>
  {/snippet}
</Loaded>
<Pager paged={versions} noun="files" />

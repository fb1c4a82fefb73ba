<script lang="ts">
  import FastForward from '@lucide/svelte/icons/fast-forward';
  import Scroller from '../common/Scroller.svelte';
  import Lane from './Lane.svelte';
  import type { RaceState } from './model';
  import { readerText, versionName } from './narrate';
  import NoteView from './NoteView.svelte';
  import type { Racing } from './racing.svelte';
  import RowsSheet from './RowsSheet.svelte';

  const { racing, race }: { racing: Racing; race: RaceState } = $props();
  const { base, note, result } = $derived(race.reader);
  const holds = $derived(base !== undefined);
  const behind = $derived(holds && base !== race.versions.at(-1)?.location);
</script>

<Lane
  name="R"
  title="Reader"
  status={{ text: holds ? `Holds ${versionName(base)}` : 'Ready', tone: behind ? 'warm' : undefined }}
  bind:sql={() => racing.sql.reader, (sql) => racing.edit('reader', sql)}
  action={holds ? 'Read rows' : 'Read base'}
  onstep={() => racing.stepReader()}
>
  <Scroller label="What the reader sees">
    <div aria-live="polite">
      <div class="words">
        {#if note}
          <NoteView note={{ ...note, text: note.text || readerText(base, race.versions) }} />
        {:else}
          <p class="soft">A query follows the pointer once, and then keeps to that version, however long it runs.</p>
        {/if}
      </div>
      {#if result}<RowsSheet {...result} />{/if}
    </div>
  </Scroller>
  {#snippet other()}
    <button class="button" aria-disabled={!behind} onclick={() => behind && racing.catchUp()}>
      <FastForward />Catch up
    </button>
  {/snippet}
</Lane>

<style>
  .words {
    padding: 0.125rem 0.625rem 0.5rem;
  }
</style>

<!-- The versions that the pointer has been at, and who is working from which. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import { plural } from '../../spec/amounts';
  import Scroller from '../common/Scroller.svelte';
  import Badge from './Badge.svelte';
  import type { RaceState } from './model';
  import { versionName } from './narrate';

  const { race }: { race: RaceState } = $props();
  const MOST_VERSIONS = 4;
  const shown = $derived(race.versions.slice(-MOST_VERSIONS));
  const { A, B } = $derived(race.writers);
  const holders = $derived([
    { name: 'A', base: A.next && A.base },
    { name: 'B', base: B.next && B.base },
    { name: 'R', base: race.reader.base },
  ] as const);
  const swapping = $derived((['A', 'B'] as const).filter((name) => race.writers[name].next === 'swap'));
</script>

<section class="panel" aria-label="Catalog">
  <div class="head">
    <h2 class="caption">Catalog</h2>
    {#if race.orphans.length > 0}<p class="orphans">{plural(race.orphans.length, 'orphan file')} in storage</p>{/if}
  </div>
  <Scroller label="Versions">
    <div class="track">
      {#if shown.length > 0}
        <p class="pointer" style:--at={shown.length - 1}>
          <ArrowDown />pointer <span class="visually-hidden">at {versionName(shown.at(-1)?.location)}</span>
        </p>
      {/if}
      <ol>
        {#each shown as { location, snapshot, by }, index (location)}
          {const here = $derived(holders.filter(({ base }) => base === location))}
          <li>
            <div class={['version', { current: index === shown.length - 1 }]} title={location}>
              <strong>
                {versionName(location)}{#if by}<small>by {by}</small>{/if}
              </strong>
              <span class="clip">{snapshot ? `${snapshot.label} ${snapshot.operation ?? ''}` : 'no snapshot'}</span>
            </div>
            <p class="holders">
              {#if here.length > 0}base of{/if}
              {#each here as { name } (name)}<Badge {name} />{/each}
            </p>
          </li>
        {/each}
        {#if shown.length < MOST_VERSIONS}
          <li class="proposed">
            {#each swapping as name (name)}
              <p><Badge {name} />is ready to swap it from {versionName(race.writers[name].base)}</p>
            {/each}
          </li>
        {/if}
      </ol>
    </div>
  </Scroller>
</section>

<style>
  section {
    --card: 7.75rem;
    --pitch: 9.25rem;
    grid-column: span 2;
    border: 0;
    background: linear-gradient(var(--sea), var(--sea-deep));
    color: var(--on-sea);
  }

  .head {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    height: 1.875rem;
    padding: 0 0.875rem;
  }

  .caption {
    color: var(--on-sea-soft);
  }

  .orphans {
    padding: 0 0.5rem;
    border-radius: 1rem;
    background: var(--warm-soft);
    color: var(--warm);
    font-weight: 600;
  }

  .track {
    padding: 0 0.875rem;
  }

  .pointer {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 0.25rem;
    width: var(--card);
    margin-bottom: 0.25rem;
    font-size: 0.9375rem;
    font-weight: 700;
    translate: calc(var(--at) * var(--pitch));
    transition: translate 0.5s;
  }

  ol {
    display: flex;
    gap: calc(var(--pitch) - var(--card));
  }

  li {
    position: relative;
    flex: none;
    width: var(--card);
  }

  li + li:not(.proposed)::before {
    position: absolute;
    top: 1.625rem;
    right: 100%;
    width: calc(var(--pitch) - var(--card));
    border-top: 2px solid var(--on-sea-soft);
    content: '';
  }

  .version {
    display: grid;
    padding: 0.3125rem 0.625rem;
    border: 1px solid var(--on-sea-soft);
    border-radius: 0.625rem;
    color: var(--on-sea-soft);
  }

  .current {
    border-color: var(--ice-lit);
    background: var(--ice-lit);
    box-shadow: 0 0 1rem color-mix(in srgb, var(--ice-shaded) 60%, transparent);
    color: var(--sea-deep);
  }

  strong {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    font-size: 1.0625rem;
    line-height: 1.3;
  }

  small {
    font-size: var(--text);
  }

  .holders {
    display: flex;
    align-items: center;
    gap: 0.25rem;
    margin-top: 0.375rem;
    color: var(--on-sea-soft);
    white-space: nowrap;
  }

  li :global(span:not(.clip)) {
    box-shadow: 0 0 0 1px var(--on-sea);
  }

  .proposed {
    display: grid;
    flex: 0 1 auto;
    align-content: start;
    gap: 0.25rem;
    width: auto;
  }

  .proposed p {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    padding: 0.125rem 0.625rem 0.125rem 0.25rem;
    border: 1px dashed var(--on-sea-soft);
    border-radius: 1rem;
  }

  @media (max-width: 700px) {
    section {
      grid-column: auto;
    }
  }
</style>

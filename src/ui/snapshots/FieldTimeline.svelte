<script lang="ts">
  import type { Timelines } from '../../inspect/api/history';
  import ShowMore from '../inspect/ShowMore.svelte';

  type Span = Timelines['fields'][number]['spans'][number];

  const { schemas, fields }: Pick<Timelines, 'schemas' | 'fields'> = $props();
  let limit = $state(100);

  /** The spans, and the stretches around them in which the field did not exist. */
  function cells(spans: Span[]): { length: number; span?: Span; changed?: boolean; dropped?: boolean }[] {
    const all: ReturnType<typeof cells> = [];
    let next = 0;
    for (const span of spans) {
      if (span.from > next) all.push({ length: span.from - next, dropped: next > 0 });
      all.push({ length: span.to - span.from + 1, span, changed: span.from > 0 });
      next = span.to + 1;
    }
    return next < schemas.length ? [...all, { length: schemas.length - next, dropped: true }] : all;
  }
</script>

<table class="sheet">
  <thead>
    <tr>
      <th class="id">Field id</th>
      {#each schemas as { schemaId }, index (index)}<th>Schema {schemaId}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each fields.slice(0, limit) as { id, spans } (id)}
      <tr>
        <th scope="row" class="number soft">{id}</th>
        {#each cells(spans) as { length, span, changed, dropped }, index (index)}
          <td colspan={length}>
            {#if span}
              <span class={['span', { changed }]}>
                <strong>{span.name}</strong>
                <span class="soft">{span.type}{span.required ? ' · required' : ''}</span>
              </span>
            {:else if dropped}
              <span class="span dropped">dropped</span>
            {/if}
          </td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>
<ShowMore bind:limit total={fields.length} noun="field" />

<style>
  .id {
    width: 4rem;
  }

  table td {
    padding: 0.1875rem 0.125rem;
  }

  .span {
    display: block;
    padding: 0.125rem 0.5rem;
    border-radius: 0.3125rem;
    background: var(--selected);
    white-space: nowrap;
  }

  strong {
    font-weight: 560;
  }

  .changed {
    background: var(--warm-soft);
    box-shadow: inset 3px 0 var(--warm);
  }

  .dropped {
    background: none;
    color: var(--bad);
    font-style: italic;
  }
</style>

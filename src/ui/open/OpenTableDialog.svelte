<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { onDestroy, tick, untrack } from 'svelte';
  import { DEMO_TABLE_PATH } from '../../lessons/starter';
  import { findTable } from '../catalog/names';
  import Dialog from '../common/Dialog.svelte';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { isName, tokenize } from '../common/sql-tokens';
  import type { Run } from '../results/run.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import { findBySource, registerStatement, suggestName, type OpenRequest, type Registration } from './register';

  const { bench, request, onclose }: { bench: Workbench; request: OpenRequest; onclose: () => void } = $props();
  const id = $props.id();

  let url = $state(untrack(() => request.url));
  let error = $state.raw(untrack(() => request.error));
  let typedName = $state('');
  let pathMap = $state<Registration['pathMap']>([]);
  let running = $state.raw<Run>();
  let form: HTMLFormElement;

  // Names that are taken are looked up once, so that the name does not change as the table arrives.
  const scope = untrack(() => bench.catalog.scope);
  const suggestedName = $derived(suggestName(url, scope));
  const name = $derived(typedName.trim() || suggestedName);
  const sql = $derived(registerStatement({ url, name, pathMap }));

  onDestroy(() => running?.cancel());

  async function open(): Promise<void> {
    if (running) return;
    const parts = tokenize(name)
      .filter(isName)
      .map((token) => token.text);
    error = undefined;
    running = bench.execute(sql);
    await running.ended;
    error = running.error;
    if (!error) await bench.catalog.refresh();
    running = undefined;
    if (error) return;
    const table = findTable(parts, bench.catalog.scope)?.table ?? findBySource(url.trim(), bench.catalog.scope);
    if (table) bench.pick(table);
    onclose();
  }

  async function tryExample(): Promise<void> {
    [url, typedName, pathMap] = [new URL(DEMO_TABLE_PATH, document.baseURI).href, '', []];
    const table = findBySource(url, bench.catalog.scope);
    if (!table) return open();
    bench.pick(table);
    onclose();
  }

  async function addMapping(): Promise<void> {
    pathMap.push({ from: '', to: '' });
    await tick();
    [...form.querySelectorAll('input')].at(-2)?.focus();
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    void open();
  }
</script>

<Dialog title="Open table" width={40} {onclose}>
  <form bind:this={form} {onsubmit}>
    <p class="soft">
      Bergy reads the table where it is, from this tab, and never writes to it. Its server must allow requests from
      other sites (CORS).
    </p>
    <div class="fields">
      <div>
        <label for="{id}-url">URL</label>
        <input
          id="{id}-url"
          bind:value={url}
          inputmode="url"
          placeholder="https://example.com/warehouse/trips"
          aria-describedby="{id}-help"
          spellcheck="false"
          required
          data-first-focus
        />
        <p id="{id}-help" class="help">The table's folder, or one of its <code>.metadata.json</code> files.</p>
      </div>
      <div>
        <label for="{id}-name">Name</label>
        <input
          id="{id}-name"
          bind:value={typedName}
          placeholder={suggestedName}
          spellcheck="false"
          autocomplete="off"
        />
      </div>
    </div>
    <div class="paths" role="group" aria-label="Path map">
      {#each pathMap as pair, index (pair)}
        <div class="pair">
          <input
            bind:value={pair.from}
            aria-label="Recorded prefix {index + 1}"
            placeholder="s3://old/place"
            spellcheck="false"
          />
          <span class="soft" aria-hidden="true">→</span>
          <input
            bind:value={pair.to}
            aria-label="Actual prefix {index + 1}"
            placeholder="https://example.com/new/place"
            spellcheck="false"
          />
          <button
            type="button"
            class="button icon"
            aria-label="Remove mapping {index + 1}"
            onclick={() => pathMap.splice(index, 1)}
          >
            <X />
          </button>
        </div>
      {/each}
      <div class="pair">
        <button type="button" class="button" onclick={addMapping}><Plus />Map a path</button>
        <span class="help">Only for files that moved and lie outside the table's folder.</span>
      </div>
    </div>
    <div class="sql">
      <p class="caption">This runs</p>
      <pre>{sql}</pre>
    </div>
    {#if error}<ErrorNotice {error} />{/if}
    <div class="pair">
      <button type="button" class="button" onclick={tryExample}>Try an example</button>
      <button type="button" class="button quiet push" onclick={onclose}>Cancel</button>
      <button class="button primary" aria-busy={!!running}>{running ? 'Opening…' : 'Open'}</button>
    </div>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.875rem;
  }

  .fields {
    display: grid;
    grid-template-columns: 5fr 2fr;
    gap: 0.75rem;
  }

  label {
    display: block;
    margin-bottom: 0.25rem;
    font-weight: 600;
  }

  .help {
    color: var(--ink-soft);
    font-size: var(--text-small);
  }

  p.help {
    margin-top: 0.25rem;
  }

  .paths {
    display: grid;
    gap: 0.5rem;
  }

  .pair {
    display: flex;
    align-items: center;
    gap: 0.5rem;
  }

  .sql {
    padding: 0.625rem 0.875rem;
    border: 1px solid var(--line-soft);
    border-radius: 0.625rem;
    background: var(--surface-soft);
  }

  pre {
    margin-top: 0.25rem;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  .primary {
    min-width: 6rem;
  }
</style>

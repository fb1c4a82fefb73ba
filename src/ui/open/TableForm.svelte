<script lang="ts">
  import KeyRound from '@lucide/svelte/icons/key-round';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { onDestroy, tick, untrack } from 'svelte';
  import { DEMO_TABLE_PATH } from '../../lessons/starter';
  import type { Cause } from '../../spec/diagnosis';
  import { quoteParts } from '../../spec/quote';
  import { splitToken } from '../../spec/url-secrets';
  import { findTable, fullName } from '../catalog/names';
  import { nextRunId } from '../common/run-ids';
  import { isName, tokenize } from '../common/sql-tokens';
  import Choice from '../connect/Choice.svelte';
  import Fields from '../connect/Fields.svelte';
  import { propertiesOf, STORE_NAMES, storeOf, STORES, type StoreName, type Values } from '../connect/properties';
  import type { Workbench } from '../workbench/workbench.svelte';
  import {
    findBySource,
    localName,
    registerStatement,
    suggestName,
    type OpenRequest,
    type Registration,
  } from './register';
  import RunForm from './RunForm.svelte';

  interface Props {
    bench: Workbench;
    request: OpenRequest;
    /** Whether the store's fields show. */
    withKeys?: boolean;
    onclose: () => void;
  }

  let { bench, request, withKeys = false, onclose }: Props = $props();
  const id = $props.id();

  let url = $state(untrack(() => request.url));
  let error = $state.raw(untrack(() => request.error));
  /** The table is registered, but its paths lead nowhere. Another try takes its place. */
  let unmended = $state.raw(untrack(() => request.unmended));
  let typedName = $state('');
  let pathMap = $state<Registration['pathMap']>([]);
  let values = $state<Values>({});
  let chosenStore = $state<StoreName>();
  /** Set while there is work to cancel. */
  let cancel = $state<() => void>();
  let isClosed = false;
  let paths = $state<HTMLElement>();

  // Names that are taken are looked up once, so that the name does not change as the table arrives.
  const scope = untrack(() => bench.catalog.scope);
  const store = $derived(chosenStore ?? storeOf(url));
  const properties = $derived(withKeys ? propertiesOf(STORES[store], values, url) : []);
  const bringsAccess = $derived(properties.length > 0 || splitToken(url.trim())[1] !== undefined);
  const replaced = $derived(unmended && findBySource(url.trim(), bench.catalog.scope) ? unmended : undefined);
  const known = $derived(replaced ?? (bringsAccess ? findBySource(url.trim(), scope) : undefined));
  const suggestedName = $derived(known ? localName(known) : suggestName(url, scope));
  const name = $derived(typedName.trim() || suggestedName);
  const sql = $derived(
    (replaced ? `DROP TABLE IF EXISTS ${quoteParts(fullName(replaced))};\n` : '') +
      registerStatement({ url, name, pathMap, properties }),
  );

  onDestroy(() => {
    isClosed = true;
    cancel?.();
  });

  async function open(): Promise<void> {
    if (cancel) return;
    const parts = tokenize(name)
      .filter(isName)
      .map((token) => token.text);
    const source = url.trim();
    const run = bench.execute(sql);
    [error, cancel] = [undefined, () => run.cancel()];
    await run.ended;
    await bench.catalog.refresh();
    const { scope } = bench.catalog;
    const table = run.error
      ? undefined
      : ((findTable(['test', ...parts], scope) ?? findTable(parts, scope))?.table ?? findBySource(source, scope));
    error = run.error;
    if (table && !isClosed) {
      const runId = nextRunId();
      cancel = () => void bench.session.cancel(runId).catch(() => {});
      error = await bench.session.inspect.diagnosePaths(table, runId).catch(() => undefined);
      if (error) unmended = table;
    }
    cancel = undefined;
    if (error || isClosed) return;
    if (table) bench.pick(table);
    onclose();
  }

  function onapply(cause: Cause): void {
    for (const [from, to] of cause.pathMap ?? [])
      pathMap = [...pathMap.filter((pair) => pair.from !== from), { from, to }];
    if (cause.properties) [values, withKeys, chosenStore] = [{ ...values, ...cause.properties }, true, 'S3'];
    void open();
  }

  async function tryExample(): Promise<void> {
    [url, typedName, pathMap, withKeys] = [new URL(DEMO_TABLE_PATH, document.baseURI).href, '', [], false];
    const table = findBySource(url, bench.catalog.scope);
    if (!table) return open();
    bench.pick(table);
    onclose();
  }

  async function addMapping(): Promise<void> {
    pathMap.push({ from: '', to: '' });
    await tick();
    [...(paths?.querySelectorAll('input') ?? [])].at(-2)?.focus();
  }
</script>

<RunForm {sql} {error} action={['Open', 'Opening…']} busy={!!cancel} onrun={open} {onapply} {onclose}>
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
        autocomplete="off"
        required
        data-first-focus
      />
    </div>
    <div>
      <label for="{id}-name">Name</label>
      <input id="{id}-name" bind:value={typedName} placeholder={suggestedName} spellcheck="false" autocomplete="off" />
    </div>
    <p id="{id}-help" class="help">
      The table's folder, or one of its <code>.metadata.json</code> files. Bergy reads it where it is, and never writes to
      it.
    </p>
  </div>
  {#if withKeys}
    <Choice
      label="Store"
      names={STORE_NAMES}
      chosen={store}
      note="Secrets stay in this tab's memory."
      onchoose={(each) => (chosenStore = each)}
    />
    <Fields fields={STORES[store]} bind:values />
  {/if}
  <div bind:this={paths} class="paths" role="group" aria-label="Path map">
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
      {#if !withKeys}
        <button type="button" class="button" onclick={() => (withKeys = true)}><KeyRound />Add credentials</button>
      {/if}
      <button type="button" class="button" onclick={addMapping}><Plus />Map a path</button>
      <span class="help">Only for files that moved out of the table's folder.</span>
    </div>
  </div>
  {#snippet aside()}
    <button type="button" class="button" onclick={tryExample}>Try an example</button>
  {/snippet}
</RunForm>

<style>
  .fields {
    display: grid;
    grid-template-columns: 5fr 2fr;
    gap: 0.25rem 0.75rem;
  }

  label {
    display: block;
    margin-bottom: 0.25rem;
    font-weight: 600;
  }

  .help {
    grid-column: 1 / -1;
    color: var(--ink-soft);
    font-size: var(--text-small);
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
</style>

<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { Cause } from '../../spec/diagnosis';
  import type { ErrorData } from '../../spec/errors';
  import { quoteName, sameName } from '../../spec/quote';
  import RunForm from '../open/RunForm.svelte';
  import type { Run } from '../results/run.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Choice from './Choice.svelte';
  import Fields from './Fields.svelte';
  import {
    catalogStatement,
    propertiesOf,
    SIGN_INS,
    STORE_NAMES,
    storeOf,
    STORES,
    type Field,
    type SignIn,
    type StoreName,
    type Values,
  } from './properties';

  const { bench, type, onclose }: { bench: Workbench; type: 'rest' | 'hadoop'; onclose: () => void } = $props();

  const PLACES: Record<typeof type, Field[]> = {
    rest: [
      { key: 'uri', label: 'Catalog URI', placeholder: 'https://host/catalog', required: true },
      { key: 'warehouse', label: 'Warehouse', placeholder: 'If the server has several' },
    ],
    hadoop: [{ key: 'warehouse', label: 'Warehouse folder', placeholder: 's3://bucket/warehouse', required: true }],
  };

  let values = $state<Values>({});
  let signIn = $state<SignIn>('None');
  let chosenStore = $state<StoreName | 'Vended'>();
  let readOnly = $state(true);
  let error = $state.raw<ErrorData>();
  let running = $state.raw<Run>();
  let isClosed = false;

  const taken = untrack(() => bench.catalog.scope.catalogs.map(({ name }) => name));
  const freeName = $derived.by(() => {
    const base = type === 'rest' ? 'prod' : 'lake';
    for (let copy = 1; ; copy++) {
      const name = copy === 1 ? base : `${base}_${copy}`;
      if (!taken.some((each) => sameName(each, name))) return name;
    }
  });
  const name = $derived(values.name?.trim() || freeName);
  const store = $derived(chosenStore ?? (type === 'rest' ? 'Vended' : storeOf(values.warehouse ?? '')));
  const storeFields = $derived(store === 'Vended' ? [] : STORES[store]);
  const sql = $derived(
    catalogStatement(name, [
      ['type', type],
      ...propertiesOf([...PLACES[type], ...SIGN_INS[signIn], ...storeFields], values, values.warehouse),
      ...(signIn === 'SigV4' ? [['rest.sigv4-enabled', 'true'] as const] : []),
      ...(readOnly ? [] : [['read-only', 'false'] as const]),
    ]),
  );

  onDestroy(() => {
    isClosed = true;
    running?.cancel();
  });

  async function connect(): Promise<void> {
    const catalog = quoteName(name);
    const run = async (text: string): Promise<ErrorData | undefined> => {
      running = bench.execute(text);
      await running.ended;
      return running.error;
    };
    error = undefined;
    error = await run(sql);
    // A warehouse is not contacted until it is listed. One that cannot be listed at all still opens tables by name.
    const fault = error || type === 'rest' || isClosed ? undefined : await run(`SHOW NAMESPACES IN ${catalog}`);
    if (fault && (fault.code !== 'UNSUPPORTED' || fault.diagnosis)) {
      await run(`DROP CATALOG ${catalog}`);
      error = fault;
    }
    await bench.catalog.refresh();
    running = undefined;
    if (!error && !isClosed) onclose();
  }

  function onapply({ properties }: Cause): void {
    Object.assign(values, properties);
    if (!running) void connect();
  }
</script>

<RunForm {sql} {error} action={['Connect', 'Connecting…']} busy={!!running} onrun={connect} {onapply} {onclose}>
  <Fields fields={[...PLACES[type], { key: 'name', label: 'Name', placeholder: freeName }]} bind:values />
  {#if type === 'rest'}
    <Choice
      label="Sign-in"
      names={Object.keys(SIGN_INS) as SignIn[]}
      chosen={signIn}
      onchoose={(way) => (signIn = way)}
    />
    <Fields fields={SIGN_INS[signIn]} bind:values />
  {/if}
  <Choice
    label="Files"
    names={type === 'rest' ? (['Vended', ...STORE_NAMES] as const) : STORE_NAMES}
    chosen={store}
    note={store === 'Vended' ? 'The catalog gives credentials, or signs.' : 'Public files need no keys.'}
    onchoose={(each) => (chosenStore = each)}
  />
  <Fields fields={storeFields} bind:values />
  {#snippet aside()}
    <label><input type="checkbox" bind:checked={readOnly} />Read-only</label>
    <span class="soft">Secrets stay in this tab's memory.</span>
  {/snippet}
</RunForm>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 0.4375rem;
    margin-right: 0.5rem;
    font-weight: 550;
  }

  span {
    font-size: var(--text-small);
  }
</style>

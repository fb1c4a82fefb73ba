<script lang="ts">
  import { formatBytes, formatCount } from '../../spec/amounts';
  import { quoteString } from '../../spec/quote';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import { Load } from '../inspect/load.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import Confirm from './Confirm.svelte';

  interface Props {
    bench: Workbench;
    file: File;
    ondone: (message: string | undefined) => void;
    onback: () => void;
  }

  const { bench, file, ondone, onback }: Props = $props();
  const NAMES_SHOWN = 8;
  const GROUPS = { add: 'New here', conflict: 'Different here', unchanged: 'The same here' };
  const CHOICES = { keep: 'Keep what is here', replace: "Replace it with the backup's" };
  let choice = $state<keyof typeof CHOICES>('keep');

  const statement = (location: string, more: string): string =>
    `CALL test.system.restore_warehouse(file => ${quoteString(location)}${more})`;

  // svelte-ignore state_referenced_locally
  const load = new Load(bench.session, async () => {
    const location = await bench.session.inspect.offerFile(file.name, file);
    const { rows } = await bench.session.sql(statement(location, ', dry_run => true'));
    const groups = Object.entries(GROUPS).map(([action, title]) => ({
      action,
      title,
      names: rows.flatMap(([name, , each]) => (each === action ? String(name) : [])),
    }));
    return { location, groups: groups.filter(({ names }) => names.length > 0) };
  });
  const differs = $derived(load.value?.groups.some(({ action }) => action === 'conflict'));
</script>

<p><strong>{file.name}</strong> <span class="soft">{formatBytes(file.size)}</span></p>
{#if load.value}
  <dl class="facts-list">
    {#each load.value.groups as { title, names } (title)}
      <dt>{title}</dt>
      <dd>
        {names.slice(0, NAMES_SHOWN).join(', ')}
        {#if names.length > NAMES_SHOWN}and {formatCount(names.length - NAMES_SHOWN)} more{/if}
      </dd>
    {/each}
  </dl>
  {#if differs}
    <div class="choices" role="radiogroup" aria-label="Where they differ">
      {#each Object.entries(CHOICES) as [value, label] (value)}
        <label><input type="radio" {value} bind:group={choice} />{label}</label>
      {/each}
    </div>
  {/if}
  {const remedy = $derived({
    warning:
      differs && choice === 'replace'
        ? 'The tables that differ lose what was committed to them since the backup.'
        : 'Nothing that is here changes. The new tables appear together, or not at all.',
    sql: statement(load.value.location, differs ? `, on_conflict => '${choice}'` : ''),
    verb: 'Restore',
  })}
  <Confirm {bench} {remedy} {ondone} {onback} />
{:else}
  {#if load.error}<ErrorNotice error={load.error} />{:else}<p class="soft" aria-busy="true">Reading…</p>{/if}
  <button class="button push" onclick={onback}>Back</button>
{/if}

<style>
  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
  }

  label {
    display: flex;
    flex: 1 1 14rem;
    align-items: center;
    gap: 0.5rem;
    padding: 0.5rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: var(--radius-small);
    font-weight: 550;
    cursor: pointer;
  }

  label:has(:checked) {
    border-color: var(--accent);
    background: var(--selected);
  }

  input {
    width: 1rem;
    height: 1rem;
    margin: 0;
    accent-color: var(--accent);
  }
</style>

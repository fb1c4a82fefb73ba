<script lang="ts">
  import type { Field, Values } from './properties';

  const { fields, values = $bindable() }: { fields: readonly Field[]; values: Values } = $props();
</script>

{#if fields.length > 0}
  <div class="grid">
    {#each fields as { key, label, placeholder, kind, required } (key)}
      {#if kind === 'switch'}
        <label class="switch">
          <input
            type="checkbox"
            bind:checked={() => values[key] === 'true', (on) => (values[key] = on ? 'true' : '')}
          />
          {label}
        </label>
      {:else}
        <label>
          <span class="soft">{label}</span>
          <input
            type={kind === 'secret' ? 'password' : 'text'}
            bind:value={values[key]}
            {placeholder}
            {required}
            spellcheck="false"
            autocomplete="off"
          />
        </label>
      {/if}
    {/each}
  </div>
{/if}

<style>
  .grid {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(11rem, 1fr));
    align-items: end;
    gap: 0.375rem 0.75rem;
  }

  span {
    font-size: var(--text-small);
  }

  .switch {
    display: flex;
    align-items: center;
    gap: 0.4375rem;
    height: 2.125rem;
  }
</style>

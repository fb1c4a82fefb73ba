<script lang="ts">
  import { STARTER_QUERIES, type StarterQuery } from '../../lessons/starter';

  const { onpick }: { onpick: (example: StarterQuery) => void } = $props();
</script>

<ul>
  {#each STARTER_QUERIES as example (example.title)}
    <li>
      <button onclick={() => onpick(example)}>
        <strong>{example.title}</strong>
        <code class="clip soft">{example.sql.replace(/^--.*\n/gm, '')}</code>
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr));
    gap: 0.5rem;
    margin-top: 0.75rem;
  }

  button {
    display: grid;
    gap: 0.125rem;
    width: 100%;
    padding: 0.625rem 0.75rem;
    border: 1px solid var(--line);
    border-radius: 0.625rem;
  }

  button:hover {
    border-color: var(--accent);
    background: var(--surface-soft);
  }

  strong {
    font-weight: 600;
  }

  code {
    font-size: 0.6875rem;
  }
</style>

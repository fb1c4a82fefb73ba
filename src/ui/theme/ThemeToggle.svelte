<script lang="ts">
  import Moon from '@lucide/svelte/icons/moon';
  import Sun from '@lucide/svelte/icons/sun';
  import { MediaQuery } from 'svelte/reactivity';
  import { stored } from '../common/stored';

  type Theme = 'light' | 'dark';

  const saved = stored('theme', 1, (value): value is Theme | null => value === 'light' || value === 'dark');
  const prefersDark = new MediaQuery('(prefers-color-scheme: dark)');
  let chosen = $state(saved.read() ?? null);

  const system: Theme = $derived(prefersDark.current ? 'dark' : 'light');
  const theme = $derived(chosen ?? system);
  const other: Theme = $derived(theme === 'dark' ? 'light' : 'dark');

  $effect.pre(() => {
    document.documentElement.dataset.theme = theme;
  });

  function toggle(): void {
    // Coming back to the system's theme means following the system again.
    chosen = other === system ? null : other;
    saved.write(chosen);
  }
</script>

<button
  class="button icon"
  aria-label="Switch to the {other} theme"
  title="Switch to the {other} theme"
  onclick={toggle}
>
  {#if theme === 'dark'}<Sun />{:else}<Moon />{/if}
</button>

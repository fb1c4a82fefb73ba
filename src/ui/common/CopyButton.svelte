<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import type { ClassValue } from 'svelte/elements';
  import { copyText } from './clipboard';

  const { text, class: look = 'quiet' }: { text: string; class?: ClassValue } = $props();
  let copied = $state<boolean>();

  $effect(() => {
    if (copied === undefined) return;
    const timer = setTimeout(() => (copied = undefined), 2500);
    return () => clearTimeout(timer);
  });
</script>

<button type="button" class={['button', look]} aria-live="polite" onclick={async () => (copied = await copyText(text))}>
  <Copy />{copied === undefined ? 'Copy' : copied ? 'Copied' : 'Not allowed'}
</button>

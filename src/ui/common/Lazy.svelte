<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from 'svelte';
  import ErrorNotice from './ErrorNotice.svelte';

  const { load, props }: { load: () => Promise<{ default: Component<Props> }>; props: Props } = $props();
</script>

{#await load() then { default: View }}
  <View {...props} />
{:catch}
  <ErrorNotice
    error={{ code: 'NETWORK', message: 'This view could not be downloaded.', hint: 'Check the connection and reload.' }}
  />
{/await}

<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { untrack } from 'svelte';
  import { formatCount } from '../../spec/amounts';
  import { toBergyError } from '../../spec/errors';
  import Dialog from '../common/Dialog.svelte';
  import { download } from '../common/download';
  import ErrorNotice from '../common/ErrorNotice.svelte';
  import type { Draft } from './compose';
  import CopyField from './CopyField.svelte';
  import { packLink, scriptOf } from './link';
  import { addressOf } from './route.svelte';
  import Script from './Script.svelte';

  const { draft, onclose }: { draft: () => Promise<Draft>; onclose: () => void } = $props();
  /** Chat programs cut a message at about this many characters. */
  const LONG = 4000;
  const drafted = untrack(() => draft());
  const isLoopback = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

  function frameOf(link: string): string {
    const frame = document.createElement('iframe');
    Object.assign(frame, { src: addressOf(link, '?embed'), title: 'Bergy', width: '100%', height: '560' });
    frame.setAttribute('loading', 'lazy');
    frame.setAttribute('style', 'border: 0');
    return frame.outerHTML;
  }

  /** A page that goes on to the link. */
  function saveLink(address: string): void {
    const page = document.implementation.createHTMLDocument('A Bergy link');
    page.head.append(Object.assign(page.createElement('meta'), { httpEquiv: 'refresh', content: `0; url=${address}` }));
    download('bergy-link.html', new Blob(['<!doctype html>', page.documentElement.outerHTML]));
  }
</script>

<Dialog title="Share" width={42} {onclose}>
  {#await drafted}
    <p class="soft" role="status">Making the link…</p>
  {:then { shared, place, warnings }}
    {const script = $derived(scriptOf(shared))}
    <div class="body">
      <p class="soft">
        The link opens in a scratch copy{'lesson' in shared ? '' : ', which has the sample tables as Bergy ships them'}.
        Nothing is uploaded.
      </p>
      {#each warnings as warning (warning)}<p class="warning"><TriangleAlert />{warning}</p>{/each}
      {#await packLink(shared) then link}
        {const address = $derived(addressOf(link))}
        <CopyField label="Link" text={address} primary />
        {#if address.length > LONG}
          <p class="warning">
            <TriangleAlert />At {formatCount(address.length)} characters, mail and chat may cut it short.
            <button class="button push" onclick={() => saveLink(address)}><Download />Save it as a file</button>
          </p>
        {/if}
        {#if !('lesson' in shared)}<CopyField label="Frame for a blog or slides" text={frameOf(link)} />{/if}
        {#if isLoopback}
          <p class="soft">
            This page is served from your own computer, so the receiver needs Bergy at the same address.
          </p>
        {/if}
      {:catch error}
        <ErrorNotice error={toBergyError(error)} />
        <p>
          <button class="button" onclick={() => download('script.sql', new Blob([script]))}>
            <Download />Save the script
          </button>
        </p>
      {/await}
      <section>
        <h3 class="caption">What goes in</h3>
        <p>It opens at {place}{!('lesson' in shared) && shared.title ? `, with the tab “${shared.title}”` : ''}.</p>
        <Script {script} />
      </section>
    </div>
  {:catch error}
    <ErrorNotice error={toBergyError(error)} />
  {/await}
</Dialog>

<style>
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.625rem;
    font-size: var(--text);
  }

  .warning {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    padding: 0.4375rem 0.625rem;
    border-radius: var(--radius-small);
    background: var(--warm-soft);
    color: var(--warm);
    overflow-wrap: anywhere;
  }

  section {
    padding-top: 0.625rem;
    border-top: 1px solid var(--line-soft);
  }
</style>

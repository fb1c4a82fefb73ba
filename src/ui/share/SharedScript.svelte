<script lang="ts">
  import { untrack } from 'svelte';
  import { toBergyError } from '../../spec/errors';
  import HostDialog from '../scratch/HostDialog.svelte';
  import { Scratch } from '../scratch/scratch.svelte';
  import App from '../workbench/App.svelte';
  import Embed from './Embed.svelte';
  import { scriptOf, type SharedScript } from './link';
  import { openScript } from './open-script';
  import { shareRoute } from './route.svelte';
  import ScratchFrame from './ScratchFrame.svelte';
  import Script from './Script.svelte';

  const { shared }: { shared: SharedScript } = $props();
  const script = $derived(scriptOf(shared));
  const scratch = new Scratch({ samples: true });
  const { bench } = scratch;
  const { resolve } = shareRoute.settle;
  let notice = $state<string>();

  scratch.attach();
  void untrack(() => openScript(bench, shared))
    .catch((error) => toBergyError(error).message)
    .then((difference) => {
      notice = difference;
      resolve(bench);
    });
</script>

{#if shareRoute.embedded}
  <Embed {bench} {notice} />
{:else}
  <ScratchFrame {script} {notice}><App {bench} /></ScratchFrame>
{/if}
<HostDialog {scratch}><Script {script} /></HostDialog>

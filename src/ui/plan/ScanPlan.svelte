<script lang="ts">
  import type { ScanRef, ScanTrace, VerdictFilter } from '../../inspect/api/trace';
  import { plural } from '../common/format';
  import FileLink from '../inspect/FileLink.svelte';
  import Card from '../report/Card.svelte';
  import Choice from '../report/Choice.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import FileVerdicts from './FileVerdicts.svelte';
  import FilterUse from './FilterUse.svelte';
  import Funnel from './Funnel.svelte';
  import ManifestVerdicts from './ManifestVerdicts.svelte';
  import Steps from './Steps.svelte';

  const { bench, scan, trace }: { bench: Workbench; scan: ScanRef; trace: ScanTrace } = $props();
  const SHOWN: { name: string; value: VerdictFilter['only'] }[] = [
    { name: 'All', value: undefined },
    { name: 'Kept', value: 'kept' },
    { name: 'Skipped', value: 'skipped' },
  ];

  let current = $derived(trace.steps.length - 1);
  let only = $state<VerdictFilter['only']>();
  const { step, text, file } = $derived(trace.steps[current]);
  const deletes = $derived(
    trace.deletes.files > 0 ? `${plural(trace.deletes.files, 'delete file')} must be read with them` : undefined,
  );
</script>

{#snippet controls()}<Choice label="Show" options={SHOWN} bind:value={only} />{/snippet}

<div>
  <Steps steps={trace.steps} bind:current />
  <p class="told" aria-live="polite">
    {text}
    {#if file}<FileLink {bench} {file} />{/if}
  </p>
</div>
<Funnel levels={trace.funnel} step={current} />
{#if step === 'metadata file' || step === 'data files'}<FilterUse {trace} />{/if}
{#if step === 'manifests' || step === 'data files'}
  <Card title="Data files" note={deletes} {controls}>
    <FileVerdicts {bench} {scan} {only} withRowGroups={step === 'data files'} />
  </Card>
{/if}
{#if step === 'manifest list' || step === 'data files'}
  <Card title="Manifests" controls={step === 'manifest list' ? controls : undefined}>
    <ManifestVerdicts {bench} {scan} {only} />
  </Card>
{/if}

<style>
  .told {
    min-height: 1.5rem;
    margin: 0.375rem 0 -0.25rem;
  }
</style>

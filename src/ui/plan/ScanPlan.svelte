<script lang="ts">
  import type { ScanRef, ScanTrace } from '../../inspect/api/trace';
  import { plural } from '../../spec/amounts';
  import Segments from '../common/Segments.svelte';
  import FileLink from '../inspect/FileLink.svelte';
  import Card from '../report/Card.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import FileVerdicts from './FileVerdicts.svelte';
  import FilterUse from './FilterUse.svelte';
  import Funnel from './Funnel.svelte';
  import ManifestVerdicts from './ManifestVerdicts.svelte';
  import Steps from './Steps.svelte';

  const { bench, scan, trace }: { bench: Workbench; scan: ScanRef; trace: ScanTrace } = $props();
  const ONLY = { All: undefined, Kept: 'kept', Skipped: 'skipped' } as const;
  const NAMES = Object.keys(ONLY) as (keyof typeof ONLY)[];

  let current = $derived(trace.steps.length - 1);
  let chosen = $state(NAMES[0]);
  const only = $derived(ONLY[chosen]);
  const { step, text, file } = $derived(trace.steps[current]);
  const hasManifests = $derived(trace.funnel[0].level === 'manifests');
  const deletes = $derived(
    trace.deletes.files > 0 ? `${plural(trace.deletes.files, 'delete file')} must be read with them` : undefined,
  );
</script>

{#snippet controls()}<Segments label="Show" names={NAMES} {chosen} onchoose={(name) => (chosen = name)} />{/snippet}

<div>
  <Steps steps={trace.steps} bind:current />
  <p class="told" aria-live="polite">
    {text}
    {#if file}<FileLink {bench} {file} />{/if}
  </p>
</div>
<Funnel levels={trace.funnel} step={current} />
{#if step === 'metadata file' || step === 'data files'}<FilterUse {trace} />{/if}
{#if hasManifests && (step === 'manifests' || step === 'data files')}
  <Card title="Data files" note={deletes} {controls}>
    <FileVerdicts {bench} {scan} {only} withRowGroups={step === 'data files'} />
  </Card>
{/if}
{#if hasManifests && (step === 'manifest list' || step === 'data files')}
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

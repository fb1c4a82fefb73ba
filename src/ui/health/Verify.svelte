<script lang="ts">
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import type { Problem } from '../../inspect/api/analysis';
  import { quoteString } from '../../spec/quote';
  import { formatCount, plural } from '../../spec/amounts';
  import FileLink from '../inspect/FileLink.svelte';
  import { Load } from '../inspect/load.svelte';
  import Loaded from '../inspect/Loaded.svelte';
  import Card from '../report/Card.svelte';
  import Mark from '../report/Mark.svelte';
  import Statement from '../report/Statement.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';

  const { bench }: { bench: Workbench } = $props();
  // svelte-ignore state_referenced_locally
  const { session, inspection } = bench;
  const LISTED = 100;
  const KINDS: Record<Problem['kind'], string> = {
    missing: 'Missing',
    unreadable: 'Unreadable',
    size: 'Wrong size',
    count: 'Wrong count',
    bounds: 'Wrong bounds',
    unchecked: 'Not checked',
  };

  let asked = $state(0);
  const load = new Load(session, (runId) =>
    asked > 0 && inspection.table ? session.inspect.verify(inspection.table, runId) : undefined,
  );
</script>

<Card title="Is anything broken?" note="Checks that each file exists and agrees with its manifest.">
  {#snippet controls()}
    <button class="button" onclick={() => asked++}><ShieldCheck />Verify</button>
  {/snippet}
  <Loaded {load} doing="Verifying">
    {#snippet children({ filesChecked, problems, problemCount })}
      <p role="status">
        {#if problemCount === 0}<Mark look="good" text="No problem" />
        {:else}<Mark look="critical" text={plural(problemCount, 'problem')} />{/if}
        in {plural(filesChecked, 'file')}.
        {#if problemCount > LISTED}The first {formatCount(LISTED)} follow, and the statement below gives all.{/if}
      </p>
      {#if problems.length > 0}
        <table aria-label="Problems">
          <thead><tr><th>Problem</th><th>File</th><th>Detail</th></tr></thead>
          <tbody>
            {#each problems.slice(0, LISTED) as { kind, file, detail }, index (index)}
              <tr>
                <td><Mark look={kind === 'unchecked' ? 'skipped' : 'critical'} text={KINDS[kind]} /></td>
                <td class="name-cell"><FileLink {bench} {file} /></td>
                <td class="detail">{detail}</td>
              </tr>
            {/each}
          </tbody>
        </table>
      {/if}
      <Statement
        {bench}
        sql="CALL system.verify_table({quoteString(inspection.overview?.sqlName ?? '')});"
        title="Verify"
      />
    {/snippet}
  </Loaded>
</Card>

<style>
  .detail {
    overflow-wrap: anywhere;
  }
</style>

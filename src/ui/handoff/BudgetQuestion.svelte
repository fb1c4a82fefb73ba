<!-- Asks for leave to read past the budget, while the statement waits. -->
<script lang="ts">
  import Gauge from '@lucide/svelte/icons/gauge';
  import type { Overrun } from '../../runtime/budget';
  import { formatBytes, plural } from '../../spec/amounts';
  import Dialog from '../common/Dialog.svelte';
  import type { Run } from '../results/run.svelte';
  import { handoff } from './handoff.svelte';

  const { run, overrun }: { run: Run; overrun: Overrun } = $props();

  function handOff(): void {
    handoff.sql = run.sql;
    run.cancel();
  }
</script>

<Dialog title="This statement reads a lot" width={34} onclose={() => run.cancel()}>
  <p class="cost">
    <Gauge />
    <span><strong>Up to about {formatBytes(overrun.bytes)}</strong> from {plural(overrun.files, 'file')}</span>
  </p>
  <div class="scale" style:--share={overrun.budget / overrun.bytes} aria-hidden="true"></div>
  <p class="soft">
    The budget is {formatBytes(overrun.budget)}. A filter on a partition column, or fewer columns, would read less.
    <code>SET bergy.read-budget = 10g</code> changes it.
  </p>
  <div class="buttons">
    <button class="button" onclick={() => run.cancel()} data-first-focus>Cancel</button>
    <button class="button" onclick={handOff}>Run on Spark…</button>
    <button class="button primary" onclick={() => run.allow()}>Read it here</button>
  </div>
</Dialog>

<style>
  .cost {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    font-size: 1.0625rem;
  }

  .cost :global(.lucide) {
    color: var(--warm);
  }

  .scale {
    height: 0.5rem;
    margin: 0.625rem 0 0.75rem;
    border-radius: 1rem;
    background: linear-gradient(90deg, var(--accent) calc(var(--share) * 100%), var(--warm) 0);
  }

  code {
    white-space: nowrap;
  }

  .buttons {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 0.5rem;
    margin-top: 1rem;
  }
</style>

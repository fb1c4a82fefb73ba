import type { Run } from '../results/run.svelte';

/** Any part of the screen may start a run, and these dialogs belong to the page. */
class Handoff {
  /** The run that waits for leave to read past the budget. */
  asking = $state.raw<Run>();
  /** The statements in the "Run on Spark" dialog. */
  sql = $state<string>();
}

export const handoff = new Handoff();

import { untrack } from 'svelte';
import type { Overview } from '../../../inspect/api/history';
import { Load } from '../../inspect/load.svelte';
import type { Playing } from '../playing.svelte';
import { freshNumbers, loadAnatomy, loadReading, type Anatomy, type Numbers, type Reading } from './anatomy';

/** What the picture of a lesson's table draws. Create it while a component starts. */
export class Drawing {
  /** While the warehouse is rewound the inspection's comes and goes, and the picture must not flicker. */
  overview = $state.raw<Overview>();
  /** False for a table too large to draw whole. */
  readonly anatomy: Load<Anatomy | false>;
  readonly reading: Load<Reading | undefined>;

  constructor(playing: Playing) {
    const { session, inspection, tabs } = playing.scratch.bench;
    $effect(() => {
      if (!playing.busy) this.overview = inspection.overview;
    });
    // Each step starts afresh, so that whoever jumped to it has the same names as whoever walked.
    const numbers: Numbers = $derived((void playing.attempt, freshNumbers()));
    this.anatomy = new Load(session, () => {
      const { overview } = this;
      return (
        overview &&
        loadAnatomy(
          session.inspect,
          overview,
          untrack(() => numbers),
        ).then((found) => found ?? false)
      );
    });
    this.reading = new Load(session, () => {
      const run = tabs.active.finished;
      return run?.result && this.overview && loadReading(session.inspect, run.id, this.overview);
    });
  }
}

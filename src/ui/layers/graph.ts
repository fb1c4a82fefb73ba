import type { Workbench } from '../workbench/workbench.svelte';
import type { Scene } from './scene';
import type { Wiring } from './wiring';

/** What every part of one graph shares. */
export interface Graph {
  bench: Workbench;
  scene: Scene;
  wiring: Wiring;
  /** Top to bottom with tiles, for the side panel. Otherwise left to right with cards. */
  compact: boolean;
}

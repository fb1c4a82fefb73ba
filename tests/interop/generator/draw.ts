import type { Random } from '../../support/random';
import type { Shape } from '../support/metadata';

/** What a statement is drawn from. */
export interface Draw {
  readonly random: Random;
  /** The table `t` as it stands. */
  readonly table: Shape;
  /** A column name that the script has not used. */
  freshName(): string;
}

/** Gives a statement, which need not be valid, or nothing if the table offers no occasion for one. */
export type Maker = (draw: Draw) => string | undefined;

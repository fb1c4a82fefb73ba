/** Statements that a button offers to run, and what they are expected to do. */
export interface Remedy {
  title: string;
  sql: string;
  effect: string;
}

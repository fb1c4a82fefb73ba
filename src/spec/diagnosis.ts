// Why a location does not open, as data that an error carries.

export type CauseKind =
  | 'cors'
  | 'hidden-refusal'
  | 'mixed-content'
  | 'local-network'
  | 'offline'
  | 'unreachable'
  | 'wrong-region'
  | 'forbidden'
  | 'expired-token'
  | 'wrong-url'
  | 'no-version-hint'
  | 'moved-paths'
  | 'delta'
  | 'bare-parquet'
  | 'web-page';

export interface Cause {
  readonly kind: CauseKind;
  readonly title: string;
  readonly fix: string;
  /** Texts to copy, each with where it goes. */
  readonly snippets?: readonly { readonly label: string; readonly text: string }[];
  /** Arguments of `register_table` that should mend it. */
  readonly pathMap?: readonly (readonly [from: string, to: string])[];
  readonly properties?: Readonly<Record<string, string>>;
}

/** One thing that was tried. */
export interface Check {
  readonly step: string;
  readonly location: string;
  readonly passed: boolean;
  readonly outcome: string;
}

export interface Diagnosis {
  readonly checks?: readonly Check[];
  /** More than one where a page cannot tell them apart, the likeliest first. */
  readonly causes: readonly Cause[];
}

/** The details of an error that has these causes. Its hint says the same in words. */
export function causedBy(...causes: Cause[]): { hint: string; diagnosis: Diagnosis } {
  const lead = (index: number): string => (causes.length === 1 ? '' : index === 0 ? 'Either: ' : 'Or: ');
  const hint = causes.map(({ title, fix }, index) => `${lead(index)}${title}. ${fix}`).join(' ');
  return { hint, diagnosis: { causes } };
}

// A procedure's `options` map, whose values are all text.
import { BergyError } from '../../spec/errors';
import { didYouMean } from '../../spec/suggest';

export interface Option<T> {
  /** Completes "The option must be …". */
  readonly expected: string;
  /** Undefined if the text is no value of the option. */
  parse(text: string): T | undefined;
}

export type OptionValues<Known> = { [Name in keyof Known]?: Known[Name] extends Option<infer T> ? T : never };

/** Java takes any other word for false, which would hide a typo. */
export const booleanOption: Option<boolean> = {
  expected: 'true or false',
  parse: (text) => (/^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : undefined),
};

export function wholeOption(least: number): Option<number> {
  return {
    expected: `a whole number of at least ${least}`,
    parse: (text) => (/^[+-]?\d+$/.test(text) && Number(text) >= least ? Number(text) : undefined),
  };
}

export function positiveOption(most: number = Infinity): Option<number> {
  return {
    expected: most === Infinity ? 'a number above 0' : `a number above 0 and at most ${most}`,
    parse: (text) => (Number(text) > 0 && Number(text) <= most ? Number(text) : undefined),
  };
}

export function choiceOption<const Choice extends string>(choices: readonly Choice[]): Option<Choice> {
  return {
    expected: `one of ${choices.join(', ')}`,
    parse: (text) => choices.find((choice) => choice === text.toLowerCase()),
  };
}

/** An option that is not among the `known` is an error that lists them. */
export function parseOptions<Known extends Record<string, Option<unknown>>>(
  given: ReadonlyMap<string, string> | undefined,
  known: Known,
): OptionValues<Known> {
  const names = Object.keys(known);
  const values: Record<string, unknown> = {};
  for (const [name, text] of given ?? []) {
    if (!names.includes(name)) {
      const hint = [didYouMean(name, names) ?? [], `The options are ${names.toSorted().join(', ')}.`].flat().join(' ');
      throw new BergyError('ANALYSIS', `There is no option named ${name} here.`, { hint });
    }
    values[name] = known[name].parse(text);
    if (values[name] === undefined) {
      throw new BergyError('ANALYSIS', `The option ${name} must be ${known[name].expected}, and not '${text}'.`);
    }
  }
  return values as OptionValues<Known>;
}

import { distance } from 'fastest-levenshtein';

/** A hint that names the candidate nearest to a misspelt word, if one is near enough to be a typo. */
export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let best: string | undefined;
  let least = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    const edits = distance(typed, candidate.toLowerCase());
    if (edits < least && edits < Math.max(typed.length, 2)) [best, least] = [candidate, edits];
  }
  return best === undefined ? undefined : `Did you mean ${best}?`;
}

import { autocompletion, insertCompletionText, pickedCompletion } from '@codemirror/autocomplete';
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import { sameName } from '../../spec/quote';
import { suggest, type Knowledge } from './suggestions';

export function completion(known: Knowledge): Extension {
  async function source({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
    const found = await suggest(state.doc.toString(), pos, known);
    if (!found || !(explicit || found.eager || found.replace.start < pos)) return null;
    // With the list open, Enter would pick from it instead of starting a line.
    const typed = state.sliceDoc(found.replace.start, pos);
    const isWhole = found.options.some(
      ({ apply, label, type }) => type !== 'function' && sameName(apply ?? label, typed),
    );
    if (isWhole && !explicit) return null;
    const [opening, closing] = [found.from - found.replace.start, found.replace.end - pos];
    const options = found.options.map(({ apply, ...option }): Completion => ({
      ...option,
      apply(view, picked, from, to) {
        const insert = insertCompletionText(view.state, apply ?? option.label, from - opening, to + closing);
        view.dispatch({ ...insert, annotations: pickedCompletion.of(picked) });
      },
    }));
    return { from: found.from, options };
  }
  // The list pages instead of scrolling, since a region that scrolls must be able to take the focus.
  return autocompletion({ override: [source], maxRenderedOptions: 10 });
}

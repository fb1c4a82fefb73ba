import { autocompletion, insertCompletionText, pickedCompletion } from '@codemirror/autocomplete';
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import { suggest, type Knowledge } from './suggestions';

export function completion(known: Knowledge): Extension {
  async function source({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
    const found = await suggest(state.doc.toString(), pos, known);
    if (!found || !(explicit || found.eager || found.replace.start < pos)) return null;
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
  return autocompletion({ override: [source] });
}

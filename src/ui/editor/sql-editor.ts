// Everything that needs CodeMirror is behind this module, which loads after the first paint.
import { acceptCompletion, closeBrackets, closeBracketsKeymap, closeCompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Annotation, EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder, tooltips } from '@codemirror/view';
import type { StatementRange } from '../../sql/split';
import type { Fault } from '../results/fault';
import { completion } from './completion';
import { editorTheme } from './editor-theme';
import { rangeToRun, sparkSql } from './language';
import type { Knowledge } from './suggestions';

export interface EditorHost {
  knowledge: Knowledge;
  onEdit(text: string): void;
  onSelect(hasSelection: boolean): void;
  run(): void;
  runAll(): void;
  /** Returns whether there was anything to cancel. */
  cancel(): boolean;
}

const fromHost = Annotation.define<true>();

/** One view for all tabs. Each keeps its own cursor and undo history. */
export class SqlEditor {
  readonly #view: EditorView;
  readonly #host: EditorHost;
  readonly #extensions: Extension;
  readonly #states = new WeakMap<object, EditorState>();
  #tab?: object;

  constructor(parent: HTMLElement, host: EditorHost) {
    this.#host = host;
    this.#extensions = extensions(host);
    this.#view = new EditorView({ parent });
  }

  show(tab: object, text: string, fault: Fault | undefined): void {
    const view = this.#view;
    if (tab !== this.#tab) {
      if (this.#tab) this.#states.set(this.#tab, view.state);
      this.#tab = tab;
      view.setState(this.#states.get(tab) ?? EditorState.create({ doc: text, extensions: this.#extensions }));
      this.#host.onSelect(!view.state.selection.main.empty);
    }
    if (view.state.doc.toString() !== text) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations: fromHost.of(true) });
    }
    const message = [fault?.error.message, fault?.error.hint].filter(Boolean).join('\n');
    view.dispatch(
      setDiagnostics(view.state, fault ? [{ from: fault.from, to: fault.to, severity: 'error', message }] : []),
    );
  }

  rangeToRun(): StatementRange | undefined {
    return rangeToRun(this.#view.state);
  }

  focus(offset?: number): void {
    if (offset !== undefined) this.#view.dispatch({ selection: { anchor: offset }, scrollIntoView: true });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }
}

function extensions(host: EditorHost): Extension {
  const handled =
    (action: () => void) =>
    (view: EditorView): boolean => {
      closeCompletion(view);
      action();
      return true;
    };
  return [
    // Tab is not bound to indentation, so that it always leads out of the editor.
    keymap.of([
      { key: 'Mod-Enter', run: handled(host.run) },
      { key: 'Shift-Mod-Enter', run: handled(host.runAll) },
      { key: 'Tab', run: acceptCompletion },
      { key: 'Escape', run: host.cancel },
      ...closeBracketsKeymap,
      ...searchKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    sparkSql,
    completion(host.knowledge),
    editorTheme,
    history(),
    lineNumbers(),
    bracketMatching(),
    closeBrackets(),
    highlightSpecialChars(),
    placeholder('Write Spark SQL here'),
    // Tooltips keep off the tabs and the Run button.
    tooltips({
      tooltipSpace: ({ dom }) => ({
        top: dom.getBoundingClientRect().top,
        left: 0,
        bottom: innerHeight,
        right: innerWidth,
      }),
    }),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': 'SQL editor', tabindex: '0' }),
    EditorView.updateListener.of(({ state, docChanged, selectionSet, transactions }) => {
      if (docChanged && !transactions.some((change) => change.annotation(fromHost))) host.onEdit(state.doc.toString());
      if (docChanged || selectionSet) host.onSelect(!state.selection.main.empty);
    }),
  ];
}

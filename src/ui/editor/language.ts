import { SQLDialect } from '@codemirror/lang-sql';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { RangeSet, StateField, type EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, GutterMarker, MatchDecorator, ViewPlugin, gutterLineClass } from '@codemirror/view';
import type { ViewUpdate } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { splitStatements, type StatementRange } from '../../sql/split';
import { KEYWORDS, TYPES } from './keywords';
import { statementAt } from './statement-at';

const spark = SQLDialect.define({
  keywords: KEYWORDS.filter((word) => !['true', 'false', 'null'].includes(word)).join(' '),
  types: TYPES.join(' '),
  backslashEscapes: true,
  doubleQuotedStrings: true,
  identifierQuotes: '`',
  specialVar: '',
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--accent)', fontWeight: '600' },
  { tag: tags.typeName, color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--good)' },
  { tag: tags.special(tags.string), color: 'var(--ink)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--warm)' },
  { tag: tags.comment, color: 'var(--ink-soft)', fontStyle: 'italic' },
  { tag: [tags.operator, tags.punctuation], color: 'var(--ink-soft)' },
]);

// A name is a function only before a bracket: `day` and `count` are also common names for columns.
const calls = new MatchDecorator({ regexp: /\b[a-z_]\w*(?=\()/gi, decoration: Decoration.mark({ class: 'cm-call' }) });
const callMarks = ViewPlugin.define(
  (view) => ({
    marks: calls.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = calls.updateDeco(update, this.marks);
    },
  }),
  { provide: (plugin) => EditorView.outerDecorations.of((view) => view.plugin(plugin)?.marks ?? Decoration.none) },
);

const script = StateField.define<{ text: string; statements: StatementRange[] }>({
  create: (state) => split(state.doc.toString()),
  update: (value, change) => (change.docChanged ? split(change.newDoc.toString()) : value),
});

function split(text: string): { text: string; statements: StatementRange[] } {
  return { text, statements: splitStatements(text) };
}

/** What Run runs: the selection, or else the statement at the cursor. */
export function rangeToRun(state: EditorState): StatementRange | undefined {
  const { from, to, empty } = state.selection.main;
  const { text, statements } = state.field(script);
  return empty ? statementAt(text, statements, from) : { start: from, end: to };
}

const runMarker = new (class extends GutterMarker {
  override elementClass = 'cm-toRun';
})();

const runGutter = gutterLineClass.compute(['doc', 'selection'], (state) => {
  const range = rangeToRun(state);
  if (!range) return RangeSet.empty;
  const marks = [];
  for (let line = state.doc.lineAt(range.start).number; line <= state.doc.lineAt(range.end).number; line++) {
    marks.push(runMarker.range(state.doc.line(line).from));
  }
  return RangeSet.of(marks);
});

export const sparkSql: Extension = [spark.language, syntaxHighlighting(colours), callMarks, script, runGutter];

import { EditorView } from '@codemirror/view';

function icon(glyph: string, color: string): Record<string, string> {
  return { content: `'${glyph}'`, color };
}

export const editorTheme = EditorView.theme({
  '&': { height: '100%', fontSize: 'var(--text)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.65', fontVariantLigatures: 'none' },
  '.cm-content': { padding: '0.625rem 0', caretColor: 'var(--accent)' },
  '.cm-line': { padding: '0 0.75rem' },
  '.cm-gutters': { border: 'none', background: 'var(--surface)', color: 'var(--ink-soft)' },
  '.cm-lineNumbers .cm-gutterElement': {
    minWidth: '2.5rem',
    padding: '0 0.625rem',
    borderRight: '2px solid transparent',
    fontSize: '0.6875rem',
    lineHeight: 'calc(1.65 * var(--text))',
  },
  '.cm-lineNumbers .cm-toRun': { borderRightColor: 'var(--line)' },
  '&.cm-focused .cm-lineNumbers .cm-toRun': { borderRightColor: 'var(--accent)' },
  '.cm-content ::selection': { background: 'color-mix(in srgb, var(--accent) 26%, transparent)' },
  '.cm-placeholder': { color: 'var(--ink-soft)' },
  '.cm-call': { color: 'var(--violet)' },
  '&.cm-focused .cm-matchingBracket, .cm-searchMatch': { background: 'var(--selected)' },
  '.cm-searchMatch-selected': { background: 'var(--warm-soft)' },
  '.cm-lintRange-error': {
    background: 'var(--bad-soft)',
    textDecoration: 'underline wavy var(--bad)',
    textDecorationSkipInk: 'none',
    textUnderlineOffset: '0.25em',
  },
  '.cm-tooltip': {
    overflow: 'hidden',
    border: '1px solid var(--line)',
    borderRadius: '0.5rem',
    background: 'var(--surface)',
    boxShadow: '0 0.5rem 1.5rem var(--shade)',
  },
  '.cm-diagnostic': { maxWidth: '32rem', padding: '0.5rem 0.75rem', borderLeftColor: 'var(--bad)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { maxHeight: 'none', padding: '0.25rem', fontFamily: 'var(--mono)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': {
    display: 'flex',
    alignItems: 'baseline',
    padding: '0.3125rem 0.5rem',
    borderRadius: '0.3125rem',
  },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--selected)', color: 'inherit' },
  '.cm-completionMatchedText': { color: 'var(--accent)', fontWeight: '700', textDecoration: 'none' },
  '.cm-completionDetail': {
    marginLeft: 'auto',
    paddingLeft: '1.5rem',
    color: 'var(--ink-soft)',
    font: '0.6875rem var(--sans)',
  },
  '.cm-completionIcon': { opacity: '1' },
  '.cm-completionIcon-column::after': icon('●', 'var(--good)'),
  '.cm-completionIcon-table::after': icon('▦', 'var(--accent)'),
  '.cm-completionIcon-namespace::after': icon('▸', 'var(--ink-soft)'),
  '.cm-completionIcon-metadata::after': icon('◇', 'var(--accent)'),
  '.cm-completionIcon-ref::after': icon('◆', 'var(--warm)'),
  '.cm-completionIcon-function::after': icon('ƒ', 'var(--violet)'),
  '.cm-completionIcon-keyword::after': icon('·', 'var(--ink-soft)'),
  '.cm-panels': { borderColor: 'var(--line)', background: 'var(--surface-soft)', color: 'inherit' },
  '.cm-panel input': { width: 'auto', height: 'auto', verticalAlign: 'middle' },
  '.cm-button, .cm-textfield': {
    border: '1px solid var(--line-strong)',
    borderRadius: '0.3125rem',
    background: 'var(--surface)',
    fontSize: 'var(--text-small)',
  },
});

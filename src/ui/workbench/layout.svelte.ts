import { hasShape, stored } from '../common/stored';

/** Sizes are in percent of the window. */
export interface Layout {
  sidebarWidth: number;
  catalogHeight: number;
  editorHeight: number;
  tableWidth: number;
  tableShown: boolean;
}

const DEFAULTS: Layout = { sidebarWidth: 18, catalogHeight: 50, editorHeight: 30, tableWidth: 26, tableShown: true };
const SHAPE = {
  sidebarWidth: 'number',
  catalogHeight: 'number',
  editorHeight: 'number',
  tableWidth: 'number',
  tableShown: 'boolean',
} as const;
const saved = stored('layout', 1, (value): value is Layout => hasShape(value, SHAPE));

/** The panes' sizes, which are remembered. Call it while a component starts. */
export function rememberedLayout(): Layout {
  const layout = $state(saved.read() ?? DEFAULTS);
  $effect(() => saved.write(layout));
  return layout;
}

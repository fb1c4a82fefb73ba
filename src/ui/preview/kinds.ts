import ChartColumn from '@lucide/svelte/icons/chart-column';
import type { PreviewKind } from '../../inspect/api/preview';
import { FILE_KINDS, type KindStyle } from '../inspect/file-kinds';

const STATISTICS: KindStyle = { label: 'Statistics file', icon: ChartColumn, colour: 'var(--warm)' };

export function styleOf(kind: PreviewKind): KindStyle {
  return kind === 'statistics' ? STATISTICS : FILE_KINDS[kind];
}

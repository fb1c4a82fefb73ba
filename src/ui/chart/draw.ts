import * as Plot from '@observablehq/plot';
import type { Json, ResultColumn } from '../../session/api';
import { plotted, scaleOf, type Choice } from './choice';

export const MOST_BARS = 40;
const BAR_HEIGHT = 22;
const SERIES = [
  '--accent',
  '--amber',
  '--good',
  '--violet',
  '--bad',
  '--kind-equality-deletes',
  '--kind-data',
  '--ink-soft',
];

export interface Size {
  width: number;
  height: number;
}

/** Names get bars, times a line, numbers dots, and a column by itself its distribution. */
export function drawChart(
  columns: readonly ResultColumn[],
  rows: readonly Json[][],
  choice: Choice,
  size: Size,
): Element {
  const read = (column: number | undefined, row: Json[]): unknown =>
    column === undefined ? undefined : plotted(row[column], scaleOf(columns[column].type)!);
  const data = rows.map((row) => ({
    x: read(choice.x, row),
    y: read(choice.y, row),
    series: read(choice.series, row),
  }));
  const hasSeries = choice.series !== undefined;
  const colour = hasSeries ? 'series' : 'var(--accent)';
  const scale = scaleOf(columns[choice.x].type);
  const [by, measure] = [columns[choice.x].name, choice.y === undefined ? 'rows' : columns[choice.y].name];
  const common: Plot.PlotOptions = {
    width: size.width,
    height: size.height - (hasSeries ? 44 : 0),
    style: { fontFamily: 'inherit', fontSize: '11px', background: 'none' },
    ariaLabel: `${measure} by ${by}`,
    color: hasSeries
      ? { legend: true, label: columns[choice.series!].name, range: SERIES.map((name) => `var(${name})`) }
      : {},
  };
  const shown = { tip: { fill: 'var(--surface)' } };

  if (scale === 'category') {
    const names = [...new Set(data.map(({ x }) => x as string))].slice(0, MOST_BARS);
    const bars = Plot.groupY(
      { x: choice.y === undefined ? 'count' : 'sum' },
      { y: 'x', x: choice.y === undefined ? undefined : 'y', fill: colour, ...shown },
    );
    return Plot.plot({
      ...common,
      height: Math.max(Math.min(common.height!, 60 + 2 * BAR_HEIGHT * names.length), 60 + BAR_HEIGHT * names.length),
      marginLeft: Math.min(size.width / 3, 24 + 6.5 * Math.max(...names.map(({ length }) => length))),
      x: { label: measure, grid: true },
      y: { label: null, domain: names, tickSize: 0 },
      marks: [Plot.barX(data, { ...bars, rx: 2 }), Plot.ruleX([0])],
    });
  }
  const points = { x: 'x', y: 'y', ...shown };
  const isSeries = new Set(data.map(({ x, series }) => `${Number(x)} ${series}`)).size === data.length;
  const marks =
    choice.y === undefined
      ? [Plot.rectY(data, Plot.binX<Plot.RectYOptions>({ y: 'count' }, { x: 'x', fill: colour, ...shown }))]
      : scale === 'time' && isSeries
        ? [Plot.lineY(data, { ...points, stroke: colour, strokeWidth: 2, sort: 'x', marker: data.length < 60 })]
        : [Plot.dot(data, { ...points, fill: colour, symbol: hasSeries ? 'series' : undefined, fillOpacity: 0.7 })];
  return Plot.plot({
    ...common,
    marginLeft: 64,
    marginBottom: 36,
    x: { label: by },
    y: { label: measure, grid: true, nice: true },
    marks: [...marks, Plot.ruleY([0])],
  });
}

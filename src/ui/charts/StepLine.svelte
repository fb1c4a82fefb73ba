<!-- A figure that holds from each commit to the next. -->
<script lang="ts">
  interface Props {
    name: string;
    points: { label: string; value: number }[];
    format: (value: number) => string;
  }

  const { name, points, format }: Props = $props();
  const HEIGHT = 100;
  const peak = $derived(Math.max(0, ...points.map((point) => point.value)));
  const steps = $derived(
    points
      .map(({ value }, index) => `${index ? 'V' : 'M0 '}${HEIGHT * (1 - value / (peak || 1))}H${index + 1}`)
      .join(''),
  );
  const [first, last] = $derived([points[0], points[points.length - 1]]);
  const description = $derived(
    `${name}: ${format(first.value)} at ${first.label}, ${format(last.value)} at ${last.label}, at most ${format(peak)}`,
  );
</script>

<div class="chart" role="img" aria-label={description}>
  <div class="axis y"><span>{format(peak)}</span><span>0</span></div>
  <svg viewBox="0 0 {points.length} {HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
    <path class="area" d="{steps}V{HEIGHT}H0Z" />
    <path class="line" d={steps} />
  </svg>
  <div class="axis x">
    {#if points.length > 1}<span>{first.label}</span>{/if}
    <span class="push">{last.label}: <strong>{format(last.value)}</strong></span>
  </div>
</div>

<style>
  .chart {
    display: grid;
    grid-template: 6.25rem auto / auto minmax(0, 1fr);
    gap: 0.25rem 0.5rem;
  }

  svg {
    width: 100%;
    height: 100%;
    overflow: visible;
    border-bottom: 1px solid var(--line-strong);
  }

  .area {
    fill: var(--selected);
  }

  .line {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
    vector-effect: non-scaling-stroke;
  }

  .axis {
    display: flex;
    justify-content: space-between;
    gap: 0 0.5rem;
    color: var(--ink-soft);
    font-size: 0.6875rem;
  }

  .y {
    flex-direction: column;
    line-height: 1;
    text-align: right;
  }

  .x {
    flex-wrap: wrap;
    grid-column: 2;
  }

  strong {
    color: var(--ink);
  }
</style>
